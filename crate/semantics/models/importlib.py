def import_module(name): return _import(name)
