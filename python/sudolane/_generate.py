"""Seeded puzzles, as one batch or as an endless stream of them."""

import warnings
from typing import Any, Literal, Unpack, overload

import numpy as np

from . import _native
from ._arguments import Clues, Effort, Rating, Recipe, Sizing, indices, notation, seed_or_fresh, thread_count
from ._batch import Digits
from ._results import Generated


@overload
def generate(
    n: int = 1,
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
    text: Literal[False] = False,
    threads: int | None = None,
    **sizing: Unpack[Sizing],
) -> Generated[Digits]: ...
@overload
def generate(
    n: int = 1,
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
    text: Literal[True],
    threads: int | None = None,
    **sizing: Unpack[Sizing],
) -> Generated[list[str]]: ...
def generate(
    n: int = 1,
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
    text: bool = False,
    threads: int | None = None,
    **sizing: Unpack[Sizing],
) -> Generated[Any]:
    """Make `n` puzzles that have exactly one solution, as uint8 arrays of shape (n, 81).

    Puzzle i depends only on the seed, i, the size, and the arguments from `clues` to `full`. A range is one value,
    a pair (low, high) with both ends included and None for an open end, or text such as "25..30".

    Args:
        n: How many puzzles.
        seed: The seed of the sequence. By default one is chosen, and the result holds it.
        start: The index of the first puzzle.
        clues: A range; at 9x9, within 17 to 80. By default the puzzles are minimal.
        symmetry: The layout of the clues, such as "rotate180".
        rating: A range of ratings, as `rate` gives them. A band above 7.4, such as (8.5, 9.0), is on the full scale.
        technique: The technique of the hardest step, such as "x-wing".
        effort: A range of efforts, as `rate` gives them.
        min_effort: The same as `effort=(min_effort, None)`.
        full: Take a rating of 7.5 as exactly that. Otherwise it stands for 7.5+.
        patience: Try this many times as long for a rare puzzle. It changes no puzzle.
        text: Give lists of strings instead of arrays.
        threads: The number of workers. The default is one for each core.
        **sizing: `size`, `box` and `symbols`, for other grids than 9x9. A row then has `size` squared cells.

    Raises:
        ValueError: No puzzle can meet the request.
        GaveUpError: A puzzle is too rare to find.
    """
    recipe = Recipe.of(seed_or_fresh(seed), clues, symmetry, rating, min_effort, technique, effort, full)
    stated = notation(**sizing)
    options, span = recipe.options(patience, stated), indices(start, n)
    if warning := options.repeat_warning(span.stop - span.start):
        warnings.warn(warning, stacklevel=2)
    puzzles, solutions = make(options, span, thread_count(threads))
    if text:
        return Generated(stated.spell(puzzles), stated.spell(solutions), recipe.seed)
    return Generated(puzzles, solutions, recipe.seed)


def make(options: _native.Options, span: range, threads: int | None) -> tuple[Digits, Digits]:
    puzzles, solutions = (np.empty((span.stop - span.start, options.cells), np.uint8) for _ in range(2))
    options.fill(span.start, puzzles, solutions, threads)
    return puzzles, solutions
