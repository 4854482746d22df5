try:
    from turbo_parser import parse
except ImportError:
    from plain_parser import parse
print(parse("1 2"))
