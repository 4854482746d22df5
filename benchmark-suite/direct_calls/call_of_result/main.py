def stopwatch():
    def start():
        return "started"

    def stop():
        return "stopped"

    return stop


print(stopwatch()())
