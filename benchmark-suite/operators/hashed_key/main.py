class Seat:
    def __hash__(self):
        return 14


class Passenger:
    def __hash__(self):
        return 7


def assign(seat, passenger):
    return {seat: passenger}


print(len(assign(Seat(), Passenger())))
