"""usage: plain.py classify|annotate FILE. Python with only its standard library."""

import json
import sys
from functools import cache

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
MESSAGES = {
    "o_started": "Wrong turn order: O started",
    "x_went_twice": "Wrong turn order: X went twice",
    "played_after_win": "Impossible board: game should have ended after the game was won",
}


@cache
def classify(cells: str) -> str:
    lead = cells.count("X") - cells.count("O")
    turn, last = "OX" if lead else "XO"
    winners = {cells[a] for a, b, c in LINES if cells[a] == cells[b] == cells[c]}
    if code := "o_started" if lead < 0 else "x_went_twice" if lead > 1 else "played_after_win" if turn in winners else "":
        return f'"error":{{"code":"{code}","message":"{MESSAGES[code]}"}}'
    if last in winners:
        return f'"state":"win","winner":"{last}"'
    return f'"state":"ongoing","turn":"{turn}"' if " " in cells else '"state":"draw"'


def annotate(rows: list[str]) -> str:
    padded = ["", *(" " + row for row in rows), ""]
    annotated = []
    for above, row, below in zip(padded, padded[1:], padded[2:]):
        counts = ((above[i : i + 3] + row[i : i + 3] + below[i : i + 3]).count("*") for i in range(len(row) - 1))
        annotated.append("".join("*" if cell == "*" else " 12345678"[count] for cell, count in zip(row[1:], counts)))
    return '"annotated":["' + '","'.join(annotated) + '"]'


if __name__ == "__main__":
    for number, record in enumerate(map(json.loads, open(sys.argv[2])), 1):
        result = classify("".join(record["board"])) if sys.argv[1] == "classify" else annotate(record["garden"])
        sys.stdout.write(f'{{"line":{number},"id":{record["id"]},{result}}}\n')
