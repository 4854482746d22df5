class Camera:
    def focus(self):
        return "sharp"

    def zoom(self):
        return "close"


def shoot(camera):
    print(hasattr(camera, "zoom"))
    return getattr(camera, "focus")()


print(shoot(Camera()))
