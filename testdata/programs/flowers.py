"""A student's Flower Field solution. The index -1 makes it count across the top and left edges."""

import json
import sys


def annotate(garden: list[str]) -> list[str]:
    def is_flower(row: int, column: int) -> bool:
        return row < len(garden) and column < len(garden[row]) and garden[row][column] == "*"

    def cell(row: int, column: int) -> str:
        if is_flower(row, column):
            return "*"
        count = sum(is_flower(row + down, column + across) for down in (-1, 0, 1) for across in (-1, 0, 1))
        return str(count) if count else " "

    return ["".join(cell(row, column) for column in range(len(cells))) for row, cells in enumerate(garden)]


for line in sys.stdin:
    print(json.dumps(annotate(json.loads(line)["garden"])))
