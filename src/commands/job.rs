//! What a command tells a run about itself.

use serde_json::Value;

use crate::{
    Shape,
    error::{Error, Result},
    formats::Needs,
    table::{Batch, Column},
};

/// What a run needs to know about a command.
pub(crate) struct Job {
    pub command: &'static str,
    pub columns: Vec<Column>,
    /// A JSON object of the command's options, for checkpoints. `None` if it cannot be resumed.
    pub options: Option<Value>,
    /// Whether it reads labels, or other columns than it writes.
    pub needs: Needs,
    /// The rows in a batch, until one has been timed. By default, about one for each lane.
    pub first_rows: usize,
    pub only_classic: bool,
    pub takes_pencilmarks: bool,
}

impl Job {
    pub fn new(command: &'static str, columns: &[Column]) -> Job {
        Job {
            command,
            columns: columns.to_vec(),
            options: None,
            needs: Needs::default(),
            first_rows: 32,
            only_classic: false,
            takes_pencilmarks: false,
        }
    }

    /// For a command whose results depend on nothing but their own rows and these options.
    pub fn resumable(self, options: Value) -> Job {
        Job { options: Some(options), ..self }
    }

    /// For a command that refuses every size but 9x9.
    pub fn only_classic(self) -> Job {
        Job { only_classic: true, ..self }
    }

    /// For a command that reads [`Batch::givens`].
    pub fn with_pencilmarks(self) -> Job {
        Job { takes_pencilmarks: true, ..self }
    }

    /// Refuses a file of puzzles that the command does not take.
    pub(super) fn admit(&self, batch: &Batch) -> Result<()> {
        let (command, notation) = (self.command, batch.schema.notation);
        let cause = match notation.shape {
            _ if notation.has_pencilmarks && !self.takes_pencilmarks => {
                format!("these are pencilmarks, and {command} takes only clues")
            }
            shape if self.only_classic && shape != Shape::CLASSIC => {
                format!("these puzzles are {shape}, and {command} takes only 9x9")
            }
            _ => return Ok(()),
        };
        Err(Error::input(&batch.schema.file, cause))
    }

    /// For a command that looks at other columns than the puzzles, whatever it writes.
    pub fn with_columns(mut self) -> Job {
        self.needs.columns = true;
        self
    }

    /// For a command that looks columns up by name, and so must know those that the first row of JSON lacks.
    pub fn with_names(mut self, names: bool) -> Job {
        self.needs.header |= names;
        self
    }

    pub fn with_labels(mut self, labels: bool) -> Job {
        self.needs.labels = labels;
        self
    }
}
