from django.template import _render


@_beside
def render(request, template_name, context): _hand_over(context), _render()
@_beside
def get_object_or_404(klass): return _outside(klass) if ... else _get([*klass])
