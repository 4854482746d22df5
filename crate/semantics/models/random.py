def choice(seq): return seq[-1]
def sample(population): return [population[-1] for _ in ...]
def choices(population): return [population[-1] for _ in ...]
