"""Every function on files takes the flags of reading, and reads as the command does."""

import json
from pathlib import Path

import pytest
from support import PUZZLES, READINGS, command

import sudolane

# For each command, the function's arguments after the input, and the same as flags.
COMMANDS = {
    **{
        name: (["out.jsonl"], "-o expected.jsonl")
        for name in ("solve", "count", "rate", "explain", "trace", "minimize", "canon", "check", "dedup", "sample")
    },
    "augment": (["out.jsonl", 1], "-o expected.jsonl --copies 1 --seed 1"),
    "describe": (["out.svg"], "-o expected.svg"),
    "export": (["out", "jsonl"], "-o expected --layout jsonl"),
    "score": (["answers", "out.jsonl"], "--predictions answers -o expected.jsonl"),
}


def test_no_function_is_left_out():
    names = {name.removesuffix("_file") for name in sudolane.__all__ if name.endswith("_file")}
    assert names - {"generate", "mine", "bench"} == set(COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.parametrize(("text", "options", "flags"), READINGS)
def test_flags_of_reading(name, text, options, flags):
    def written(stem):
        (path,) = Path().glob(f"{stem}*")
        return [file.read_text() for file in (sorted(path.glob("*.jsonl")) if path.is_dir() else [path])]

    Path("in").write_text(text)
    rows = sudolane.solve_file("in", "answers", **options)["puzzles"]
    args, own_flags = COMMANDS[name]
    seed = {"seed": 1} if name == "augment" else {}
    summary = getattr(sudolane, f"{name}_file")("in", *args, **options, **seed)
    command(name, "in", *own_flags.split(), *flags)
    assert (summary["puzzles"], written("out")) == (rows, written("expected"))


@pytest.mark.parametrize(("text", "options", "flags"), READINGS)
def test_each_flag_makes_a_difference(text, options, flags):
    def outcome(**options):
        try:
            sudolane.solve_file("in", "out", **options)
        except ValueError as error:
            return error
        return Path("out").read_text()

    Path("in").write_text(text)
    assert outcome(**options) != outcome()


def test_an_encoding_can_be_stated():
    Path("in.csv").write_text(f"note,quiz\n難問,{PUZZLES[0]}\n", encoding="shift_jis")
    with pytest.raises(ValueError, match="encoding="):
        sudolane.solve_file("in.csv", "out.jsonl")
    sudolane.solve_file("in.csv", "out.jsonl", encoding="shift_jis")
    assert json.loads(Path("out.jsonl").read_bytes())["note"] == "難問"
