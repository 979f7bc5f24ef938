"""Auditing, choosing among and summing up puzzles in memory."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Sizing, notation, thread_count, whole
from ._batch import Batch
from ._forms import read
from ._table import Table, Where, filters, keys, lasting, summary_of, take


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


def check(
    puzzles: object,
    solutions: object = None,
    *,
    against: object = None,
    same: str = "class",
    threads: int | None = None,
    **sizing: Unpack[Sizing],
) -> Checked:
    """Audit puzzles for wrong labels, unsound puzzles, duplicates and leaks, as `sudolane check` does.

    Args:
        puzzles: In any form that `solve` takes.
        solutions: A label for each.
        against: Other puzzles, such as a training set. Those of `puzzles` that it holds are "leaked".
        same: What makes two puzzles the same: "text", "class" (in any disguise) or "solution" (near twins too).
        threads: As for `solve`.
        **sizing: As for `solve`.
    """
    table = Table(read(puzzles, notation(**sizing)), thread_count(threads))
    labels = None if solutions is None else read(solutions, table.batch.notation)
    column = None if labels is None else table.add_labels(labels)
    others = [] if against is None else [Table(read(against, table.batch.notation), thread_count(threads)).text()]
    text, written = _native.check(table.rows("finding", "detail"), column, others, same)
    rows = list(csv.reader(io.StringIO(written.decode())))[1:]
    findings = [_finding(int(position), kind, detail, table.batch, labels) for position, kind, detail in rows]
    summary = summary_of(text)
    return Checked(summary["has_faults"], findings, summary)


def _finding(position: int, kind: str, detail: str, batch: Batch, labels: Batch | None) -> Finding:
    if kind == "malformed":
        detail = batch.errors[position]
    elif kind == "wrong_solution" and labels is not None and position in labels.errors:
        detail = f"the label cannot be read: {labels.errors[position]}"
    # The table's rows start on its second line.
    return Finding(position, kind, re.sub(r":(\d+)$", lambda line: f"[{int(line[1]) - 2}]", detail))


def dedup(
    puzzles: object,
    *,
    against: object = None,
    same: str = "class",
    threads: int | None = None,
    **sizing: Unpack[Sizing],
) -> Chosen:
    """Keep the first of each puzzle, and none that `against` holds. A malformed one is kept.

    The arguments are as for `check`.
    """
    puzzles = lasting(puzzles)
    table = Table(read(puzzles, notation(**sizing)), thread_count(threads))
    others = [] if against is None else [Table(read(against, table.batch.notation), thread_count(threads)).text()]
    text, written = _native.dedup(table.rows(), None, others, same)
    return _chosen(puzzles, table.batch, written, summary_of(text))


def sample(
    puzzles: object,
    n: int | None = None,
    *,
    where: Where = (),
    balance: str | None = None,
    shuffle: bool = False,
    seed: int = 0,
    full: bool = False,
    columns: object = None,
    threads: int | None = None,
    **sizing: Unpack[Sizing],
) -> Chosen:
    """Filter, sample and shuffle puzzles. The same ones are chosen as by `sudolane sample`.

    A key is one of `columns`, or else clues, blanks, status, rating, technique or effort. "rating:2.6,4.5" cuts a key
    into bins, each of which includes its lower edge.

    Args:
        puzzles: In any form that `solve` takes.
        n: The size of a uniform sample. By default every puzzle that passes is kept.
        where: Filters that must all hold, as in "clues=..25", a list of such, or {"rating": (2.6, None)}.
        balance: A key from whose bins or values the sample is taken equally. One that falls short gets a warning.
        shuffle: Give the puzzles in a random order, and not in the input's.
        seed: The seed of the sample and of the order.
        full: Compute ratings above 7.4 too, which may take seconds for a puzzle.
        columns: More keys, each with a value for every puzzle: a dict, or a table of pandas, polars or pyarrow.
        threads: As for `solve`.
        **sizing: As for `solve`.
    """
    puzzles, size = lasting(puzzles), None if n is None else whole("n", n)
    choice = filters(where), bool(full)
    table = Table(read(puzzles, notation(**sizing)), thread_count(threads), columns, [*choice[0], balance or ""])
    text, written = _native.sample(table.rows(), choice, size, balance, bool(shuffle), whole("seed", seed))
    return _chosen(puzzles, table.batch, written, summary_of(text))


def _chosen(puzzles: Any, batch: Batch, written: bytes, summary: dict[str, Any]) -> Chosen:
    indices = np.array(list(map(int, written.split()[1:])), np.int64)
    return Chosen(take(puzzles, batch, indices), indices, summary, batch.errors)


def describe(
    puzzles: object,
    *,
    by: str | Iterable[str] = (),
    where: Where = (),
    full: bool = False,
    columns: object = None,
    threads: int | None = None,
    **sizing: Unpack[Sizing],
) -> Described:
    """Count the puzzles for each value of the keys `by`, or else of clues, status, rating, technique and effort.

    The other arguments are as for `sample`.
    """
    where, by = filters(where), keys(by)
    table = Table(read(puzzles, notation(**sizing)), thread_count(threads), columns, where + by)
    (text, bars), chart = _native.describe(table.rows(), (where, bool(full)), by)
    summary = summary_of(text)
    histograms = {key: {bar["value"]: bar["rows"] for bar in bars} for key, bars in summary["histograms"].items()}
    return Described(summary["rows"], histograms, table.batch.errors, bars, chart.decode())
