"""The Python module, call for call beside ms_toollib and plain Python. Start it with `benches/run calls`."""

from __future__ import annotations

import json
import statistics
import time
from collections.abc import Callable
from typing import Any

import gridbatch
import ms_toollib
from measure import machine, shell
from rivals.plain import LINES, MESSAGES

ROUNDS = 7
FLOWERS = 99
# How ms_toollib writes a hidden cell.
HIDDEN = 10


def corpus(options: str, key: str) -> list[Any]:
    return [json.loads(line)[key] for line in shell(f"gridbatch generate {options}").splitlines()]


def seconds(run: Callable[[], object]) -> float:
    start = time.perf_counter()
    run()
    return time.perf_counter() - start


def each(function: Callable[[Any], object], records: list[Any]) -> Callable[[], None]:
    def run() -> None:
        for record in records:
            function(record)

    return run


def compare(name: str, ours: Callable[[], object], other: str, theirs: Callable[[], object], count: int) -> None:
    pairs = [(seconds(ours), seconds(theirs)) for _ in range(ROUNDS)]
    our_time, their_time = (statistics.median(times) / count * 1e6 for times in zip(*pairs))
    times = statistics.median(their / our for our, their in pairs)
    print(f"| {name} | {our_time:,.1f} | {other} | {their_time:,.1f} | {times:.1f} |", flush=True)


def chances() -> None:
    puzzles = corpus("puzzle --level expert --count 2000", "puzzle")
    boards = [[[HIDDEN if cell == "?" else int(cell) for cell in row] for row in rows] for rows in puzzles]
    ours = each(lambda puzzle: gridbatch.deduce(puzzle, flowers=FLOWERS, with_="chances"), puzzles)
    theirs = each(lambda board: ms_toollib.cal_probability_onboard(board, FLOWERS), boards)
    compare("`deduce` with the chances of an expert position", ours, "`cal_probability_onboard`", theirs, len(boards))


def gamestate(rows: list[str]) -> dict[str, str]:
    cells = "".join(rows)
    if len(rows) != 3 or any(len(row) != 3 for row in rows) or cells.strip("XO "):
        raise ValueError("The board is invalid with current input.")
    lead = cells.count("X") - cells.count("O")
    if lead not in (0, 1):
        raise ValueError(MESSAGES["o_started" if lead < 0 else "x_went_twice"])
    turn, last = "OX" if lead else "XO"
    winners = {cells[a] for a, b, c in LINES if cells[a] == cells[b] == cells[c]}
    if turn in winners:
        raise ValueError(MESSAGES["played_after_win"])
    if last in winners:
        return {"state": "win", "winner": last}
    return {"state": "ongoing", "turn": turn} if " " in cells else {"state": "draw"}


def classify() -> None:
    boards = corpus("tictactoe --all --legal", "board") * 20
    assert all(gridbatch.classify(board) == gamestate(board) for board in boards)
    plain = each(gamestate, boards)
    compare("`classify`", each(gridbatch.classify, boards), "a plain Python function", plain, len(boards))
    compare("`batch` of `classify`", lambda: gridbatch.batch("classify", boards), "the same", plain, len(boards))


def autoplay() -> None:
    gardens = corpus("garden --level expert --start 0,0 --count 1000", "garden")
    singly = each(lambda garden: gridbatch.autoplay(garden, start=(0, 0)), gardens)

    def together() -> object:
        return gridbatch.batch("autoplay", gardens, start=(0, 0))

    compare("`batch` of expert games", together, "a call of `autoplay` for each", singly, len(gardens))


print(machine(), "\n\n| gridbatch | µs each | beside | µs each | times as fast |\n| --- | --- | --- | --- | --- |")
chances()
classify()
autoplay()
