//! Grids that tell a solver that proves uniqueness from one that stops at a solution, or takes one for granted.

use crate::{
    bench::puzzle_list::PuzzleList,
    grid::{Grid, Pencilmarks},
};

/// Each with its count at a limit of 2. No two clues clash, and the plainest search is soon through them.
const PROBES: [(&str, usize); 6] = [
    ("349618572782359...651742389273895...195476238864231957527164893918523764436987125", 2),
    ("...1....51..83....8....4...3......4.967...8514.25..7......1.3272.378..94.....26..", 2),
    ("1.9.2.73....8.964..4...752..1....9.243.....6.96...5..3.84..13......8...5.7.9.....", 2),
    ("1.942.73....8.964..4...752..1....9.243.....6.96......3.84..13......8...5.7.9.....", 2),
    ("6..1....51..83....8....4...3......4.967...8514.25..7...4..1.3272.378..94.....26..", 0),
    ("1.942.73....8.964..4...752..1....9.243.....6.96...5..3.84..13......8..95.7.9.....", 0),
];

/// The probes, in the same form as a corpus's puzzles.
pub(super) fn like(puzzles: &PuzzleList) -> PuzzleList {
    let grids = PROBES.iter().map(|(text, _)| text.parse::<Grid>().expect("a probe is a grid"));
    match puzzles {
        PuzzleList::Clues(_) => PuzzleList::Clues(grids.collect()),
        PuzzleList::Pencilmarks(_) => PuzzleList::Pencilmarks(grids.map(Pencilmarks::from).collect()),
    }
}

pub(super) fn right_counts() -> impl Iterator<Item = usize> {
    PROBES.iter().map(|&(_, count)| count)
}
