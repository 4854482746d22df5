def title_slide():
    return "title"


def results():
    return "results"


def questions():
    return "questions"


DECK = [title_slide, results, questions]


def resume():
    for slide in DECK[1:]:
        slide()


resume()
