//! The commands. Each is an options type whose `run` takes a [`Run`], which says where the rows come from and go to.
//!
//! ```
//! use sudolane::{Input, Limits, Output, Run, Status, commands::Solve};
//!
//! let puzzles = Input::reader("puzzles", std::io::Cursor::new(".".repeat(81)));
//! let summary = Solve::default().limits(Limits::default().first(true)).run(Run::new([puzzles], Output::discard()))?;
//! assert_eq!(summary.count(Status::Solved), 1);
//! # Ok::<(), sudolane::Error>(())
//! ```

mod against;
mod augment;
mod canon;
mod check;
mod classes;
mod columns;
mod copies;
mod count;
mod dedup;
mod describe;
mod explain;
mod export;
mod generate;
mod held;
mod job;
mod keys;
mod labels;
mod launch;
pub(crate) mod load;
mod minimize;
mod rate;
mod rater;
mod run;
mod same;
mod sample;
mod score;
mod short_cuts;
mod solve;
mod trace;
mod whole_rows;

pub use augment::Augment;
pub use canon::Canon;
pub use check::{Audit, Check};
pub use count::Count;
pub use dedup::Dedup;
pub use describe::{Describe, Description};
pub use explain::Explain;
pub use export::{Export, Layout, Template};
pub use generate::Generate;
pub(crate) use job::Job;
pub use keys::{Filter, Key};
pub use minimize::Minimize;
pub use rate::Rate;
pub use run::Run;
pub use same::Same;
pub use sample::Sample;
pub use score::{Predictions, Score, Scorecard};
pub use solve::Solve;
pub use trace::Trace;
