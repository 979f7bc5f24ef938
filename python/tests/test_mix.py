"""Batches that are drawn from several sets of options."""

from itertools import islice

import numpy as np
import pytest
from support import solves

import sudolane

MIX = [{"clues": 70, "weight": 3}, {}, {"clues": 50, "weight": 0}]


def stream(count, **options):
    batches = sudolane.batches(32, **{"seed": 7, "clues": 60, "mix": MIX, **options})
    return [np.concatenate(arrays) for arrays in zip(*islice(batches, count), strict=True)]


def test_sets_come_in_proportion_and_share_no_solution():
    puzzles, solutions = stream(10)
    clues = np.count_nonzero(puzzles, axis=1)
    assert set(clues) == {60, 70} and abs((clues == 70).mean() - 0.75) < 0.08
    assert solves(solutions, puzzles) and len(np.unique(solutions, axis=0)) == 320


def test_streams_with_one_seed_share_no_solution():
    plain = [stream(2, mix=None, clues=clues)[1] for clues in (None, 60, 70)]
    generated = [sudolane.generate(64, seed=7, clues=clues).solutions for clues in (None, 60)]
    assert len(np.unique(np.concatenate([*plain, *generated, stream(2)[1]]), axis=0)) == 6 * 64


def test_ratings_are_exact():
    _, _, ratings = next(sudolane.batches(2, seed=1, rating=(8.2, None), ratings=True))
    assert ratings.min() >= 8.2


def test_shards_skips_and_threads_change_no_batch():
    puzzles = stream(4)[0].reshape(4, 32, 81)
    assert (stream(1, shard=1, shards=2, skip=1, threads=1)[0] == puzzles[3]).all()
    assert (stream(1, seed=8)[0] != puzzles[0]).any()


@pytest.mark.parametrize("mix", [None, MIX])
def test_ratings_are_those_of_rate(mix):
    puzzles, _, ratings = stream(1, mix=mix, ratings=True)
    assert (ratings == sudolane.rate(puzzles).ratings).all() and (puzzles == stream(1, mix=mix)[0]).all()


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"mix": []}, ValueError),
        ({"mix": {"clues": 30}}, ValueError),
        ({"mix": [{"seed": 1}]}, TypeError),
        ({"mix": [{"weight": -1}, {"weight": 2}]}, ValueError),
        ({"mix": [{"weight": float("nan")}]}, ValueError),
        ({"mix": [{"weight": 0}]}, ValueError),
        ({"mix": [{}, {"clues": 3}]}, ValueError),
        ({"size": 4, "ratings": True}, ValueError),
    ],
)
def test_slips_are_refused_before_the_first_batch(options, error):
    with pytest.raises(error):
        sudolane.batches(8, seed=1, **options)
