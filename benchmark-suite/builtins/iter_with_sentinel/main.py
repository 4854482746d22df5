def end_of_tape():
    return "end"


def read_block():
    return end_of_tape


def count_blocks():
    return len(list(iter(read_block, end_of_tape)))


print(count_blocks())
