import argparse


def push(options):
    pass


def pull(options):
    pass


def run(words):
    parser = argparse.ArgumentParser()
    commands = parser.add_subparsers()
    commands.add_parser("push").set_defaults(action=push)
    commands.add_parser("pull").set_defaults(action=pull)
    options = parser.parse_args(words)
    options.action(options)


run(["push"])
run(["pull"])
