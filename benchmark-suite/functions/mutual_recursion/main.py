def read_list(depth):
    return [read_value(depth - 1)]


def read_value(depth):
    if depth > 2:
        return read_value(2)
    if depth > 0:
        return read_list(depth)
    return 0


print(read_value(5))
