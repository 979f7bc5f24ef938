"""Times `sudolane.review` on replies of 50 moves, against a baseline with `re` and sets that is given the solutions.

Usage: python python/benches/review.py [ROUNDS]
"""

import random
import re
from collections.abc import Callable

from by_turns import compare

import sudolane

REPLIES = 10_000
MOVES = 50
MOVE = re.compile(r"r([1-9])c([1-9])(?:: |=)([1-9])")
UNITS = [(cell // 9, 9 + cell % 9, 18 + cell // 27 * 3 + cell % 9 // 3) for cell in range(81)]


def reply(puzzle: str, solution: str, rng: random.Random) -> str:
    """One move in ten has any digit, in any cell."""
    lines = []
    for cell in rng.sample([cell for cell in range(81) if puzzle[cell] == "."], MOVES):
        cell, digit = (cell, solution[cell]) if rng.random() < 0.9 else (rng.randrange(81), rng.choice("123456789"))
        lines.append(f"r{cell // 9 + 1}c{cell % 9 + 1}: {digit}")
    return "\n".join(lines)


def verdicts(puzzle: str, solution: str, text: str) -> list[str]:
    board, found = list(puzzle), []
    held: list[set[str]] = [set() for _ in range(27)]
    for cell, digit in enumerate(puzzle):
        if digit != ".":
            for unit in UNITS[cell]:
                held[unit].add(digit)
    for row, column, digit in MOVE.findall(text):
        cell = 9 * int(row) + int(column) - 10
        if board[cell] != ".":
            found.append("filled")
        elif digit == solution[cell]:
            found.append("right")
            board[cell] = digit
            for unit in UNITS[cell]:
                held[unit].add(digit)
        else:
            found.append("clash" if any(digit in held[unit] for unit in UNITS[cell]) else "wrong")
    return found


def main() -> None:
    rng, made = random.Random(1), sudolane.generate(REPLIES, seed=1)
    puzzles, solutions = sudolane.render(made.puzzles, "line"), sudolane.render(made.solutions, "line")
    replies = [reply(puzzle, solution, rng) for puzzle, solution in zip(puzzles, solutions, strict=True)]
    contestants: dict[str, Callable[[], list[list[str]]]] = {
        "re and sets": lambda: list(map(verdicts, puzzles, solutions, replies)),
        "review": lambda: sudolane.review(puzzles, replies, threads=1).verdicts,
    }
    expected = contestants["re and sets"]()
    compare(contestants, expected)


if __name__ == "__main__":
    main()
