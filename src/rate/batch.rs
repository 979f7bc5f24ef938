//! Rating many puzzles, which may have any number of solutions.

use std::ops::Range;

use rayon::prelude::*;

use super::{
    Difficulty, Explanation, Scale,
    steps::{explanation_of, hardest_of},
};
use crate::{
    Error, Grid, Lanes, Limits, Outcomes, Pencilmarks, Puzzles, Shape, Status, error::Result, in_memory::with_lanes,
};

/// An answer about a puzzle, or the status that keeps it from having one.
pub(crate) type Answer<T> = std::result::Result<T, Status>;

/// The difficulty of each puzzle, on this thread. Its effort is left at 0 unless it is asked for.
pub(crate) fn difficulties(
    lanes: &mut Lanes,
    puzzles: Puzzles<'_>,
    scale: Scale,
    with_effort: bool,
    cancelled: &dyn Fn() -> bool,
) -> Result<Vec<Answer<Difficulty>>> {
    let rate =
        |index| Ok(hardest_of(puzzles, index, scale, cancelled)?.map(|hardest| Difficulty { hardest, effort: 0 }));
    let mut answers = answer_unique(lanes, puzzles, cancelled, rate)?;
    if with_effort {
        // The tree of a puzzle with several solutions may be all but endless.
        let rated = Selection::of(puzzles, (0..answers.len()).filter(|&index| answers[index].is_ok()));
        let mut efforts = Vec::new();
        lanes.efforts_all(rated.puzzles(), &mut efforts, cancelled)?;
        answers.iter_mut().flatten().zip(efforts).for_each(|(difficulty, effort)| difficulty.effort = effort);
    }
    Ok(answers)
}

/// The steps of each puzzle, on this thread.
pub(crate) fn explanations(
    lanes: &mut Lanes,
    puzzles: Puzzles<'_>,
    scale: Scale,
    cancelled: &dyn Fn() -> bool,
) -> Result<Vec<Answer<Explanation>>> {
    answer_unique(lanes, puzzles, cancelled, |index| explanation_of(puzzles, index, scale, cancelled))
}

/// Unique loops and graves take one solution for granted, so with any other number they would mislead.
fn answer_unique<T>(
    lanes: &mut Lanes,
    puzzles: Puzzles<'_>,
    cancelled: &dyn Fn() -> bool,
    answer: impl Fn(usize) -> Result<Option<T>>,
) -> Result<Vec<Answer<T>>> {
    require_classic(puzzles.shape())?;
    let mut outcomes = Outcomes::default();
    lanes.solve_all(puzzles, Limits::default(), &mut outcomes, cancelled)?;
    let answer = |(index, &status)| match status {
        _ if cancelled() => Err(Error::interrupted()),
        Status::Unique => Ok(answer(index)?.ok_or(Status::Undecided)),
        _ => Ok(Err(status)),
    };
    outcomes.statuses().iter().enumerate().map(answer).collect()
}

fn require_classic(shape: Shape) -> Result<()> {
    match shape {
        Shape::CLASSIC => Ok(()),
        _ => Err(Error::usage(format_args!("the rating scale is for 9x9 puzzles, and these are {shape}"))),
    }
}

/// Has `work` answer a few puzzles at a time, on the current rayon pool.
pub(super) fn in_parallel<T: Send>(
    puzzles: Puzzles<'_>,
    scale: Scale,
    work: impl Fn(&mut Lanes, Puzzles<'_>) -> Result<Vec<T>> + Sync,
) -> Result<Vec<T>> {
    require_classic(puzzles.shape())?;
    // Enough to fill the lanes, and few enough that the threads finish together. On the full scale, any one puzzle
    // may outlast all the others.
    let length = if scale == Scale::Basic { 128 } else { 1 };
    let rows = |part: usize| -> Range<usize> { part * length..puzzles.len().min((part + 1) * length) };
    let parts = (0..puzzles.len().div_ceil(length)).into_par_iter().with_max_len(1);
    let parts = parts.map(|part| with_lanes(|lanes| work(lanes, Selection::of(puzzles, rows(part)).puzzles())));
    Ok(parts.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

/// A copy of some 9x9 puzzles.
enum Selection {
    Grids(Vec<Grid>),
    Pencilmarks(Vec<Pencilmarks>),
}

impl Selection {
    fn of(puzzles: Puzzles<'_>, indices: impl Iterator<Item = usize>) -> Selection {
        match puzzles {
            Puzzles::Classic(grids) => Selection::Grids(indices.map(|index| grids[index]).collect()),
            Puzzles::Grids(grids) => {
                Selection::Grids(indices.map(|index| Grid(grids[index].try_into().expect("a 9x9 grid"))).collect())
            }
            Puzzles::Pencilmarks(marks) => Selection::Pencilmarks(indices.map(|index| marks[index]).collect()),
        }
    }

    fn puzzles(&self) -> Puzzles<'_> {
        match self {
            Selection::Grids(grids) => Puzzles::Classic(grids),
            Selection::Pencilmarks(marks) => Puzzles::Pencilmarks(marks),
        }
    }
}
