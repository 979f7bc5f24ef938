"""The installed command, and what the package says of itself."""

import json
import shlex
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from support import CLASHING, COMMAND, PUZZLES, ROOT, wait_for

import sudolane

PROGRAMS = [[COMMAND], [sys.executable, "-m", "sudolane"]]


@pytest.mark.parametrize("program", PROGRAMS)
def test_the_command_and_its_exit_codes(program):
    def run(*args, text=""):
        return subprocess.run([*program, *args], input=text, capture_output=True, text=True)

    assert run("--version").stdout == f"sudolane {sudolane.__version__}\n"
    assert [run("solve", text=text).returncode for text in (PUZZLES[0], CLASHING)] == [0, 1]
    assert run("solve", "absent").returncode == 2


@pytest.mark.parametrize("program", PROGRAMS)
def test_bench_can_start_the_command_again(program):
    external = ["--external", f"other={shlex.quote(str(COMMAND))} solve -q {{}}"]
    subprocess.run(
        [*program, "bench", ROOT / "data/easy.txt", *external, "--rounds", "1", "-o", "out.json"], check=True
    )
    results = json.loads(Path("out.json").read_text())["corpora"][0]["results"]
    assert [result["finished"] for result in results if result["timing"] == "whole_process"] == [200, 200]


def test_ctrl_c_ends_the_command_and_leaves_no_file():
    with subprocess.Popen([COMMAND, "generate", "-n", str(10**12), "--seed", "1", "-o", "out"]) as process:
        try:
            wait_for(lambda: any(Path().iterdir()))
            process.send_signal(signal.SIGINT)
            assert process.wait(timeout=30) == -signal.SIGINT
        finally:
            process.kill()
    assert not any(Path().iterdir())


def test_the_command_does_not_load_numpy():
    script = "import sys, sudolane.__main__; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_every_public_name_is_documented():
    assert all(getattr(sudolane, name).__doc__ for name in sudolane.__all__)
    assert all(f"`{name}" in (ROOT / "docs/python.md").read_text() for name in sudolane.__all__)


def test_the_two_project_files_agree():
    outer, inner = (tomllib.loads((folder / "pyproject.toml").read_text()) for folder in (ROOT, ROOT / "python"))
    assert inner["build-system"] == outer["build-system"]
    assert inner["project"].items() <= outer["project"].items()
