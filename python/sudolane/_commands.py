"""The commands on puzzles in memory."""

from collections.abc import Mapping
from typing import Any, TypeAlias, Unpack, overload

import numpy as np

from . import _native
from ._arguments import seed_or_fresh
from ._batch import Batch, Digits, Mask, code
from ._forms import read
from ._keywords import options_of
from ._options import Augmenting, Counting, InMemory, Minimizing, Seeded, Solving, copy_count, notation
from ._results import Augmented, Counted, Minimized, Solved

Strings: TypeAlias = list[str] | tuple[str, ...]

# The cells of 4x4 and 6x6, where a disguise of one solution may well be another row's.
FEW_CLASSES = (16, 36)


class Solve(Solving, InMemory, total=False):
    pass


@overload
def solve(puzzles: str, **options: Unpack[Solve]) -> Solved[str | None, str]: ...
@overload
def solve(puzzles: Strings, **options: Unpack[Solve]) -> Solved[list[str | None], list[str]]: ...
@overload
def solve(puzzles: object, **options: Unpack[Solve]) -> Solved[Any, Any]: ...
@options_of("solve")
def solve(puzzles: object, **options: Unpack[Solve]) -> Solved[Any, Any]:
    """Solve each puzzle, and prove whether its solution is the only one.

    Args:
        puzzles: A string of 81 cells, a list of them, a column of pandas, polars or pyarrow, or an integer array of
            shape (N, 81) or (N, 9, 9) with 0 for a blank. The results have the same form. Other sizes, up to 16x16,
            are found from the puzzles, and so are pencilmarks of 729 characters.

    Raises:
        TypeError: The puzzles are neither text nor integers.
        ValueError: An array has another shape or a number outside 0 to 9, or a lone string is not a puzzle. A bad
            string among many gets the status "malformed" instead.
    """
    batch = read(puzzles, notation(options), takes_pencilmarks=True)
    solutions, codes = _solve(batch, options)
    return Solved(batch.grids(solutions, _lacks_solution(codes)), batch.status(codes), batch.errors)


def _solve(batch: Batch, options: Mapping[str, Any]) -> tuple[Digits, Digits]:
    solutions, codes = batch.empty_grids(), np.empty(len(batch), np.uint8)
    _native.solve(batch, options, solutions, codes)
    return solutions, codes


def _lacks_solution(codes: Digits) -> Mask:
    return np.asarray((codes == code("unsolvable")) | (codes == code("undecided")))


class Count(Counting, InMemory, total=False):
    pass


@overload
def count(puzzles: str, **options: Unpack[Count]) -> Counted[int, str]: ...
@overload
def count(puzzles: Strings, **options: Unpack[Count]) -> Counted[list[int], list[str]]: ...
@overload
def count(puzzles: object, **options: Unpack[Count]) -> Counted[Any, Any]: ...
@options_of("count")
def count(puzzles: object, **options: Unpack[Count]) -> Counted[Any, Any]:
    """Count the solutions of each puzzle, up to a limit. The puzzles are as for `solve`."""
    batch = read(puzzles, notation(options), takes_pencilmarks=True)
    counts, codes = np.empty(len(batch), np.uint64), np.empty(len(batch), np.uint8)
    limit = _native.count(batch, options, counts, codes)
    at_limit = batch.values(np.asarray(counts == limit))
    return Counted(batch.values(counts.view(np.int64)), batch.status(codes), batch.errors, at_limit)


@overload
def canon(puzzles: str, **options: Unpack[InMemory]) -> str: ...
@overload
def canon(puzzles: Strings, **options: Unpack[InMemory]) -> list[str]: ...
@overload
def canon(puzzles: object, **options: Unpack[InMemory]) -> Any: ...
@options_of("canon")
def canon(puzzles: object, **options: Unpack[InMemory]) -> Any:
    """The canonical form of each grid. Two grids share it exactly when one is the other in disguise.

    Every grid has one, whatever its solutions. A bad string among many gets the word "malformed". The puzzles are as
    for `solve`.
    """
    batch = read(puzzles, notation(options))
    forms = batch.empty_grids()
    _native.canon(batch, options, forms)
    return batch.grids(forms, batch.malformed(), "malformed")


class Augment(Augmenting, Seeded, InMemory, total=False):
    pass


@overload
def augment(puzzles: str, copies: int, **options: Unpack[Augment]) -> Augmented[list[str | None], str]: ...
@overload
def augment(puzzles: Strings, copies: int, **options: Unpack[Augment]) -> Augmented[list[str | None], list[str]]: ...
@overload
def augment(puzzles: object, copies: int, **options: Unpack[Augment]) -> Augmented[Any, Any]: ...
@options_of("augment")
def augment(puzzles: object, copies: int, **options: Unpack[Augment]) -> Augmented[Any, Any]:
    """Give each puzzle and then `copies` random symmetries of it, each with its solution.

    A copy depends only on the seed, the puzzle and the copy's number. The puzzles are as for `solve`.
    """
    batch = read(puzzles, notation(options))
    copies, seed = copy_count("copies", copies), seed_or_fresh(options.get("seed"))
    if copies and batch.cells in FEW_CLASSES and not options.get("any_solution"):
        raise ValueError(
            "at this size copies would land on held-out solutions, which export_file(copies=...) and "
            "augment_file(against=...) keep off. If none is held out yet, pass any_solution=True"
        )
    size = copies + 1
    new_puzzles, new_solutions = batch.empty_grids(size), batch.empty_grids(size)
    solutions, codes = _solve(batch, options)
    _native.augment(batch, options, solutions, copies, seed, new_puzzles, new_solutions)
    return Augmented(
        batch.families(new_puzzles, batch.malformed().repeat(size), size),
        batch.families(new_solutions, _lacks_solution(codes).repeat(size), size),
        batch.status(codes),
        batch.errors,
        seed,
    )


class Minimize(Minimizing, InMemory, total=False):
    pass


@overload
def minimize(puzzles: str, **options: Unpack[Minimize]) -> Minimized[str | None, str]: ...
@overload
def minimize(puzzles: Strings, **options: Unpack[Minimize]) -> Minimized[list[str | None], list[str]]: ...
@overload
def minimize(puzzles: object, **options: Unpack[Minimize]) -> Minimized[Any, Any]: ...
@options_of("minimize")
def minimize(puzzles: object, **options: Unpack[Minimize]) -> Minimized[Any, Any]:
    """Remove clues from each puzzle until every one that is left is needed. The puzzles are as for `solve`."""
    batch = read(puzzles, notation(options))
    minimal, solutions, codes = batch.empty_grids(), batch.empty_grids(), np.empty(len(batch), np.uint8)
    _native.minimize(batch, options, minimal, solutions, codes)
    missing = np.asarray(codes != code("unique"))
    return Minimized(batch.grids(minimal, missing), batch.grids(solutions, missing), batch.status(codes), batch.errors)
