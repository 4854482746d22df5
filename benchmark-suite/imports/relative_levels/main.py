from hotel.spa.booking import book

print(book())
