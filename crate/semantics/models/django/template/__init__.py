def _register(name, function):
    """A tag or a filter runs only if some template has its name. Given alone, `name` is the function."""

    def _decorate(function):
        _entry(function, "template")
        used = _in_templates(function) if ... else _when(_in_templates(name), function)
        # Without the names, which would make a mixture of it.
        _keep(Library, "<used>", used.__call__)
        return function

    _decorate(name if ... else function)
    return _decorate


@_later
def _render():
    used = _kept(Library, "<used>")
    used(_outside(), _outside()).render(_outside())


@_beside
class Library:
    def filter(self, name, filter_func): return _register(name, filter_func)
    def tag(self, name, compile_function): return _register(name, compile_function)
    def simple_tag(self, func, takes_context, name): return _register(name, func)
    def inclusion_tag(self, filename, func, takes_context, name): return _register(name, func)


@_beside
class Template:
    def render(self, context): _render()
