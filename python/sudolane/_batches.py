"""An endless stream of seeded puzzles, for training loops."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from ._arguments import Clues, Effort, Rating, Recipe, Sizing, indices, notation, thread_count, whole
from ._batch import Digits
from ._generate import make
from ._mix import Mix
from ._rating import rate


@overload
def batches(
    batch_size: int,
    *,
    seed: int,
    shard: int = 0,
    shards: int = 1,
    skip: int = 0,
    clues: Clues | None = None,
    symmetry: str = "none",
    rating: Rating | None = None,
    technique: str | None = None,
    effort: Effort | None = None,
    min_effort: int = 0,
    full: bool = False,
    mix: Iterable[Mapping[str, Any]] | None = None,
    ratings: Literal[False] = False,
    patience: float = 1.0,
    threads: int | None = None,
    **sizing: Unpack[Sizing],
) -> Iterator[tuple[Digits, Digits]]: ...
@overload
def batches(
    batch_size: int,
    *,
    seed: int,
    shard: int = 0,
    shards: int = 1,
    skip: int = 0,
    clues: Clues | None = None,
    symmetry: str = "none",
    rating: Rating | None = None,
    technique: str | None = None,
    effort: Effort | None = None,
    min_effort: int = 0,
    full: bool = False,
    mix: Iterable[Mapping[str, Any]] | None = None,
    ratings: Literal[True],
    patience: float = 1.0,
    threads: int | None = None,
    **sizing: Unpack[Sizing],
) -> Iterator[tuple[Digits, Digits, NDArray[np.float64]]]: ...
def batches(
    batch_size: int,
    *,
    seed: int,
    shard: int = 0,
    shards: int = 1,
    skip: int = 0,
    clues: Clues | None = None,
    symmetry: str = "none",
    rating: Rating | None = None,
    technique: str | None = None,
    effort: Effort | None = None,
    min_effort: int = 0,
    full: bool = False,
    mix: Iterable[Mapping[str, Any]] | None = None,
    ratings: bool = False,
    patience: float = 1.0,
    threads: int | None = None,
    **sizing: Unpack[Sizing],
) -> Iterator[tuple[Any, ...]]:
    """An endless iterator of (puzzles, solutions), each a new uint8 array of shape (batch_size, 81).

    The sequence of `generate` is cut into batches, which are dealt to the shards in turn. So shards share no index,
    and need no coordination.

    Two streams with the same seed are not independent, whatever their other options: with two ranges of `clues`, each
    easy puzzle holds the answer to the hard one in its place. Give them different seeds, or use `mix`.

    Args:
        batch_size: The number of puzzles in a batch.
        seed: The seed of the sequence, the same for every shard.
        shard: Which shard this is, from 0.
        shards: How many shards there are.
        skip: Leave out this many of the shard's batches, at no cost, to go on from a checkpoint.
        mix: Sets of options, as in [{"clues": (30, 40), "weight": 3}, {"rating": "7.5+"}]. Each puzzle is drawn from
            one, with a chance in proportion to its weight, which is 1 by default. Each set has a stream of its own,
            and takes what it does not name from the other arguments.
        ratings: Yield (puzzles, solutions, ratings), as `rate` gives them with this call's `full`.

    The other arguments are as for `generate`.
    """
    size, shards = whole("batch_size", batch_size, 1), whole("shards", shards, 1)
    first = whole("skip", skip) * shards + whole("shard", shard, 0, shards - 1)
    stated, threads = notation(**sizing), thread_count(threads)
    shared: dict[str, Any] = {"clues": clues, "symmetry": symmetry, "rating": rating, "min_effort": min_effort}
    shared |= {"technique": technique, "effort": effort, "full": full}
    mixed = None if mix is None else Mix(mix, whole("seed", seed), shared)
    sets = [(seed, shared)] if mixed is None else zip(mixed.seeds, mixed.options, strict=True)
    streams = [Recipe.of(own_seed, **options).options(patience, stated) for own_seed, options in sets]
    if ratings and streams[0].cells != 81:
        raise ValueError("only 9x9 puzzles are rated")

    def batch(number: int) -> tuple[Any, ...]:
        if mixed is None:
            puzzles, solutions = make(streams[0], indices(number * size, size), threads)
        else:
            puzzles, solutions = (np.empty((size, streams[0].cells), np.uint8) for _ in range(2))
            choices = mixed.choices(number, size)
            for choice in np.unique(choices):
                places = np.flatnonzero(choices == choice)
                puzzles[places], solutions[places] = make(streams[choice], indices(number * size, len(places)), threads)
        return (
            (puzzles, solutions, rate(puzzles, full=full, threads=threads).ratings) if ratings else (puzzles, solutions)
        )

    return (batch(number) for number in itertools.count(first, shards))
