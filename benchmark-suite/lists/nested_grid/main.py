def grass():
    return "grass"


def water():
    return "water"


def sand():
    return "sand"


def rock():
    return "rock"


TILES = [[grass, water], [sand, rock]]
row = 1
print(TILES[row][0]())
