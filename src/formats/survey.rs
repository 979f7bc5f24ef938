//! A first reading of the inputs, which finds the columns of text that hold numbers in every row.
//!
//! The workers read the parts as usual, but hand on no rows. It ends as soon as every column is known to be text.

use std::{
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};

use crate::{
    error::{Error, Result},
    table::{Batch, Part, Parts, numbers::Types},
};

/// Little is done with a row, so a part has as many as it may.
const PART_ROWS: usize = 8192;

const TICK: Duration = Duration::from_millis(50);

pub(super) struct Survey<'a> {
    parts: &'a mut dyn Parts,
    types: Arc<Mutex<Types>>,
    /// Each part holds a sender until it is done. Nothing is sent.
    unfinished: (Sender<()>, Receiver<()>),
    /// Whether it has stopped the source, since no row could change the types.
    is_settled: bool,
}

impl Survey<'_> {
    /// The types of what `read` hands out.
    pub fn run(parts: &mut dyn Parts, read: impl FnOnce(&mut dyn Parts) -> Result<()>) -> Result<Types> {
        let unfinished = crossbeam_channel::bounded(0);
        let mut survey = Survey { parts, types: Arc::default(), unfinished, is_settled: false };
        let outcome = read(&mut survey);
        if survey.is_settled {
            return Ok(Types::default());
        }
        outcome?;
        let (own, others) = survey.unfinished;
        drop(own);
        // A run that has ended leaves its parts undone, and shows that only by refusing another.
        while others.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            survey.parts.push(Box::new(leave_empty), None)?;
        }
        Ok(std::mem::take(&mut locked(&survey.types)))
    }
}

impl Parts for Survey<'_> {
    fn start(&self) -> (usize, u64) {
        (0, 0)
    }

    fn wanted_rows(&mut self, _: Option<u64>) -> usize {
        PART_ROWS
    }

    fn push(&mut self, part: Part, done: Option<f64>) -> Result<()> {
        self.is_settled = locked(&self.types).are_all_text();
        if self.is_settled {
            return Err(Error::interrupted());
        }
        let types = Arc::clone(&self.types);
        let unfinished = self.unfinished.0.clone();
        let look = move |batch: &mut Batch| {
            part(batch)?;
            let found = Types::in_batch(batch);
            locked(&types).merge(found);
            drop(unfinished);
            leave_empty(batch)
        };
        self.parts.push(Box::new(look), done.map(|_| 0.0))
    }
}

fn leave_empty(batch: &mut Batch) -> Result<()> {
    batch.reset(&Arc::default());
    Ok(())
}

fn locked(types: &Mutex<Types>) -> MutexGuard<'_, Types> {
    types.lock().expect("nothing panics while it is held")
}
