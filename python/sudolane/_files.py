"""The commands from files to a file, in bounded memory."""

import contextlib
import json
import os
import stat
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias, Unpack

from . import _native
from ._arguments import (
    Clues,
    Effort,
    Paths,
    Rating,
    Recipe,
    Sizing,
    StrPath,
    copy_count,
    guess_limit,
    indices,
    names,
    notation,
    paths,
    seed_or_fresh,
    thread_count,
    whole,
)

Summary: TypeAlias = dict[str, Any]


class Writing(Sizing, total=False):
    format: str | None
    select: str | Iterable[str] | None
    resume: bool
    threads: int | None


class Parsing(Sizing, total=False):
    no_header: bool
    comment: str | None
    keep_empty: bool
    blank: str | int | None
    extract: bool


class Streaming(Writing, Parsing, total=False):
    column: str | int | None
    input_format: str | None


def solve_file(
    inputs: Paths, output: StrPath, *, first: bool = False, max_guesses: int | None = None, **options: Unpack[Streaming]
) -> Summary:
    """Solve a file, or several in order, into `output`, as `sudolane solve` does.

    The output appears whole or not at all. A bad row keeps its place and gets a status.

    Args:
        inputs: A file, a folder or several, in any format and compression that the command reads.
        output: Its extension gives the format, and .gz or .zst compresses it.
        first: As for `solve`.
        max_guesses: As for `solve`.
        **options: `format`, `select`, `resume`, `threads`, `column`, `input_format`, `no_header`, `comment`,
            `keep_empty`, `blank`, `extract`, `size`, `box` and `symbols`, as the flags of those names.

    Returns:
        The summary that `--stats` writes: "puzzles", a count for each status, "seconds", "notices" and more.

    Raises:
        OSError: A file cannot be read or written.
        ValueError: An input does not hold puzzles, or the options do not fit it.
    """
    return run(paths(inputs), output, options, lambda files: files.solve(first, guess_limit(max_guesses)))


def count_file(
    inputs: Paths,
    output: StrPath,
    *,
    limit: int = 1_000_000,
    max_guesses: int | None = None,
    **options: Unpack[Streaming],
) -> Summary:
    """Count solutions, as `sudolane count` does. The rest is as for `solve_file`."""
    limits = whole("limit", limit, 1), guess_limit(max_guesses)
    return run(paths(inputs), output, options, lambda files: files.count(*limits))


def rate_file(inputs: Paths, output: StrPath, *, full: bool = False, **options: Unpack[Streaming]) -> Summary:
    """Rate puzzles, as `sudolane rate` does. The rest is as for `solve_file`."""
    return run(paths(inputs), output, options, lambda files: files.rate(bool(full)))


def explain_file(inputs: Paths, output: StrPath, *, full: bool = False, **options: Unpack[Streaming]) -> Summary:
    """List the steps that solve puzzles, as `sudolane explain` does. The rest is as for `solve_file`."""
    return run(paths(inputs), output, options, lambda files: files.explain(bool(full)))


def canon_file(inputs: Paths, output: StrPath, **options: Unpack[Streaming]) -> Summary:
    """Write canonical forms, as `sudolane canon` does. The rest is as for `solve_file`."""
    return run(paths(inputs), output, options, lambda files: files.canon())


def augment_file(
    inputs: Paths,
    output: StrPath,
    copies: int,
    *,
    seed: int = 0,
    label_column: str | int | None = None,
    **options: Unpack[Streaming],
) -> Summary:
    """Write each row and then `copies` equivalent ones, as `sudolane augment` does. The rest is as for `solve_file`."""
    arguments = copy_count(copies), whole("seed", seed), column_name(label_column)
    return run(paths(inputs), output, options, lambda files: files.augment(*arguments))


def generate_file(
    n: int,
    output: StrPath,
    *,
    seed: int | None = None,
    start: int = 0,
    clues: Clues | None = None,
    symmetry: str = "none",
    rating: Rating | None = None,
    technique: str | None = None,
    effort: Effort | None = None,
    min_effort: int = 0,
    full: bool = False,
    patience: float = 1.0,
    **options: Unpack[Writing],
) -> Summary:
    """Write `n` puzzles, as `sudolane generate` does. The summary holds the "seed".

    The arguments are as for `generate` and `solve_file`. After a GaveUpError, the output holds the puzzles before the
    one that was too rare.
    """
    if seed is None and options.get("resume"):
        raise ValueError("resume needs a seed")
    recipe, span = (
        Recipe.of(seed_or_fresh(seed), clues, symmetry, rating, min_effort, technique, effort, full),
        indices(start, n),
    )
    made = recipe.options(patience, _notation(options))
    return run([], output, options, lambda files: files.generate(made, span.start, span.stop))


def run(
    inputs: list[str], output: StrPath, options: Mapping[str, Any], command: Callable[[_native.Files], str]
) -> Summary:
    """Runs a command of the native half, and gives its summary."""
    check_names(options, Streaming if inputs else Writing)
    files = native_files(inputs, output, options)
    # Opening a named pipe waits for its reader. Here Ctrl-C can end that wait, and the engine then has none.
    is_pipe = os.path.exists(output) and stat.S_ISFIFO(os.stat(output).st_mode)
    with open(output, "ab") if is_pipe else contextlib.nullcontext():
        return dict(json.loads(command(files)))


def check_names(options: Mapping[str, Any], known: Any) -> None:
    for name in options.keys() - known.__optional_keys__:
        raise TypeError(f"there is no option {name!r}; the options are {', '.join(sorted(known.__optional_keys__))}")


def native_files(inputs: list[str], output: StrPath, options: Mapping[str, Any]) -> _native.Files:
    settings = {name: bool(options.get(name)) for name in ("resume", "no_header", "keep_empty", "extract")}
    return _native.Files(
        {
            **settings,
            **{name: options.get(name) for name in ("format", "input_format", "comment")},
            "blank": None if options.get("blank") is None else str(options["blank"]),
            "inputs": inputs,
            "output": os.fsdecode(output),
            "select": names(options.get("select")),
            "column": column_name(options.get("column")),
            "threads": thread_count(options.get("threads")),
            "notation": _notation(options),
        }
    )


def column_name(column: str | int | None) -> str | None:
    return None if column is None else str(column)


def _notation(options: Mapping[str, Any]) -> _native.Notation:
    return notation(options.get("size"), options.get("box"), options.get("symbols"))
