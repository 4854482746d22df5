def preface():
    return "2004"


def chapter():
    return "corrected"
