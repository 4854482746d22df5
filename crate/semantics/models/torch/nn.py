@_beside
class Module:
    def __call__(self, *args, **kwargs):
        _kept(self, "<hooks>")(self, *_outside())
        return self.forward(*args, **kwargs)

    def register_forward_hook(self, hook): _keep(self, "<hooks>", hook)
    def register_forward_pre_hook(self, hook): _keep(self, "<hooks>", hook)
    def to(self): return self
    def cpu(self): return self
    def cuda(self): return self
    def float(self): return self
    def half(self): return self
    def train(self): return self
    def eval(self): return self

    def apply(self, fn):
        fn(self if ... else ...)
        return self


class _Layers(list):
    def __call__(self, input): return _get(self)(input if ... else ...)
    def add_module(self, name, module): self.append(module)
    def to(self): return self
    def cpu(self): return self
    def cuda(self): return self
    def train(self): return self
    def eval(self): return self


@_beside
def Sequential(*modules): return _Layers([*modules, _get(_get(modules))])
@_beside
def ModuleList(modules): return _Layers(modules)
@_beside
def ModuleDict(modules): return dict(modules)
@_beside
def DataParallel(module): return module
