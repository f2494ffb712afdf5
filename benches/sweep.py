"""Every bulk command with every everyday option, to find one that is slow. Start it with `benches/run sweep`.

An argument limits it to the runs whose names hold that text.
"""

import os
import random
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from irregular import FILES
from measure import machine, ratio, shell

ROUNDS = 3
FORMATS = ("jsonl", "csv", "text")
# Gives each record a field to keep.
WITH_SOURCE = """sed 's/^{/{"source":"run 7",/'"""


class Command(NamedTuple):
    name: str
    # What follows `gridbatch generate`.
    corpus: str
    extras: tuple[str, ...]
    # For `--only`.
    word: str


COMMANDS = [
    Command("classify", "tictactoe --count 1000000", ("board", "lines", "solve", "canonical"), "draw"),
    Command("annotate", "garden --level expert --count 50000", ("board", "metrics", "no-guess --start 0,0"), "error"),
    Command("replay", "minefield --count 50000", ("trace", "field"), "cleared"),
    Command("deduce", "puzzle --level expert --count 5000", ("board", "chances"), "guess"),
]


def measure(name: str, command: str, data: str) -> None:
    """A run must read its input and write its output, so the second floor is `cat` of both."""
    if not all(text in name for text in sys.argv[1:]):
        return
    shell(f"{command} > written || true")
    of_reading = ratio(command, f"wc -l {data}", ROUNDS)[0]
    of_copying = ratio(command, f"cat {data} written", ROUNDS)[0]
    print(f"| `{name}` | {of_reading:.1f} | {of_copying:.1f} |", flush=True)


def sweep(command: Command) -> None:
    generate = f"gridbatch generate {command.corpus}"
    shell(f"{generate} > data; {WITH_SOURCE} data > sourced")
    shell(f"{generate} -o data.gz; {generate} -o data.zst")

    def run(options: str, data: str = "data", plain: str = "data") -> None:
        measure(f"{command.name} {options}", f"gridbatch {command.name} {options} {data}", plain)

    for to in FORMATS:
        run(f"--to {to}")
        for extra in command.extras:
            run(f"--to {to} --with {extra}")
        run(f"--to {to} --keep source", "sourced", "sourced")
        for answers in ("", " --answers"):
            options = f"--to {to}{answers}"
            measure(f"generate {command.corpus.split()[0]} {options}", f"{generate} {options}", "data")
    run("--keep-all", "sourced", "sourced")
    run(f"--only {command.word}")
    run("--summary")
    run("data.gz", "")
    run("data.zst", "")


def irregular() -> None:
    for name, (command, make) in FILES.items():
        if all(text in name for text in sys.argv[1:]):
            Path("data").write_text("".join(make(random.Random(name))))
            measure(f"{command}, {name}", f"gridbatch {command} data", "data")


def growth() -> None:
    """A table with ten times the columns and rows, in which the rows hold only a board."""
    for name, scale in (("small", 1), ("large", 10)):
        header = ",".join(["board", *(f"column{number}" for number in range(3000 * scale))])
        Path(name).write_text(header + "\nX...O...." * (30_000 * scale) + "\n")
    times = ratio("gridbatch classify large", "gridbatch classify small", ROUNDS)[0]
    print(f"\nA table with ten times the columns and rows takes {times:.1f} times as long.")


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    print(machine(), "\n\n| run | times `wc -l` | times `cat` of input and output |\n| --- | --- | --- |")
    for each in COMMANDS:
        sweep(each)
    irregular()
    growth()
