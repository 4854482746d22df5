def greet():
    return "bonjour"
