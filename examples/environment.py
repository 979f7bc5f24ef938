"""A Sudoku environment for multi-turn training, with the `reset` and `step` of Gymnasium and GEM.

python examples/environment.py
"""

import random
from typing import Any

import sudolane

RULES = "Fill this Sudoku, one cell in each turn. End your reply with a move such as r1c2: 8."


class SudokuEnvironment:
    """A perfect game earns 1. A move that is not right costs what a right one earns, and a spare turn."""

    def __init__(self, size: int = 6, spare_turns: int = 5) -> None:
        self.size, self.spare_turns = size, spare_turns
        self.random = random.Random()
        self.reset()

    def reset(self, seed: int | None = None) -> tuple[str, dict[str, Any]]:
        if seed is not None:
            self.random.seed(seed)
        puzzle = sudolane.generate(1, size=self.size, seed=self.random.getrandbits(32)).puzzles[0]
        self.game = sudolane.Game(puzzle)
        self.blanks = len(self.game.candidates)
        self.turns_left = self.blanks + self.spare_turns
        return f"{RULES}\n\n{self.game.render('markdown')}", {}

    def step(self, action: str) -> tuple[str, float, bool, bool, dict[str, Any]]:
        """Gives the observation, the reward, whether the game is won, whether its turns are spent, and the move."""
        blanks_before = len(self.game.candidates)
        move = self.game.play(action)
        self.turns_left -= 1
        # A backtrack gives back what its moves earned.
        gain = blanks_before - len(self.game.candidates) if move.verdict == "right" else -1
        observation = f"Verdict: {move.verdict}.\n\n{self.game.render('markdown')}"
        is_cut_short = self.turns_left <= 0 and not self.game.done
        return observation, gain / self.blanks, self.game.done, is_cut_short, {"move": move}


def main() -> None:
    """Plays one game, with the hints in place of a model."""
    environment, total = SudokuEnvironment(), 0.0
    observation, _ = environment.reset(seed=1)
    while hint := environment.game.hint():
        observation, reward, *_ = environment.step(f"I play {hint}")
        total += reward
    print(f"{observation}\n\nReward: {total:.2f}")


if __name__ == "__main__":
    main()
