from django.apps import AppConfig as _AppConfig


@_later
def _start():
    """What Django loads by the names in the settings."""
    settings = _modules_with("INSTALLED_APPS")
    for name in settings.INSTALLED_APPS:
        app = name if ... else _named(name).name
        _submodule(app, "apps"), _submodule(app, "models"), _submodule(app, "admin")
        _submodule(app, "templatetags.")
    _outside(_kept(_AppConfig, "<apps>")).ready()
    _import(settings.ROOT_URLCONF)
    _hand_over(_named(settings))


@_beside
def setup(): _start()
