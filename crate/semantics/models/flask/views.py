@_beside
class View:
    @classmethod
    def as_view(cls):
        _hand_over(cls)
        _entry(_get([cls.dispatch_request, cls.get, cls.post, cls.put, cls.patch, cls.delete]), "endpoint")


@_beside
class MethodView(View):
    pass
