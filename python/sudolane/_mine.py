"""Hard puzzles in bulk."""

from typing import Any, Literal, Unpack, overload

import numpy as np

from . import _native
from ._arguments import seed_or_fresh, warn, whole
from ._batch import Digits
from ._commands import solve
from ._forms import read
from ._keywords import options_of
from ._options import Mining, Seeded, Threads, notation
from ._results import Mined


class Mine(Seeded, Mining, Threads, total=False):
    pass


@overload
def mine(
    n: int, *, from_: object = None, against: object = None, text: Literal[False] = False, **options: Unpack[Mine]
) -> Mined[Digits]: ...
@overload
def mine(
    n: int, *, from_: object = None, against: object = None, text: Literal[True], **options: Unpack[Mine]
) -> Mined[list[str]]: ...
@options_of("mine")
def mine(
    n: int, *, from_: object = None, against: object = None, text: bool = False, **options: Unpack[Mine]
) -> Mined[Any]:
    """Find `n` minimal 9x9 puzzles by neighbourhood search, as uint8 arrays of shape (n, 81).

    With no goal, they are as hard as the hard part of Sudoku-Extreme. No two share a solution in any disguise. Those of
    one family are related, so keep a family in one split. Ranges are as for `generate`.

    Args:
        n: How many puzzles.
        from_: Puzzles to start from, in any form that `solve` takes. No twin of one is given.
        against: More puzzles of which no twin is given.
        text: Give lists of strings instead of arrays.

    Raises:
        ValueError: No puzzle can meet the request, or `from_` has none with exactly one solution.
        GaveUpError: The goal is out of reach.
    """
    seed = seed_or_fresh(options.get("seed"))
    settings = {**options, "seed": seed, "count": whole("n", n)}
    puzzles, solutions, families = miner(settings, from_, against).mine()
    if text:
        return Mined(notation({}).spell(puzzles), notation({}).spell(solutions), families, seed)
    return Mined(puzzles, solutions, np.array(families, np.str_), seed)


def miner(settings: dict[str, Any], from_: object, against: object) -> _native.Miner:
    threads = settings.get("threads")
    starts, avoided = _unique("from_", from_, threads), _unique("against", against, threads)
    if from_ is not None and not len(starts):
        raise ValueError("from_ has no puzzle with exactly one solution to start from")
    return _native.Miner(settings, starts, avoided)


def _unique(name: str, puzzles: object, threads: int | None) -> Digits:
    """Those that have exactly one solution. The others get a warning."""
    if puzzles is None:
        return np.empty((0, 81), np.uint8)
    batch = read(puzzles, notation({}))
    if batch.notation.box != (3, 3):
        raise ValueError(f"only 9x9 puzzles are mined, and those of {name} have another size")
    grids = batch.digits()
    statuses = solve(grids, threads=threads).status
    if unusable := np.flatnonzero(statuses != "unique").tolist():
        first = unusable[0]
        cause = batch.errors.get(first, statuses[first])
        warn(f"{len(unusable)} of {name} cannot be used and are left out, such as {name}[{first}]: {cause}")
    return np.delete(grids, unusable, axis=0)
