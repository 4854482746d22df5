from dataclasses import dataclass
from typing import ClassVar


def house_style(text):
    return text


def shout(text):
    return text + "!"


def whisper(text):
    return text + "..."


@dataclass
class Caption:
    standard: ClassVar[object] = house_style
    width = 40
    style: object = whisper


def show(caption):
    return caption.style("hello")


print(show(Caption(shout)))
