"""A parallel batch Sudoku engine.

    >>> import sudolane
    >>> made = sudolane.generate(1000, seed=1)
    >>> solved = sudolane.solve(made.puzzles)
    >>> bool((solved.solutions == made.solutions).all()), str(solved.status[0])
    (True, 'unique')

`solve`, `count`, `rate`, `canon` and `augment` take a string, a list of strings, a pandas column, or an integer array
of shape (N, 81) or (N, 9, 9), and answer in the same form. `generate` and `batches` make puzzles. The functions that
end in `_file` stream files, and `sudolane.cluster` shares work among machines.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from . import _native
from ._native import GaveUpError

__version__: str = _native.VERSION

__all__ = [
    "Augmented",
    "Counted",
    "GaveUpError",
    "Generated",
    "Rated",
    "Solved",
    "augment",
    "augment_file",
    "batches",
    "canon",
    "canon_file",
    "count",
    "count_file",
    "generate",
    "generate_file",
    "rate",
    "rate_file",
    "solve",
    "solve_file",
]

if _TYPE_CHECKING:
    from ._commands import augment, canon, count, rate, solve
    from ._files import augment_file, canon_file, count_file, generate_file, rate_file, solve_file
    from ._generate import batches, generate
    from ._results import Augmented, Counted, Generated, Rated, Solved
else:

    def __getattr__(name: str) -> object:
        # Loaded on first use: the command lives in this package too, and NumPy would slow every start of it.
        if name not in __all__:
            raise AttributeError(f"module 'sudolane' has no attribute {name!r}")
        for module in ("._commands", "._files", "._generate", "._results"):
            members = vars(_import_module(module, __name__))
            globals().update({each: members[each] for each in __all__ if each in members})
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
