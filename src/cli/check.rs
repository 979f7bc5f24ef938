use super::{
    Verdict,
    flags::{Labels, Stream},
};
use crate::{
    commands::Check,
    error::{Error, Result},
    files::Output,
};

const AFTER_HELP: &str = "\
The report goes to standard output. Any finding makes the exit code 1.

Findings:
  wrong_solution    the label does not solve the puzzle
  missing_solution  the label is empty
  multiple          more than one solution
  unsolvable        no solution
  full_grid         no blank
  malformed         not a puzzle
  duplicate         the same puzzle as an earlier row of its split, exactly or in disguise
  leaked            the solution or the family of a row in another split, or in an --against file

Examples:
  sudolane check dataset.csv
  sudolane check test.csv --against train.csv -o findings.csv --stats report.json";

/// Audit a dataset for wrong labels, unsound puzzles, duplicates and leaks
#[derive(clap::Args)]
#[command(
    after_help = AFTER_HELP,
    mut_arg("output", |output| output.help("List every finding here; - is standard output")),
    mut_arg("format", |format| format.help("The form of that list [default: from the extension of -o, else lines]")),
    mut_arg("stats", |stats| stats.help("Write the report as JSON")),
    mut_arg("resume", |resume| resume.hide(true))
)]
pub(super) struct Args {
    #[command(flatten)]
    options: Check,
    #[command(flatten)]
    labels: Labels,
    #[command(flatten)]
    stream: Stream,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        let Stream { inputs, writing, running } = self.stream;
        if writing.output.is_none() && (writing.format.is_some() || !writing.select.is_empty()) {
            return Err(Error::usage(
                "--format and --select shape the list of findings; ask for it with -o PATH or -o -",
            ));
        }
        // The exit code is the verdict, so the audit is finished even if nobody reads on.
        let findings = if writing.output.is_some() { writing.output().outliving_reader() } else { Output::discard() };
        let mut run = self.labels.apply(writing.apply(inputs.start(findings)));
        run.guard.add(&Output::stdout());
        let (run, reporting) = running.prepare(run)?;
        let audit = self.options.run(run)?;

        running.print(&audit, writing.output.as_deref())?;
        reporting.finish(&audit.summary().speed(), audit.summary())?;
        Ok(if audit.has_faults() { Verdict::Faults } else { Verdict::Clean })
    }
}
