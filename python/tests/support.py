import csv
import io
import os
import subprocess
import sysconfig
import time
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
SCRIPTS = Path(sysconfig.get_path("scripts"))
COMMAND = SCRIPTS / "sudolane"

PUZZLES = (ROOT / "data/medium.txt").read_text().split() + (ROOT / "data/extreme.txt").read_text().split()[:20]
AMBIGUOUS = PUZZLES[0][:60] + "." * 21
CLASHING = "55" + "." * 79
MIXED = [*PUZZLES[:100], AMBIGUOUS, CLASHING, PUZZLES[1][:80], "?" + PUZZLES[2][1:], *PUZZLES[100:]]

# A file, the options without which it is read otherwise, and the same as flags.
READINGS = [
    (f"id,quiz\n1,{PUZZLES[0]}\n", {"no_header": True}, ["--no-header"]),
    (f"id,quiz\n1,{PUZZLES[0]}\nx2,{PUZZLES[1]}\n", {"comment": "x"}, ["--comment", "x"]),
    (f"id,quiz\n1,{PUZZLES[0]}\n,\n3,{PUZZLES[1]}\n", {"keep_empty": True}, ["--keep-empty"]),
    ("quiz\n[" + " ".join(PUZZLES[0]).replace(".", "-1") + "]\n", {"blank": -1}, ["--blank=-1"]),
    (f'{{"prompt": "Solve {PUZZLES[0]} now"}}\n', {"extract": True}, ["--extract"]),
    (f"<a b='{PUZZLES[0]}'/><a b='{PUZZLES[1]}'/>", {"input_format": "text"}, ["--input-format", "text"]),
    (f'{{"a": "{PUZZLES[0]}", "b": {{"c": "{PUZZLES[1]}"}}}}\n', {"column": "b.c"}, ["--column", "b.c"]),
]


def command(*args, lines=None):
    """What the command prints."""
    text = "".join(f"{line}\n" for line in lines or [])
    done = subprocess.run([COMMAND, *map(str, args), "-q"], input=text, capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def command_columns(*args, lines=None):
    rows = list(csv.reader(io.StringIO(command(*args, "--format", "csv", lines=lines))))
    return {name: list(values) for name, *values in zip(*rows, strict=True)}


def digits(texts):
    return np.array([[int(cell) for cell in text.replace(".", "0")] for text in texts], np.uint8)


def solves(solutions, puzzles):
    """Checks the rules with NumPy alone."""
    grids = solutions.reshape(-1, 9, 9)
    boxes = grids.reshape(-1, 3, 3, 3, 3).swapaxes(2, 3).reshape(-1, 9, 9)
    is_valid = all((np.sort(units) == np.arange(1, 10)).all() for units in (grids, grids.swapaxes(1, 2), boxes))
    return is_valid and ((puzzles == 0) | (puzzles == solutions)).all()


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "waited two minutes"
        time.sleep(0.005)


def socket_uses():
    return [line.split(" ", 2) for line in Path(os.environ["SUDOLANE_SOCKET_LOG"]).read_text().splitlines()]
