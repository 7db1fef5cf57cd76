"""Lines of a small made-up food table."""

import itertools

MEATS = ["Chicken breast", "Pork tenderloin", "Beef steak", "Lamb chop", "Turkey thigh", "Shrimp skewers"]
WAYS = ["grilled", "roasted", "fried", "steamed", "smoked", "baked"]
SIDES = [
    "with rice",
    "with wheat bread",
    "with hoisin sauce",
    "without skin",
    "with gochujang",
    "no salt added",
]
DRINKS = [
    "Milk",
    "Low fat milk",
    "Orange juice",
    "Yogurt, low fat",
    "Soup, tomato",
    "Coffee, vanilla flavored",
]
SIZES = ["1 cup", "2 cups", "1 glass", "1 bottle", "chilled, 1 cup", "fresh, 1 cup"]

LINES = [
    *map(", ".join, itertools.product(MEATS, WAYS, SIDES)),
    *map(", ".join, itertools.product(DRINKS, SIZES)),
    *(f"{way} {meat}".title() for way in WAYS for meat in MEATS),
    "Korean bbq shrimp skewers",
    "Lemon meringue pie",
]
