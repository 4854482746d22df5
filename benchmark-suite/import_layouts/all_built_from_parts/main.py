def reset():
    return "main's own"


from tools import *

print(saw(), drill(), reset())
