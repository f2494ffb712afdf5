"""The time that grading takes, beside a check of every board. Start it with `benches/run grading`.

If BASELINE is the path of another build of gridbatch, an ordinary class of each exercise is also timed beside that.
"""

import os
import shlex
import shutil
import tempfile
import zipfile
from pathlib import Path

from measure import ROOT, machine, ratio, shell

CLASS_SIZE = 30
EXERCISES = {
    "tictactoe": ("class/complete.py", [(" + diagonals", ""), ("x > o + 1", "x > o + 2")]),
    "garden": ("solutions/garden.py", [("0 <= near_row", "-1 <= near_row"), (" if garden else 0", "")]),
    "minefield": ("solutions/minefield.py", [("return -3", "return 3"), ("randrange(8)", "randrange(10)")]),
}


def write_class(name: str, size: int) -> None:
    """A zip as Moodle gives it."""
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(size):
            archive.write(ROOT / "testdata/class/complete.py", f"Student_{number}_assignsubmission_file/state.py")


def write_ordinary_class(game: str, solution: str, bugs: list[tuple[str, str]]) -> None:
    """Every third student has a bug, and every fourth a file that tries the function out."""
    source = (ROOT / "testdata" / solution).read_text()
    for number in range(CLASS_SIZE):
        folder = Path(game, str(number))
        folder.mkdir(parents=True)
        old, new = bugs[number // 3 % len(bugs)]
        (folder / "work.py").write_text(source.replace(old, new) if number % 3 == 0 else source)
        if number % 4 == 0:
            (folder / "trial.py").write_text("from work import *\nprint('gamestate, annotate and avance load')\n")


def write_student(name: str, helpers: int, line_length: int) -> None:
    """Every helper mentions the function, so each must be loaded."""
    folder = Path(name, "Ana_1_assignsubmission_file")
    folder.mkdir(parents=True)
    line = "NAMES = [" + "'gamestate'," * (line_length // 12) + "]\n"
    (folder / "work.py").write_text(line + (ROOT / "testdata/class/complete.py").read_text())
    for number in range(helpers):
        (folder / f"helper{number}.py").write_text(f"GAMESTATE = {number}\n")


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
    for name, (few, many) in {"files": ((500, 0), (2000, 0)), "line": ((0, 750_000), (0, 3_000_000))}.items():
        write_student(f"few-{name}", *few)
        write_student(f"many-{name}", *many)
    for folder, solution in {"in-c": "courses/contest.c", "in-python": "solutions/garden.py"}.items():
        Path(folder).mkdir()
        for number in range(CLASS_SIZE):
            shutil.copy(ROOT / "testdata" / solution, Path(folder, f"{number}{Path(solution).suffix}"))
    in_c, in_python = "gridbatch grade garden --class in-c --contest", "gridbatch grade garden --class in-python"
    shell(f"{in_c} && {in_python}")
    runs.append((f"{CLASS_SIZE} C programs for a contest", in_c, f"{CLASS_SIZE} Python functions", in_python, 3))
    of_one = "gridbatch grade tictactoe --class"
    runs.append(("a student with 2,000 files", f"{of_one} many-files", "500 files", f"{of_one} few-files", 3))
    runs.append(("a line of 3 MB", f"{of_one} many-line", "a quarter of that", f"{of_one} few-line", 3))
    for game, (solution, bugs) in EXERCISES.items() if "BASELINE" in os.environ else ():
        write_ordinary_class(game, solution, bugs)
        grade = f"grade {game} --class {game} --feedback pages"
        baseline = shlex.quote(os.environ["BASELINE"])
        runs.append((f"an ordinary class, {game}", f"gridbatch {grade}", "the baseline", f"{baseline} {grade}", 3))

    print(machine(), "\n\n| run | seconds | time | as a multiple of |\n| --- | --- | --- | --- |")
    for name, command, floor_name, floor, rounds in runs:
        times, seconds = ratio(command, floor, rounds)
        print(f"| {name} | {seconds:.2f} | {times:.2f} | {floor_name} |")


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    main()
