from django.apps import AppConfig as _AppConfig


def _installed(submodule):
    """A module of each installed application."""
    name = _get(_modules_with("INSTALLED_APPS").INSTALLED_APPS)
    return _submodule(name if ... else _named(name).name, submodule)


@_later
def _start():
    """What Django loads by the names in the settings."""
    settings = _modules_with("INSTALLED_APPS")
    _installed(_get(["apps", "models", "admin", "templatetags."]))
    _outside(_kept(_AppConfig, "<apps>")).ready()
    _import(settings.ROOT_URLCONF)
    _hand_over(_named(settings))


@_beside
def setup(): _start()
