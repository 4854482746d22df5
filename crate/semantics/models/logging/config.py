@_beside
def dictConfig(config): _hand_over(config, _named(config))
