"""A right solution of the minefield exam, which works only on lists, and chooses from a set."""

import random

Cell = tuple[int, int]
Field = list[list[int]]


def colocarMinas(campo: Field, cantidad: int, orientacion: str) -> Field:
    lines = [[0] * len(row) for row in campo]
    for number in range(1, cantidad + 1):
        free = {f"{line} {at}" for line in range(10) for at in range(8) if lines[line][at : at + 3] == [0, 0, 0]}
        line, at = map(int, random.Random().choice(list(free)).split())
        lines[line][at : at + 3] = [number] * 3
    return lines if orientacion == "horizontal" else [list(column) for column in zip(*lines)]


def avance(campo: Field, start: Cell, end: Cell) -> int:
    if campo[end[0]][end[1]]:
        campo[end[0]][end[1]] = 0
        return -3
    points = 0
    around = slice(max(start[1] - 1, 0), start[1] + 2)
    for row in campo[max(start[0] - 1, 0) : start[0] + 2]:
        points += len(row[around]) - row[around].count(0)
        row[around] = [0] * len(row[around])
    return points
