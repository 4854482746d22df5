def spellcheck():
    return "spelling"


def word_count():
    return "words"


def install_extras(plugins):
    plugins.extend([word_count])


active = [spellcheck]
safe_mode = active.copy()
install_extras(active)


def start():
    for plugin in active:
        plugin()


def start_safely():
    for plugin in safe_mode:
        plugin()


start()
start_safely()
