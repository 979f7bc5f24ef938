"""How hard puzzles are, and the steps that solve them."""

import json
from collections.abc import Iterable
from typing import Any, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Sizing, notation, thread_count
from ._commands import Texts
from ._forms import read
from ._results import Explained, Rated


@overload
def rate(
    puzzles: str, *, full: bool = False, threads: int | None = None, **sizing: Unpack[Sizing]
) -> Rated[float, str, int]: ...
@overload
def rate(
    puzzles: Texts, *, full: bool = False, threads: int | None = None, **sizing: Unpack[Sizing]
) -> Rated[list[float], list[str], list[int]]: ...
@overload
def rate(
    puzzles: object, *, full: bool = False, threads: int | None = None, **sizing: Unpack[Sizing]
) -> Rated[Any, Any, Any]: ...
def rate(
    puzzles: object, *, full: bool = False, threads: int | None = None, **sizing: Unpack[Sizing]
) -> Rated[Any, Any, Any]:
    """Rate how hard each 9x9 puzzle is, for a person and for a plain search.

    Args:
        puzzles: As for `solve`.
        full: Use the whole scale, on which the hardest puzzles take seconds. Without it, 7.5 stands for anything
            above 7.4.
        threads: As for `solve`.
        **sizing: As for `solve`.
    """
    batch = read(puzzles, notation(**sizing), takes_pencilmarks=True)
    ratings, efforts = np.full((3, len(batch)), np.nan), np.zeros(len(batch), np.uint64)
    codes = np.empty(len(batch), np.uint8)
    techniques = _native.rate(batch, bool(full), ratings, efforts, codes, thread_count(threads))
    er, ep, ed = map(batch.values, ratings)
    words, numbers = batch.values(np.array(techniques, np.str_)), batch.values(efforts.view(np.int64))
    return Rated(er, words, numbers, batch.status(codes), batch.errors, ep, ed)


def explain(puzzles: object, *, full: bool = False, threads: int | None = None, **sizing: Unpack[Sizing]) -> Explained:
    """List the logical steps that solve each 9x9 puzzle. The arguments are as for `rate`."""
    batch = read(puzzles, notation(**sizing), takes_pencilmarks=True)
    ratings, reached = np.full((3, len(batch)), np.nan), np.zeros(batch.rows.shape, np.uint8)
    codes = np.empty(len(batch), np.uint8)
    found = _native.explain(batch, bool(full), ratings, reached, codes, thread_count(threads))
    er, ep, ed = map(batch.values, ratings)
    return Explained(
        steps=batch.values(_objects(each and json.loads(each[1]) for each in found)),
        texts=batch.values(_objects(each and each[2] for each in found)),
        solved=batch.values(np.asarray(reached.all(axis=1))),
        reached=batch.grids(reached, np.isnan(ratings[0])),
        ratings=er,
        ep=ep,
        ed=ed,
        techniques=batch.values(np.array([each[0] if each else "" for each in found], np.str_)),
        status=batch.status(codes),
        errors=batch.errors,
    )


def _objects(items: Iterable[object]) -> NDArray[np.object_]:
    return np.fromiter(items, object)
