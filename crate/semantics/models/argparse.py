class _Arguments:
    def __init__(self): _copy_items(vars(self), _kept(ArgumentParser, "<defaults>"))


@_beside
class ArgumentParser:
    """A subcommand's defaults come out of its parent, so all parsers share theirs."""

    def set_defaults(self, **kwargs): _keep(ArgumentParser, "<defaults>", kwargs)
    def parse_args(self): return _Arguments() if ... else ...
    def parse_known_args(self): return (_Arguments() if ... else ...), ["" for _ in ...]
