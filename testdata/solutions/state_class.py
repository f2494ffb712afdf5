"""A right solution of the tic-tac-toe exercise, with classes, and a game that asks for input."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum

PLAYER = input("Your name: ")


class State(str, Enum):
    WIN = "win"
    DRAW = "draw"
    ONGOING = "ongoing"


@dataclass
class Side:
    mark: str
    cells: str

    @property
    def moves(self) -> int:
        return self.cells.count(self.mark)

    @property
    def has_won(self) -> bool:
        return bool(re.search("mmm|m.{3}m.{3}m|m.{4}m.{4}m|m..m..m".replace("m", self.mark), self.cells))


def gamestate(board: list[str]) -> State:
    x, o = (Side(mark, "/".join(board)) for mark in "XO")
    if x.moves < o.moves:
        raise ValueError("Wrong turn order: O started")
    if x.moves - o.moves > 1:
        raise ValueError("Wrong turn order: X went twice")
    last, waiting = (x, o) if x.moves > o.moves else (o, x)
    if waiting.has_won:
        raise ValueError("Impossible board: game should have ended after the game was won")
    return State.WIN if last.has_won else State.DRAW if x.moves == 5 else State.ONGOING


while True:
    print(PLAYER, gamestate([input(), input(), input()]))
