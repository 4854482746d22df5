from shop import till, window

print(till.open_up(), window.dress())
