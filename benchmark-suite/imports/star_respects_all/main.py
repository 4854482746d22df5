def area():
    return "the local area"


from shapes import *

print(area(), perimeter())
