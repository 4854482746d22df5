from src.kitchen.oven import Oven

Oven().bake()
