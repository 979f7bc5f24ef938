//! Telling the user how a run is going, and how it went.

use std::{
    fmt,
    io::{self, IsTerminal},
    ops::ControlFlow,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::{
    commands::Run,
    error::{Error, Result},
    files::{Destination, Output},
    pipeline::{Progress, Summary},
    text::thousands,
};

/// A shorter run is over before a bar could be read.
const BAR_DELAY: Duration = Duration::from_millis(150);
const BAR_STEPS: u64 = 10_000;

pub(super) struct Reporting {
    stats: Option<Destination<'static>>,
    is_quiet: bool,
}

impl Reporting {
    /// Opens the file for `--stats` now, so that a bad name does not waste a run.
    pub fn start<'a>(mut run: Run<'a>, stats: Option<Output<'static>>, is_quiet: bool) -> Result<(Run<'a>, Reporting)> {
        if let Some(stats) = &stats {
            run.guard.add(stats);
            if let Some(path) =
                stats.regular_file()?.filter(|path| run.output.regular_file().ok().flatten().as_ref() == Some(path))
            {
                return Err(Error::usage(format_args!("{}: -o and --stats name the same file", path.display())));
            }
        }
        let stats = stats.as_ref().map(Output::open).transpose()?;
        // Results on the terminal show the progress themselves, and a bar would get in between them.
        let shares_terminal = run.output.is_stdout() && io::stdout().is_terminal();
        let has_bar = !is_quiet && io::stderr().is_terminal() && !shares_terminal;
        Ok((if has_bar { run.on_progress(progress_bar()) } else { run }, Reporting { stats, is_quiet }))
    }

    /// `closing` is what a run that is not quiet ends with.
    pub fn finish(self, closing: &dyn fmt::Display, summary: &Summary) -> Result<()> {
        if !self.is_quiet {
            super::tell(closing);
        } else if let Some(alerts) = summary.alerts().strip_suffix('\n') {
            super::tell(alerts);
        }
        let Some(mut stats) = self.stats else { return Ok(()) };
        stats.write(format!("{}\n", summary.to_json()).as_bytes())?;
        stats.commit()
    }
}

fn progress_bar() -> impl FnMut(Progress) -> ControlFlow<()> {
    let bar = ProgressBar::new(BAR_STEPS).with_finish(ProgressFinish::AndClear);
    let mut has_fraction = None;
    move |progress| {
        if bar.elapsed() < BAR_DELAY {
            return ControlFlow::Continue(());
        }
        if has_fraction.replace(progress.fraction.is_some()) != Some(progress.fraction.is_some()) {
            let template = match progress.fraction {
                Some(_) => "{wide_bar} {percent:>3}%  {msg}, {eta} left",
                None => "{spinner} {msg}, {elapsed}",
            };
            bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
        }
        bar.set_message(format!("{} puzzles", thousands(progress.rows)));
        bar.set_position((progress.fraction.unwrap_or(0.0) * BAR_STEPS as f64) as u64);
        ControlFlow::Continue(())
    }
}
