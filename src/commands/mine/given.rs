//! The files to start from, and to avoid.

use std::sync::{Arc, Mutex};

use crate::{
    commands::{against::read_other, columns::detail, job::Job, run::Run},
    error::{Error, Result},
    files::Input,
    mine::{Known, Solved},
    pipeline::{Counter, Out, Summary},
    solver::Status,
    table::Batch,
};

/// A row that is malformed, or does not have exactly one solution. Its twin could be among the new puzzles.
const UNUSABLE: Counter = Counter("unusable");

pub(super) struct Given {
    pub known: Arc<Known>,
    summaries: Vec<Summary>,
}

impl Given {
    pub fn read(run: &Run<'_>, from: &[Input], against: &[Input]) -> Result<Given> {
        // A mistyped name should not wait for a long read.
        run.admit(&[from, against].concat())?;
        run.writing()?;

        let (known, mut summaries) = (Mutex::new(Known::default()), Vec::new());
        for (inputs, are_starts) in [(from, true), (against, false)] {
            let work = |batch: &Batch, out: &mut Out<'_>| {
                let rows = Solved::all(&batch.puzzles, &out.workers())?;
                let statuses = out.in_order(|| known.lock().expect("no worker has panicked").add(&rows, are_starts));
                for (row, status) in batch.statuses(statuses).into_iter().enumerate() {
                    if status != Status::Unique {
                        out.count(UNUSABLE, 1);
                        out.notice(batch.place(row), UNUSABLE.0, || detail(batch, row, status).into_owned());
                    }
                }
                Ok(())
            };
            for input in inputs {
                summaries.push(read_other(run, input, &|| Job::new("mine", &[]).only_classic(), &work)?);
            }
        }
        let known = known.into_inner().expect("no worker has panicked");
        if !from.is_empty() && known.start_count() == 0 {
            return Err(Error::usage("there is no puzzle with exactly one solution to start from").see("from"));
        }
        Ok(Given { known: Arc::new(known), summaries })
    }

    pub fn add_faults_to(&self, summary: &mut Summary) {
        for other in &self.summaries {
            summary.adopt(other, UNUSABLE);
        }
    }
}
