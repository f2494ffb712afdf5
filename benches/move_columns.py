"""Writes five million random games as CSV, with a column for each move and `?` after the last."""

import random

LINES: list[set[int]] = [{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}]


def game(dice: random.Random) -> str:
    moves = dice.sample(range(9), 9)
    for length in range(5, 10):
        movers_cells = set(moves[length - 1 :: -2])
        if any(line <= movers_cells for line in LINES):
            break
    return ",".join([*map(str, moves[:length]), *"?" * (9 - length), "finished\n"])


def main() -> None:
    dice = random.Random(0)
    games = [game(dice) for _ in range(100_000)]
    print("".join(dice.choices(games, k=5_000_000)), end="")


main()
