"""What is particular to Python."""

import decimal
import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from types import MappingProxyType

import gridbatch
import numpy
import pandas
import pytest

WON = ["XXX", "OO ", "   "]
X_WINS = {"state": "win", "winner": "X"}


@pytest.mark.parametrize("kind", [int, numpy.int8, float])
def test_an_array_is_a_board(kind):
    array = numpy.array([[1, 0, 0], [0, 0, 0]], dtype=kind)
    assert gridbatch.annotate(array, symbols={1: "*", 0: "."}, empty=0) == {"annotated": ["*10", "110"]}
    assert gridbatch.batch("annotate", array[None], symbols={1: "*", 0: "."}) == [{"annotated": ["*1.", "11."]}]


def test_mappings_tuples_and_numpys_values_are_records():
    row = pandas.Series({"board": numpy.array(WON), "id": numpy.int64(3), "note": float("nan")})
    assert gridbatch.classify(row) == {"id": 3, **X_WINS}
    assert gridbatch.classify(MappingProxyType({"board": tuple(WON)})) == X_WINS


def test_a_row_of_pandas_is_a_record_whatever_its_other_columns_hold():
    columns = {
        "id": pandas.to_datetime(["2026-03-01", None]),
        "puzzle": ["1?", "1??"],
        "flowers": pandas.array([1, None], dtype="Int64"),
        "took": pandas.to_timedelta([1, None]),
        "odd": [b"bytes", {decimal.Decimal(1)}],
    }
    rows = [row for _, row in pandas.DataFrame(columns).iterrows()]
    assert gridbatch.batch("deduce", rows) == [
        {"id": "2026-03-01T00:00:00", "state": "solved", "safe": [], "flags": [[0, 1]]},
        {"state": "guess", "safe": [], "flags": [[0, 1]]},
    ]


def test_generate_makes_a_record_only_when_it_is_asked_for():
    assert next(gridbatch.generate("garden", count=10**18))["id"] == 1
    for options in {"repair": True}, {"flowers": 3}, {"count": -1}, {"all": True, "size": (2, 2), "malformed": True}:
        with pytest.raises(ValueError):
            gridbatch.generate("garden", **options)


def test_an_id_comes_back_as_it_was_given():
    numbers = [0, 7, -7, 2**70, -(2**70), 0.5, 0.5, 0.55, -0.5, 1e300, 1e-300]
    for value in [*numbers, numbers, "", 'é"\\]\n', True, False, [], {}, [[], {}, None], {"": {"a]": [1, "}"]}}]:
        returned = gridbatch.classify({"id": value, "board": WON})["id"]
        assert repr(returned) == repr(value)


def test_an_error_is_a_value_error_that_can_be_pickled():
    with pytest.raises(ValueError) as raised:
        gridbatch.classify(["XXX"])
    error = pickle.loads(pickle.dumps(raised.value))
    assert type(error) is gridbatch.Error
    assert error.args == ("The board is invalid with current input.",)
    assert (error.code, error.detail) == ("invalid_board", raised.value.detail)
    assert "one row" in error.detail


@pytest.mark.parametrize(
    "options, kind",
    [
        ({"colour": None}, TypeError),
        ({"help": True}, TypeError),
        ({"output": "results"}, TypeError),
        ({"first": object()}, TypeError),
        ({"first": "Z"}, ValueError),
        ({"first": False}, ValueError),
        ({"with_": ["chances"]}, ValueError),
        ({"size": "4x4"}, ValueError),
        ({"size": (99, 99), "win": 3}, ValueError),
        ({"symbols": {1: "?"}}, ValueError),
    ],
)
def test_a_wrong_option_is_no_fault_of_the_record(options, kind):
    for call in lambda: gridbatch.classify(WON, **options), lambda: gridbatch.batch("classify", [], **options):
        with pytest.raises(kind) as raised:
            call()
        assert raised.type is kind


def test_batch_wants_a_command_and_records():
    assert gridbatch.batch("classify", []) == []
    with pytest.raises(ValueError, match="autoplay"):
        gridbatch.batch("grade", [])
    for records in "XXX/OO./...", {"board": WON}, pandas.DataFrame({"board": [WON]}), 3:
        with pytest.raises(TypeError):
            gridbatch.batch("classify", records)


def test_a_value_that_json_cannot_hold_spoils_only_itself():
    endless = []
    endless.append(endless)
    vast = ["x" * 1000]
    for _ in range(60):
        vast = [vast, vast]
    bad = [object(), {"board": b"XO"}, "\ud800", endless, {"id": 10**5000}, vast]
    *errors, last = gridbatch.batch("classify", [*bad, WON], max_record_size="4K")
    assert [result["error"]["code"] for result in errors][:4] == ["invalid_record"] * 4
    assert errors[-1]["error"]["code"] == "too_large"
    assert last == X_WINS


def test_a_record_that_changes_while_it_is_read_does_no_harm():
    class Meddler:
        def tolist(self):
            record.clear()
            return gridbatch.classify(WON)["winner"]

    record = {"id": Meddler(), "board": WON}
    assert gridbatch.classify(record) == {"id": "X", **X_WINS}


def test_threads_and_processes_get_the_same_results():
    puzzles = [{"puzzle": ["1" + "?" * length], "flowers": 1} for length in range(1, 100)]
    expected = gridbatch.batch("deduce", puzzles)
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(gridbatch.deduce, puzzles)) == expected
    for method in multiprocessing.get_all_start_methods():
        with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as process:
            assert process.submit(gridbatch.batch, "deduce", puzzles).result(60) == expected


@pytest.mark.parametrize("records", ["['.' * 64] * 10_000", "itertools.repeat('.' * 64)"])
def test_ctrl_c_stops_a_batch_that_would_take_hours(records):
    script = f"""
import itertools, signal, gridbatch
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.3)
try:
    gridbatch.batch("classify", {records}, size="8x8", win=5, with_="solve")
except KeyboardInterrupt:
    print(gridbatch.classify("X../.../...")["turn"])
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, "O\n", "")
