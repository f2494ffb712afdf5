"""A right tic-tac-toe solution: a JSON record in, a word out."""

import json
import sys

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def state(cells: str) -> str:
    lead = cells.count("X") - cells.count("O")
    if lead < 0:
        return "o_started"
    if lead > 1:
        return "x_went_twice"
    winners = {cells[a] for a, b, c in LINES if cells[a] == cells[b] == cells[c] != " "}
    if ("O" if lead else "X") in winners:
        return "played_after_win"
    if winners:
        return "win_x" if lead else "win_o"
    return "ongoing" if " " in cells else "draw"


for line in sys.stdin:
    print(state("".join(json.loads(line)["board"])))
