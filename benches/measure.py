"""Times shell commands as ratios within one run, so that a busy or slow machine affects all alike."""

import os
import statistics
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def shell(command: str) -> str:
    return subprocess.run(["bash", "-c", command], check=True, stdout=subprocess.PIPE, text=True).stdout


def seconds(command: str) -> float:
    """Exit status 1 only says that a record was an error or an answer was wrong."""
    start = time.perf_counter()
    status = subprocess.run(command, shell=True, stdout=subprocess.DEVNULL).returncode
    assert status in (0, 1), command
    return time.perf_counter() - start


def ratio(command: str, floor: str, rounds: int = 7) -> tuple[float, float]:
    """The median of the command's time over the floor's in interleaved rounds, and its median seconds."""
    seconds(floor)
    pairs = [(seconds(floor), seconds(command)) for _ in range(rounds)]
    return statistics.median(ours / base for base, ours in pairs), statistics.median(ours for _, ours in pairs)


def mebibytes(command: str, before: str = "", after: str = "") -> float:
    """The peak resident memory of one command, which may stand in a pipeline."""
    shell(f"{before} env time -q -o peak -f %M {command} {after} > /dev/null || true")
    return int(Path("peak").read_text()) / 1024


def machine() -> str:
    cpu = next(line.split(": ")[1] for line in Path("/proc/cpuinfo").read_text().splitlines() if "model name" in line)
    return f"{cpu}, {len(os.sched_getaffinity(0))} cores, {shell('wc --version').splitlines()[0]}"
