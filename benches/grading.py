"""The time that grading takes, beside a check of every board. Start it with `benches/run grading`.

If BASELINE is the path of another build of gridbatch, a class is also timed beside that.
"""

import os
import shlex
import shutil
import tempfile

from measure import ROOT, machine, ratio, shell

CLASS_SIZE = 30


def main() -> None:
    shell("gridbatch generate tictactoe --all > boards")
    for number in range(CLASS_SIZE):
        shutil.copy(ROOT / "testdata/class/complete.py", f"{number}.py")
    shell("gridbatch grade tictactoe *.py && gridbatch check tictactoe boards --call 0.py")

    one, whole = "gridbatch grade tictactoe 0.py", "gridbatch grade tictactoe *.py"
    class_name = f"{CLASS_SIZE} solutions"
    runs = [
        ("one solution", one, "`check --call`", "gridbatch check tictactoe boards --call 0.py", 21),
        (class_name, whole, "`--jobs 1`", f"{whole} --jobs 1", 3),
        (class_name, whole, "`--unconfined`", f"{whole} --unconfined", 3),
    ]
    if baseline := os.environ.get("BASELINE"):
        runs.append((class_name, whole, "the baseline", f"{shlex.quote(baseline)} grade tictactoe *.py", 3))

    print(machine(), "\n\n| run | seconds | time | as a multiple of |\n| --- | --- | --- | --- |")
    for name, command, floor_name, floor, rounds in runs:
        times, seconds = ratio(command, floor, rounds)
        print(f"| {name} | {seconds:.2f} | {times:.2f} | {floor_name} |")


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    main()
