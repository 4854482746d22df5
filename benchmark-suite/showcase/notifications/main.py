def email(): ...
def sms(): ...

class Pager:
    def __call__(self): ...

def checked(send):
    return send

def welcome():
    checked(email)()  # one helper,

def confirm():
    checked(sms)()    # two callers

def alarm():
    send = sms
    send = Pager()    # overwritten
    send()            # via __call__

welcome()
confirm()
alarm()
