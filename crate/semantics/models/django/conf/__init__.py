@property
def settings(): return _modules_with("INSTALLED_APPS") if ... else _import("django.conf.global_settings")
