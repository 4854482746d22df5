from functools import wraps


def guarded(function):
    @wraps(function)
    def check():
        return "denied"

    return check


@guarded
def payroll():
    return "salaries"


def visitor():
    return payroll()


def auditor():
    return payroll.__wrapped__()


print(visitor(), auditor())
