def feed():
    return "mice"
