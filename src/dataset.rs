//! From a file of puzzles to a training set with no leaks, and from a model's answers to its marks.
//!
//! Each step is a method of [`Run`](crate::Run): [`canon`](crate::Run::canon), [`dedup`](crate::Run::dedup),
//! [`check`](crate::Run::check), [`augment`](crate::Run::augment), [`export`](crate::Run::export) and
//! [`score`](crate::Run::score). This module holds their options and reports.
//!
//! Two puzzles are in the same *class* if a [`Symmetry`](crate::Symmetry) turns one into the other.
//!
//! ```
//! use sudolane::{Grid, Input, Output, Run, Symmetry};
//!
//! let puzzle: Grid = "2.1....57.65......7...8....5.6.39..........2.8....2.45....9..........1....38749..".parse()?;
//! let rows = format!("{puzzle}\n{}\n", Symmetry::random(1, 0).apply(&puzzle));
//! let audit = Run::new([Input::reader("rows", std::io::Cursor::new(rows))], Output::discard()).check([])?;
//! assert_eq!((audit.duplicates(), audit.exact_duplicates()), (1, 0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use crate::{
    commands::{Audit, Export, Layout, Predictions, Scorecard as Score},
    mark::{Marks, Tokens},
};
