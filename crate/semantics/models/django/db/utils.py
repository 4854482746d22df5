@_beside
def load_backend(): return _submodule(_get(_modules_with("INSTALLED_APPS").DATABASES)["ENGINE"], "base")
