@_beside
class datetime:
    """It is compiled, and asks its time zone."""

    def __init__(self, *, tzinfo): _keep(self, "<zone>", tzinfo)
    def replace(self, *, tzinfo): _keep(self, "<zone>", tzinfo)
    def utcoffset(self): _kept(self, "<zone>").utcoffset(self)
    def dst(self): _kept(self, "<zone>").dst(self)
    def tzname(self): _kept(self, "<zone>").tzname(self)
    def astimezone(self, tz): _keep(self, "<zone>", tz), tz.fromutc(self), _kept(self, "<zone>").utcoffset(self)
