from shop import deliver

print(deliver())
