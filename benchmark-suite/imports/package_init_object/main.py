from dice import roll

print(roll())
