"""maturin's build backend, with the command added to the wheel.

maturin builds a module or a command, but not both. The command is the real one and no Python script, so that
it starts at once, and can start copies of itself to confine students' code.
"""

from __future__ import annotations

import json
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import maturin
from maturin import build_sdist as build_sdist
from maturin import prepare_metadata_for_build_editable as prepare_metadata_for_build_editable
from maturin import prepare_metadata_for_build_wheel as prepare_metadata_for_build_wheel

# maturin packs the folder of this name, and pip installs what is in its `scripts` as commands.
DATA = Path("gridbatch._native.data")


def build_command() -> str:
    cargo = ["cargo", "build", "--release", "--locked", "--message-format", "json-render-diagnostics"]
    messages = subprocess.run(cargo, check=True, stdout=subprocess.PIPE).stdout.splitlines()
    executables = (json.loads(message).get("executable") for message in messages)
    return str(next(filter(None, executables)))


@contextmanager
def command_in_data() -> Iterator[None]:
    scripts = DATA / "scripts"
    scripts.mkdir(parents=True, exist_ok=True)
    try:
        shutil.copy(build_command(), scripts)
        yield
    finally:
        shutil.rmtree(DATA)


def build_wheel(*args: Any, **kwargs: Any) -> str:
    with command_in_data():
        return str(maturin.build_wheel(*args, **kwargs))


def build_editable(*args: Any, **kwargs: Any) -> str:
    with command_in_data():
        return str(maturin.build_editable(*args, **kwargs))
