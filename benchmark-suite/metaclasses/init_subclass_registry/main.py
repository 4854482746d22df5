class Exporter:
    known = []

    def __init_subclass__(cls):
        Exporter.known.append(cls)

    def export(self):
        return "nothing"


class Pdf(Exporter):
    def export(self):
        return "%PDF"


class Text(Exporter):
    def export(self):
        return "plain"


def export_all():
    return [kind().export() for kind in Exporter.known]


print(export_all())
