"""The commands on puzzles in memory."""

from typing import Any, TypeAlias, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Sizing, copy_count, guess_limit, notation, thread_count, whole
from ._batch import Batch, Digits, code
from ._forms import read
from ._results import Augmented, Counted, Minimized, Solved

Texts: TypeAlias = list[str] | tuple[str, ...]


@overload
def solve(
    puzzles: str,
    *,
    first: bool = False,
    max_guesses: int | None = None,
    threads: int | None = None,
    **sizing: Unpack[Sizing],
) -> Solved[str | None, str]: ...
@overload
def solve(
    puzzles: Texts,
    *,
    first: bool = False,
    max_guesses: int | None = None,
    threads: int | None = None,
    **sizing: Unpack[Sizing],
) -> Solved[list[str | None], list[str]]: ...
@overload
def solve(
    puzzles: object,
    *,
    first: bool = False,
    max_guesses: int | None = None,
    threads: int | None = None,
    **sizing: Unpack[Sizing],
) -> Solved[Any, Any]: ...
def solve(
    puzzles: object,
    *,
    first: bool = False,
    max_guesses: int | None = None,
    threads: int | None = None,
    **sizing: Unpack[Sizing],
) -> Solved[Any, Any]:
    """Solve each puzzle, and prove whether its solution is the only one.

    Args:
        puzzles: A string of 81 cells, a list of them, a column of pandas, polars or pyarrow, or an integer array of
            shape (N, 81) or (N, 9, 9) with 0 for a blank. The results have the same form. Other sizes, up to 16x16,
            are found from the puzzles, and so are pencilmarks of 729 characters.
        first: Stop at the first solution, with the status "solved".
        max_guesses: Give up on a puzzle after this many guesses, with the status "undecided".
        threads: The number of workers. The default is one for each core. It never changes a result.
        **sizing: `size`, `box` and `symbols`, as the flags of those names. A box is a pair (rows, columns).

    Raises:
        TypeError: The puzzles are neither text nor integers.
        ValueError: An array has another shape or a number outside 0 to 9, or a lone string is not a puzzle. A bad
            string among many gets the status "malformed" instead.
    """
    batch = read(puzzles, notation(**sizing), takes_pencilmarks=True)
    solutions, codes = _solve(batch, first, guess_limit(max_guesses), thread_count(threads))
    return Solved(batch.grids(solutions, _lacks_solution(codes)), batch.status(codes), batch.errors)


def _solve(batch: Batch, first: bool, max_guesses: int | None, threads: int | None) -> tuple[Digits, Digits]:
    solutions, codes = batch.empty_grids(), np.empty(len(batch), np.uint8)
    _native.solve(batch, solutions, codes, first, max_guesses, threads)
    return solutions, codes


def _lacks_solution(codes: Digits) -> NDArray[np.bool_]:
    return np.asarray((codes == code("unsolvable")) | (codes == code("undecided")))


@overload
def count(
    puzzles: str,
    *,
    limit: int = 1_000_000,
    max_guesses: int | None = None,
    threads: int | None = None,
    **sizing: Unpack[Sizing],
) -> Counted[int, str]: ...
@overload
def count(
    puzzles: Texts,
    *,
    limit: int = 1_000_000,
    max_guesses: int | None = None,
    threads: int | None = None,
    **sizing: Unpack[Sizing],
) -> Counted[list[int], list[str]]: ...
@overload
def count(
    puzzles: object,
    *,
    limit: int = 1_000_000,
    max_guesses: int | None = None,
    threads: int | None = None,
    **sizing: Unpack[Sizing],
) -> Counted[Any, Any]: ...
def count(
    puzzles: object,
    *,
    limit: int = 1_000_000,
    max_guesses: int | None = None,
    threads: int | None = None,
    **sizing: Unpack[Sizing],
) -> Counted[Any, Any]:
    """Count the solutions of each puzzle, up to `limit`. The rest is as for `solve`."""
    batch, limit = read(puzzles, notation(**sizing), takes_pencilmarks=True), whole("limit", limit, 1, 2**63 - 1)
    counts, codes = np.empty(len(batch), np.uint64), np.empty(len(batch), np.uint8)
    _native.count(batch, counts, codes, limit, guess_limit(max_guesses), thread_count(threads))
    return Counted(batch.values(counts.view(np.int64)), batch.status(codes), batch.errors)


