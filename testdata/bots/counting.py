"""Opens a cell that one count shows to be safe, or else guesses."""

import random


def move(puzzle, flowers):
    cells = {(row, column): cell for row, line in enumerate(puzzle) for column, cell in enumerate(line)}
    counts = []
    for (row, column), cell in cells.items():
        if cell in "12345678":
            around = [(row + down, column + right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
            counts.append((int(cell), {at for at in around if cells.get(at) == "?"}))
    certain = {at for count, hidden in counts if count == len(hidden) for at in hidden}
    safe = {at for count, hidden in counts if count == len(hidden & certain) for at in hidden - certain}
    return min(safe) if safe else random.choice([at for at in cells if cells[at] == "?" and at not in certain])
