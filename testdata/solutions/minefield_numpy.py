"""A right solution of the minefield exam, which needs numpy and returns new fields."""

from typing import Any

import numpy as np

Cell = tuple[int, int]


def colocarMinas(campo: Any, cantidad: int, orientacion: str) -> Any:
    field = np.zeros(campo.shape)
    while field.max() < cantidad:
        row, column = np.random.randint(10), np.random.randint(8)
        if not field[row, column : column + 3].any():
            field[row, column : column + 3] = field.max() + 1
    return field if orientacion == "horizontal" else field.T


def avance(campo: Any, start: Cell, end: Cell) -> tuple[Any, Cell, Any]:
    field = campo.copy()
    if field[end]:
        field[end] = 0
        return -3, end, field
    around = field[max(start[0] - 1, 0) : start[0] + 2, max(start[1] - 1, 0) : start[1] + 2]
    points = (around > 0).sum()
    around[:] = 0
    return points, end, field
