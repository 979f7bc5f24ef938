"""What the functions give back. Each field has the form of the input, with an entry for each puzzle."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

Grids = TypeVar("Grids")
Words = TypeVar("Words")
Integers = TypeVar("Integers")
Floats = TypeVar("Floats")


@dataclass(frozen=True, eq=False)
class Solved(Generic[Grids, Words]):
    """The answers of `solve`.

    Attributes:
        solutions: The solution, or the lexicographically smallest of several. Where there is none, text has None and
            an array has zeros.
        status: "unique", "multiple", "solved", "unsolvable", "malformed" or "undecided".
        errors: The cause for the position of each malformed puzzle.
    """

    solutions: Grids
    status: Words
    errors: dict[int, str]

    @property
    def solution(self) -> Grids:
        """`solutions`, by a name that suits a single puzzle."""
        return self.solutions


@dataclass(frozen=True, eq=False)
class Counted(Generic[Integers, Words]):
    """The answers of `count`.

    Attributes:
        counts: The number of solutions, or the limit if there are at least that many. 0 for a puzzle that is
            "malformed" or "undecided".
        status: As for `solve`.
        errors: The cause for the position of each malformed puzzle.
        at_limit: Whether the search stopped at the limit, so that there may be more solutions than were counted.
    """

    counts: Integers
    status: Words
    errors: dict[int, str]
    at_limit: Any


@dataclass(frozen=True, eq=False)
class Rated(Generic[Floats, Words, Integers]):
    """The answers of `rate`. A puzzle that is not "unique" has the rating NaN and no technique.

    Attributes:
        ratings: The Sudoku Explainer rating.
        techniques: The name of the hardest technique, or "" if there is none.
        efforts: The guesses that a plain search needs. Without exactly one solution it is missing: None in a list, NA
            in a Series, and NaN in an array, which holds floats for that reason.
        status: As for `solve`, or "harder" for a puzzle above `max_rating`.
        errors: The cause for the position of each malformed puzzle.
        ep: The pearl rating: that of the hardest step up to the first digit placed.
        ed: The diamond rating: that of the first step.
    """

    ratings: Floats
    techniques: Words
    efforts: Integers
    status: Words
    errors: dict[int, str]
    ep: Floats
    ed: Floats


@dataclass(frozen=True, eq=False)
class Depths(Generic[Integers, Words]):
    """The answers of `depth`.

    Attributes:
        depths: The trial-and-error depth. For a puzzle that is not "unique" it is missing, as an effort is in `Rated`.
        status: As for `solve`.
        errors: The cause for the position of each malformed puzzle.
    """

    depths: Integers
    status: Words
    errors: dict[int, str]


@dataclass(frozen=True, eq=False)
class Explained:
    """The answers of `explain`. A puzzle without exactly one solution has None for its steps and its text.

    Attributes:
        steps: A list of dicts, as the command writes them in JSON.
        texts: The same in words, with a line for each step and a verdict.
        solved: Whether the steps fill the grid.
        reached: The grid after the last step. Where there is none, text has None and an array has zeros.
        ratings: As for `rate`, and so are `ep`, `ed`, `techniques`, `status` and `errors`.
    """

    steps: Any
    texts: Any
    solved: Any
    reached: Any
    ratings: Any
    ep: Any
    ed: Any
    techniques: Any
    status: Any
    errors: dict[int, str]


@dataclass(frozen=True, eq=False)
class Augmented(Generic[Grids, Words]):
    """The answers of `augment`.

    Attributes:
        puzzles: Each puzzle, then its copies. Text has None in all the places of a malformed puzzle.
        solutions: The solution for each of `puzzles`. Where there is none, text has None and an array has zeros.
        status: As for `solve`, once for each puzzle that was given.
        errors: The cause for the position of each malformed puzzle.
        seed: The seed that makes these copies again.
    """

    puzzles: Grids
    solutions: Grids
    status: Words
    errors: dict[int, str]
    seed: int


@dataclass(frozen=True, eq=False)
class Minimized(Generic[Grids, Words]):
    """The answers of `minimize`. For a puzzle that is not "unique", text has None and an array has zeros.

    Attributes:
        puzzles: The clues that are left.
        solutions: The solution of each.
        status: As for `solve`.
        errors: The cause for the position of each malformed puzzle.
    """

    puzzles: Grids
    solutions: Grids
    status: Words
    errors: dict[int, str]


@dataclass(frozen=True, eq=False)
class Generated(Generic[Grids]):
    """The puzzles of `generate`.

    Attributes:
        puzzles: The clues.
        solutions: The only solution of each.
        seed: The seed that makes them again.
    """

    puzzles: Grids
    solutions: Grids
    seed: int


@dataclass(frozen=True, eq=False)
class Mined(Generic[Grids]):
    """The puzzles of `mine`.

    Attributes:
        puzzles: The clues.
        solutions: The only solution of each.
        families: The name of the search that found each. Puzzles of one family are related.
        seed: The seed that finds them again.
    """

    puzzles: Grids
    solutions: Grids
    families: Any
    seed: int
