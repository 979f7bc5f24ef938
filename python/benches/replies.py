"""Times `sudolane.score` on replies, against a baseline that takes the tag with `re` and checks the grid with sets.

Usage: python python/benches/replies.py [ROUNDS]
"""

import random
import re
from collections.abc import Callable

from by_turns import compare

import sudolane

REPLIES = 10_000
PROSE_BYTES = 2048
ANSWER = re.compile(r"<answer>(.*?)</answer>", re.DOTALL)
DIGITS = set("123456789")
BOX_CORNERS = [27 * band + 3 * stack for band in range(3) for stack in range(3)]


def prose(rng: random.Random) -> str:
    text = ""
    while len(text) < PROSE_BYTES:
        row, column, digit = rng.choices(range(1, 10), k=3)
        text += f"Row {row} still lacks {digit}, and column {column} is its only place, so r{row}c{column}={digit}.\n"
    return text


def is_valid(puzzle: str, reply: str) -> bool:
    tag = ANSWER.search(reply)
    grid = "".join(tag[1].split()) if tag else ""
    return (
        len(grid) == 81
        and all(clue in (".", digit) for clue, digit in zip(puzzle, grid, strict=True))
        and all(set(grid[9 * at : 9 * at + 9]) == DIGITS and set(grid[at::9]) == DIGITS for at in range(9))
        and all(
            set(grid[at : at + 3] + grid[at + 9 : at + 12] + grid[at + 18 : at + 21]) == DIGITS for at in BOX_CORNERS
        )
    )


def main() -> None:
    rng, made = random.Random(1), sudolane.generate(REPLIES, seed=1)
    puzzles, labels = sudolane.render(made.puzzles, "line"), sudolane.render(made.solutions, "line")
    # One answer in ten has a wrong cell.
    answers, expected = made.solutions.copy(), [index % 10 > 0 for index in range(REPLIES)]
    answers[::10, 40] = answers[::10, 40] % 9 + 1
    replies = [f"{prose(rng)}<answer>\n{grid}\n</answer>" for grid in sudolane.render(answers, "spaced")]
    contestants: dict[str, Callable[[], list[bool]]] = {
        "re and sets": lambda: list(map(is_valid, puzzles, replies)),
        "score, with labels": lambda: sudolane.score(puzzles, replies, labels, threads=1).valid,
        "score, solving": lambda: sudolane.score(puzzles, replies, threads=1).valid,
    }
    compare(contestants, expected)


if __name__ == "__main__":
    main()
