"""Checks of the arguments that several functions share, and their conversion into the plain values of the engine."""

import operator
import os
import secrets
import sys
import warnings
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np

StrPath: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = StrPath | Iterable[StrPath]

LARGEST = 2**64 - 1


def whole(name: str, value: Any, low: int = 0, high: int = LARGEST) -> int:
    """`value` as an int. NumPy's integers pass; floats and bools do not."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    number = operator.index(value)
    if not low <= number <= high:
        bound = f"at least {low}" if number < low else f"at most {high}"
        raise ValueError(f"{name} must be {bound}, not {number}")
    return number


def plain(name: str, value: Any) -> Any:
    """`value` in the types of JSON."""
    if isinstance(value, np.floating):
        # Widening would turn 1.2 into 1.2000000476837158.
        value = float(str(value))
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, float) and not np.isfinite(value):
        raise ValueError(f"{name} must be finite, not {value}")
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, bytes | os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return {str(key): plain(name, item) for key, item in value.items()}
    if isinstance(value, Iterable):
        return [plain(name, item) for item in value]
    raise TypeError(f"{name} cannot be {type(value).__name__}")


def several(name: str, value: Any) -> list[Any]:
    """One path or string, or any number of them."""
    return list(plain(name, [value] if isinstance(value, str | bytes | os.PathLike) else value))


def paths(inputs: Paths) -> list[str]:
    found = several("inputs", inputs)
    if not found:
        raise ValueError("there are no input files")
    return found


def seed_or_fresh(seed: int | None) -> int:
    # 53 bits, so that every reader of JSON keeps it exactly.
    return secrets.randbits(53) if seed is None else seed


def indices(start: int, n: int) -> range:
    start, n = whole("start", start), whole("n", n)
    return range(start, whole("start + n", start + n))


def warn(message: str) -> None:
    """Warns at the place that called into this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals["__name__"].startswith("sudolane."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
