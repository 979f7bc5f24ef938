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
//! use sudolane::{Grid, Grids, Lanes, Status, trace::{Options, trace}};
//!
//! let puzzle: Grid = "2.1....57.65......7...8....5.6.39..........2.8....2.45....9..........1....38749..".parse()?;
//! let traces = trace(&mut Lanes::default(), &Grids::from_iter([puzzle]), &Options::default(), || false)?;
//! assert_eq!(traces[0].status(), Status::Unique);
//! assert!(traces[0].to_string().contains("\nguess "));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod event;
mod search;

use std::{fmt, str::FromStr};

use board::Layout;
pub use event::{Conflict, Event};
use search::{Ending, Search};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    Error, Grids, Lanes, Limits, Outcomes, Shape, Status, Symbols,
    random::{Purpose, Random},
};

/// What is inferred between guesses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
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

impl Logic {
    /// The word that stands for this choice.
    pub fn name(self) -> &'static str {
        ["none", "singles", "all"][self as usize]
    }
}

/// Reads a [name](Logic::name).
impl FromStr for Logic {
    type Err = String;

    fn from_str(name: &str) -> Result<Logic, String> {
        let named = [Logic::None, Logic::Singles, Logic::All].into_iter().find(|logic| logic.name() == name);
        named.ok_or_else(|| format!("the logic is none, singles or all, not {name:?}"))
    }
}

/// How to search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Options {
    pub(crate) logic: Logic,
    pub(crate) is_full: bool,
    pub(crate) seed: Option<u64>,
    pub(crate) max_steps: u64,
}

impl Options {
    /// The default bound on a trace's events.
    pub const MAX_STEPS: u64 = 1_000_000;

    /// What is inferred between guesses.
    pub fn logic(self, logic: Logic) -> Options {
        Options { logic, ..self }
    }

    /// Whether [`Logic::All`] includes the techniques above 7.4, which are slow.
    pub fn full(self, is_full: bool) -> Options {
        Options { is_full, ..self }
    }

    /// Varies the choices. A trace then depends on the seed and its puzzle alone.
    pub fn seed(self, seed: impl Into<Option<u64>>) -> Options {
        Options { seed: seed.into(), ..self }
    }

    /// Cuts a longer trace to this many events, and makes it [`Status::Undecided`].
    pub fn max_steps(self, max_steps: u64) -> Options {
        Options { max_steps, ..self }
    }
}

impl Default for Options {
    fn default() -> Options {
        Options { logic: Logic::default(), is_full: false, seed: None, max_steps: Options::MAX_STEPS }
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

/// The trace of each puzzle. `lanes` only tells whether a solution is unique. `cancelled` is asked many times a second
/// whether to stop.
///
/// # Errors
/// [`Interrupted`](crate::ErrorKind::Interrupted) if it is cancelled.
pub fn trace(
    lanes: &mut Lanes,
    puzzles: &Grids,
    options: &Options,
    cancelled: impl Fn() -> bool,
) -> Result<Vec<Trace>, Error> {
    let mut traces = Vec::with_capacity(puzzles.len());
    let keep = |_, trace| {
        traces.push(trace);
        Ok(())
    };
    trace_each(lanes, puzzles, options, &cancelled, keep).map(|()| traces)
}

/// [`trace`], for those who need not hold all the traces at once.
pub(crate) fn trace_each(
    lanes: &mut Lanes,
    puzzles: &Grids,
    options: &Options,
    cancelled: &dyn Fn() -> bool,
    mut take: impl FnMut(usize, Trace) -> Result<(), Error>,
) -> Result<(), Error> {
    let (shape, mut outcomes) = (puzzles.shape(), Outcomes::default());
    // The bound spares the solver the puzzles whose traces will be cut. Those that are not, it solves again.
    let limits = Limits::default().max_guesses((shape.side() > 9).then_some(options.max_steps));
    lanes.solve_all(puzzles, limits, &mut outcomes, cancelled)?;
    let plain = Layout::new(shape, None);
    for (row, (puzzle, &(mut status))) in puzzles.iter().zip(outcomes.statuses()).enumerate() {
        let shuffle = |seed| Layout::new(shape, Some(Random::new(Purpose::Trace, seed, xxh3_64(puzzle))));
        let (shuffled, mut events) = (options.seed.map(shuffle), Vec::with_capacity(shape.cells()));
        let (layout, is_unique) = (shuffled.as_ref().unwrap_or(&plain), status == Status::Unique);
        let ending = Search { layout, options, is_unique, cancelled }.run(puzzle, &mut events)?;
        let mut solution = None;
        match ending {
            Ending::Solved(cells) => {
                if status == Status::Undecided {
                    let (alone, mut outcome) = (Grids { shape, cells: puzzle.to_vec() }, Outcomes::default());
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
