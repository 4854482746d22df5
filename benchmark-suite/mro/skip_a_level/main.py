class Account:
    def __init__(self):
        self.balance = 0

    def fee(self):
        return 1


class Premium(Account):
    def __init__(self):
        self.balance = 100

    def fee(self):
        return 10


class Trial(Premium):
    def __init__(self):
        Account.__init__(self)

    def fee(self):
        return super(Premium, self).fee()


print(Trial().fee())
