"""An endless stream of seeded puzzles, for training loops."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, TypeAlias, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import indices, whole
from ._batch import Digits
from ._generate import make
from ._keywords import options_of
from ._mix import Mix
from ._options import Generating, InMemory
from ._rating import rate

Sets: TypeAlias = Iterable[Mapping[str, Any]]


class Batches(Generating, InMemory, total=False):
    pass


@overload
def batches(
    batch_size: int,
    *,
    seed: int,
    shard: int = 0,
    shards: int = 1,
    skip: int = 0,
    mix: Sets | None = None,
    ratings: Literal[False] = False,
    **options: Unpack[Batches],
) -> Iterator[tuple[Digits, Digits]]: ...
@overload
def batches(
    batch_size: int,
    *,
    seed: int,
    shard: int = 0,
    shards: int = 1,
    skip: int = 0,
    mix: Sets | None = None,
    ratings: Literal[True],
    **options: Unpack[Batches],
) -> Iterator[tuple[Digits, Digits, NDArray[np.float64]]]: ...
@options_of("generate")
def batches(
    batch_size: int,
    *,
    seed: int,
    shard: int = 0,
    shards: int = 1,
    skip: int = 0,
    mix: Sets | None = None,
    ratings: bool = False,
    **options: Unpack[Batches],
) -> Iterator[tuple[Any, ...]]:
    """An endless iterator of (puzzles, solutions), each a new uint8 array of shape (batch_size, 81).

    A sequence of puzzles is cut into batches, which are dealt to the shards in turn. So shards share no index, and
    need no coordination. The sequence is independent of those of `generate`, whatever their seed.

    Args:
        batch_size: The number of puzzles in a batch.
        seed: The seed of the sequence, the same for every shard.
        shard: Which shard this is, from 0.
        shards: How many shards there are.
        skip: Leave out this many of the shard's batches, at no cost, to go on from a checkpoint.
        mix: Sets of options, as in [{"clues": (30, 40), "weight": 3}, {"rating": "hard"}]. Each puzzle is drawn from
            one, with a chance in proportion to its weight, which is 1 by default. Each set has a stream of its own,
            and takes what it does not name from the other arguments.
        ratings: Yield (puzzles, solutions, ratings), with the exact ratings of `rate`.
    """
    size, shards, seed = whole("batch_size", batch_size, 1), whole("shards", shards, 1), whole("seed", seed)
    first = whole("skip", skip) * shards + whole("shard", shard, 0, shards - 1)
    shared = {**options, "seed": seed, "stream": "batches"}
    mixed = None if mix is None else Mix(mix, seed, shared)
    sequences = list(map(_native.Sequence, [shared] if mixed is None else mixed.options))
    if ratings and sequences[0].cells != 81:
        raise ValueError("only 9x9 puzzles are rated")

    def batch(number: int) -> tuple[Any, ...]:
        if mixed is None:
            puzzles, solutions = make(sequences[0], indices(number * size, size))
        else:
            puzzles, solutions = (np.empty((size, sequences[0].cells), np.uint8) for _ in range(2))
            choices = mixed.choices(number, size)
            for choice in np.unique(choices):
                places = np.flatnonzero(choices == choice)
                puzzles[places], solutions[places] = make(sequences[choice], indices(number * size, len(places)))
        if ratings:
            return puzzles, solutions, rate(puzzles, threads=options.get("threads")).ratings
        return puzzles, solutions

    return (batch(number) for number in itertools.count(first, shards))
