"""Playing move by move."""

import copy
import math
import operator
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, Unpack

import numpy as np

from . import _native
from ._batch import is_list
from ._forms import read
from ._keywords import checked, options_of
from ._options import InMemory, Sizing, notation
from ._render import Style
from ._replies import items_of, text_of, texts_of

Verdict: TypeAlias = Literal["right", "wrong", "clash", "filled", "unreadable"]


@dataclass(frozen=True)
class Move:
    """A move, and how it went. It prints as `r1c2: 8`.

    Attributes:
        row, column, digit: Counted from 1, or None if the move is unreadable.
        verdict: "right" if it leaves a solution; "wrong" if it breaks no rule, but leaves none; "clash" if it repeats a
            digit; "filled" if its cell has one; "unreadable" if it is not found, or is off the board.
        technique: "naked single" or "hidden single", if one forces a right move on the board before it.
        is_backtrack: Whether it took this digit back, with all that came after it.
    """

    row: int | None
    column: int | None
    digit: int | None
    verdict: Verdict
    technique: str | None
    is_backtrack: bool

    def __str__(self) -> str:
        if self.verdict == "unreadable":
            return "no move"
        cell = f"r{self.row}c{self.column}"
        return f"take back {self.digit} in {cell}" if self.is_backtrack else f"{cell}: {self.digit}"


class Game:
    """One puzzle, played a move at a time. It can be copied and pickled.

    Args:
        puzzle: One puzzle of any size, as text or as an array.
        keep_wrong: Whether a wrong move stays on the board. No move is then right until it has been taken back.
        **sizing: The `size`, `box` and `symbols` of `solve`.

    Attributes:
        puzzle: The grid that the game began with, in the form of `board`.

    Raises:
        ValueError: It is not one puzzle, or has no solution.
    """

    def __init__(self, puzzle: object, keep_wrong: bool = False, **sizing: Unpack[Sizing]) -> None:
        batch = read(puzzle, notation(checked(Sizing, sizing)))
        if len(batch) != 1:
            raise ValueError(f"a game takes one puzzle, not {len(batch)}")
        if batch.errors:
            raise ValueError(f"not a puzzle: {batch.errors[0]}")
        digits = batch.digits()
        self._game = _native.Game(digits.tobytes(), batch.notation, {"keep_wrong": bool(keep_wrong)})
        grids = batch.grids(digits, batch.malformed())
        is_array = isinstance(grids, np.ndarray) and grids.dtype == np.uint8
        self._array_shape = grids.squeeze().shape if is_array else None
        self.puzzle = self.board

    @property
    def board(self) -> Any:
        """The puzzle and the moves that were kept: a string, or an array if the puzzle was one."""
        if self._array_shape is None:
            return self.render("line")
        return np.frombuffer(self._game.board(), np.uint8).reshape(self._array_shape).copy()

    @property
    def candidates(self) -> dict[tuple[int, int], list[int]]:
        """For the (row, column) of each blank, the digits that its row, column and box lack."""
        board = self._game.board()
        side = math.isqrt(len(board))
        cells = enumerate(self._game.candidates())
        return {(cell // side + 1, cell % side + 1): list(digits) for cell, digits in cells if not board[cell]}

    @property
    def done(self) -> bool:
        """Whether the board is solved."""
        return self._game.is_done()

    def play(self, move: object) -> Move:
        """Judge a move, and keep it if it is right.

        Args:
            move: A reply or a chat message, whose last move is taken; a `Move`; or (row, column, digit), from 1.

        Raises:
            TypeError: It is none of these. No text raises an error.
        """
        if isinstance(move, Move):
            act = self._game.take_back if move.is_backtrack else self._game.place
            return Move(**act(move.row or 0, move.column or 0, move.digit or 0))
        if (numbers := _numbers(move)) is not None:
            return Move(**self._game.place(*numbers))
        return Move(**self._game.play(text_of(move, len(self._game.board()))))

    def hint(self) -> Move | None:
        """A right move, which is not played: a single if there is one. None if there is no right move."""
        return _move(self._game.hint())

    def undo(self) -> Move | None:
        """Take back the last move that is on the board, and return it. None if there is none."""
        return _move(self._game.undo())

    def render(self, style: Style = "spaced", *, blank: str | None = None) -> str:
        """The board as `sudolane.render` writes it."""
        return self._game.render(style, blank)

    def __repr__(self) -> str:
        return f"<Game {self.render('line')}>"

    def __copy__(self) -> "Game":
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _game=self._game.copy(), puzzle=copy.copy(self.puzzle))
        return twin

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_game": self._game.to_json()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _game=_native.Game.from_json(state["_game"]))


def _move(fields: dict[str, Any] | None) -> Move | None:
    return None if fields is None else Move(**fields)


def _numbers(move: Any) -> list[int] | None:
    """The row, column and digit of a move that is given as numbers. One that no board has becomes 0."""
    items = np.asarray(move).tolist() if hasattr(move, "__array__") else move
    if not is_list(items) or not any(isinstance(item, str | int | float | np.number) for item in items):
        return None
    if len(items) != 3 or not all(hasattr(item, "__index__") for item in items):
        raise TypeError(f"a move is three integers, for its row, column and digit, not {move!r}")
    return [number if 0 < number < 256 else 0 for number in map(operator.index, items)]


@dataclass(frozen=True, eq=False)
class Reviewed:
    """The verdicts of `review`. All but `errors` have an entry for each reply, or are that entry for a single puzzle.

    Attributes:
        verdicts: A list with the verdict of each move. A reply with no move has one, which is "unreadable".
        techniques: A list with the technique of each move, as in `Move`.
        first_error: The index of the first move that is not right, or None.
        placed: The number of right moves that are on the board at the end.
        done: Whether the board is then solved.
        errors: The cause for the position of each puzzle that is malformed or has no solution. Its entries are None.
    """

    verdicts: Any
    techniques: Any
    first_error: Any
    placed: Any
    done: Any
    errors: dict[int, str]


@options_of("solve")
def review(puzzles: object, replies: object, *, keep_wrong: bool = False, **options: Unpack[InMemory]) -> Reviewed:
    """Play every move of each reply, in a new `Game` of its puzzle.

    A reply's thoughts are left out. If its `<answer>` tags hold moves, so is the text around them. A backtrack is
    carried out, and gets no verdict.

    Args:
        puzzles: As for `solve`.
        replies: A list or column of raw replies or chat messages.
        keep_wrong: As for `Game`.

    Raises:
        TypeError: As for `solve`, or a reply is an object that is no message.
        ValueError: As for `solve`, or the numbers of puzzles and replies differ.
    """
    batch = read(puzzles, notation(options))
    texts = texts_of([replies] if batch.is_single else items_of(replies, "replies"), batch.cells)
    lists = _native.review(batch, texts, {**options, "keep_wrong": bool(keep_wrong)})
    unsolved = (row for row, verdicts in enumerate(lists["verdicts"]) if verdicts is None)
    errors = {row: batch.errors.get(row, "the puzzle has no solution") for row in unsolved}
    fields = {name: entries[0] if batch.is_single else entries for name, entries in lists.items()}
    return Reviewed(**fields, errors=errors)
