@_beside
class AppConfig:
    def __init_subclass__(cls): _keep(AppConfig, "<apps>", cls), _entry(cls.ready, "hook")
