"""gridbatch beside the alternatives, on data from `gridbatch generate`. Start it with benches/run."""

import math
import os
import tempfile
from typing import NamedTuple

from measure import ROOT, machine, mebibytes, ratio, shell

RIVALS = ROOT / "benches" / "rivals"
AS_CELLS = r"""| sed -E 's/"([XO ])([XO ])([XO ])"/["\1","\2","\3"]/g'"""
AS_COLUMNS = r"""--to csv | sed -E '1s/board/%s/; 1!{s|/||g; s/[XO.]/,&/g; s/,,/,/}'""" % ",".join(
    f"cell{number}" for number in range(9)
)


class Workload(NamedTuple):
    name: str
    command: str
    # What follows `gridbatch generate`.
    game: str
    count: int
    # All write the same bytes as gridbatch.
    rivals: dict[str, str]
    # What turns the generated records into this workload's.
    reshape: str = ""


def databases(shape: str) -> dict[str, str]:
    return {name: f"python3 {RIVALS}/classify_{name.lower()}.py {shape}" for name in ("DuckDB", "Polars")}


WORKLOADS = [
    Workload(
        "classify",
        "classify",
        "tictactoe",
        2_000_000,
        {
            **databases("rows"),
            "Python": f"python3 {RIVALS}/plain.py classify",
            "jq": f"jq -c -f {RIVALS}/classify.jq",
        },
    ),
    Workload("arrays of cells", "classify", "tictactoe", 2_000_000, databases("cells"), AS_CELLS),
    Workload("a column a cell", "classify", "tictactoe", 2_000_000, databases("columns"), AS_COLUMNS),
    Workload(
        "annotate",
        "annotate",
        "garden --level expert",
        100_000,
        {
            "numpy": f"python3 {RIVALS}/annotate_numpy.py",
            "Python": f"python3 {RIVALS}/plain.py annotate",
            "jq": f"jq -c -f {RIVALS}/annotate.jq",
        },
    ),
]
# These take minutes on all the records, so they get one in so many, and their time is scaled up.
SHARES = {("classify", "jq"): 40, ("annotate", "jq"): 200, ("annotate", "Python"): 20}


def chart(rows: list[tuple[str, str, float]]) -> str:
    """Bars on a logarithmic scale, as SVG."""

    def x(times: float) -> float:
        return 190 + 95 * math.log10(times)

    height = 26 * len(rows) + 40
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="760" height="{height}" font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="190" y="{height - 10}">Time as a multiple of wc -l, on a logarithmic scale. Shorter is faster.</text>',
    ]
    for index, (command, name, times) in enumerate(rows):
        y, colour = 26 * index + 10, "#1b7837" if name == "gridbatch" else "#999"
        parts.append(f'<text x="182" y="{y + 14}" text-anchor="end">{command}, {name}</text>')
        parts.append(f'<rect x="190" y="{y}" width="{max(x(times) - 190, 1):.0f}" height="19" fill="{colour}"/>')
        parts.append(f'<text x="{max(x(times), 190) + 6:.0f}" y="{y + 14}">{times:,.{int(times < 10)}f}</text>')
    return "\n".join([*parts, "</svg>\n"])


def compare(workload: Workload) -> list[tuple[str, str, float]]:
    """Prints the workload's rows of the table, and gives its bars."""

    def print_row(count: int, contender: str, times: float, taken: float, peak: float) -> None:
        print(f"| {workload.name} | {count:,} | {contender} | {times:,.1f} | {taken:.3f} | {peak:.0f} |", flush=True)

    bars = []
    ours = f"gridbatch {workload.command} --exit-zero"
    generate = f"gridbatch generate {workload.game} --count"
    shell(f"{generate} {workload.count} {workload.reshape} > data")
    for name, contender in {"gridbatch": ours, **workload.rivals}.items():
        share = SHARES.get((workload.name, name), 1)
        shell("cp data part" if share == 1 else f"head -n {workload.count // share} data > part")
        peak = mebibytes(f"{contender} part", after="| cksum | tee theirs")
        assert shell("cat theirs") == shell(f"{ours} part | cksum"), f"{name} does not agree"
        times, taken = ratio(f"{contender} part", "wc -l data", rounds=9 if name == "gridbatch" else 3)
        bars.append((workload.name, name, times * share))
        print_row(workload.count, name, times * share, taken * share, peak)
    if not workload.reshape:
        shell(f"{generate} {workload.count * 10} > data")
        times, taken = ratio(f"{ours} data", "wc -l data")
        print_row(workload.count * 10, "gridbatch", times, taken, mebibytes(f"{ours} data"))
    return bars


def main() -> None:
    print(machine())
    print("\n| workload | records | contender | times `wc -l` | seconds | MiB |")
    print("| --- | --- | --- | --- | --- | --- |")
    bars = [bar for workload in WORKLOADS for bar in compare(workload)]
    (ROOT / "docs" / "speed.svg").write_text(chart(bars))


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    main()
