def cast(type, value): return value
