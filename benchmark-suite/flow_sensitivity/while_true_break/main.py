def no_answer():
    return "gave up"


def busy():
    return "try later"


def connected():
    return "hello"


def dial(attempts):
    outcome = no_answer
    while True:
        attempts -= 1
        if attempts == 0:
            outcome = connected
            break
        outcome = busy
    return outcome()


print(dial(3))
