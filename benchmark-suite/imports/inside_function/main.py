def morning():
    import sunrise as sky

    return sky.colour()


def evening():
    import sunset as sky

    return sky.colour()


print(morning(), evening())
