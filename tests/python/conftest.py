"""These tests run on an installed wheel: `pip install . pytest numpy pandas 'dask[distributed]'`, then `pytest`."""

import json
import os
import subprocess
import sysconfig

import pytest


@pytest.fixture(autouse=True)
def only_the_installed_command(monkeypatch):
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"])


@pytest.fixture
def command():
    """Runs the command that was installed with the module, and gives its records."""

    def run(arguments, records=()):
        lines = "".join(json.dumps(record) + "\n" for record in records)
        program = os.path.join(sysconfig.get_path("scripts"), "gridbatch")
        ran = subprocess.run([program, *arguments.split()], input=lines.encode(), capture_output=True)
        assert ran.returncode < 2, ran.stderr
        return [json.loads(line) for line in ran.stdout.splitlines()]

    return run
