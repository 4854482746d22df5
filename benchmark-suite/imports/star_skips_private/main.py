def _salt():
    return "table salt"


from passwords import *

print(_salt(), scramble("key"), digest("key"))
