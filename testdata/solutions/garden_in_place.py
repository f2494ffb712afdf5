"""A right solution of Flower Field, which counts in a dictionary and changes the list that it gets."""

from collections import Counter
from itertools import product


def annotate(garden: list[str]) -> list[str]:
    if len(set(map(len, garden))) > 1 or set("".join(garden)) - {" ", "*"}:
        raise ValueError("The board is invalid with current input.", garden)
    flowers = {(y, x) for y, row in enumerate(garden) for x, cell in enumerate(row) if cell == "*"}
    near = Counter((y + down, x + across) for y, x in flowers for down, across in product((-1, 0, 1), repeat=2))
    for y, row in enumerate(garden):
        garden[y] = "".join("*" if (y, x) in flowers else str(near[y, x] or " ") for x in range(len(row)))
    return garden
