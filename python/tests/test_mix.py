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


def test_plain_streams_with_one_seed_share_their_solutions():
    assert (stream(1, mix=None)[1] == stream(1, mix=None, clues=70)[1]).all()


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
