"""Timing solvers."""

import json
import os
import subprocess
import sys
from collections.abc import Iterable, Mapping
from typing import Any

from ._arguments import Paths, StrPath, paths


def bench_file(inputs: Paths, output: StrPath | None = None, **flags: Any) -> dict[str, Any]:
    """Time solvers on files, as `sudolane bench` does, and give its report as a dict.

    It runs in a process of its own, so that nothing in this one disturbs the timings.

    Args:
        inputs: A file, or several. Each is timed by itself.
        output: A file for the report, in the format of its extension.
        **flags: The command's flags by name, as in `solver=["lanes", "bitmask"], rounds=5, first=True` or
            `external={"other": "./other {}"}`.

    Raises:
        RuntimeError: With the command's message, if it fails or a solver gives a wrong answer.
    """
    arguments = [each for name, value in {"output": output, **flags}.items() for each in _flag(name, value)]
    command = [sys.executable, "-m", "sudolane", "bench", "--quiet", "--stats=-", *arguments, "--", *paths(inputs)]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode != 0:
        raise RuntimeError(done.stderr.strip())
    return dict(json.loads(done.stdout))


def _flag(name: str, value: Any) -> list[str]:
    flag = "--" + name.replace("_", "-")
    if value is None or isinstance(value, bool):
        return [flag] if value else []
    if isinstance(value, Mapping):
        return [f"{flag}={key}={each}" for key, each in value.items()]
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [f"{flag}={','.join(map(str, value))}"]
    return [f"{flag}={os.fspath(value) if isinstance(value, os.PathLike) else value}"]
