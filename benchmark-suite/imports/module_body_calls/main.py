import settings

print(settings.PORT)
