def full_speed():
    return 100


def limp_home():
    return 20


def driving_mode():
    try:
        return full_speed
    finally:
        return limp_home


drive = driving_mode()
print(drive())
