//! The commands. Each is an options type whose `run` takes a [`Run`], which says where the rows come from and go to.
//!
//! An option has one name: as a field, as a flag, as a keyword in Python, and in checkpoints and manifests.
//!
//! ```
//! use sudolane::{Input, Output, Run, Solve, Status};
//!
//! let mut solve = Solve::default();
//! solve.limits.first = true;
//! let puzzles = Input::reader("puzzles", std::io::Cursor::new(".".repeat(81)));
//! let summary = solve.run(Run::new([puzzles], Output::discard()))?;
//! assert_eq!(summary.count(Status::Solved), 1);
//! # Ok::<(), sudolane::Error>(())
//! ```

mod against;
pub(crate) mod augment;
pub(crate) mod canon;
mod check;
mod classes;
mod columns;
mod copies;
pub(crate) mod count;
mod data_files;
pub(crate) mod dedup;
mod describe;
pub(crate) mod explain;
mod export;
mod first_checkpoints;
mod generate;
mod held;
mod job;
pub(crate) mod keys;
mod labels;
mod launch;
mod load;
mod made;
mod mine;
pub(crate) mod minimize;
mod other_grids;
mod pooling;
pub(crate) mod rate;
mod rater;
mod run;
pub(crate) mod sample;
mod score;
mod seed;
pub(crate) mod solve;
pub(crate) mod trace;
mod twins;
mod whole_rows;

pub use augment::Augment;
pub use canon::Canon;
pub use check::{Audit, Check};
pub use dedup::Dedup;
pub use describe::{Describe, Description};
pub use explain::Explain;
pub use export::{Export, Layout, Sizes, Template};
pub use generate::Generate;
pub use keys::{Filter, Filters, Key};
pub use load::Loaded;
pub use mine::Mine;
pub use run::Run;
pub use sample::Sample;
pub use score::{Score, Scorecard};
pub use twins::{Grouping, Same};

use crate::{error::Error, pipeline::Summary};
pub use crate::{
    generate::Minimize,
    rate::Options as Rate,
    solving::{Count, Solve},
    trace::Options as Trace,
};

/// Any command with its options, for a caller that has them as data, such as `{"solve": {"first": true}}`.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant is named after its type")]
pub enum Command {
    Solve(Solve),
    Count(Count),
    Rate(Rate),
    Explain(Explain),
    Trace(Trace),
    Generate(Generate),
    Mine(Mine),
    Minimize(Minimize),
    Describe(Describe),
    Sample(Sample),
    Canon(Canon),
    Dedup(Dedup),
    Check(Check),
    Augment(Augment),
    Export(Export),
    Score(Score),
}

impl Command {
    /// Whether it has a `max_rating` that is not set.
    #[cfg(feature = "cli")]
    pub(crate) fn uses_whole_scale(&self) -> bool {
        matches!(self, Command::Rate(options) | Command::Explain(Explain { options }) if options.max_rating.is_none())
    }

    /// # Errors
    /// Those of the command.
    pub fn run(&self, run: Run<'_>) -> Result<Report, Error> {
        match self {
            Command::Solve(options) => options.run(run).map(Report::from),
            Command::Count(options) => options.run(run).map(Report::from),
            Command::Rate(options) => options.run(run).map(Report::from),
            Command::Explain(options) => options.run(run).map(Report::from),
            Command::Trace(options) => options.run(run).map(Report::from),
            Command::Generate(options) => options.run(run).map(Report::from),
            Command::Mine(options) => options.run(run).map(Report::from),
            Command::Minimize(options) => options.run(run).map(Report::from),
            Command::Describe(options) => options.run(run).map(|found| Report::new(found.summary(), &found)),
            Command::Sample(options) => options.run(run).map(Report::from),
            Command::Canon(options) => options.run(run).map(Report::from),
            Command::Dedup(options) => options.run(run).map(Report::from),
            Command::Check(options) => options.run(run).map(|audit| Report::new(audit.summary(), &audit)),
            Command::Augment(options) => options.run(run).map(Report::from),
            Command::Export(options) => options.run(run).map(Report::from),
            Command::Score(options) => options.run(run).map(|card| Report::new(card.summary(), &card)),
        }
    }
}

/// What any [`Command`] gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The counts, the notices and the time.
    pub summary: Summary,
    /// What the command found, for a person. It is empty if the rows that were written are the result.
    pub text: String,
}

impl Report {
    fn new(summary: &Summary, text: &dyn std::fmt::Display) -> Report {
        Report { summary: summary.clone(), text: text.to_string() }
    }
}

impl From<Summary> for Report {
    fn from(summary: Summary) -> Report {
        Report { summary, text: String::new() }
    }
}
