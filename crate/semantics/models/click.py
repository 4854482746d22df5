class _Command:
    def __init__(self, function, options):
        _entry(function, "command"), _hand_over(options)
        self.callback = function

    def __call__(self): self.main()
    def add_command(self, cmd): _put(self, -1, cmd)
    def command(self, name, **options): return _decorator(self, name, options)
    def group(self, name, **options): return _decorator(self, name, options)
    def result_callback(self): return self.command()

    def main(self):
        self.callback(**_outside())
        _get(self).main()


def _decorator(group, name, options):
    def _make(function):
        command = _Command(function, options)
        group.add_command(command)
        return command

    # Without brackets, the name is the function.
    return _make if ... else _when(name.__call__, _make)(name)


def _parameter(options):
    @_later
    def _before(function): _hand_over(options)

    def _add(function):
        _on_behalf(function, _before)
        return function

    return _add


@_beside
def command(name, **options): return _decorator(None, name, options)
@_beside
def group(name, **options): return _decorator(None, name, options)
@_beside
def option(**options): return _parameter(options)
@_beside
def argument(**options): return _parameter(options)
