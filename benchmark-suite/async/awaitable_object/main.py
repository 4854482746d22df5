class Pause:
    def describe(self):
        return "waiting"


class Parcel:
    def describe(self):
        return "a parcel"


class Delivery:
    def __await__(self):
        yield Pause()
        return Parcel()


async def receive():
    parcel = await Delivery()
    print(parcel.describe())


job = receive()
job.send(None)
try:
    job.send(None)
except StopIteration:
    print("done")
