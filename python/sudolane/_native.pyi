from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Final, Self, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from ._batch import Batch

__all__ = [
    "EVENTS",
    "MARKS",
    "STATUSES",
    "TECHNIQUES",
    "VERSION",
    "Column",
    "Files",
    "GaveUpError",
    "Notation",
    "Options",
    "Strings",
    "augment",
    "canon",
    "check",
    "count",
    "data_files",
    "dedup",
    "describe",
    "explain",
    "export",
    "minimize",
    "minimize_rows",
    "narrow",
    "rate",
    "render",
    "run_command",
    "sample",
    "score",
    "score_file",
    "solve",
    "trace",
    "trace_file",
]

_Parsed: TypeAlias = tuple[Notation, NDArray[Any], dict[int, str]]
_Search: TypeAlias = tuple[str, bool, int | None, int | None]
_Bytes: TypeAlias = NDArray[np.uint8]
_Table: TypeAlias = tuple[bytes, str, Notation, list[str], int | None]
_Rows: TypeAlias = Files | _Table
_Choice: TypeAlias = tuple[list[str], bool]

VERSION: Final[str]
STATUSES: Final[list[str]]
MARKS: Final[list[str]]
EVENTS: Final[list[str]]
TECHNIQUES: Final[list[str]]

class GaveUpError(RuntimeError): ...

@final
class Column:
    def __new__(cls, column: object) -> Self: ...
    @property
    def depth(self) -> int | None: ...

@final
class Strings:
    def __arrow_c_array__(self, requested_schema: object = None) -> tuple[object, object]: ...

@final
class Notation:
    def __new__(cls, size: int | None, box_: tuple[int, int] | None, symbols: str | None) -> Self: ...
    @property
    def box(self) -> tuple[int, int] | None: ...
    @property
    def symbols(self) -> str | None: ...
    @property
    def is_pencilmarks(self) -> bool: ...
    def better_box(self, grids: _Bytes) -> tuple[int, int] | None: ...
    def parse(self, texts: list[str], takes_pencilmarks: bool) -> _Parsed: ...
    def parse_column(self, column: Column, takes_pencilmarks: bool) -> _Parsed: ...
    def spell(self, grids: _Bytes) -> list[str]: ...
    def spell_into(self, grids: _Bytes, text: _Bytes) -> None: ...
    def spell_column(self, grids: _Bytes, missing: NDArray[np.bool_]) -> Strings: ...

@final
class Options:
    def __new__(cls, recipe: tuple[object, ...], patience: float, notation: Notation) -> Self: ...
    @property
    def cells(self) -> int: ...
    def repeat_warning(self, count: int) -> str | None: ...
    def fill(self, start: int, puzzles: _Bytes, solutions: _Bytes, threads: int | None) -> None: ...

@final
class Files:
    def __new__(cls, settings: Mapping[str, object]) -> Self: ...
    def solve(self, first: bool, max_guesses: int | None) -> str: ...
    def count(self, limit: int, max_guesses: int | None) -> str: ...
    def rate(self, full: bool) -> str: ...
    def explain(self, full: bool) -> str: ...
    def canon(self) -> str: ...
    def augment(self, copies: int, seed: int, label_column: str | None) -> str: ...
    def generate(self, options: Options, start: int, end: int) -> str: ...
    def forms(self) -> tuple[NDArray[np.uint64], NDArray[np.uint32], _Bytes]: ...
    def copy_without(self, lines: NDArray[np.uint64]) -> int: ...

def solve(
    puzzles: Batch, solutions: _Bytes, codes: _Bytes, first: bool, max_guesses: int | None, threads: int | None
) -> None: ...
def count(
    puzzles: Batch, counts: NDArray[np.uint64], codes: _Bytes, limit: int, max_guesses: int | None, threads: int | None
) -> None: ...
def rate(
    puzzles: Batch,
    full: bool,
    ratings: NDArray[np.float64],
    efforts: NDArray[np.uint64],
    codes: _Bytes,
    threads: int | None,
) -> list[str]: ...
def explain(
    puzzles: Batch, full: bool, ratings: NDArray[np.float64], reached: _Bytes, codes: _Bytes, threads: int | None
) -> list[tuple[str, str, str] | None]: ...
def canon(puzzles: Batch, forms: _Bytes, threads: int | None) -> None: ...
def augment(
    puzzles: Batch,
    solutions: _Bytes,
    new_puzzles: _Bytes,
    new_solutions: _Bytes,
    copies: int,
    seed: int,
    threads: int | None,
) -> None: ...
def score(
    puzzles: Batch,
    predictions: _Bytes | list[str],
    tokens: str | None,
    labels: _Bytes,
    table: NDArray[np.float64],
    threads: int | None,
) -> list[float]: ...
def score_file(
    files: Files,
    predictions: tuple[str, str | None, str | None, bool],
    by: str | None,
    choice: tuple[list[str], bool],
    label_column: str | None,
    per_row: bool,
) -> str: ...
def render(grids: Batch, rows: int, style: str, blank: str | None) -> list[str]: ...
def trace(
    puzzles: Batch, search: _Search, wants_text: bool, solutions: _Bytes, codes: _Bytes, threads: int | None
) -> tuple[NDArray[np.int16], list[int], list[str]]: ...
def trace_file(files: Files, search: _Search) -> str: ...
def minimize(
    puzzles: Batch, minimal: _Bytes, solutions: _Bytes, codes: _Bytes, seed: int, threads: int | None
) -> None: ...
def narrow(puzzles: Batch, digits: _Bytes, threads: int | None) -> None: ...
def check(rows: _Rows, labels: str | None, against: Sequence[str | bytes], same: str) -> tuple[str, bytes]: ...
def dedup(rows: _Rows, labels: str | None, against: Sequence[str | bytes], same: str) -> tuple[str, bytes]: ...
def sample(
    rows: _Rows, choice: _Choice, size: int | None, balance: str | None, shuffle: bool, seed: int
) -> tuple[str, bytes]: ...
def describe(rows: _Rows, choice: _Choice, by: list[str]) -> tuple[tuple[str, str], bytes]: ...
def export(
    rows: _Rows,
    labels: str | None,
    layout: tuple[str, str | None, str],
    choice: _Choice,
    splits: tuple[float, float, str | None, str],
    draws: tuple[bool, int, int],
) -> tuple[str, bytes]: ...
def minimize_rows(rows: _Rows, seed: int) -> tuple[str, bytes]: ...
def data_files(paths: Sequence[str]) -> list[Path]: ...
def run_command(args: Sequence[str]) -> int: ...
