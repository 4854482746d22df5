import json
import re


def double(match):
    return match[0] * 2


def as_list(value):
    return list(value)


def as_pairs(fields):
    return list(fields)


def stutter():
    re.compile("b").sub(double, "abc")


def save():
    json.dumps({1}, default=as_list)


def load():
    json.loads("{}", object_hook=as_pairs)


stutter()
save()
load()
