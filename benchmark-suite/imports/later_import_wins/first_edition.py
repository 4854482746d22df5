def preface():
    return "1998"


def chapter():
    return "with typos"
