use std::path::PathBuf;

use super::{
    Verdict, advice,
    flags::{Inputs, Running, output},
};
use crate::{
    commands::{Describe, keys},
    error::Result,
    files::Output,
};

const EXAMPLES: &str = "\
Examples:
  sudolane describe puzzles.csv
  sudolane describe puzzles.csv --by source --by rating:2.6,4.5,7.5 -o chart.svg --stats counts.json";

/// Sum up a dataset in histograms: clues, status, rating, technique and effort
#[derive(clap::Args)]
#[command(
    after_help = format!("{}\n\n{EXAMPLES}", keys::HELP),
    mut_arg("stats", |stats| stats.help("Write the report as JSON"))
)]
pub(super) struct Args {
    #[command(flatten)]
    options: Describe,

    /// Also draw the histograms, as an SVG image
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,

    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    running: Running,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        let mut run = self.inputs.start(self.output.as_deref().map_or_else(Output::discard, output));
        run.guard.add(&Output::stdout());
        let (run, reporting) = self.running.prepare(run)?;
        let run = if self.options.uses_whole_scale() { advice::mention_max_rating(run) } else { run };
        let description = self.options.run(run)?;
        self.running.print(&description, self.output.as_deref())?;
        let summary = description.summary();
        reporting.finish(&(summary.notices() + &summary.speed()), summary)?;
        Ok(if summary.has_faults() { Verdict::Faults } else { Verdict::Clean })
    }
}
