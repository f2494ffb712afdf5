"""The time and memory of every command, and of awkward inputs. Start it with `benches/run costs`."""

import json
import os
import tempfile
import time

import ms_toollib
from measure import ROOT, machine, mebibytes, ratio, shell

BOARDS = "gridbatch generate tictactoe --count 5000000"
GARDENS = "gridbatch generate garden --level expert --count 200000"
SCRIPTS = "gridbatch generate minefield --count 300000"
ALL_4X4 = "gridbatch generate tictactoe --all --size 4x4 --win 4"
AS_4X4 = "gridbatch classify --size 4x4 --win 4"
MOVE_COLUMNS = f"python3 {ROOT}/benches/move_columns.py"
DOTTED = "sed 's/ /·/g'"

# What is measured, what makes its input, and the command.
ON_A_FILE = [
    ("classify, JSON Lines", BOARDS, "classify"),
    ("classify, CRLF and string ids last", rf"""{BOARDS} | sed -E 's/"id":([0-9]+),(.*)}}/\2,"id":"g\1"}}\r/'""", "classify"),
    ("classify, `·` cells", f"{BOARDS} | {DOTTED}", "classify"),
    ("classify, text", f"{BOARDS} --to text", "classify"),
    ("classify, CSV", f"{BOARDS} --to csv", "classify"),
    ("classify, one JSON list", f"{BOARDS} | sed '1s/^/[/; $!s/$/,/; $s/$/]/'", "classify"),
    ("classify, a column a move", MOVE_COLUMNS, "classify --moves 1..9 --notation cell0"),
    ("classify `--with solve`", BOARDS, "classify --with solve"),
    ("check, all right", f"{BOARDS} --answers", "check classify"),
    ("check, all wrong", f"""{BOARDS} --legal | sed 's/}}$/,"expected":"o_started"}}/'""", "check classify"),
    ("annotate, 16x30", GARDENS, "annotate"),
    ("annotate, 16x30 as text", f"{GARDENS} --to text", "annotate"),
    ("annotate, 16x30 with `·` cells", f"{GARDENS} | {DOTTED}", "annotate"),
    ("annotate, 9x9", "gridbatch generate garden --level beginner --count 1000000", "annotate"),
    ("annotate, one of 10,000x10,000", "gridbatch generate garden --size 10000x10000 --count 1 --to text", "annotate"),
    ("replay, fields as arrays of numbers", SCRIPTS, "replay"),
    ("replay, text", f"{SCRIPTS} --to text", "replay"),
    ("replay, seeds in place of fields", f"{SCRIPTS} | jq -c '{{id, seed: .id, moves}}'", "replay"),
]


def row(name: str, times: float, floor: str, peak: float | None = None) -> None:
    print(f"| {name} | {times:.2f} | {floor} | {'' if peak is None else round(peak)} |", flush=True)


def on_files() -> None:
    for name, make, command in ON_A_FILE:
        shell(f"{make} > data")
        row(name, ratio(f"gridbatch {command} data", "wc -l data")[0], "`wc -l`", mebibytes(f"gridbatch {command} data"))


def in_pipelines() -> None:
    for command, make in (("annotate", GARDENS), ("classify", BOARDS)):
        shell(f"{make} > data")
        piped = ratio(f"cat data | gridbatch {command} | cat", "cat data | cat | cat")[0]
        row(f"{command} between two pipes", piped, "`cat` in its place")
    row("classify with one thread", ratio("gridbatch classify -j 1 data", "gridbatch classify -j 2 data")[0], "two threads")
    row("generate 5 million boards", ratio(BOARDS, "wc -l data")[0], "`wc -l`", mebibytes(BOARDS))

    counts = json.loads(shell(f"{ALL_4X4} | {AS_4X4} --summary --exit-zero"))
    assert (counts["records"], counts["records"] - counts["errors"]) == (43_046_721, 9_722_011)
    counted = ratio(f"{ALL_4X4} | {AS_4X4} --summary", f"{ALL_4X4} | wc -l", rounds=3)[0]
    row("generate and classify every 4x4 grid", counted, "generate into `wc -l`")

    program = f"python3 {ROOT}/testdata/programs/state.py"
    shell(f"gridbatch generate tictactoe --all > data; gridbatch check tictactoe data --exec '{program}'")
    row("check `--exec` on all 19,683 boards", ratio(f"gridbatch check tictactoe data --exec '{program}'", f"{program} < data", 21)[0], "the Python program")


def metrics() -> None:
    """ms_toollib gets boards that are parsed and annotated already, and only its calls are timed."""
    shell(f"{GARDENS} > data")
    results = [json.loads(line) for line in shell("head -n 20000 data | gridbatch annotate --empty 0 --with metrics").splitlines()]
    boards = [[[-1 if cell == "*" else int(cell) for cell in cells] for cells in result["annotated"]] for result in results]
    start = time.perf_counter()
    theirs = [ms_toollib.cal_bbbv(board) for board in boards]
    their_time = (time.perf_counter() - start) * 10
    assert theirs == [result["bbbv"] for result in results]
    row("annotate `--with metrics`, 16x30", ratio("gridbatch annotate --with metrics data", "true")[1] / their_time, "ms_toollib's `cal_bbbv`")


def memory() -> None:
    print("\n| run | MiB |\n| --- | --- |")
    for count in (2_000_000, 20_000_000):
        boards = f"gridbatch generate tictactoe --count {count} |"
        for name, before, after in (
            ("boards", boards, ""),
            ("boards behind a reader that stalls", boards, "| (sleep 3; cat)"),
            ("two-byte records that are all errors", f"yes '?' | head -n {count} |", "| (sleep 3; cat)"),
        ):
            print(f"| {count:,} {name} | {mebibytes('gridbatch classify --from jsonl', before, after):.0f} |", flush=True)


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    print(machine(), "\n\n| run | time | as a multiple of | MiB |\n| --- | --- | --- | --- |")
    for part in (on_files, in_pipelines, metrics, memory):
        part()
