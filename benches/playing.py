"""The time of the player and of gardens that need no guess, on one thread. Start it with `benches/run playing`."""

import json
import os
import tempfile

from measure import machine, mebibytes, ratio, shell

GAMES = 2000
# A floor needs more records, to take long enough to be timed.
FLOOR_GARDENS = 50_000
FLOOR_NO_GUESS = 2000
ROUNDS = 3
GENERATE = "gridbatch generate garden --jobs 1"
NO_GUESS = f"{GENERATE} --no-guess"


def row(name: str, command: str, count: int, floor_name: str, floor: str, floor_count: int) -> None:
    times, seconds = ratio(command, floor, ROUNDS)
    each = times * floor_count / count
    print(f"| {name} | {seconds / count * 1000:,.1f} | {each:,.0f} | {floor_name} | {mebibytes(command):.0f} |")


def games(start: str) -> None:
    shell(f"{GENERATE} --level expert {start} --count {FLOOR_GARDENS} > many; head -n {GAMES} many > few")
    floor = "gridbatch annotate --with no-guess --jobs 1 many"
    name = f"an expert game from `{start}`"
    row(name, "gridbatch autoplay --jobs 1 few", GAMES, "`--with no-guess` on those gardens", floor, FLOOR_GARDENS)


def gardens(size: str, flowers: int, count: int, repair: bool) -> None:
    command = f"{NO_GUESS} --size {size} --flowers {flowers} --count {count}"
    # A refusal is exit status 2.
    command += " --repair" if repair else " 2> /dev/null; test $? = 2"
    name = f"{'a repaired garden' if repair else 'refusing, without `--repair`,'} {size} with {flowers:,}"
    floor = f"{NO_GUESS} --level expert --count {FLOOR_NO_GUESS}"
    row(name, command, count, "an expert garden without a guess", floor, FLOOR_NO_GUESS)


def buried_flowers(rows: list[str]) -> int:
    def is_buried(row: int, column: int) -> bool:
        return not any(line[max(column - 1, 0) : column + 2].strip("*") for line in rows[max(row - 1, 0) : row + 2])

    return sum(is_buried(row, column) for row in range(len(rows)) for column in range(len(rows[0])))


def main() -> None:
    print(machine(), "\n\n| run | ms each | time | as a multiple of | MiB |\n| --- | --- | --- | --- | --- |")
    games("--start 0,0")
    games("--start 3,3 --opening")
    gardens("16x30", 170, 500, repair=True)
    gardens("100x100", 2400, 50, repair=True)
    gardens("256x256", 13_500, 10, repair=True)
    gardens("100x100", 2400, 1, repair=False)
    gardens("256x256", 13_500, 1, repair=False)
    dense = shell(f"{NO_GUESS} --repair --size 16x30 --flowers 170 --count 1000").splitlines()
    buried = sum(buried_flowers(json.loads(line)["garden"]) for line in dense) / len(dense)
    print(f"\nOn 16x30 with 170, {buried:.1f} flowers touch no empty cell, on average.")


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    main()
