def beep():
    return "beep"


def flash():
    return "flash"


class Alarm:
    def first(self, signal, spare):
        return signal()

    @classmethod
    def second(cls, spare, signal):
        return signal()

    @staticmethod
    def third(spare, signal):
        return signal()

    def fourth(self, signal, spare):
        return signal()


alarm = Alarm()
alarm.first(beep, flash)
alarm.second(beep, flash)
alarm.third(flash, beep)
Alarm.fourth(alarm, flash, beep)
