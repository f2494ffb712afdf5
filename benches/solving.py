"""The time that `classify --with solve` takes on one thread. Start it with `benches/run solving`."""

import json
import os
import random
import tempfile
from pathlib import Path

from measure import machine, mebibytes, ratio, seconds, shell

EMPTY_BOARDS = [(4, 4, 4), (5, 5, 4), (6, 6, 4), (7, 7, 4), (7, 7, 5), (8, 8, 5)]


def solve(rows: int, columns: int, win: int, jobs: int = 1) -> str:
    return f"gridbatch classify --size {rows}x{columns} --win {win} --with solve --jobs {jobs} data"


def write_games(*games: list[list[int]]) -> None:
    Path("data").write_text("".join(json.dumps({"moves": moves}) + "\n" for moves in games))


def row(name: str, command: str, unit: float) -> None:
    taken = seconds(command)
    result = json.loads(shell(f"{command} --exit-zero").splitlines()[0])
    value = result["error"]["code"] if "error" in result else result["value"]
    print(f"| {name} | {value} | {taken:.3f} | {taken / unit:.3f} | {mebibytes(command):.0f} |", flush=True)


def slowest_5x5(unit: float) -> None:
    dice = random.Random(1)
    cells = [[row, column] for row in range(5) for column in range(5)]
    games = [[cell] for cell in cells] + [dice.sample(cells, 2 + number % 5) for number in range(500)]

    def time_of(moves: list[list[int]]) -> float:
        write_games(moves)
        return seconds(solve(5, 5, 4))

    write_games(max(games, key=time_of))
    row(f"the slowest of {len(games)} openings on 5x5, 4 to win", solve(5, 5, 4), unit)


def main() -> None:
    shell("gridbatch generate tictactoe --all --legal --size 4x4 --win 4 > data")
    unit = ratio(solve(4, 4, 4), "true", rounds=3)[1]
    print(machine(), "\n\n| position | value | seconds | times the first row | MiB |\n| --- | --- | --- | --- | --- |")
    row("all 9,722,011 legal boards of 4x4, 4 to win", solve(4, 4, 4), unit)
    slowest_5x5(unit)
    write_games([])
    for rows, columns, win in EMPTY_BOARDS:
        row(f"the empty {rows}x{columns}, {win} to win", solve(rows, columns, win), unit)
    write_games(*[[]] * 16)
    print(f"\n16 refusals with 256 jobs take {mebibytes(solve(8, 8, 5, 256) + ' --read-size 1'):.0f} MiB.")


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    main()