@overload
def canon(puzzles: str, *, threads: int | None = None, **sizing: Unpack[Sizing]) -> str: ...
@overload
def canon(puzzles: Texts, *, threads: int | None = None, **sizing: Unpack[Sizing]) -> list[str]: ...
@overload
def canon(puzzles: object, *, threads: int | None = None, **sizing: Unpack[Sizing]) -> Any: ...
def canon(puzzles: object, *, threads: int | None = None, **sizing: Unpack[Sizing]) -> Any:
    """The minimal lexicographic form of each grid. Two grids share it exactly when one is the other in disguise.

    Every grid has one, whatever its solutions. A bad string among many gets the word "malformed". The arguments are
    as for `solve`.
    """
    batch = read(puzzles, notation(**sizing))
    forms = batch.empty_grids()
    _native.canon(batch, forms, thread_count(threads))
    return batch.grids(forms, batch.malformed(), "malformed")


@overload
def augment(
    puzzles: str, copies: int, *, seed: int = 0, threads: int | None = None, **sizing: Unpack[Sizing]
) -> Augmented[list[str | None], str]: ...
@overload
def augment(
    puzzles: Texts, copies: int, *, seed: int = 0, threads: int | None = None, **sizing: Unpack[Sizing]
) -> Augmented[list[str | None], list[str]]: ...
@overload
def augment(
    puzzles: object, copies: int, *, seed: int = 0, threads: int | None = None, **sizing: Unpack[Sizing]
) -> Augmented[Any, Any]: ...
def augment(
    puzzles: object, copies: int, *, seed: int = 0, threads: int | None = None, **sizing: Unpack[Sizing]
) -> Augmented[Any, Any]:
    """Give each puzzle and then `copies` random symmetries of it, each with its solution.

    A copy depends only on the seed, the puzzle and the copy's number, so a new seed gives new copies. The other
    arguments are as for `solve`.
    """
    batch = read(puzzles, notation(**sizing))
    size, seed, threads = copy_count(copies) + 1, whole("seed", seed), thread_count(threads)
    new_puzzles, new_solutions = batch.empty_grids(size), batch.empty_grids(size)
    solutions, codes = _solve(batch, False, None, threads)
    _native.augment(batch, solutions, new_puzzles, new_solutions, size - 1, seed, threads)
    return Augmented(
        batch.families(new_puzzles, batch.malformed().repeat(size), size),
        batch.families(new_solutions, _lacks_solution(codes).repeat(size), size),
        batch.status(codes),
        batch.errors,
    )


@overload
def minimize(
    puzzles: str, *, seed: int = 0, threads: int | None = None, **sizing: Unpack[Sizing]
) -> Minimized[str | None, str]: ...
@overload
def minimize(
    puzzles: Texts, *, seed: int = 0, threads: int | None = None, **sizing: Unpack[Sizing]
) -> Minimized[list[str | None], list[str]]: ...
@overload
def minimize(
    puzzles: object, *, seed: int = 0, threads: int | None = None, **sizing: Unpack[Sizing]
) -> Minimized[Any, Any]: ...
def minimize(
    puzzles: object, *, seed: int = 0, threads: int | None = None, **sizing: Unpack[Sizing]
) -> Minimized[Any, Any]:
    """Remove clues from each puzzle until every one that is left is needed.

    The order in which they are tried depends on the puzzle and on `seed`. The other arguments are as for `solve`.
    """
    batch = read(puzzles, notation(**sizing))
    minimal, solutions, codes = batch.empty_grids(), batch.empty_grids(), np.empty(len(batch), np.uint8)
    _native.minimize(batch, minimal, solutions, codes, whole("seed", seed), thread_count(threads))
    missing = np.asarray(codes != code("unique"))
    return Minimized(batch.grids(minimal, missing), batch.grids(solutions, missing), batch.status(codes), batch.errors)
