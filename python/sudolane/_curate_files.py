"""Auditing, choosing among, summing up and exporting the rows of files."""

import math
import os
from collections.abc import Iterable, Mapping
from typing import Unpack

from . import _native
from ._arguments import Paths, StrPath, copy_count, paths, whole
from ._files import Parsing, Streaming, Summary, check_names, column_name, run
from ._table import Where, filters, keys


class Reading(Parsing, total=False):
    column: str | int | None
    input_format: str | None
    threads: int | None


def check_file(
    inputs: Paths,
    output: StrPath | None = None,
    *,
    against: Paths = (),
    same: str = "class",
    label_column: str | int | None = None,
    **options: Unpack[Streaming],
) -> Summary:
    """Audit files, as `sudolane check` does. The summary has "has_faults", and `output` gets every finding.

    `against` names files. The rest is as for `check` and `solve_file`.
    """
    arguments = column_name(label_column), _others(against), same
    return run(paths(inputs), output or os.devnull, options, lambda files: _native.check(files, *arguments)[0])


def dedup_file(
    inputs: Paths,
    output: StrPath,
    *,
    against: Paths = (),
    same: str = "class",
    label_column: str | int | None = None,
    **options: Unpack[Streaming],
) -> Summary:
    """Write the first row of each puzzle, as `sudolane dedup` does. The arguments are as for `check_file`."""
    arguments = column_name(label_column), _others(against), same
    return run(paths(inputs), output, options, lambda files: _native.dedup(files, *arguments)[0])


def _others(against: Paths) -> list[str]:
    return [os.fsdecode(path) for path in ([against] if isinstance(against, str | bytes | os.PathLike) else against)]


def sample_file(
    inputs: Paths,
    output: StrPath,
    n: int | None = None,
    *,
    where: Where = (),
    balance: str | None = None,
    shuffle: bool = False,
    seed: int = 0,
    full: bool = False,
    **options: Unpack[Streaming],
) -> Summary:
    """Filter, sample and shuffle whole rows, or convert them, as `sudolane sample` does.

    Every column is a key. The arguments are as for `sample` and `solve_file`.
    """
    choice, size = (filters(where), bool(full)), None if n is None else whole("n", n)
    arguments = choice, size, balance, bool(shuffle), whole("seed", seed)
    return run(paths(inputs), output, options, lambda files: _native.sample(files, *arguments)[0])


def describe_file(
    inputs: Paths,
    output: StrPath | None = None,
    *,
    by: str | Iterable[str] = (),
    where: Where = (),
    full: bool = False,
    **options: Unpack[Reading],
) -> Summary:
    """Sum up files, as `sudolane describe` does. The summary has "histograms", and `output` gets an SVG chart.

    The arguments are as for `describe` and `solve_file`.
    """
    check_names(options, Reading)
    arguments = (filters(where), bool(full)), keys(by)
    return run(paths(inputs), output or os.devnull, options, lambda files: _native.describe(files, *arguments)[0][0])


def export_file(
    inputs: Paths,
    output: StrPath,
    layout: str,
    *,
    test_fraction: float | None = None,
    split: Mapping[str, float] | None = None,
    test: StrPath | None = None,
    same: str = "class",
    shuffle: bool = False,
    copies: int = 0,
    seed: int = 0,
    template: StrPath | None = None,
    logic: str = "singles",
    where: Where = (),
    full: bool = False,
    label_column: str | int | None = None,
    **options: Unpack[Reading],
) -> Summary:
    """Write a training set into the folder `output`, as `sudolane export` does.

    Args:
        inputs: As for `solve_file`.
        output: A new folder, an empty one or an earlier export.
        layout: The files to write, such as "parquet", "npy" or "hrm".
        test_fraction: The chance of the test split; 0.1 unless `split` or `test` is given.
        split: The chance of each split, as in {"train": 0.8, "validation": 0.1, "test": 0.1}.
        test: A file that is the test split. Its twins are dropped from the others.
        same: Which rows are twins, as for `check`.
        shuffle: Write the puzzles of each split in a random order.
        copies: How many disguises follow each training puzzle.
        seed: The seed of the split, of the order and of the copies.
        template: A file with a Jinja template, for the layout "chat".
        logic: As for `trace`, for the template's trace.

    The rest is as for `sample_file`. An empty split is named in the summary's "warnings".
    """
    check_names(options, Reading)
    if split is None:
        split = {"test": (0.1 if test is None else 0) if test_fraction is None else test_fraction}
    elif test_fraction is not None:
        raise ValueError("give split or test_fraction, not both")
    for name in split.keys() - {"train", "validation", "test"}:
        raise ValueError(f"there is no split {name!r}; choose from train, validation, test")
    if "train" in split and not math.isclose(sum(split.values()), 1, abs_tol=1e-6):
        raise ValueError("the fractions must add up to 1")
    splits = split.get("validation", 0), split.get("test", 0), None if test is None else os.fsdecode(test), same
    draws = bool(shuffle), copy_count(copies), whole("seed", seed)
    form = layout, None if template is None else os.fsdecode(template), logic
    arguments = column_name(label_column), form, (filters(where), bool(full)), splits, draws
    return run(paths(inputs), output, options, lambda files: _native.export(files, *arguments)[0])


def minimize_file(inputs: Paths, output: StrPath, *, seed: int = 0, **options: Unpack[Streaming]) -> Summary:
    """Remove redundant clues, as `sudolane minimize` does. The arguments are as for `minimize` and `solve_file`."""
    seed = whole("seed", seed)
    return run(paths(inputs), output, options, lambda files: _native.minimize_rows(files, seed)[0])
