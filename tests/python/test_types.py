"""The types say what the module takes and gives."""

import re
import subprocess
import sys

import gridbatch
import pytest
from gridbatch import types

GAMES = {"tictactoe": "Board", "garden": "Garden", "puzzle": "Puzzle", "minefield": "Script"}
PROGRAM = """
import gridbatch
turn: str = gridbatch.classify("X........", first="any", with_=["solve"])["turn"]
gardens = gridbatch.generate("garden", level="expert", start=(0, 0))
guesses: int = gridbatch.batch("autoplay", gardens)[0]["guesses"]
verdict: str = gridbatch.check("garden", "*.", ["*1"], exact=True)["verdict"]
gridbatch.classify("X........", frist="O")  # wrong
gridbatch.classify("X........")["winer"]  # wrong
gridbatch.classify("X........", with_=["chances"])  # wrong
gridbatch.batch("deduce", [], flower=3)  # wrong
gridbatch.batch("deduce", [])[0]["winner"]  # wrong
gridbatch.generate("garden", cuont=3)  # wrong
gridbatch.check("tictactoe", "X........", "ongoing")["verdcit"]  # wrong
"""


def test_a_type_checker_refuses_misspelt_keywords_and_keys(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    command = [sys.executable, "-m", "mypy", "--strict", "program.py"]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    wrong = {number for number, line in enumerate(PROGRAM.split("\n"), 1) if "# wrong" in line}
    assert set(map(int, re.findall(r"^program.py:(\d+): error", report, re.M))) == wrong, report


def keywords_of(function, *arguments):
    with pytest.raises(TypeError) as raised:
        function(*arguments, no_such_option=1)
    return set(str(raised.value).split("the options are ")[1].split(", "))


def keys_of(name):
    return set(getattr(types, name).__annotations__)


@pytest.mark.parametrize("name", ["classify", "annotate", "deduce", "autoplay", "replay"])
def test_a_commands_types_have_its_keywords_and_its_keys(name):
    assert keys_of(f"{name.title()}Options") == keywords_of(gridbatch.batch, name, [])
    refusal = subprocess.run(["gridbatch", name, "--with", "none"], capture_output=True, text=True).stderr
    extras = re.search(r"possible values: (.*)]", refusal)[1].replace(" ", "")
    header = subprocess.check_output(["gridbatch", name, "--with", extras, "--to", "csv"], input="", text=True)
    columns = {re.sub("^error_.*", "error", column) for column in header.strip().split(",")}
    assert keys_of(f"{name.title()}Result") == columns - {"line"}


@pytest.mark.parametrize("game", GAMES)
def test_a_games_types_have_its_keywords_and_its_keys(game):
    assert keys_of(f"Check{game.title()}Options") == keywords_of(gridbatch.check, game, [], "")
    assert keys_of(f"Generate{game.title()}Options") == keywords_of(gridbatch.generate, game)
    played = {"level": "beginner", "start": (0, 0)} if game == "garden" else {}
    keys = {key for record in gridbatch.generate(game, answers=True, **played) for key in record}
    assert keys_of(f"{GAMES[game]}Record") == keys
