"""The time that grading takes, beside a check of every board. Start it with `benches/run grading`.

If BASELINE is the path of another build of gridbatch, a class is also timed beside that.
"""

import os
import shlex
import shutil
import tempfile
import zipfile

from measure import ROOT, machine, ratio, shell

CLASS_SIZE = 30


def write_class(name: str, size: int) -> None:
    """A zip as Moodle gives it."""
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(size):
            archive.write(ROOT / "testdata/class/complete.py", f"Student_{number}_assignsubmission_file/state.py")


def main() -> None:
    shell("gridbatch generate tictactoe --all > boards")
    for number in range(CLASS_SIZE):
        shutil.copy(ROOT / "testdata/class/complete.py", f"{number}.py")
    shell("gridbatch grade tictactoe *.py && gridbatch check tictactoe boards --call 0.py")

    one, whole = "gridbatch grade tictactoe 0.py", "gridbatch grade tictactoe *.py"
    write_class("small.zip", CLASS_SIZE)
    write_class("large.zip", 10 * CLASS_SIZE)
    of_zip = "gridbatch grade tictactoe --feedback pages --class"
    small, large = f"a zip of {CLASS_SIZE}", f"a zip of {10 * CLASS_SIZE}, with feedback"
    class_name = f"{CLASS_SIZE} solutions"
    runs = [
        ("one solution", one, "`check --call`", "gridbatch check tictactoe boards --call 0.py", 21),
        (class_name, whole, "`--jobs 1`", f"{whole} --jobs 1", 3),
        (class_name, whole, "`--unconfined`", f"{whole} --unconfined", 3),
        (large, f"{of_zip} large.zip", small, f"{of_zip} small.zip", 3),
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
