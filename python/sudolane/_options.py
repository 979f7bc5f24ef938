"""The options that several functions share. Each has the name of the command's flag, and of the engine's field."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Annotated, Any, Literal, TypeAlias, TypedDict

from . import _native
from ._arguments import several, whole

Integers: TypeAlias = int | str | tuple[int | None, int | None]
Ratings: TypeAlias = float | str | tuple[float | str | None, float | str | None]
Where: TypeAlias = str | Iterable[str] | Mapping[str, Any]
Logic: TypeAlias = Literal["none", "singles", "all"]

MOST_THREADS = 1024


def text(name: str, value: Any) -> str:
    return str(value)


def copy_count(name: str, value: Any) -> int:
    return whole(name, value, 0, 2**32 - 1)


def _box(name: str, box: Any) -> str:
    return box if isinstance(box, str) else "x".join(str(whole(name, side)) for side in box)


def _names(name: str, names: Any) -> list[str]:
    return names.split(",") if isinstance(names, str) else several(name, names)


def _filters(name: str, where: Any) -> list[str]:
    if not isinstance(where, Mapping):
        return several(name, where)
    return [f"{key}={_range(value)}" for key, value in where.items()]


def _range(value: Any) -> str:
    if not isinstance(value, tuple | list):
        return "" if value is None else str(value)
    if len(value) != 2:
        raise ValueError(f"a filter takes one value or a pair (low, high), not {value!r}")
    return "..".join(map(_range, value))


class Sizing(TypedDict, total=False):
    size: Annotated[int | None, "The rows in a grid, from 4 to 16. By default the puzzles show it, or it is 9."]
    box: Annotated[tuple[int, int] | str | None, 'The rows and columns of a box, such as (3, 2) or "3x2".', _box]
    symbols: Annotated[str | None, 'The characters for digits: "1-9A-G", "0-F" or "A-P".']


def notation(options: Mapping[str, Any]) -> _native.Notation:
    """What some checked options state about grids."""
    return _native.Notation(options)


class Augmenting(TypedDict, total=False):
    any_solution: Annotated[bool, "Nothing is held out, so at 4x4 and 6x6 a copy may have any solution."]


class Threads(TypedDict, total=False):
    threads: Annotated[
        int | None,
        "The number of workers. The default is one for each core. It never changes a result.",
        partial(whole, low=1, high=MOST_THREADS),
    ]


class InMemory(Threads, Sizing, total=False):
    pass


class Parsing(Sizing, total=False):
    column: Annotated[str | int | None, 'The column of puzzles, by name or by number from 1. "a.b" is nested.', text]
    input_format: Annotated[str | None, 'The layout of the input, such as "csv". By default it is detected.']
    encoding: Annotated[str | None, 'The encoding of text that is not UTF-8 and has no mark, such as "shift_jis".']
    no_header: Annotated[bool, "The first record is a row, even if it looks like a header."]
    comment: Annotated[str | None, "Skip every line that starts with this."]
    keep_empty: Annotated[bool, "Make each empty row a malformed one, instead of skipping it."]
    blank: Annotated[str | int | None, 'One more way to write a blank, such as "+" or -1.', text]
    extract: Annotated[bool, "Take each puzzle from the text inside its column."]


class Labels(TypedDict, total=False):
    label_column: Annotated[str | int | None, "The column of solutions. By default it is detected.", text]


class Selecting(TypedDict, total=False):
    select: Annotated[str | Iterable[str] | None, "The columns to write, in order.", _names]


class Writing(Selecting, Threads, total=False):
    format: Annotated[str | None, 'The format of the output, such as "csv". By default its extension gives it.']
    resume: Annotated[bool, "Keep a checkpoint beside the output, and go on from one that is there."]


class Reading(Parsing, Threads, total=False):
    pass


class Streaming(Writing, Parsing, total=False):
    pass


class Guessing(TypedDict, total=False):
    max_guesses: Annotated[int | None, 'Give up on a puzzle after this many guesses, with the status "undecided".']


class Solving(Guessing, total=False):
    first: Annotated[bool, 'Stop at the first solution, with the status "solved".']


class Counting(Guessing, total=False):
    limit: Annotated[int, "Stop at this many solutions.", partial(whole, low=1, high=2**63 - 1)]


class Rating(TypedDict, total=False):
    max_rating: Annotated[
        float | None, 'Stop at this rating, to be quick. A harder puzzle has no rating, and the status "harder".'
    ]


class Tracing(TypedDict, total=False):
    logic: Annotated[Logic, 'What is inferred between guesses. "all" adds the techniques of the rating scale at 9x9.']
    full: Annotated[bool, "Whether those include the techniques above 7.4."]
    seed: Annotated[int | None, "Varies the choices. Without one, cells and digits are taken in order."]
    max_steps: Annotated[int, 'Cuts a longer trace to this many events, with the status "undecided".']


class Minimizing(TypedDict, total=False):
    seed: Annotated[int, "With the puzzle, it decides the order in which clues are tried."]


class Seeded(TypedDict, total=False):
    seed: Annotated[int | None, "By default a fresh seed is taken, and the result holds it."]


class Generating(TypedDict, total=False):
    clues: Annotated[Integers | None, "A range; at 9x9, within 17 to 80. By default the puzzles are minimal."]
    symmetry: Annotated[str, 'The layout of the clues, such as "rotate180".']
    rating: Annotated[Ratings | None, 'A range of ratings, or "easy", "medium", "hard" or "extreme".']
    technique: Annotated[str | None, 'The technique of the hardest step, such as "x-wing".']
    effort: Annotated[Integers | None, "A range of efforts, as `rate` gives them."]
    depth: Annotated[Integers | None, "A range of depths, as `depth` gives them."]
    patience: Annotated[float, "Try this many times as long for a rare puzzle. It changes no puzzle."]


class Mining(TypedDict, total=False):
    clues: Annotated[Integers | None, "A range of numbers of clues."]
    rating: Annotated[Ratings | None, 'A range of ratings, or "easy", "medium", "hard" or "extreme".']
    depth: Annotated[Integers | None, "A range of depths, as `depth` gives them."]
    patience: Annotated[float, "Try this many times as long before a goal counts as out of reach."]


class Comparing(TypedDict, total=False):
    same: Annotated[
        str | None,
        'What makes two rows the same: "text", "class" (the puzzle, in any disguise) or "solution". By default it is '
        "the solution between two sets of rows, and the puzzle within one.",
    ]


class Filtering(TypedDict, total=False):
    where: Annotated[
        Where, 'Filters that must all hold, as in "clues=..25", a list of such, or {"rating": (2.6, None)}.', _filters
    ]


class Sampling(Filtering, Seeded, total=False):
    balance: Annotated[str | None, "A key from whose bins or values the sample is taken equally."]
    shuffle: Annotated[bool, "Give the rows in a random order, and not in the input's."]


class Describing(Filtering, total=False):
    by: Annotated[str | Iterable[str], "The keys to count by, in place of the usual ones.", several]
    max_rating: Annotated[float | None, "Work out ratings up to this one, and count the harder puzzles in one bin."]
