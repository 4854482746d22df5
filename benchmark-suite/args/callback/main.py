def water():
    return "watered"


def prune():
    return "pruned"


def do_chore(today, tomorrow):
    print(today(), "- next:", tomorrow.__name__)


do_chore(water, prune)
