//! What a command tells a run about itself.

use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    error::{Error, Result},
    formats::Needs,
    grid::Shape,
    table::{AnySource, Batch, Column, Sink, Source, numbers::Types},
};

/// What a run needs to know about a command.
pub(crate) struct Job<'a> {
    pub command: &'static str,
    pub columns: Vec<Column>,
    /// A JSON object of the command's options, for checkpoints. `None` if it cannot be resumed.
    pub options: Option<Value>,
    /// Whether it reads labels, or other columns than it writes.
    pub needs: Needs,
    /// What has been seen in other rows, which will be written with the same types.
    pub other_types: Types,
    /// The rows in a batch, until one has been timed. By default, about one for each lane.
    pub first_rows: usize,
    pub admission: Admission,
    pub source: Option<AnySource>,
    pub sinks: Option<Vec<Box<dyn Sink + 'a>>>,
}

impl<'a> Job<'a> {
    pub fn new(command: &'static str, columns: &[Column]) -> Job<'a> {
        Job {
            command,
            columns: columns.to_vec(),
            options: None,
            needs: Needs::default(),
            other_types: Types::default(),
            first_rows: 32,
            admission: Admission::default(),
            source: None,
            sinks: None,
        }
    }

    /// Takes the rows from here, and not from the run's inputs.
    pub fn from(self, source: impl Source) -> Job<'a> {
        Job { source: Some(source.boxed()), ..self }
    }

    /// Gives the results to these sinks, which may be none, and leaves the run's output alone.
    pub fn to(self, sinks: Vec<Box<dyn Sink + 'a>>) -> Job<'a> {
        Job { sinks: Some(sinks), ..self }
    }

    /// For a command whose results depend on nothing but their own rows and these options.
    pub fn resumable(self, options: &impl Serialize) -> Job<'a> {
        Job { options: Some(json!(options)), ..self }
    }

    /// For a command that refuses every size but 9x9.
    pub fn only_classic(mut self) -> Job<'a> {
        self.admission.only_classic = true;
        self
    }

    /// For a command that reads [`Batch::givens`].
    pub fn with_pencilmarks(mut self) -> Job<'a> {
        self.admission.takes_pencilmarks = true;
        self
    }

    /// For a command that looks at other columns than the puzzles, whatever it writes.
    pub fn with_columns(mut self) -> Job<'a> {
        self.needs.columns = true;
        self
    }

    /// For a command that looks columns up by name, and so must know those that the first row of JSON lacks.
    pub fn with_names(mut self, names: bool) -> Job<'a> {
        self.needs.header |= names;
        self
    }

    pub fn with_labels(mut self, labels: bool) -> Job<'a> {
        self.needs.labels = labels;
        self
    }
}

/// The kinds of puzzle that a command takes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Admission {
    only_classic: bool,
    takes_pencilmarks: bool,
}

impl Admission {
    /// Refuses a file of puzzles that the command does not take.
    pub(super) fn check(self, command: &str, batch: &Batch) -> Result<()> {
        let notation = batch.schema.notation;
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
}
