import heapq
from collections import deque


def rescue():
    return "rescued"


def paperwork():
    return "filed"


urgent, routine = [], deque()
heapq.heappush(urgent, (1, rescue))
routine.append(paperwork)


def night_shift():
    priority, job = heapq.heappop(urgent)
    return job()


def day_shift():
    return routine.popleft()()


print(night_shift(), day_shift())
