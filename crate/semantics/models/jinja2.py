@_beside
class Template:
    def render(self, *args, **kwargs): _hand_over(_get(args), kwargs)
