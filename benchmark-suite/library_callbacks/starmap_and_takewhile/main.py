from itertools import starmap, takewhile


def serve():
    return "served"


def volley():
    return "volleyed"


def is_in_play(rally):
    return True


def play(first, reply):
    return reply()


def game(rallies):
    return list(starmap(play, takewhile(is_in_play, rallies)))


print(game([(serve, volley)]))
