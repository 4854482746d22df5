def encode(text):
    return text + "="


def decode(text):
    return text[:-1]


def receive(encoder, decoder, message):
    return decoder(message)


codec = (encode, decode)
print(receive(*codec, "hi="))
