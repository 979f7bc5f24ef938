"""Seeded puzzles."""

from typing import Any, Literal, Unpack, overload

import numpy as np

from . import _native
from ._arguments import indices, seed_or_fresh, warn
from ._batch import Digits
from ._keywords import options_of
from ._options import Generating, InMemory, Seeded, notation
from ._results import Generated


class Generate(Seeded, Generating, InMemory, total=False):
    pass


@overload
def generate(
    n: int = 1, *, start: int = 0, text: Literal[False] = False, **options: Unpack[Generate]
) -> Generated[Digits]: ...
@overload
def generate(
    n: int = 1, *, start: int = 0, text: Literal[True], **options: Unpack[Generate]
) -> Generated[list[str]]: ...
@options_of("generate")
def generate(n: int = 1, *, start: int = 0, text: bool = False, **options: Unpack[Generate]) -> Generated[Any]:
    """Make `n` puzzles that have exactly one solution, as uint8 arrays with a row of cells for each.

    Puzzle i depends only on the seed, i, the size, and the options from `clues` to `depth`. Each set of those has a
    stream of its own. A range is one value, a pair (low, high) with both ends included and None for an open end, or
    text such as "25..30".

    Args:
        n: How many puzzles.
        start: The index of the first puzzle.
        text: Give lists of strings instead of arrays.

    Raises:
        ValueError: No puzzle can meet the request.
        GaveUpError: A puzzle is too rare to find.
    """
    seed, span = seed_or_fresh(options.get("seed")), indices(start, n)
    sequence = _native.Sequence({**options, "seed": seed})
    if warning := sequence.repeat_warning(span.stop - span.start):
        warn(warning)
    puzzles, solutions = make(sequence, span)
    if text:
        return Generated(notation(options).spell(puzzles), notation(options).spell(solutions), seed)
    return Generated(puzzles, solutions, seed)


def make(sequence: _native.Sequence, span: range) -> tuple[Digits, Digits]:
    puzzles, solutions = (np.empty((span.stop - span.start, sequence.cells), np.uint8) for _ in range(2))
    sequence.fill(span.start, puzzles, solutions)
    return puzzles, solutions
