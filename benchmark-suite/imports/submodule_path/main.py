import zoo.birds.owls

print(zoo.birds.owls.feed())
