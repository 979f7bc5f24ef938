//! Many puzzles, which may have any number of solutions.

use super::{
    Answer, Difficulty, Explanation, Options,
    one_puzzle::{explanation_of, hardest_of},
};
use crate::{
    error::{Error, Result},
    grid::Shape,
    solver::{Puzzles, Status},
    solving::{Solve, solve_all},
    workers::{Grain, Workers},
};

/// Enough puzzles to fill the lanes, and few enough that the threads finish together.
const SEARCHING: Grain = Grain { least: 16, most: 256 };

/// One rating may take as long as ten thousand others.
const RATING: Grain = Grain { least: 1, most: 8 };

/// How hard each of some 9x9 grids or pencilmark puzzles is.
///
/// A puzzle with no solution or several gets its status instead. One that is rated above
/// [`max_rating`](Options::max_rating) is [`Harder`](Status::Harder), and one that takes more than the work allowed is
/// [`Undecided`](Status::Undecided).
///
/// ```
/// use sudolane::{Grid, Status, Workers, rate::{Options, rate_all}};
///
/// let puzzle: Grid = "3.1..........9.123....2.45.8......3.......8.5.6...9.....62..3.7...6...4878....5..".parse()?;
/// let mut options = Options::default();
/// let rated = rate_all(&[puzzle][..], &options, Workers::default())?;
/// assert_eq!(rated[0].expect("one solution").rating().to_string(), "8.3");
///
/// options.max_rating = Some("7.4".parse()?);
/// assert_eq!(rate_all(&[puzzle][..], &options, Workers::default())?, [Err(Status::Harder)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// [`Usage`](crate::ErrorKind::Usage) for another size, or [`Interrupted`](crate::ErrorKind::Interrupted).
pub fn rate_all<'a, 'w>(
    puzzles: impl Into<Puzzles<'a>>,
    options: &Options,
    workers: impl Into<Workers<'w>>,
) -> Result<Vec<Result<Difficulty, Status>>, Error> {
    let (puzzles, workers) = (classic(puzzles.into())?, workers.into());
    let statuses = statuses_of(puzzles, &workers)?;
    let efforts = efforts_of(puzzles, &statuses, &workers)?;
    answer_each(&statuses, &workers, &|row, cancelled| {
        let effort = efforts[row].expect("a unique puzzle has an effort");
        Ok(hardest_of(puzzles, row, options.ceiling(), cancelled)?.map(|hardest| Difficulty { hardest, effort }))
    })
}

/// The steps behind each rating of [`rate_all`]. A [`Harder`](Status::Harder) puzzle has those that are easy enough.
///
/// # Errors
/// As for [`rate_all`].
pub fn explain_all<'a, 'w>(
    puzzles: impl Into<Puzzles<'a>>,
    options: &Options,
    workers: impl Into<Workers<'w>>,
) -> Result<Vec<Result<Explanation, Status>>, Error> {
    let (puzzles, workers) = (classic(puzzles.into())?, workers.into());
    let statuses = statuses_of(puzzles, &workers)?;
    answer_each(&statuses, &workers, &|row, cancelled| explanation_of(puzzles, row, options.ceiling(), cancelled))
}

/// The [effort](Difficulty::effort) of each puzzle that has exactly one solution. It takes every size, and no rating.
///
/// # Errors
/// [`Interrupted`](crate::ErrorKind::Interrupted) if the workers are stopped.
pub fn efforts_all<'a, 'w>(
    puzzles: impl Into<Puzzles<'a>>,
    workers: impl Into<Workers<'w>>,
) -> Result<Vec<Option<u64>>, Error> {
    let (puzzles, workers) = (puzzles.into(), workers.into());
    efforts_of(puzzles, &statuses_of(puzzles, &workers)?, &workers)
}

pub(crate) fn statuses_of(puzzles: Puzzles<'_>, workers: &Workers<'_>) -> Result<Vec<Status>> {
    Ok(solve_all(puzzles, &Solve::default(), workers)?.statuses().to_vec())
}

/// Only a unique puzzle has an effort. The tree of any other may be all but endless.
pub(crate) fn efforts_of(puzzles: Puzzles<'_>, statuses: &[Status], workers: &Workers<'_>) -> Result<Vec<Option<u64>>> {
    workers.collect(puzzles.len(), SEARCHING, |rows, workers| {
        let (mut efforts, mut found) = (Vec::with_capacity(rows.len()), Vec::new());
        for alike in statuses[rows.clone()].chunk_by(|one, other| one == other) {
            let first = rows.start + efforts.len();
            if alike[0] == Status::Unique {
                found.clear();
                puzzles.with_rows(first..first + alike.len(), |unique| {
                    workers.lanes().efforts_all(unique, &mut found, || workers.has_stopped())
                })?;
                efforts.extend(found.iter().copied().map(Some));
            } else {
                efforts.resize(efforts.len() + alike.len(), None);
            }
        }
        Ok(efforts)
    })
}

fn classic(puzzles: Puzzles<'_>) -> Result<Puzzles<'_>> {
    match puzzles.shape() {
        Shape::CLASSIC => Ok(puzzles),
        shape => Err(Error::usage(format_args!("the rating scale is for 9x9 puzzles, and these are {shape}"))),
    }
}

/// Answers the puzzle in a row, unless it is cancelled.
type Find<'a, T> = &'a (dyn Fn(usize, &dyn Fn() -> bool) -> Result<Answer<T>> + Sync);

/// Has `find` answer the unique puzzles. With any other number of solutions, unique loops and graves would mislead.
fn answer_each<T: Send>(statuses: &[Status], workers: &Workers<'_>, find: Find<'_, T>) -> Result<Vec<Answer<T>>> {
    workers.collect(statuses.len(), RATING, |rows, workers| {
        let answer = |row: usize| match statuses[row] {
            Status::Unique => find(row, &|| workers.has_stopped()),
            status => Ok(Err(status)),
        };
        rows.map(answer).collect()
    })
}
