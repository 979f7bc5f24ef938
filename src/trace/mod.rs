//! Whole searches, wrong turns included, as data for training.
//!
//! A blank's candidates are the digits that its row, column and box lack, less those that were removed. Until the
//! board is full, the search does the first of these that applies:
//!
//! 1. The first blank with no candidate is a conflict.
//! 2. The first blank with one candidate gets it.
//! 3. Take the first unit in which a missing digit has no place or one. The first digit with none is a conflict;
//!    failing that, the first with one is placed.
//! 4. At 9x9, with [`Logic::All`], take the step that [`explain`](crate::rate::explain) would.
//! 5. Guess the first candidate of the first blank that has the fewest.
//!
//! [`Logic::None`] leaves out 2 and 3. A conflict is followed by a backtrack and the removal of the failed guess, or
//! ends the search if no guess stands. Cells are in reading order, digits ascend, and units run through the rows, the
//! columns and the boxes. A seed shuffles those three orders, for each puzzle anew.
//!
//! ```
//! use sudolane::{Grid, Grids, Status, Workers, trace::{Options, trace}};
//!
//! let puzzle: Grid = "2.1....57.65......7...8....5.6.39..........2.8....2.45....9..........1....38749..".parse()?;
//! let traces = trace(&Grids::from_iter([puzzle]), &Options::default(), Workers::default())?;
//! assert_eq!(traces[0].status(), Status::Unique);
//! assert!(traces[0].to_string().contains("\nguess "));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod event;
mod search;

use std::fmt;

use board::Scan;
pub use event::{Conflict, Event};
use search::{Ending, Tracer};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    error::Error,
    grid::{Grids, Shape, Symbols},
    random::{Purpose, Random},
    solver::{Limits, Outcomes, Status},
    workers::{Grain, Workers},
};

/// One search may take far longer than all the others.
const TRACING: Grain = Grain { least: 1, most: 64 };

/// What is inferred between guesses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Logic {
    /// Nothing: every digit is a guess
    None,
    /// Naked and hidden singles
    #[default]
    Singles,
    /// Singles and, at 9x9, the techniques of the rating scale
    All,
}

/// How to search.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// What is inferred between guesses
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME", value_enum, default_value_t))]
    pub logic: Logic,

    /// With --logic all, use the techniques above 7.4 too, in place of guesses
    #[cfg_attr(feature = "clap", arg(long))]
    pub full: bool,

    /// Vary the choices; without it they go by reading order, and the smallest digit
    #[cfg_attr(feature = "clap", arg(long, value_name = "S"))]
    pub seed: Option<u64>,

    /// Cut a trace after this many events, and mark it undecided
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = Options::default().max_steps))]
    pub max_steps: u64,
}

impl Default for Options {
    fn default() -> Options {
        Options { logic: Logic::default(), full: false, seed: None, max_steps: 1_000_000 }
    }
}

impl Options {
    /// # Errors
    /// [`Usage`](crate::ErrorKind::Usage) if `full` is set and would change nothing.
    pub fn validate(&self) -> Result<(), Error> {
        if self.full && self.logic != Logic::All {
            return Err(Error::usage("the techniques above 7.4 are used only along with the others").see("logic all"));
        }
        Ok(())
    }
}

/// The search for one puzzle's solution. It prints as a line for each event.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trace {
    shape: Shape,
    events: Vec<Event>,
    status: Status,
    solution: Option<Vec<u8>>,
}

impl Trace {
    /// All that happened, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The puzzle's status, as the solver gives it, or [`Status::Undecided`] if the trace was cut.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The solution in which the search ends. If there are several, it need not be the smallest.
    pub fn solution(&self) -> Option<&[u8]> {
        self.solution.as_deref()
    }

    /// The events as a JSON array of objects like `{"event":"guess","cell":"r1c2","digit":4}`.
    pub fn to_json(&self) -> String {
        let mut json = Vec::with_capacity(72 * self.events.len() + 2);
        json.push(b'[');
        for (index, event) in self.events.iter().enumerate() {
            json.extend((index > 0).then_some(b','));
            event.write_json(self.shape, &mut json);
        }
        json.push(b']');
        String::from_utf8(json).expect("events are written in ASCII")
    }

    /// A line for each event, with no line break at the end.
    pub fn to_text(&self, symbols: Symbols) -> String {
        let mut text = Vec::new();
        for (index, event) in self.events.iter().enumerate() {
            text.extend((index > 0).then_some(b'\n'));
            event.write_text(self.shape, symbols, &mut text);
        }
        String::from_utf8(text).expect("events are written in ASCII")
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_text(Symbols::default()))
    }
}

/// The trace of each puzzle.
///
/// # Errors
/// Those of [`Options::validate`], or [`Interrupted`](crate::ErrorKind::Interrupted) if the workers are stopped.
pub fn trace<'w>(puzzles: &Grids, options: &Options, workers: impl Into<Workers<'w>>) -> Result<Vec<Trace>, Error> {
    options.validate()?;
    workers.into().collect(puzzles.len(), TRACING, |rows, workers| {
        let mut traces = Vec::with_capacity(rows.len());
        trace_each(&puzzles.part(rows), options, workers, &mut |_, trace| {
            traces.push(trace);
            Ok(())
        })?;
        Ok(traces)
    })
}

/// [`trace`] on one thread, for those who need not hold all the traces at once.
pub(crate) fn trace_each(
    puzzles: &Grids,
    options: &Options,
    workers: &Workers<'_>,
    take: &mut dyn FnMut(usize, Trace) -> Result<(), Error>,
) -> Result<(), Error> {
    let (mut lanes, cancelled) = (workers.lanes(), &|| workers.has_stopped());
    let (shape, mut outcomes) = (puzzles.shape(), Outcomes::default());
    // The bound spares the solver the puzzles whose traces will be cut. Those that are not, it solves again.
    let limits = Limits::default().max_guesses((shape.side() > 9).then_some(options.max_steps));
    lanes.solve_all(puzzles, limits, &mut outcomes, cancelled)?;
    let plain = Scan::new(shape, None);
    for (row, (puzzle, &(mut status))) in puzzles.iter().zip(outcomes.statuses()).enumerate() {
        let shuffle = |seed| Scan::new(shape, Some(Random::new(Purpose::Trace, seed, xxh3_64(puzzle))));
        let (shuffled, mut events) = (options.seed.map(shuffle), Vec::with_capacity(shape.cells()));
        let (scan, is_unique) = (shuffled.as_ref().unwrap_or(&plain), status == Status::Unique);
        let ending = Tracer { scan, options, is_unique, cancelled }.run(puzzle, &mut events)?;
        let mut solution = None;
        match ending {
            Ending::Solved(cells) => {
                if status == Status::Undecided {
                    let (alone, mut outcome) = (puzzles.part(row..row + 1), Outcomes::default());
                    lanes.solve_all(&alone, Limits::default(), &mut outcome, cancelled)?;
                    status = outcome.statuses()[0];
                }
                solution = Some(cells);
            }
            Ending::Unsolvable if events.len() as u64 <= options.max_steps => status = Status::Unsolvable,
            Ending::Unsolvable | Ending::TooLong => {
                events.truncate(options.max_steps as usize);
                status = Status::Undecided;
            }
        }
        take(row, Trace { shape, events, status, solution })?;
    }
    Ok(())
}
