@_later
def ConnectionProxy(connections, alias): return connections[alias]
