"""Keywords are the engine's options, and show in signatures and help."""

import inspect
import pydoc
import re

import numpy as np
import pytest
from support import PUZZLES, command

import sudolane
from sudolane import _native, cluster

COMMANDS = [name.removesuffix("_file") for name in sudolane.__all__ if name.endswith("_file") and name != "bench_file"]

# Flags of the terminal, those that are a positional argument here, and those for timing the engine.
NOT_KEYWORDS = {"help", "output", "quiet", "stats", "count", "rows", "simd", "solver"}


def keywords(function):
    return {name.rstrip("_"): each.default for name, each in inspect.signature(function).parameters.items()}


@pytest.mark.parametrize("name", COMMANDS)
def test_keywords_are_the_commands_flags(name):
    flags = {flag.replace("-", "_") for flag in re.findall(r"^ +(?:-\w, )?--([\w-]+)", command(name, "--help"), re.M)}
    given = keywords(getattr(sudolane, f"{name}_file")).keys()
    assert flags - NOT_KEYWORDS <= given
    for keyword in given - {"inputs", "output", "n"}:
        # The engine passes over a name that it does not know, so only one that it knows can be refused.
        with pytest.raises((TypeError, ValueError), match=keyword):
            _native.settled(name, {keyword: [[{}]]})


def test_a_signature_has_every_option_with_its_default():
    expected = {"n": 1, "seed": None, "start": 0, "clues": None, "symmetry": "none", "patience": 1.0, "size": None}
    assert keywords(sudolane.generate).items() >= expected.items()
    assert keywords(sudolane.count)["limit"] == 1_000_000 and keywords(sudolane.export_file)["seed"] == 0
    assert keywords(cluster.solve)["first"] is False


def test_help_lists_every_option():
    page = pydoc.render_doc(sudolane.generate, renderer=pydoc.plaintext)
    assert all(f"  {name}: " in page for name in keywords(sudolane.generate))


@pytest.mark.parametrize("function", [sudolane.solve, sudolane.count, sudolane.rate, sudolane.trace, sudolane.describe])
def test_the_defaults_that_are_shown_can_be_given(function):
    defaults = {name: value for name, value in keywords(function).items() if name != "puzzles"}
    assert repr(function(PUZZLES[:2], **defaults)) == repr(function(PUZZLES[:2]))


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"min_effort": 3}, TypeError, "no option 'min_effort'; the options are .*effort"),
        ({"full": True}, TypeError, "no option 'full'"),
        ({"seed": 1.5}, TypeError, "seed must be an integer"),
        ({"patience": "long"}, TypeError, "patience"),
        ({"patience": float("nan")}, ValueError, "patience must be finite"),
        ({"clues": object()}, TypeError, "clues"),
        ({"clues": (30, 20)}, ValueError, "clues: .*empty"),
        ({"rating": "tricky"}, ValueError, "easy"),
        ({"size": 5}, ValueError, "the sizes are"),
        ({"box": (1, 2, 3)}, ValueError, "no box"),
    ],
)
def test_a_bad_keyword_is_named(options, error, message):
    with pytest.raises(error, match=message):
        sudolane.generate(**options)


def test_numpy_values_are_plain_values():
    made = sudolane.generate(2, seed=np.uint8(3), clues=np.array([30, 32]), box=np.array([3, 3]))
    assert (made.puzzles == sudolane.generate(2, seed=3, clues="30..32").puzzles).all()


def test_a_warning_names_the_callers_line():
    with pytest.warns(UserWarning) as caught:
        sudolane.generate(100, size=4)
    assert caught[0].filename == __file__
