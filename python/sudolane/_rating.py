"""How hard puzzles are, and the steps that solve them."""

import json
from collections.abc import Iterable
from typing import Any, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._commands import Strings
from ._forms import read
from ._keywords import options_of
from ._options import InMemory, Rating, notation
from ._results import Depths, Explained, Rated


class Rate(Rating, InMemory, total=False):
    pass


@overload
def rate(puzzles: str, **options: Unpack[Rate]) -> Rated[float, str, int | None]: ...
@overload
def rate(puzzles: Strings, **options: Unpack[Rate]) -> Rated[list[float], list[str], list[int | None]]: ...
@overload
def rate(puzzles: object, **options: Unpack[Rate]) -> Rated[Any, Any, Any]: ...
@options_of("rate")
def rate(puzzles: object, **options: Unpack[Rate]) -> Rated[Any, Any, Any]:
    """Rate how hard each 9x9 puzzle is, for a person and for a plain search.

    Ratings are exact, and the hardest puzzles take seconds each. The puzzles are as for `solve`.
    """
    batch = read(puzzles, notation(options), takes_pencilmarks=True)
    ratings, efforts = np.full((len(batch), 3), np.nan), np.full(len(batch), -1, np.int64)
    codes = np.empty(len(batch), np.uint8)
    techniques = batch.values(np.array(_native.rate(batch, options, ratings, efforts, codes), np.str_))
    er, ep, ed = map(batch.values, ratings.T.copy())
    return Rated(er, techniques, batch.integers(efforts), batch.status(codes), batch.errors, ep, ed)


@overload
def depth(puzzles: str, **options: Unpack[InMemory]) -> Depths[int | None, str]: ...
@overload
def depth(puzzles: Strings, **options: Unpack[InMemory]) -> Depths[list[int | None], list[str]]: ...
@overload
def depth(puzzles: object, **options: Unpack[InMemory]) -> Depths[Any, Any]: ...
@options_of("rate")
def depth(puzzles: object, **options: Unpack[InMemory]) -> Depths[Any, Any]:
    """How many levels of trial and error each puzzle needs beside singles, at any size.

    No disguise and no order of search changes it, and it costs far less than a rating. The puzzles are as for `solve`.
    """
    batch = read(puzzles, notation(options), takes_pencilmarks=True)
    depths, codes = np.empty(len(batch), np.int64), np.empty(len(batch), np.uint8)
    _native.depth(batch, options, depths, codes)
    return Depths(batch.integers(depths), batch.status(codes), batch.errors)


@options_of("explain")
def explain(puzzles: object, **options: Unpack[Rate]) -> Explained:
    """List the logical steps that solve each 9x9 puzzle. The puzzles are as for `solve`."""
    batch = read(puzzles, notation(options), takes_pencilmarks=True)
    ratings, reached = np.full((len(batch), 3), np.nan), np.zeros(batch.rows.shape, np.uint8)
    codes = np.empty(len(batch), np.uint8)
    found = _native.explain(batch, options, ratings, reached, codes)
    er, ep, ed = map(batch.values, ratings.T.copy())
    return Explained(
        steps=batch.values(_objects(each and json.loads(each["steps"]) for each in found)),
        texts=batch.values(_objects(each and each["text"] for each in found)),
        solved=batch.values(np.asarray(reached.all(axis=1))),
        reached=batch.grids(reached, np.array([each is None for each in found], np.bool_)),
        ratings=er,
        ep=ep,
        ed=ed,
        techniques=batch.values(np.array([each["technique"] if each else "" for each in found], np.str_)),
        status=batch.status(codes),
        errors=batch.errors,
    )


def _objects(items: Iterable[object]) -> NDArray[np.object_]:
    return np.fromiter(items, object)
