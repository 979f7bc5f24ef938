//! From families to one run.

use std::collections::HashSet;

use super::{Family, Harvest, Known, Options, family, known::class_of, surroundings::Surroundings};
use crate::{
    error::{Error, ErrorKind, Result},
    grid::Grid,
    text::{plural, thousands},
    workers::Workers,
};

/// A run ends after this many times the work that `generate` gives one puzzle, if none of it found a new one.
const FRUITLESS_BUDGETS: u64 = 6;

/// What any search counts as, even one that ends at once.
const LEAST_WORK: u64 = 1000;

/// A mined puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mined {
    /// The clues.
    pub puzzle: Grid,
    /// The only solution.
    pub solution: Grid,
    /// The search that found it.
    pub family: Family,
}

/// Joins the harvests of the families, in order. Searches can meet, and then it drops what the later one found there:
/// a puzzle with the solution of an earlier one, or one exchange of clues away from it.
#[derive(Debug)]
pub struct Merger {
    options: Options,
    next: Family,
    /// Those of the solutions that it has given.
    classes: HashSet<u64>,
    surroundings: Surroundings,
    /// The work since the last new puzzle, and the most that is allowed.
    fruitless_work: u64,
    budget: u64,
}

impl Merger {
    /// A merger that expects family 0.
    ///
    /// # Errors
    /// Those of [`Options::validate`].
    pub fn new(options: &Options, known: &Known) -> Result<Merger, Error> {
        Ok(Merger {
            options: options.clone(),
            next: Family::new(options, known, 0),
            classes: HashSet::new(),
            surroundings: Surroundings::default(),
            fruitless_work: 0,
            budget: options.goal()?.budget.saturating_mul(FRUITLESS_BUDGETS),
        })
    }

    /// Whether it has given as many puzzles as were asked for.
    pub fn is_done(&self) -> bool {
        self.classes.len() as u64 >= self.options.count
    }

    /// Takes the next family's harvest, and returns those of its puzzles that belong in the run.
    ///
    /// # Errors
    /// [`GaveUp`](ErrorKind::GaveUp) if the families have long found nothing new. [`Usage`](ErrorKind::Usage) if the
    /// harvest is of another family.
    pub fn add(&mut self, harvest: Harvest) -> Result<Vec<Mined>, Error> {
        let family = harvest.family;
        if !self.expects(&harvest) {
            return Err(Error::usage(format_args!("the next family is {}, not {family}", self.next)));
        }
        self.next.index += 1;
        let (mut mined, mut gaps) = (Vec::new(), Vec::new());
        for find in harvest.finds {
            if !self.is_done() && !self.surroundings.touch(&find.gaps) && self.classes.insert(class_of(&find.solution))
            {
                mined.push(Mined { puzzle: find.puzzle, solution: find.solution, family });
                gaps.extend(find.gaps);
            }
        }
        self.surroundings.add(gaps);
        self.fruitless_work = if mined.is_empty() { self.fruitless_work + harvest.work.max(LEAST_WORK) } else { 0 };
        if self.fruitless_work >= self.budget && !self.is_done() { Err(self.give_up()) } else { Ok(mined) }
    }

    pub(crate) fn expects(&self, harvest: &Harvest) -> bool {
        harvest.family == self.next
    }

    /// Runs the rest of the families. `note` sees each harvest, and `take` its puzzles.
    pub(crate) fn run(
        mut self,
        known: &Known,
        workers: &Workers<'_>,
        note: &(dyn Fn(&Harvest) -> Result<()> + Sync),
        take: &mut (dyn FnMut(Vec<Mined>) -> Result<()> + Send),
    ) -> Result<()> {
        if self.is_done() {
            return Ok(());
        }
        let options = self.options.clone();
        let search = |index, workers: &Workers<'_>| family(&options, known, index, workers);
        let mut is_complete = false;
        let ran = workers.share(self.next.index.., search, |harvest| {
            note(&harvest)?;
            take(self.add(harvest)?)?;
            is_complete = self.is_done();
            // Only an error ends endless parts.
            if is_complete { Err(Error::interrupted()) } else { Ok(()) }
        });
        if is_complete { Ok(()) } else { ran }
    }

    fn give_up(&self) -> Error {
        let (found, count) = (thousands(self.classes.len() as u64), plural(self.options.count, "puzzle"));
        let wanted = if self.options.has_goal() { self.options.request().wishes() } else { "hard puzzles".to_owned() };
        let message = format!(
            "gave up after {found} of {count}: the searches find no new minimal {wanted}. Widen the goal, start from \
             puzzles that are nearer to it, or raise the patience."
        );
        Error::new(ErrorKind::GaveUp, message)
    }
}
