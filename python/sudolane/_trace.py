"""Whole searches, as data for training."""

import math
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, TypeAlias, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Paths, Sizing, StrPath, notation, paths, thread_count, whole
from ._files import Streaming, Summary, run
from ._forms import read

Logic: TypeAlias = Literal["none", "singles", "all"]


@dataclass(frozen=True, eq=False)
class Traced:
    """The searches of `trace`. The events of puzzle `i` are `events[offsets[i] : offsets[i + 1]]`.

    Attributes:
        events: A row of five integers for each event: kind, cell, digit, technique and unit, with -1 for what it lacks.
            Kinds and techniques are places in `KINDS` and `TECHNIQUES`. Cells count from 0 in reading order, and units
            through the rows, the columns and the boxes.
        offsets: One more than there are puzzles. A malformed puzzle has no events.
        texts: Each trace with a line for each event, if that was asked for.
        solutions: The solution in which each search ends. Where there is none, text has None and an array has zeros.
        status: As for `solve`. A trace that was cut is "undecided".
        errors: The cause for the position of each malformed puzzle.
        size: The number of rows in a grid.
    """

    KINDS: ClassVar[tuple[str, ...]] = tuple(_native.EVENTS)
    TECHNIQUES: ClassVar[tuple[str, ...]] = tuple(_native.TECHNIQUES)

    events: NDArray[np.int16]
    offsets: NDArray[np.int64]
    texts: Any
    solutions: Any
    status: Any
    errors: dict[int, str]
    size: int

    def dicts(self, index: int = 0) -> list[dict[str, str | int]]:
        """One puzzle's events, as the command writes them in JSON."""
        index = range(len(self.offsets) - 1)[index]
        return [self._dict(*event) for event in self.events[self.offsets[index] : self.offsets[index + 1]].tolist()]

    def _dict(self, kind: int, cell: int, digit: int, technique: int, unit: int) -> dict[str, str | int]:
        members: list[tuple[str, int, str | int]] = [
            ("event", kind, self.KINDS[kind]),
            ("cell", cell, f"r{cell // self.size + 1}c{cell % self.size + 1}"),
            ("unit", unit, f"{('row', 'column', 'box')[unit // self.size]} {unit % self.size + 1}"),
            ("digit", digit, digit),
            ("technique", technique, self.TECHNIQUES[technique]),
        ]
        return {key: value for key, number, value in members if number >= 0}


def trace(
    puzzles: object,
    *,
    logic: Logic = "singles",
    full: bool = False,
    seed: int | None = None,
    max_steps: int | None = None,
    text: bool = False,
    threads: int | None = None,
    **sizing: Unpack[Sizing],
) -> Traced:
    """Record a whole search for each puzzle, wrong turns included.

    Args:
        puzzles: As for `solve`.
        logic: What is inferred between guesses. "all" adds the techniques of the rating scale at 9x9.
        full: Whether those include the techniques above 7.4.
        seed: Varies the choices. Without one, cells are taken in reading order, and digits from the smallest.
        max_steps: Cuts a longer trace to this many events, with the status "undecided". The default is a million.
        text: Whether to give each trace as text too.
        threads: As for `solve`.
        **sizing: As for `solve`.
    """
    search = _search(logic, full, seed, max_steps)
    batch = read(puzzles, notation(**sizing))
    solutions, codes = np.zeros(batch.rows.shape, np.uint8), np.empty(len(batch), np.uint8)
    numbers, counts, lines = _native.trace(batch, search, bool(text), solutions, codes, thread_count(threads))
    events, lengths, texts = numbers.reshape(-1, 5), np.array(counts, np.int64), np.array(lines, object)
    if batch.errors:
        # The engine has traced the clash that stands in for a malformed puzzle.
        is_sound = ~batch.malformed()
        events, lengths = events[is_sound.repeat(lengths)], lengths * is_sound
        texts[~is_sound[: len(texts)]] = None
    return Traced(
        events,
        np.concatenate([np.zeros(1, np.int64), lengths.cumsum()]),
        batch.values(texts) if text else None,
        batch.grids(solutions, solutions[:, 0] == 0),
        batch.status(codes),
        batch.errors,
        math.isqrt(batch.rows.shape[1]),
    )


def trace_file(
    inputs: Paths,
    output: StrPath,
    *,
    logic: Logic = "singles",
    full: bool = False,
    seed: int | None = None,
    max_steps: int | None = None,
    **options: Unpack[Streaming],
) -> Summary:
    """Write traces, as `sudolane trace` does. The arguments are as for `trace` and `solve_file`."""
    search = _search(logic, full, seed, max_steps)
    return run(paths(inputs), output, options, lambda files: _native.trace_file(files, search))


def _search(logic: str, full: bool, seed: int | None, steps: int | None) -> tuple[str, bool, int | None, int | None]:
    if full and logic != "all":
        raise ValueError('full needs logic="all"')
    seed = None if seed is None else whole("seed", seed)
    return logic, bool(full), seed, None if steps is None else whole("max_steps", steps)
