import paper
from screen import show

print(show("map"), paper.SIZE)
