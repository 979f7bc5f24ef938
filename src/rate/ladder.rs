//! Solving as a person does: always with the first technique on a list that has something to offer.

use super::{
    Rating,
    board::{Board, Changes},
    difficulty::Hardest,
    finding::Finding,
    forcing::{Budget, Detail, Forcing, Halt},
    techniques::{aligned_pair, aligned_triplet, chains, fish, grave, locked, singles, subsets, unique_loop, wings},
};

/// A label, and a technique's search. That may count on the rungs before it having found nothing, and need look only
/// at what has changed since it last found nothing itself.
pub(super) type Rung = (u8, fn(&Board, Changes) -> Option<Finding>);

/// The techniques before the forcing chains, each labelled with the lowest rating that it gives, in tenths.
pub(super) const RUNGS: [Rung; 25] = [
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
    (70, chains::mixed),
    (75, aligned_triplet::find),
];

/// The labels of the rungs that take one solution for granted: unique loops and graves.
pub(super) const NEED_UNIQUENESS: [u8; 2] = [45, 56];

/// The rungs that can give a rating of `ceiling` or less.
pub(super) fn rungs_up_to(ceiling: Rating) -> &'static [Rung] {
    &RUNGS[..RUNGS.partition_point(|rung| rung.0 <= ceiling.tenths())]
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
    pub(super) fn step<T>(&mut self, rungs: &[Rung], observe: impl FnOnce(u8, &Finding) -> T) -> Option<T> {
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
    ladder: Ladder<{ RUNGS.len() }>,
    rungs: &'a [Rung],
    ceiling: Rating,
    forcing: Option<Box<Forcing>>,
    budget: &'a Budget<'a>,
}

impl<'a> Climber<'a> {
    pub(super) fn new(board: Board, ceiling: Rating, budget: &'a Budget<'a>) -> Climber<'a> {
        Climber { ladder: Ladder::new(board), rungs: rungs_up_to(ceiling), ceiling, forcing: None, budget }
    }

    /// Uses these rungs before the forcing chains.
    pub(super) fn with_rungs(self, rungs: &'a [Rung]) -> Climber<'a> {
        Climber { rungs, ..self }
    }

    /// Takes the easiest step, if it is rated no higher than the ceiling, and gives what `observe` makes of it. If
    /// there is none, the climb is over.
    pub(super) fn step<T>(&mut self, mut observe: impl FnMut(&Finding) -> T) -> Result<Option<T>, Halt> {
        let ceiling = self.ceiling;
        let mut observe = |finding: &Finding| (finding.rating <= ceiling).then(|| observe(finding));
        match self.ladder.step(self.rungs, |_, finding| observe(finding)) {
            Some(observed) => Ok(observed),
            None => Ok(self.force(Detail::Proof)?.as_ref().and_then(observe)),
        }
    }

    /// Takes steps until the grid is full, and shows each to `observe`. There is no result if the puzzle is rated
    /// above the ceiling.
    pub(super) fn climb(&mut self, mut observe: impl FnMut(&Finding)) -> Result<Option<Hardest>, Halt> {
        let mut hardest = Hardest::default();
        while !self.ladder.is_solved() {
            let step = self.step(|finding| {
                hardest.add(finding);
                observe(finding);
            })?;
            if step.is_none() {
                return Ok(self.stuck(hardest));
            }
        }
        Ok(Some(hardest))
    }

    /// The result of [`Climber::climb`], without the steps that cannot change it.
    pub(super) fn rate(&mut self) -> Result<Option<Hardest>, Halt> {
        let mut hardest = Hardest::default();
        while !self.ladder.is_solved() && hardest.rating <= self.ceiling {
            if self.ladder.step(self.rungs, |_, finding| hardest.add(finding)).is_some() {
                continue;
            }
            let Some(finding) = self.force(Detail::Conclusion)? else { return Ok(self.stuck(hardest)) };
            hardest.add(&finding);
            if self.forcing.as_mut().is_some_and(|forcing| forcing.stays_within(&self.ladder.board, hardest.rating)) {
                break;
            }
        }
        Ok((hardest.rating <= self.ceiling).then_some(hardest))
    }

    /// Takes the easiest forcing chain. No rung may have a step.
    fn force(&mut self, detail: Detail) -> Result<Option<Finding>, Halt> {
        if self.ceiling <= Rating::QUICK {
            return Ok(None);
        }
        let found = self.forcing.get_or_insert_default().find(&self.ladder.board, self.ceiling, detail, self.budget)?;
        Ok(found.inspect(|finding| finding.effect.apply(&mut self.ladder.board)))
    }

    /// The result when there is no further step up to the ceiling.
    fn stuck(&self, hardest: Hardest) -> Option<Hardest> {
        (self.ceiling == Rating::UNSOLVED).then(|| hardest.unsolved())
    }
}
