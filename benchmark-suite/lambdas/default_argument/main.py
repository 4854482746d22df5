def greet(name, decorate=lambda text: text + "!"):
    unused = lambda text: text + "?"
    return decorate("Hello " + name)


print(greet("Mei"))
