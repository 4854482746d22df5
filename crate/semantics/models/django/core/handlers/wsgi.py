@_beside
class WSGIHandler:
    @_later
    def __init__(self): self(_outside(), _outside())
