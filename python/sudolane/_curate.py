"""Auditing, choosing among and summing up puzzles in memory."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import NDArray

from ._arguments import whole
from ._batch import Batch
from ._forms import read
from ._keywords import options_of
from ._options import Comparing, Describing, InMemory, Sampling, notation
from ._table import Table, key_columns, lasting, take


class Finding(NamedTuple):
    """A fault of the puzzle at `position`. The kinds are those of `sudolane check`, such as "duplicate"."""

    position: int
    kind: str
    detail: str


@dataclass(frozen=True, eq=False)
class Checked:
    """The answers of `check`.

    Attributes:
        has_faults: Whether anything is wrong.
        findings: Every fault of a puzzle, in order.
        summary: The counts that `--stats` writes, such as "duplicates", "leaked" and "shared_solutions".
    """

    has_faults: bool
    findings: list[Finding]
    summary: dict[str, Any]


@dataclass(frozen=True, eq=False)
class Chosen:
    """The answers of `dedup` and `sample`.

    Attributes:
        puzzles: The chosen ones, unchanged, in the form of the input.
        indices: Their positions, for taking the rest of their rows, as in `frame.iloc[chosen.indices]`.
        summary: The counts that `--stats` writes, such as "kept".
        errors: The cause for the position of each malformed puzzle, chosen or not.
    """

    puzzles: Any
    indices: NDArray[np.int64]
    summary: dict[str, Any]
    errors: dict[int, str]

    @property
    def seed(self) -> int | None:
        """The seed that makes the same choice again, if chance played a part."""
        return self.summary.get("seed")


@dataclass(frozen=True, eq=False)
class Described:
    """The answers of `describe`. It prints as bars, and a notebook shows its chart.

    Attributes:
        rows: The number of puzzles that passed the filters.
        histograms: For each key, the count of each value or bin, as text and in order. None stands for no value.
        errors: The cause for the position of each malformed puzzle.
        text: The bars.
        svg: The chart.
    """

    rows: int
    histograms: dict[str, dict[str | None, int]]
    errors: dict[int, str]
    text: str = field(repr=False)
    svg: str = field(repr=False)

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        return self.svg


class Compare(Comparing, InMemory, total=False):
    pass


@options_of("check")
def check(puzzles: object, solutions: object = None, *, against: object = None, **options: Unpack[Compare]) -> Checked:
    """Audit puzzles for wrong labels, unsound puzzles, duplicates and leaks, as `sudolane check` does.

    Args:
        puzzles: In any form that `solve` takes.
        solutions: A label for each.
        against: Other puzzles, such as a training set. Those of `puzzles` that have a twin there are "leaked".
    """
    batch = read(puzzles, notation(options))
    table = Table(batch)
    if solutions is not None:
        table.add_labels(read(solutions, batch.notation))
    summary, (positions, kinds, details) = table.run("check", options, ["finding", "detail"], _others(against, batch))
    return Checked(summary["has_faults"], list(map(Finding, positions.tolist(), kinds, details)), summary)


@options_of("dedup")
def dedup(puzzles: object, *, against: object = None, **options: Unpack[Compare]) -> Chosen:
    """Keep the first of each puzzle, and none that has a twin in `against`. A malformed one is kept.

    The arguments are as for `check`.
    """
    puzzles = lasting(puzzles)
    batch = read(puzzles, notation(options))
    summary, (indices,) = Table(batch).run("dedup", options, against=_others(against, batch))
    return Chosen(take(puzzles, batch, indices), indices, summary, batch.errors)


def _others(against: object, batch: Batch) -> Batch | None:
    return None if against is None else read(against, batch.notation)


class Sample(Sampling, InMemory, total=False):
    pass


@options_of("sample")
def sample(puzzles: object, n: int | None = None, *, columns: object = None, **options: Unpack[Sample]) -> Chosen:
    """Filter, sample and shuffle puzzles. With the same seed, the same ones are chosen as by `sudolane sample`.

    A key is one of `columns`, or else clues, blanks, status, rating, technique, effort or depth. "rating:2.6,4.5" cuts
    a key into bins, each of which includes its lower edge.

    Args:
        puzzles: In any form that `solve` takes.
        n: The size of a uniform sample. By default every puzzle that passes is kept.
        columns: More keys, each with a value for every puzzle: a dict, or a table of pandas, polars or pyarrow.
    """
    puzzles, rows = lasting(puzzles), None if n is None else whole("n", n)
    batch = read(puzzles, notation(options))
    # The indices tell the caller each row's split, so pooling hides nothing.
    summary, (indices,) = _with_keys(batch, columns, options).run("sample", {**options, "rows": rows, "pool": True})
    return Chosen(take(puzzles, batch, indices), indices, summary, batch.errors)


class Describe(Describing, InMemory, total=False):
    pass


@options_of("describe")
def describe(puzzles: object, *, columns: object = None, **options: Unpack[Describe]) -> Described:
    """Count the puzzles for each value of some keys: by default clues, status, rating, technique and effort.

    The arguments are as for `sample`.
    """
    batch = read(puzzles, notation(options))
    summary, text, chart = _with_keys(batch, columns, options).describe(options)
    histograms = {key: {bar["value"]: bar["rows"] for bar in bars} for key, bars in summary["histograms"].items()}
    return Described(summary["rows"], histograms, batch.errors, text, chart)


def _with_keys(batch: Batch, columns: object, options: Mapping[str, Any]) -> Table:
    keys = [*options.get("where", ()), *options.get("by", ()), options.get("balance", "")]
    return Table(batch, key_columns(columns, keys, len(batch)))
