"""A parallel batch Sudoku engine.

    >>> import sudolane
    >>> made = sudolane.generate(1000, seed=1)
    >>> solved = sudolane.solve(made.puzzles)
    >>> bool((solved.solutions == made.solutions).all()), str(solved.status[0])
    (True, 'unique')

`solve`, `count`, `rate`, `canon` and `augment` take a string, a list of strings, a column of pandas, polars or
pyarrow, or an integer array of shape (N, 81) or (N, 9, 9), and answer in the same form. `generate`, `batches` and
`mine` make puzzles, and `check`, `dedup`, `sample` and `describe` curate them. `score`, `render`, `trace` and
`sudolane.rewards` are for language models. The functions that end in `_file` stream files, and `sudolane.cluster`
shares work among machines.
"""

import os as _os
from _thread import RLock as _RLock
from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from . import _native
from ._native import GaveUpError

__version__: str = _native.VERSION

__all__ = [
    "Augmented",
    "Checked",
    "Chosen",
    "Counted",
    "Depths",
    "Described",
    "Explained",
    "Finding",
    "Game",
    "GaveUpError",
    "Generated",
    "Mined",
    "Minimized",
    "Move",
    "Rated",
    "Reviewed",
    "Scored",
    "Solved",
    "Traced",
    "augment",
    "augment_file",
    "batches",
    "bench_file",
    "canon",
    "canon_file",
    "check",
    "check_file",
    "count",
    "count_file",
    "dedup",
    "dedup_file",
    "depth",
    "describe",
    "describe_file",
    "explain",
    "explain_file",
    "export_file",
    "generate",
    "generate_file",
    "mine",
    "mine_file",
    "minimize",
    "minimize_file",
    "rate",
    "rate_file",
    "render",
    "review",
    "sample",
    "sample_file",
    "score",
    "score_file",
    "solve",
    "solve_file",
    "trace",
    "trace_file",
]

_MODULES = (
    "._batches",
    "._bench",
    "._commands",
    "._curate",
    "._files",
    "._generate",
    "._mine",
    "._play",
    "._rating",
    "._render",
    "._results",
    "._score",
    "._trace",
)

if _TYPE_CHECKING:
    from ._batches import batches
    from ._bench import bench_file
    from ._commands import augment, canon, count, minimize, solve
    from ._curate import Checked, Chosen, Described, Finding, check, dedup, describe, sample
    from ._files import (
        augment_file,
        canon_file,
        check_file,
        count_file,
        dedup_file,
        describe_file,
        explain_file,
        export_file,
        generate_file,
        mine_file,
        minimize_file,
        rate_file,
        sample_file,
        score_file,
        solve_file,
        trace_file,
    )
    from ._generate import generate
    from ._mine import mine
    from ._play import Game, Move, Reviewed, review
    from ._rating import depth, explain, rate
    from ._render import render
    from ._results import Augmented, Counted, Depths, Explained, Generated, Mined, Minimized, Rated, Solved
    from ._score import Scored, score
    from ._trace import Traced, trace
else:
    # A child would wait for ever for an import that another thread of its parent had begun.
    _loading = _RLock()
    if hasattr(_os, "register_at_fork"):
        _os.register_at_fork(before=_loading.acquire, after_in_parent=_loading.release, after_in_child=_loading.release)

    def __getattr__(name: str) -> object:
        # Loaded on first use: the command lives in this package too, and NumPy would slow every start of it.
        if name == "rewards":
            with _loading:
                return _import_module(".rewards", __name__)
        if name not in __all__:
            raise AttributeError(f"module 'sudolane' has no attribute {name!r}")
        with _loading:
            modules = [_import_module(module, __name__) for module in _MODULES]
            _import_module("._rehearsal", __name__).rehearse()
            for members in map(vars, modules):
                globals().update({each: members[each] for each in __all__ if each in members})
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
