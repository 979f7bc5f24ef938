from collections.abc import Sequence
from typing import Any, Final, Self, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "STATUSES",
    "VERSION",
    "Files",
    "GaveUpError",
    "Options",
    "augment",
    "canon",
    "count",
    "parse",
    "rate",
    "run_command",
    "solve",
    "spell",
]

_Puzzles: TypeAlias = NDArray[np.integer[Any]]
_Bytes: TypeAlias = NDArray[np.uint8]

VERSION: Final[str]
STATUSES: Final[list[str]]

class GaveUpError(RuntimeError): ...

@final
class Options:
    def __new__(
        cls,
        seed: int,
        clues: tuple[int | None, int | None] | None,
        symmetry: str,
        rating: tuple[str | None, str | None] | None,
        min_effort: int,
        patience: float,
    ) -> Self: ...
    def fill(self, start: int, puzzles: _Bytes, solutions: _Bytes, threads: int | None) -> None: ...

@final
class Files:
    def __new__(
        cls,
        inputs: Sequence[str],
        output: str,
        format: str | None,
        select: Sequence[str],
        column: str | None,
        input_format: str | None,
        resume: bool,
        threads: int | None,
    ) -> Self: ...
    def solve(self, first: bool, max_guesses: int | None) -> str: ...
    def count(self, limit: int) -> str: ...
    def rate(self) -> str: ...
    def canon(self) -> str: ...
    def augment(self, copies: int, seed: int, label_column: str | None) -> str: ...
    def generate(self, options: Options, start: int, end: int) -> str: ...

def solve(
    puzzles: _Puzzles, solutions: _Bytes, codes: _Bytes, first: bool, max_guesses: int | None, threads: int | None
) -> None: ...
def count(puzzles: _Puzzles, counts: NDArray[np.uint64], limit: int, threads: int | None) -> None: ...
def rate(
    puzzles: _Puzzles, ratings: NDArray[np.float64], efforts: NDArray[np.uint64], codes: _Bytes, threads: int | None
) -> list[str]: ...
def canon(puzzles: _Puzzles, forms: _Bytes, threads: int | None) -> None: ...
def augment(
    puzzles: _Puzzles,
    solutions: _Bytes,
    new_puzzles: _Bytes,
    new_solutions: _Bytes,
    copies: int,
    seed: int,
    threads: int | None,
) -> None: ...
def parse(texts: list[str], grids: _Bytes) -> dict[int, str]: ...
def spell(grids: _Bytes) -> list[str]: ...
def run_command(args: Sequence[str]) -> int: ...
