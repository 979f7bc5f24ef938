//! Rating many puzzles, which may have any number of solutions.

use rayon::prelude::*;

use super::{
    Difficulty, Explanation, Hardest, Scale,
    steps::{explanation_of, hardest_of},
};
use crate::{
    Error, Grid, Lanes, Limits, Outcomes, Pencilmarks, Puzzles, Shape, Status, error::Result, workers::Workers,
};

/// Enough puzzles to fill the lanes, and few enough that the threads finish together.
const PART_LENGTH: usize = 128;

/// An answer about a puzzle, or the status that keeps it from having one.
pub(crate) type Answer<T> = std::result::Result<T, Status>;

pub(crate) fn statuses_of(
    lanes: &mut Lanes,
    puzzles: Puzzles<'_>,
    cancelled: &dyn Fn() -> bool,
) -> Result<Vec<Status>> {
    let mut outcomes = Outcomes::default();
    lanes.solve_all(puzzles, Limits::default(), &mut outcomes, cancelled)?;
    Ok(outcomes.statuses().to_vec())
}

/// The effort of each unique puzzle, and 0 for the others, whose trees may be all but endless.
pub(crate) fn efforts_of(
    lanes: &mut Lanes,
    puzzles: Puzzles<'_>,
    statuses: &[Status],
    cancelled: &dyn Fn() -> bool,
) -> Result<Vec<u64>> {
    let unique = || (0..statuses.len()).filter(|&index| statuses[index] == Status::Unique);
    let (mut found, mut efforts) = (Vec::new(), vec![0; statuses.len()]);
    lanes.efforts_all(Selection::of(puzzles, unique()).puzzles(), &mut found, cancelled)?;
    unique().zip(found).for_each(|(index, effort)| efforts[index] = effort);
    Ok(efforts)
}

/// Has `find` answer a puzzle if it is unique: with any other number of solutions, unique loops and graves would
/// mislead. `find` gives nothing if that takes too much work.
pub(crate) fn answer_of<T>(status: Status, find: impl FnOnce() -> Result<Option<T>>) -> Result<Answer<T>> {
    Ok(if status == Status::Unique { find()?.ok_or(Status::Undecided) } else { Err(status) })
}

/// Has `find` answer some puzzles at a time, on the current rayon pool.
pub(super) fn in_parts<T: Send>(
    puzzles: Puzzles<'_>,
    find: impl Fn(Puzzles<'_>) -> Result<Vec<T>> + Sync,
) -> Result<Vec<T>> {
    let shape = puzzles.shape();
    if shape != Shape::CLASSIC {
        return Err(Error::usage(format_args!("the rating scale is for 9x9 puzzles, and these are {shape}")));
    }
    let firsts = (0..puzzles.len()).into_par_iter().step_by(PART_LENGTH).with_max_len(1);
    let parts = firsts.map(|first| find(Selection::of(puzzles, (first..puzzles.len()).take(PART_LENGTH)).puzzles()));
    Ok(parts.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

pub(super) fn difficulties(
    puzzles: Puzzles<'_>,
    scale: Scale,
    cancelled: &(dyn Fn() -> bool + Sync),
) -> Result<Vec<Answer<Difficulty>>> {
    let statuses = statuses_of(&mut Workers::default().lanes(), puzzles, cancelled)?;
    let efforts = efforts_of(&mut Workers::default().lanes(), puzzles, &statuses, cancelled)?;
    answer_each(&statuses, scale, cancelled, |index| {
        let with_effort = |hardest: Hardest| Difficulty { hardest, effort: efforts[index] };
        Ok(hardest_of(puzzles, index, scale, cancelled)?.map(with_effort))
    })
}

pub(super) fn explanations(
    puzzles: Puzzles<'_>,
    scale: Scale,
    cancelled: &(dyn Fn() -> bool + Sync),
) -> Result<Vec<Answer<Explanation>>> {
    let statuses = statuses_of(&mut Workers::default().lanes(), puzzles, cancelled)?;
    answer_each(&statuses, scale, cancelled, |index| explanation_of(puzzles, index, scale, cancelled))
}

/// On the full scale any one puzzle may outlast all the others, so each is a task of its own.
fn answer_each<T: Send>(
    statuses: &[Status],
    scale: Scale,
    cancelled: &(dyn Fn() -> bool + Sync),
    find: impl Fn(usize) -> Result<Option<T>> + Sync,
) -> Result<Vec<Answer<T>>> {
    let answer = |index: usize| match cancelled() {
        true => Err(Error::interrupted()),
        false => answer_of(statuses[index], || find(index)),
    };
    match scale {
        Scale::Basic => (0..statuses.len()).map(answer).collect(),
        Scale::Full => (0..statuses.len()).into_par_iter().with_max_len(1).map(answer).collect(),
    }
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
