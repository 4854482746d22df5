def itemgetter(key):
    def _item(container): return container[key]

    return staticmethod(_item)


def attrgetter(name):
    def _attribute(owner): return getattr(owner, name)

    return staticmethod(_attribute)


def methodcaller(name, /, *args, **kwargs):
    def _call(owner): return getattr(owner, name)(*args, **kwargs)

    return staticmethod(_call)


def call(function, /, *args, **kwargs): return function(*args, **kwargs)
def getitem(container, key): return container[key]
def contains(container, item): return item in container
def index(number): return number.__index__() if ... else -1
def neg(operand): return -operand
def add(left, right): return left + right
def sub(left, right): return left - right
def mul(left, right): return left * right
def truediv(left, right): return left / right
def floordiv(left, right): return left // right
def mod(left, right): return left % right
def pow(left, right): return left**right
def matmul(left, right): return left @ right
def lshift(left, right): return left << right
def rshift(left, right): return left >> right
def xor(left, right): return left ^ right
def invert(operand): return ~operand
def not_(operand): return not operand
def and_(left, right): return left & right
def or_(left, right): return left | right
def eq(left, right): return left == right
def ne(left, right): return left != right
def lt(left, right): return left < right
def le(left, right): return left <= right
def gt(left, right): return left > right
def ge(left, right): return left >= right
