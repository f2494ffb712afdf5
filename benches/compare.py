"""gridbatch beside the alternatives, on data from `gridbatch generate`. Start it with benches/run."""

import math
import os
import tempfile

from measure import ROOT, machine, mebibytes, ratio, shell

RIVALS = ROOT / "benches" / "rivals"
# For each command: what to generate, how many, and the contenders. All write the same bytes.
WORKLOADS = {
    "classify": (
        "tictactoe",
        2_000_000,
        {
            "DuckDB": f"python3 {RIVALS}/classify_duckdb.py",
            "Python": f"python3 {RIVALS}/plain.py classify",
            "jq": f"jq -c -f {RIVALS}/classify.jq",
        },
    ),
    "annotate": (
        "garden --level expert",
        100_000,
        {
            "numpy": f"python3 {RIVALS}/annotate_numpy.py",
            "Python": f"python3 {RIVALS}/plain.py annotate",
            "jq": f"jq -c -f {RIVALS}/annotate.jq",
        },
    ),
}
# These take minutes on all the records, so they get one in so many, and their time is scaled up.
SHARES = {("classify", "jq"): 40, ("annotate", "jq"): 200, ("annotate", "Python"): 20}


def chart(rows: list[tuple[str, str, float]]) -> str:
    """Bars on a logarithmic scale, as SVG."""

    def x(times: float) -> float:
        return 150 + 95 * math.log10(times)

    height = 26 * len(rows) + 40
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{height}" font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="150" y="{height - 10}">Time as a multiple of wc -l, on a logarithmic scale. Shorter is faster.</text>',
    ]
    for index, (command, name, times) in enumerate(rows):
        y, colour = 26 * index + 10, "#1b7837" if name == "gridbatch" else "#999"
        parts.append(f'<text x="142" y="{y + 14}" text-anchor="end">{command}, {name}</text>')
        parts.append(f'<rect x="150" y="{y}" width="{max(x(times) - 150, 1):.0f}" height="19" fill="{colour}"/>')
        parts.append(f'<text x="{max(x(times), 150) + 6:.0f}" y="{y + 14}">{times:,.{int(times < 10)}f}</text>')
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    print(machine())
    print("\n| command | records | contender | times `wc -l` | seconds | MiB |\n| --- | --- | --- | --- | --- | --- |")
    bars = []
    for command, (game, count, rivals) in WORKLOADS.items():
        ours = f"gridbatch {command} --exit-zero"
        shell(f"gridbatch generate {game} --count {count} > data")
        for name, contender in {"gridbatch": ours, **rivals}.items():
            share = SHARES.get((command, name), 1)
            shell(f"head -n {count // share} data > part")
            peak = mebibytes(f"{contender} part", after="| cksum | tee theirs")
            assert shell("cat theirs") == shell(f"{ours} part | cksum"), f"{name} does not agree"
            times, taken = ratio(f"{contender} part", "wc -l data", rounds=9 if name == "gridbatch" else 3)
            bars.append((command, name, times * share))
            print(f"| {command} | {count:,} | {name} | {times * share:,.1f} | {taken * share:.3f} | {peak:.0f} |", flush=True)
        shell(f"gridbatch generate {game} --count {count * 10} > data")
        (times, taken), peak = ratio(f"{ours} data", "wc -l data"), mebibytes(f"{ours} data")
        print(f"| {command} | {count * 10:,} | gridbatch | {times:.1f} | {taken:.3f} | {peak:.0f} |", flush=True)
    (ROOT / "docs" / "speed.svg").write_text(chart(bars))


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    main()
