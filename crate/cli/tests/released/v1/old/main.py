def hear(pet): pass
def gone(): hear(1)
gone()
print "Python 2"
