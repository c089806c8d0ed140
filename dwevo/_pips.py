"""Where the pips of a face lie, for pictures, models and the page alike."""

# For each number, the places of its pips in a grid of 3 by 3 that is numbered row by row.
PIPS = ("", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678")

# These are fractions of a face's side.
PIP_RADIUS = 0.085
_FIRST_PIP = 0.27
_PIP_PITCH = 0.23


def pip_centres(number: int) -> list[tuple[float, float]]:
    """Return the middle of each pip, across and down a face whose side is 1."""
    centres = []
    for place in PIPS[number]:
        row, column = divmod(int(place), 3)
        centres.append((_FIRST_PIP + _PIP_PITCH * column, _FIRST_PIP + _PIP_PITCH * row))
    return centres
