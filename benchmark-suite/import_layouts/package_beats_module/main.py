import maps
import routes

print(maps.draw(), routes.plan())
