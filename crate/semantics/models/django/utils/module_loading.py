from django import _installed


@_beside
def import_string(dotted_path): return _named(dotted_path) if ... else ...
@_beside
def module_has_submodule(package, module_name): _installed(module_name)
