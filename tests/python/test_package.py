"""What the wheel holds besides the module's functions."""

import doctest
import json
import re
import subprocess
import sys
from pathlib import Path

import gridbatch

ROOT = Path(__file__).parents[2]
MANUAL = ROOT / "docs/python.md"


def test_the_command_has_the_modules_version():
    assert subprocess.check_output(["gridbatch", "--version"], text=True).split()[1] == gridbatch.__version__


def test_the_command_grades_and_confines(command, tmp_path):
    right = (ROOT / "testdata/solutions/garden.py").read_text()
    (tmp_path / "secret").write_text("")
    (tmp_path / "honest.py").write_text(right)
    (tmp_path / "nosy.py").write_text(f"open({str(tmp_path / 'secret')!r}, 'w').write('seen')\n{right}")
    honest, nosy = command(f"grade garden --to jsonl {tmp_path}/honest.py {tmp_path}/nosy.py")
    assert honest["score"] == 100
    assert "PermissionError" in nosy["notes"][0]
    assert (tmp_path / "secret").read_text() == ""


def test_the_examples_are_true():
    results = [doctest.testmod(gridbatch), doctest.testfile(str(MANUAL), module_relative=False)]
    assert all(result.attempted and not result.failed for result in results)


def follow_recipe(heading, folder):
    section = MANUAL.read_text().split(f"## {heading}")[1]
    recipe, output = re.search(r"```python\n(.*?)```\s+```text\n(.*?)```", section, re.S).groups()
    (folder / "recipe.py").write_text(recipe)
    assert subprocess.check_output([sys.executable, folder / "recipe.py"], cwd=ROOT, text=True) == output
    return recipe, output


def test_a_pandas_table_is_labelled(tmp_path):
    follow_recipe("Label a pandas table", tmp_path)


def test_a_dask_cluster_has_the_totals_of_one_run(tmp_path):
    _, output = follow_recipe("Many machines, with Dask", tmp_path)
    generate = "gridbatch generate garden --size 8x8 --flowers 6 --start 3,3 --opening --seed 7"
    summary = subprocess.check_output(f"{generate} --count 1000000 | gridbatch autoplay --summary", shell=True)
    assert output == "{won} won and {lost} lost\n".format(**json.loads(summary)["counts"])


def test_a_bot_that_asks_deduce_wins_the_games_that_autoplay_wins(command, tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text(
        "import gridbatch\n"
        "def move(puzzle, flowers):\n"
        "    return gridbatch.deduce(puzzle, flowers=flowers, with_=['move'])['move']\n"
    )
    gardens = command("generate garden --level intermediate --start 0,0 --count 100")
    own = command("autoplay --with trace", gardens)
    assert {game["outcome"] for game in own} == {"won", "lost"}
    assert command(f"autoplay --with trace --call {bot}", gardens) == [{**game, "needless": 0} for game in own]
