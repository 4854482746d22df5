def _command(app):
    @_later
    def _before(function): _hand_over(_kept(_defaults(function) if ... else _annotations(function), "<options>"))

    def _register(function):
        _entry(function, "command"), _on_behalf(function, _before), _keep(app, "<commands>", function)
        return function

    return _register


class _Parameter:
    def __init__(self, options): _keep(self, "<options>", options)


@_beside
class Typer:
    def command(self): return _command(self)
    def callback(self): return _command(self)
    def add_typer(self, typer_instance): _keep(self, "<commands>", _kept(typer_instance, "<commands>"))
    def __call__(self): _kept(self, "<commands>")(**_outside())


@_beside
def run(function): _command(None)(function)(**_outside())
@_beside
def Option(**options): return _Parameter(options)
@_beside
def Argument(**options): return _Parameter(options)
