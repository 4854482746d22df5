def fetch():
    return "page"


def clear_history():
    return "cleared"


fetch.reset = clear_history


def log_out():
    return fetch.reset()


print(log_out())
