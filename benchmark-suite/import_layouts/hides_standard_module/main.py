import colorsys
from palette import tint

print(colorsys.rgb_to_hsv("red"), tint.rgb_to_hsv.__name__)
