import os
import sys

HERE = os.path.dirname(__file__)
sys.path.insert(0, os.path.join(HERE, "base"))
sys.path.append(os.path.join(HERE, "extras"))

from paint import brushes, rollers

brushes.stroke()
rollers.stroke()
