"""Deduction on expert boards, on one thread, beside ms_toollib. Start it with `benches/run deduction`.

gridbatch is timed as a whole process. ms_toollib gets boards that are parsed already, and only its calls are timed.
"""

import json
import os
import statistics
import tempfile
import time
from collections.abc import Callable
from typing import Any

import ms_toollib
from measure import machine, mebibytes, seconds, shell

ROWS, COLUMNS, FLOWERS = 16, 30, 99
START = (8, 15)
POSITIONS = 3000
GARDENS = 3000
GENERATED = 300
ROUNDS = 5
# How ms_toollib writes cells.
HIDDEN, MINE = 10, -1


def records(command: str) -> list[Any]:
    return [json.loads(line) for line in shell(command).splitlines()]


def compare(ours: str, theirs: str, count: int, run_theirs: Callable[[], object]) -> None:
    pairs = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        run_theirs()
        pairs.append((time.perf_counter() - start, seconds(f"gridbatch {ours} --jobs 1")))
    their_time, our_time = (statistics.median(times) / count * 1e6 for times in zip(*pairs))
    times = statistics.median(their / our for their, our in pairs)
    print(f"| `{ours}` | {our_time:.0f} | `{theirs}` | {their_time:.0f} | {times:.1f} |", flush=True)


def chances() -> str:
    shell(f"gridbatch generate puzzle --level expert --count {POSITIONS} > positions")
    puzzles = [record["puzzle"] for record in records("cat positions")]
    boards = [[[HIDDEN if cell == "?" else int(cell) for cell in row] for row in rows] for rows in puzzles]

    def run_theirs() -> list[Any]:
        return [ms_toollib.cal_probability_onboard(board, FLOWERS)[0] for board in boards]

    differing = 0
    for ours, theirs in zip(records("gridbatch deduce --with chances positions"), run_theirs()):
        cells = zip(sum(ours["chances"], []), sum(theirs, []))
        differing += any(our is not None and abs(our - their) > 1e-5 for our, their in cells)
    assert differing < POSITIONS / 100, differing
    compare("deduce --with chances positions", "cal_probability_onboard", POSITIONS, run_theirs)
    return f"The chances differ on {differing} of {POSITIONS:,} positions."


def annotated(command: str) -> list[Any]:
    return records(f"{command} | gridbatch annotate --empty 0 --with no-guess --start {START[0]},{START[1]}")


def no_guess() -> str:
    drawn = annotated(f"gridbatch generate garden --level expert --count {12 * GARDENS}")
    results = [result for result in drawn if result["annotated"][START[0]][START[1]] == "0"][:GARDENS]
    boards = [[[MINE if cell == "*" else int(cell) for cell in row] for row in one["annotated"]] for one in results]
    with open("gardens", "w") as file:
        for board in boards:
            rows = ["".join("*" if cell == MINE else " " for cell in row) for row in board]
            print(json.dumps({"garden": rows, "start": START}), file=file)

    def run_theirs() -> list[bool]:
        return [ms_toollib.is_solvable(board, *START) for board in boards]

    ours = [result["no_guess"] for result in results]
    theirs = run_theirs()
    # It does not use the total, so it may miss a garden but must not find one more.
    assert all(our or not their for our, their in zip(ours, theirs))
    compare("annotate --with no-guess gardens", "is_solvable", len(boards), run_theirs)
    return f"Of {len(boards):,} gardens, gridbatch clears {sum(ours)}, and ms_toollib {sum(theirs)} of those."


def generation() -> str:
    def run_theirs() -> list[Any]:
        return [ms_toollib.laymine_solvable(ROWS, COLUMNS, FLOWERS, *START)[0] for _ in range(GENERATED)]

    with open("theirs", "w") as file:
        for board in run_theirs():
            print(json.dumps(["".join("*" if cell == MINE else " " for cell in row) for row in board]), file=file)
    assert all(result["no_guess"] for result in annotated("cat theirs"))
    compare(f"generate garden --level expert --no-guess --count {GENERATED}", "laymine_solvable", GENERATED, run_theirs)
    return "gridbatch clears every garden that ms_toollib made."


def main() -> None:
    print(machine(), "\n\n| gridbatch | µs each | ms_toollib | µs each | times as fast |")
    print("| --- | --- | --- | --- | --- |")
    print("", chances(), no_guess(), generation(), sep="\n")
    million = "gridbatch generate puzzle --level expert --count 1000000 |"
    print(f"A million positions take {mebibytes('gridbatch deduce --with chances', million):.0f} MiB.")


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    main()
