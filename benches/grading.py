"""The time that grading takes, beside a check of every board. Start it with `benches/run grading`."""

import os
import shutil
import tempfile

from measure import ROOT, machine, ratio, shell

CLASS_SIZE = 30


def main() -> None:
    shell("gridbatch generate tictactoe --all > boards")
    for number in range(CLASS_SIZE):
        shutil.copy(ROOT / "testdata/class/complete.py", f"{number}.py")
    shell("gridbatch grade tictactoe *.py && gridbatch check tictactoe boards --call 0.py")

    print(machine(), "\n\n| run | seconds | time | as a multiple of |\n| --- | --- | --- | --- |")
    for name, command, floor_name, floor, rounds in (
        ("one solution", "grade tictactoe 0.py", "`check --call`", "check tictactoe boards --call 0.py", 21),
        (f"{CLASS_SIZE} solutions", "grade tictactoe *.py", "`--jobs 1`", "grade tictactoe *.py --jobs 1", 3),
    ):
        times, seconds = ratio(f"gridbatch {command}", f"gridbatch {floor}", rounds)
        print(f"| {name} | {seconds:.2f} | {times:.2f} | {floor_name} |")


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    main()
