def boot():
    return "booted"


def mount():
    return "mounted"


def greet():
    return "welcome"


def halt():
    return "halted"


def resume(steps):
    match steps:
        case [done, *remaining]:
            return [step() for step in remaining]


def others(hooks):
    match hooks:
        case {"stop": stop, **rest}:
            return [hook() for hook in rest.values()]


print(resume([boot, mount]), others({"stop": halt, "start": greet}))
