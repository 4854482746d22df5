@_beside
class View:
    @classmethod
    def as_view(cls):
        _hand_over(cls)
        _entry(_get([cls.dispatch, cls.get, cls.post, cls.put, cls.patch, cls.delete]), "endpoint")


@_beside
class TemplateView(View): pass


@_beside
class RedirectView(View): pass


@_beside
class ListView(View): pass


@_beside
class DetailView(View): pass


@_beside
class FormView(View): pass


@_beside
class CreateView(View): pass


@_beside
class UpdateView(View): pass


@_beside
class DeleteView(View): pass
