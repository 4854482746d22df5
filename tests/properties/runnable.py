"""Programs that run to their end. Each is a few journeys of a function, a class hierarchy, or a story."""

from carriers import Carriers
from stories import Story
from writer import Writer


def journey(writer, carriers):
    value = writer.name("target")
    writer.write(f"def {value}(): pass")
    for _ in range(writer.random.randint(1, 3)):
        value = carriers.carry(value, 2)
    writer.write(f"{value}()")


def hierarchy(writer):
    """Each method calls its namesake in the next class, or a later method."""
    random, methods = writer.random, [writer.name("method") for _ in range(4)]
    decorators = {method: random.choice(["", "", "@classmethod", "@property"]) for method in methods}
    classes = {}

    def use(receiver, method):
        return f"{receiver}.{method}" + ("" if decorators[method] == "@property" else "()")

    while len(classes) < 6:
        name, bases = writer.name("Class"), random.sample(list(classes), min(len(classes), random.randint(1, 3)))
        try:
            classes[name] = type(name, tuple(classes[base] for base in bases), {})
        except TypeError:  # no order fits these bases
            continue
        with writer.block(f"class {name}({', '.join(bases)})"):
            writer.write("pass")
            for index, method in enumerate(methods):
                if bases and writer.chance(0.5):
                    continue
                if decorators[method]:
                    writer.write(decorators[method])
                with writer.block(f"def {method}(self)"):
                    calls = [use("super()", method), use(f"super({name}, self)", method)] if bases else []
                    if decorators[method] != "@classmethod":
                        calls += [use("self", later) for later in methods[index + 1 :]]
                    writer.write(random.choice(calls or ["pass"]))
    for name in random.sample(list(classes), 3):
        writer.write(use(f"{name}()", random.choice(methods[:2])))


def runnable(seed):
    writer = Writer(seed)
    kind = writer.random.choice(["journeys", "journeys", "journeys", "story", "story", "hierarchy"])
    if kind == "story":
        Story(writer).write()
    elif kind == "hierarchy":
        hierarchy(writer)
    else:
        carriers = Carriers(writer)
        for _ in range(writer.random.randint(2, 4)):
            if writer.chance(0.4):
                journey(writer, carriers)
                continue
            function = writer.name("function")
            with writer.block(f"def {function}()"):
                journey(writer, carriers)
            writer.write(f"{function}()")
    return writer.files()
