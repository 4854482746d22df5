def plan():
    return "by road"
