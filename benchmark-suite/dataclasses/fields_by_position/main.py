from dataclasses import dataclass


def start():
    return "started"


def stop():
    return "stopped"


@dataclass
class Job:
    begin: object


@dataclass
class Service(Job):
    end: object


def shut_down(service):
    return service.end()


print(shut_down(Service(start, stop)))
