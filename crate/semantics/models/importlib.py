def import_module(name, package):
    return _import(name) if ... else _import(package + name) if name.startswith(".") else None
