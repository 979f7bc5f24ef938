"""The commands from files to a file, in bounded memory."""

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, TypedDict, Unpack

from . import _native
from ._arguments import (
    Clues,
    Paths,
    Rating,
    Recipe,
    StrPath,
    copy_count,
    guess_limit,
    indices,
    names,
    paths,
    seed_or_fresh,
    thread_count,
    whole,
)

Summary: TypeAlias = dict[str, Any]


class Writing(TypedDict, total=False):
    format: str | None
    select: str | Iterable[str] | None
    resume: bool
    threads: int | None


class Streaming(Writing, total=False):
    column: str | int | None
    input_format: str | None


def solve_file(
    inputs: Paths, output: StrPath, *, first: bool = False, max_guesses: int | None = None, **options: Unpack[Streaming]
) -> Summary:
    """Solve a file, or several in order, into `output`, as `sudolane solve` does.

    The output appears whole or not at all. A bad row keeps its place and gets a status.

    Args:
        inputs: A path or several, in any layout and compression that the command reads.
        output: Its extension gives the format, and .gz or .zst compresses it.
        first: As for `solve`.
        max_guesses: As for `solve`.
        **options: `format`, `select`, `column`, `input_format`, `resume` and `threads`, as the flags of those names.

    Returns:
        The summary that `--stats` writes: "puzzles", a count for each status, "seconds", "notices" and more.

    Raises:
        OSError: A file cannot be read or written.
        ValueError: An input does not hold puzzles, or the options do not fit it.
    """
    return _summary(_files(paths(inputs), output, options).solve(first, guess_limit(max_guesses)))


def count_file(inputs: Paths, output: StrPath, *, limit: int = 1_000_000, **options: Unpack[Streaming]) -> Summary:
    """Count solutions, as `sudolane count` does. The rest is as for `solve_file`."""
    return _summary(_files(paths(inputs), output, options).count(whole("limit", limit, 1)))


def rate_file(inputs: Paths, output: StrPath, **options: Unpack[Streaming]) -> Summary:
    """Rate puzzles, as `sudolane rate` does. The rest is as for `solve_file`."""
    return _summary(_files(paths(inputs), output, options).rate())


def canon_file(inputs: Paths, output: StrPath, **options: Unpack[Streaming]) -> Summary:
    """Write canonical forms, as `sudolane canon` does. The rest is as for `solve_file`."""
    return _summary(_files(paths(inputs), output, options).canon())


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
    files = _files(paths(inputs), output, options)
    return _summary(files.augment(copy_count(copies), whole("seed", seed), _column_name(label_column)))


def generate_file(
    n: int,
    output: StrPath,
    *,
    seed: int | None = None,
    start: int = 0,
    clues: Clues | None = None,
    symmetry: str = "none",
    rating: Rating | None = None,
    min_effort: int = 0,
    patience: float = 1.0,
    **options: Unpack[Writing],
) -> Summary:
    """Write `n` puzzles, as `sudolane generate` does. The summary holds the "seed".

    The arguments are as for `generate` and `solve_file`. After a GaveUpError, the output holds the puzzles before the
    one that was too rare.
    """
    if seed is None and options.get("resume"):
        raise ValueError("resume needs a seed")
    recipe, span = Recipe.of(seed_or_fresh(seed), clues, symmetry, rating, min_effort), indices(start, n)
    return _summary(_files([], output, options).generate(recipe.options(patience), span.start, span.stop))


def _files(inputs: list[str], output: StrPath, options: Mapping[str, Any]) -> _native.Files:
    known = (Streaming if inputs else Writing).__optional_keys__
    for name in options.keys() - known:
        raise TypeError(f"there is no option {name!r}; the options are {', '.join(sorted(known))}")
    return _native.Files(
        inputs,
        os.fsdecode(output),
        options.get("format"),
        names(options.get("select")),
        _column_name(options.get("column")),
        options.get("input_format"),
        options.get("resume", False),
        thread_count(options.get("threads")),
    )


def _column_name(column: str | int | None) -> str | None:
    return None if column is None else str(column)


def _summary(text: str) -> Summary:
    return dict(json.loads(text))
