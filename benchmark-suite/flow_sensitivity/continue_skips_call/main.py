def post(letter):
    return "posted " + letter


def shred(letter):
    return "shredded " + letter


def sort_mail(letters):
    for letter in letters:
        action = post
        if letter == "advert":
            action = shred
            print("set aside to", action.__name__)
            continue
        print(action(letter))


sort_mail(["advert", "invoice"])
