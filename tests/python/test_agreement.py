"""The module gives what the command gives."""

import json
import re
import subprocess

import gridbatch
import pytest

CORPORA = {
    "classify": "tictactoe",
    "annotate": "garden --size 6x7 --flowers 8 --start 0,0",
    "deduce": "puzzle",
    "replay": "minefield",
    "autoplay": "garden --level beginner --start 4,4",
}
ODD_RECORDS = [{}, [], 7, None, "", "X../.../...", {"id": 2**70, "board": 3}, {"id": "é\n", "Board": ["XO"]}]


def called(name, record, **options):
    try:
        return getattr(gridbatch, name)(record, **options)
    except gridbatch.Error as error:
        detail = {"detail": error.detail} if error.detail else {}
        return {"error": {"code": error.code, "message": error.args[0], **detail}}


def assert_agreement(command, name, records, arguments="", **options):
    expected = command(f"{name} --from jsonl {arguments}", records)
    for result in expected:
        del result["line"]
    assert len(expected) == len(records)
    assert gridbatch.batch(name, iter(records), **options) == expected
    singly = [{"error": result["error"]} if "error" in result else result for result in expected]
    assert [called(name, record, **options) for record in records] == singly
    return expected


def every_extra(name):
    refusal = subprocess.run(["gridbatch", name, "--with", "none"], capture_output=True, text=True).stderr
    return re.search(r"possible values: (.*)]", refusal)[1].split(", ")


@pytest.mark.parametrize("name", CORPORA)
def test_a_corpus_with_errors_and_each_extra(command, name):
    records = command(f"generate {CORPORA[name]} --count 300 --malformed") + ODD_RECORDS
    results = assert_agreement(command, name, records)
    assert 30 <= sum("error" in result for result in results) < 200
    for extra in every_extra(name):
        assert_agreement(command, name, records, f"--with {extra}", with_=[extra])


@pytest.mark.parametrize(
    "name, record, arguments, options",
    [
        ("classify", "O../.../...", "--first any", {"first": "any"}),
        ("classify", "XX../OO../..../....", "--size 4x4 --win 3", {"size": (4, 4), "win": 3}),
        ("classify", {"m": [[1, 1], [3, 3]]}, "--moves m --notation pair1", {"moves": "m", "notation": "pair1"}),
        ("classify", {"b": "O../.../...", "p": "O"}, "--board b --first-from p", {"board": "b", "first_from": "p"}),
        ("classify", [1, -1] + [0] * 7, "--symbols=-1=O,1=X,0=.", {"symbols": {-1: "O", 1: "X", 0: "."}}),
        ("annotate", [[True, False]], "--symbols true=*,false=.", {"symbols": {True: "*", False: "."}}),
        ("annotate", ["*.."], "--empty -", {"empty": "-", "axes": False, "start": None, "with_": []}),
        ("annotate", "  0 1\n0 * .\n1 . .", "--axes", {"axes": True}),
        ("deduce", ["1??"], "--flowers 2 --with board,move", {"flowers": 2, "with_": ("board", "move")}),
        ("replay", [[0, 0]], f"--seed {2**64 - 1} --mines 3", {"seed": 2**64 - 1, "mines": 3}),
        ("autoplay", ["..*"], "--start 0,1", {"start": (0, 1)}),
    ],
)
def test_keywords_are_the_options(command, name, record, arguments, options):
    (result,) = assert_agreement(command, name, [record], arguments, **options)
    assert "error" not in result


@pytest.mark.parametrize(
    "game, arguments, options",
    [
        ("tictactoe", "--all --legal --skip 5000", {"all": True, "legal": True, "skip": 5000}),
        ("tictactoe", "--size 4x5 --win 3 --malformed", {"size": (4, 5), "win": 3, "malformed": True}),
        ("garden", "--answers --seed 3 --skip 7 --count 9", {"answers": True, "seed": 3, "skip": 7, "count": 9}),
        ("minesweeper", "--level beginner --no-guess", {"level": "beginner", "no_guess": True}),
        ("puzzle", "--size 5x5 --flowers 4", {"size": (5, 5), "flowers": 4}),
        ("minefield", "--mines 3 --orientation vertical", {"mines": 3, "orientation": "vertical"}),
    ],
)
def test_generate_yields_the_commands_records(command, game, arguments, options):
    assert list(gridbatch.generate(game, **options)) == command(f"generate {game} {arguments}") != []


@pytest.mark.parametrize(
    "game, arguments, options, answers",
    [
        ("tictactoe", "", {}, ["win", "legal", "what", {"state": "ongoing"}, {"error": "o_started"}, {}]),
        ("tictactoe", "--compare best --notation cell0", {"compare": "best", "notation": "cell0"}, [0, 4, [0, 1]]),
        ("tictactoe", "--extract <(.*)> --lenient", {"extract": "<(.*)>", "lenient": True}, ["<legal>", "none"]),
        ("tictactoe", "--labels 1=X,0=draw --exact", {"labels": {1: "X", 0: "draw"}, "exact": True}, [1, "Ongoing"]),
        ("garden", "--compare flowers", {"compare": "flowers"}, [0, 1, 4]),
        ("puzzle", "--compare move", {"compare": "move"}, [[0, 0], [1, 1], None]),
        ("minefield", "--compare outcome", {"compare": "outcome"}, ["quit", "cleared"]),
    ],
)
def test_check_gives_the_commands_verdicts(command, tmp_path, game, arguments, options, answers):
    records = command(f"generate {game} --malformed") + [{"id": "no board"}]
    given = [answers[index % len(answers)] for index in range(len(records))]
    lines = [answer if isinstance(answer, str) else json.dumps(answer) for answer in given]
    (tmp_path / "answers").write_text("\n".join(lines))
    expected = command(f"check {game} --to jsonl --against {tmp_path}/answers {arguments}", records)
    assert {"pass", "fail"} <= {verdict["verdict"] for verdict in expected}
    for record, answer, line, verdict in zip(records, given, lines, expected):
        del verdict["line"]
        assert gridbatch.check(game, record, line, **options) == verdict
        assert gridbatch.check(game, record, answer, **options)["verdict"] == verdict["verdict"]
