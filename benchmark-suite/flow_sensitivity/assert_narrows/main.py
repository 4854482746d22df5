class Draft:
    def publish(self):
        return "leaked"


class Approved:
    def publish(self):
        return "published"


def release(article):
    assert isinstance(article, Approved)
    return article.publish()


for article in (Approved(), Draft()):
    try:
        print(release(article))
    except AssertionError:
        print("not yet")
