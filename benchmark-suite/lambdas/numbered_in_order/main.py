double = lambda number: number * 2
square = lambda number: number**2
halve = lambda number: number / 2
print(square(7))
