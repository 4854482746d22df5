def _endpoint(scaffold):
    @_later
    def _around(view): _hand_over(_kept(scaffold, "<hooks>"), _kept(Flask, "<hooks>"))

    def _register(view):
        _entry(view, "endpoint"), _on_behalf(view, _around)
        return view

    return _register


def _hook(owner):
    """The hooks of a blueprint belong to its endpoints, and those kept under `Flask` to all."""

    def _register(function):
        _entry(function, "hook"), _keep(owner, "<hooks>", function)
        return function

    return _register


def _command(function):
    _entry(function, "command")
    return function


@_later
def _serve(app): app(_outside(), _outside())


@_beside
class _Scaffold:
    def route(self): return _endpoint(self)
    def get(self): return _endpoint(self)
    def post(self): return _endpoint(self)
    def put(self): return _endpoint(self)
    def patch(self): return _endpoint(self)
    def delete(self): return _endpoint(self)
    def add_url_rule(self, rule, endpoint, view_func): _endpoint(self)(view_func)

    class cli:
        @staticmethod
        def command(): return _command


@_beside
class Flask(_Scaffold):
    def __init__(self): _serve(self), _hand_over(self)
    def before_request(self, f): return _hook(Flask)(f)
    def after_request(self, f): return _hook(Flask)(f)
    def teardown_request(self, f): return _hook(Flask)(f)
    def context_processor(self, f): return _hook(Flask)(f)
    def url_value_preprocessor(self, f): return _hook(Flask)(f)
    def url_defaults(self, f): return _hook(Flask)(f)
    def teardown_appcontext(self, f): return _hook(Flask)(f)
    def errorhandler(self): return _hook(Flask)
    def template_filter(self): return _hook(Flask)
    def template_global(self): return _hook(Flask)
    def template_test(self): return _hook(Flask)
    def register_error_handler(self, code_or_exception, f): _hook(Flask)(f)


@_beside
class Blueprint(_Scaffold):
    def before_request(self, f): return _hook(self)(f)
    def after_request(self, f): return _hook(self)(f)
    def teardown_request(self, f): return _hook(self)(f)
    def context_processor(self, f): return _hook(self)(f)
    def url_value_preprocessor(self, f): return _hook(self)(f)
    def url_defaults(self, f): return _hook(self)(f)
    def errorhandler(self): return _hook(self)
    def before_app_request(self, f): return _hook(Flask)(f)
    def after_app_request(self, f): return _hook(Flask)(f)
    def teardown_app_request(self, f): return _hook(Flask)(f)
    def app_context_processor(self, f): return _hook(Flask)(f)
    def app_errorhandler(self): return _hook(Flask)
    def app_template_filter(self): return _hook(Flask)
    def app_template_global(self): return _hook(Flask)


# A template may call any method of what it is given.
@_beside
def render_template(template_name_or_list, **context): _hand_over(context)
@_beside
def render_template_string(source, **context): _hand_over(context)
