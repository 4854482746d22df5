@_beside
class ASGIHandler:
    @_later
    def __init__(self): self(_outside(), _outside(), _outside())
