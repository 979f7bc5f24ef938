"""Checks of the arguments that several functions share."""

import operator
import os
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any, Self, TypeAlias, TypedDict

from . import _native

StrPath: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = StrPath | Iterable[StrPath]
Clues: TypeAlias = int | str | tuple[int | None, int | None]
Effort: TypeAlias = Clues
Rating: TypeAlias = float | str | tuple[float | str | None, float | str | None]

LARGEST = 2**64 - 1
MOST_THREADS = 1024


class Sizing(TypedDict, total=False):
    """What a caller may say about grids, where finding it from the grids themselves is not enough."""

    size: int | None
    box: tuple[int, int] | str | None
    symbols: str | None


def notation(
    size: int | None = None, box: tuple[int, int] | str | None = None, symbols: str | None = None
) -> _native.Notation:
    sides = [int(side) if side.isdecimal() else 0 for side in box.split("x")] if isinstance(box, str) else box
    if sides is not None and (len(sides) != 2 or not all(sides)):
        raise ValueError(f'box must be its rows and columns, such as (2, 3) or "2x3", not {box!r}')
    pair = None if sides is None else (whole("box", sides[0]), whole("box", sides[1]))
    return _native.Notation(None if size is None else whole("size", size), pair, symbols)


def whole(name: str, value: Any, low: int = 0, high: int = LARGEST) -> int:
    """`value` as an int. NumPy's integers pass; floats and bools do not."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    number = operator.index(value)
    if not low <= number <= high:
        bound = f"at least {low}" if number < low else f"at most {high}"
        raise ValueError(f"{name} must be {bound}, not {number}")
    return number


def thread_count(threads: int | None) -> int | None:
    return None if threads is None else whole("threads", threads, 1, MOST_THREADS)


def guess_limit(max_guesses: int | None) -> int | None:
    return None if max_guesses is None else whole("max_guesses", max_guesses)


def copy_count(copies: int) -> int:
    return whole("copies", copies, 0, 2**32 - 1)


def seed_or_fresh(seed: int | None) -> int:
    # 53 bits, so that every reader of JSON keeps it exactly.
    return secrets.randbits(53) if seed is None else whole("seed", seed)


def indices(start: int, n: int) -> range:
    start, n = whole("start", start), whole("n", n)
    return range(start, whole("start + n", start + n))


def paths(inputs: Paths) -> list[str]:
    many = [inputs] if isinstance(inputs, str | bytes | os.PathLike) else inputs
    found = [os.fsdecode(path) for path in many]
    if not found:
        raise ValueError("there are no input files")
    return found


def names(select: str | Iterable[str] | None) -> list[str]:
    return select.split(",") if isinstance(select, str) else list(select or ())


@dataclass(frozen=True)
class Recipe:
    """What decides a sequence of puzzles, in plain values that can be stored and sent to other machines."""

    seed: int
    clues: tuple[int | None, int | None] | None
    symmetry: str
    rating: tuple[str | None, str | None] | None
    min_effort: int
    technique: str | None = None
    effort: tuple[int | None, int | None] | None = None
    full: bool = False

    @classmethod
    def of(
        cls,
        seed: int,
        clues: Clues | None,
        symmetry: str,
        rating: Rating | None,
        min_effort: int,
        technique: str | None = None,
        effort: Effort | None = None,
        full: bool = False,
    ) -> Self:
        band = None
        if rating is not None:
            low, high = _ends("rating", rating)
            band = _rating_text(low, full), _rating_text(high, full)
        if effort is not None and min_effort:
            raise ValueError("give effort or min_effort, not both")
        counts, efforts, least = (
            _whole_ends("clues", clues),
            _whole_ends("effort", effort),
            whole("min_effort", min_effort),
        )
        return cls(whole("seed", seed), counts, symmetry, band, least, technique, efforts, bool(full))

    def arguments(self) -> dict[str, Any]:
        """The keywords for `generate`. Those with defaults are absent unless set, as in the first release."""
        return {each.name: value for each in fields(self) if (value := getattr(self, each.name)) != each.default}

    def options(self, patience: float, sizing: _native.Notation) -> _native.Options:
        """Raises ValueError if no puzzle can meet the recipe."""
        effort = self.effort or (self.min_effort, None)
        parts = self.seed, self.clues, self.symmetry, self.rating, self.technique, effort
        return _native.Options(parts, patience, sizing)


def _ends(name: str, span: Any) -> tuple[Any, Any]:
    if isinstance(span, str) and ".." in span:
        low, _, high = span.partition("..")
        return low.strip() or None, high.strip() or None
    if not isinstance(span, tuple | list):
        return span, span
    if len(span) != 2:
        raise ValueError(f"{name} must be one value or a pair (low, high), not {span!r}")
    return span[0], span[1]


def _whole_ends(name: str, span: Any) -> tuple[int | None, int | None] | None:
    def number(end: Any) -> int | None:
        return None if end is None else whole(name, int(end) if isinstance(end, str) and end.isdecimal() else end)

    if span is None:
        return None
    low, high = _ends(name, span)
    return number(low), number(high)


def _rating_text(end: Any, full: bool) -> str | None:
    if end is None:
        return None
    text = end if isinstance(end, str) else f"{float(end):.6g}"
    return "7.5+" if text == "7.5" and not full else text
