class Answer:
    def __eq__(self, other):
        return other == "yes"

    def __call__(self):
        return "an answer"


def fallback():
    return "the module's"


def judge(answer):
    match answer:
        case "no":
            return "refused"
        case fallback:
            return fallback()


print(judge(Answer()))
