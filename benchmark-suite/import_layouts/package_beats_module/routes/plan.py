def plan():
    return "by sea"
