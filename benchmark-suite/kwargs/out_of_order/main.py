def confirm():
    return "booked"


def apologise():
    return "sold out"


def reserve(on_success, on_failure):
    return on_success()


print(reserve(on_failure=apologise, on_success=confirm))
