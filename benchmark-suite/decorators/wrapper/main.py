def shouted(function):
    def wrapper():
        return function().upper()

    return wrapper


@shouted
def warning():
    return "mind the gap"


def platform():
    return warning()


print(platform())
