//! Solving as a person does: always with the first technique on a list that has something to offer.

use super::{
    Rating,
    board::{Board, Changes},
    difficulty::Hardest,
    finding::Finding,
    forcing::{Budget, Forcing, Halt},
    techniques::{aligned_pair, aligned_triplet, chains, fish, grave, locked, singles, subsets, unique_loop, wings},
};
use crate::Grid;

/// A technique's search. It may count on the rungs before it having found nothing, and need look only at what has
/// changed since it last found nothing itself.
pub(super) type Search = fn(&Board, Changes) -> Option<Finding>;

/// The techniques in the order of the scale, each with the lowest rating that it gives, in tenths.
pub(super) const BASIC: [(u8, Search); 24] = [
    (10, singles::last_cell),
    (12, singles::hidden),
    (17, locked::direct_pointing),
    (20, subsets::direct_hidden::<2>),
    (23, singles::naked),
    (25, subsets::direct_hidden::<3>),
    (26, locked::pointing),
    (28, locked::claiming),
    (30, subsets::naked::<2>),
    (32, fish::find::<2>),
    (34, subsets::hidden::<2>),
    (36, subsets::naked::<3>),
    (38, fish::find::<3>),
    (40, subsets::hidden::<3>),
    (42, wings::xy),
    (44, wings::xyz),
    (45, unique_loop::find),
    (50, subsets::naked::<4>),
    (52, fish::find::<4>),
    (54, subsets::hidden::<4>),
    (56, grave::find),
    (62, aligned_pair::find),
    (65, chains::pure),
    (70, chains::short_mixed),
];

/// Every technique before the forcing chains. Mixed chains have no limit here, and a long one passes 7.4.
pub(super) const FULL: [(u8, Search); BASIC.len() + 1] = {
    let mut rungs: [(u8, Search); _] = [(75, aligned_triplet::find); BASIC.len() + 1];
    rungs.split_at_mut(BASIC.len()).0.copy_from_slice(&BASIC);
    rungs[BASIC.len() - 1] = (70, chains::mixed);
    rungs
};

/// The labels of the rungs that take one solution for granted: unique loops and graves.
pub(super) const NEED_UNIQUENESS: [u8; 2] = [45, 56];

/// The rungs that can give a rating of `ceiling` or less.
pub(super) fn rungs_up_to(ceiling: Rating) -> &'static [(u8, Search)] {
    if ceiling > Rating::BEYOND { &FULL } else { &BASIC[..BASIC.partition_point(|rung| rung.0 <= ceiling.tenths())] }
}

/// A puzzle on its way to being solved with a list of up to `N` searches.
pub(super) struct Ladder<const N: usize> {
    pub(super) board: Board,
    unsearched: [Changes; N],
}

impl<const N: usize> Ladder<N> {
    pub(super) fn new(board: Board) -> Ladder<N> {
        Ladder { board, unsearched: [Changes::ALL; N] }
    }

    pub(super) fn is_solved(&self) -> bool {
        self.board.blanks == 0
    }

    /// Takes the step of the first search that finds one, and gives what `observe` makes of it and that search's label.
    /// It is lent, since moving each single would cost an easy puzzle a third of its time. The rungs must be the same
    /// on every call.
    #[inline]
    pub(super) fn step<T>(&mut self, rungs: &[(u8, Search)], observe: impl FnOnce(u8, &Finding) -> T) -> Option<T> {
        // Changes are handed on as rungs fail, so that a single costs nothing for the many rungs beyond it.
        let mut changes = self.board.take_changes();
        for (&(label, search), unsearched) in rungs.iter().zip(&mut self.unsearched) {
            unsearched.add(changes);
            changes = *unsearched;
            if let Some(finding) = &search(&self.board, changes) {
                finding.effect.apply(&mut self.board);
                return Some(observe(label, finding));
            }
            *unsearched = Changes::default();
        }
        None
    }
}

/// A puzzle on its way to being solved with the techniques of the scale, up to a ceiling.
pub(super) struct Climber<'a> {
    ladder: Ladder<{ FULL.len() }>,
    rungs: &'a [(u8, Search)],
    ceiling: Rating,
    forcing: Option<Box<Forcing>>,
    budget: &'a Budget<'a>,
}

impl<'a> Climber<'a> {
    pub(super) fn new(board: Board, ceiling: Rating, budget: &'a Budget<'a>) -> Climber<'a> {
        Climber { ladder: Ladder::new(board), rungs: rungs_up_to(ceiling), ceiling, forcing: None, budget }
    }

    /// Uses these rungs before the forcing chains.
    pub(super) fn with_rungs(self, rungs: &'a [(u8, Search)]) -> Climber<'a> {
        Climber { rungs, ..self }
    }

    pub(super) fn grid(&self) -> Grid {
        self.ladder.board.grid
    }

    /// Takes the easiest step, if there is one, and gives what `observe` makes of it.
    #[inline]
    pub(super) fn step<T>(&mut self, mut observe: impl FnMut(&Finding) -> T) -> Result<Option<T>, Halt> {
        let observed = self.ladder.step(self.rungs, |_, finding| observe(finding));
        if observed.is_some() || self.ceiling <= Rating::BEYOND {
            return Ok(observed);
        }
        let found = self.forcing.get_or_insert_default().find(&self.ladder.board, self.ceiling, self.budget)?;
        Ok(found.as_ref().inspect(|finding| finding.effect.apply(&mut self.ladder.board)).map(observe))
    }

    /// Takes steps until the grid is full or there is none up to the ceiling, and shows each to `observe`. In the
    /// second case the result has the ceiling as its rating, and no technique.
    pub(super) fn climb(&mut self, mut observe: impl FnMut(&Finding)) -> Result<Hardest, Halt> {
        let mut hardest = Hardest::default();
        while !self.ladder.is_solved() {
            let step = self.step(|finding| {
                hardest.add(finding);
                observe(finding);
            })?;
            if step.is_none() || hardest.rating > self.ceiling {
                return Ok(hardest.stuck_at(self.ceiling));
            }
        }
        Ok(hardest)
    }
}
