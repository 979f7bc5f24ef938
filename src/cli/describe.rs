use std::path::PathBuf;

use super::{
    Verdict,
    flags::{Reading, Running, output},
    keys::{Filters, KEYS_HELP},
};
use crate::{Output, commands::Describe, error::Result};

const EXAMPLES: &str = "\
Examples:
  sudolane describe puzzles.csv
  sudolane describe puzzles.csv --by source --by rating:2.6,4.5,7.5 -o chart.svg --stats counts.json";

/// Sum up a dataset in histograms: clues, status, rating, technique and effort
#[derive(clap::Args)]
#[command(
    after_help = format!("{KEYS_HELP}\n\n{EXAMPLES}"),
    mut_arg("stats", |stats| stats.help("Write the report as JSON"))
)]
pub(super) struct Args {
    /// Count by this key, and not by the usual ones; may be repeated
    #[arg(long, value_name = "KEY")]
    by: Vec<String>,

    #[command(flatten)]
    filters: Filters,

    /// Also draw the histograms, as an SVG image
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,

    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    running: Running,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        let run = self.reading.start(self.output.as_deref().map_or_else(Output::discard, output))?;
        Output::stdout().protect(&run.inputs)?;
        let (run, reporting) = self.running.prepare(run)?;
        let describe = Describe::default().by(self.by).scale(self.filters.scale()).filter(self.filters.filters);
        let description = describe.run(run)?;
        self.running.print(&description, self.output.as_deref())?;
        let summary = description.summary();
        reporting.finish(&(summary.notices() + &summary.speed()), &summary.to_json())?;
        Ok(if summary.has_faults() { Verdict::Faults } else { Verdict::Clean })
    }
}
