def metric(length):
    return f"{length} m"


class Settings:
    @property
    def formatter(self):
        """How lengths are shown."""
        return metric


def label(settings):
    return settings.formatter(3)


def help_text():
    return Settings.formatter.__doc__


print(label(Settings()), help_text())
