"""A right solution of the minefield exam as a whole program, with its questions first."""

from typing import Any

import numpy as np

mines = int(input("How many mines? "))
campo = np.zeros((10, 10), dtype=int)
chance = np.random.default_rng()


def colocarMinas(campo: Any, cantidad: int, orientacion: str) -> None:
    lines = campo if orientacion == "horizontal" else campo.T
    while lines.max() < cantidad:
        line, at = chance.integers(10), chance.integers(8)
        if not lines[line, at : at + 3].any():
            lines[line, at : at + 3] = lines.max() + 1


colocarMinas(campo, mines, input("Which way? "))


def avance(campo: Any, start: tuple[int, int], end: tuple[int, int]) -> int:
    if campo[end]:
        campo[end] = 0
        return -3
    rows, columns = np.indices(campo.shape)
    swept = (abs(rows - start[0]) < 2) & (abs(columns - start[1]) < 2) & (campo > 0)
    campo[swept] = 0
    return int(swept.sum())
