class Column:
    def __set_name__(self, owner, name):
        self.name = name


class Index:
    def __set_name__(self, owner, name):
        self.name = name


class Books:
    title = Column()


Books.by_title = Index()
print(Books.title.name)
