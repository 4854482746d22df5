@_beside
def render(request, template_name, context): _hand_over(context)
@_beside
def get_object_or_404(klass): return _outside(klass) if ... else _get([*klass])
