"""What the authors state about the set. The checks compare the 29 with it."""

DICE = 29
FACES_SHOWING = (79, 48, 27, 12, 5, 2, 1)
NAMES = 30
MIRROR_PAIRS = (("P", "Q"), ("Ö", "Ü"))
