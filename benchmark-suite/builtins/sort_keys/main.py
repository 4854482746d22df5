def by_height(peak):
    return peak[1]


def by_name(peak):
    return peak[0]


def no_peak():
    return None


def index(peaks):
    peaks.sort(key=by_name)


def highest(peaks):
    return max(peaks, key=by_height, default=no_peak)


peaks = [("Tryfan", 918), ("Cnicht", 689)]
index(peaks)
print(highest(peaks))
