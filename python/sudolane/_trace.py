"""Whole searches, as data for training."""

import math
from dataclasses import dataclass
from typing import Any, ClassVar, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._forms import read
from ._keywords import options_of
from ._options import InMemory, Tracing, notation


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


class Trace(Tracing, InMemory, total=False):
    pass


@options_of("trace")
def trace(puzzles: object, *, text: bool = False, **options: Unpack[Trace]) -> Traced:
    """Record a whole search for each puzzle, wrong turns included.

    Args:
        puzzles: As for `solve`.
        text: Whether to give each trace as text too.
    """
    batch = read(puzzles, notation(options))
    solutions, codes = np.zeros(batch.rows.shape, np.uint8), np.empty(len(batch), np.uint8)
    numbers, counts, lines = _native.trace(batch, options, bool(text), solutions, codes)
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
        math.isqrt(batch.cells),
    )
