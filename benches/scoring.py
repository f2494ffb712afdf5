"""What `--by` and a bot's clicks cost. Start it with `benches/run scoring`."""

import json
import os
import tempfile
from pathlib import Path

from measure import machine, ratio, seconds, shell

BOARDS = 5_000_000
GAMES = 500
# These two play recorded clicks, so that nearly all the time is gridbatch's.
FUNCTION = """import json
clicks = iter(json.load(open("clicks.json")))
def move(puzzle, flowers):
    return next(clicks)
"""
PROGRAM = """import json, sys
for line, click in zip(sys.stdin, json.load(open("clicks.json"))):
    sys.stdout.write(f"{click}\\n")
"""


def grouping() -> None:
    print("\n| `--summary --by` | values | time as a multiple of `--summary` |\n| --- | --- | --- |")
    for values in (5, 10_000):
        add_field = f"""awk '{{ print "{{\\"model\\":\\"m" NR * 7 % {values} "\\"," substr($0, 2) }}'"""
        shell(f"gridbatch generate tictactoe --count {BOARDS} --answers | {add_field} > boards.jsonl")
        add_column = f"""awk '{{ print (NR > 1 ? "m" NR * 7 % {values} : "model") "," $0 }}'"""
        shell(f"gridbatch generate tictactoe --count {BOARDS} --to csv | {add_column} > boards.csv")
        for command in ("classify boards.jsonl", "classify boards.csv", "check tictactoe boards.jsonl"):
            summary = f"gridbatch {command} --summary"
            print(f"| `{command}` | {values:,} | {ratio(f'{summary} --by model', summary)[0]:.2f} |")


def clicking() -> None:
    shell(f"gridbatch generate garden --level expert --start 3,3 --opening --count {GAMES} > gardens")
    play = "gridbatch autoplay gardens --jobs 1"
    shell(f"{play} --exec 'tee positions | gridbatch deduce --with move --from jsonl'")
    clicks = [json.loads(line)["move"] for line in shell("gridbatch deduce --with move positions").splitlines()]
    Path("clicks.json").write_text(json.dumps(clicks))
    Path("function.py").write_text(FUNCTION)
    Path("program.py").write_text(PROGRAM)
    shell("head -n 1 gardens > first")
    print("\n| bot | µs a click | time as a multiple of `deduce` on the positions |\n| --- | --- | --- |")
    for bot in ("--call function.py --allow clicks.json", "--exec 'python3 program.py'"):
        shell(f"{play} {bot}")
        times, total = ratio(f"{play} {bot}", "gridbatch deduce positions --jobs 1", rounds=3)
        start = seconds(f"gridbatch autoplay first {bot}")
        print(f"| `{bot.split()[0]}` | {(total - start) / len(clicks) * 1e6:.0f} | {times:.1f} |")


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    print(machine())
    grouping()
    clicking()
