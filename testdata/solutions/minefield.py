"""A right solution of the minefield exam, which changes the field in place."""

import random
from typing import Any

Cell = tuple[int, int]


def colocarMinas(campo: Any, cantidad: int, orientacion: str) -> None:
    for number in range(1, cantidad + 1):
        while True:
            line, first = random.randrange(10), random.randrange(8)
            along = range(first, min(first + 3, 10))
            cells = [(line, at) if orientacion == "horizontal" else (at, line) for at in along]
            if all(campo[row][column] == 0 for row, column in cells):
                break
        for row, column in cells:
            campo[row][column] = number


def avance(campo: Any, start: Cell, end: Cell) -> int:
    if campo[end[0]][end[1]] != 0:
        campo[end[0]][end[1]] = 0
        return -3
    points = 0
    for down in (-1, 0, 1):
        for across in (-1, 0, 1):
            row, column = start[0] + down, start[1] + across
            if 0 <= row < len(campo) and 0 <= column < len(campo[0]) and campo[row][column] != 0:
                campo[row][column] = 0
                points += 1
    return points
