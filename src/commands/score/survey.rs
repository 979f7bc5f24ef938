//! A first look at the dataset, so that the predictions can be read in its light, and refused early.

use std::{
    fs::File,
    io::{self, Seek},
    mem,
    sync::{Mutex, OnceLock},
};

use super::{
    ids::{Id, id_column},
    predictions::Key,
};
use crate::{
    commands::{classes::locked, job::Job, run::Run},
    error::{Error, Result},
    files::{Input, Origin},
    grid::Notation,
};

pub(super) struct Survey {
    pub rows: usize,
    pub notation: Notation,
    /// Those of the rows that have one, in order.
    pub ids: Vec<Key>,
}

impl Survey {
    /// Reads the run's inputs, and leaves them ready to be read again.
    pub fn of(run: &mut Run<'_>) -> Result<Survey> {
        let inputs = mem::take(&mut run.inputs).into_iter().map(Rereadable::new).collect::<Result<Vec<_>>>()?;
        let open_all = || inputs.iter().map(Rereadable::open).collect::<Result<Vec<_>>>();
        let job = Job::new("score", &[]).with_labels(true).with_columns();
        let (first, ids) = (OnceLock::new(), Mutex::new(Vec::new()));
        run.inputs = open_all()?;
        let summary = run.launch(job.to(Vec::new()), &|batch, out| {
            let schema = batch.schema.first.as_ref().unwrap_or(&batch.schema);
            let (own, usual) = (batch.schema.notation.shape, schema.notation.shape);
            if batch.len() > 0 && first.get_or_init(|| schema.notation).shape != own {
                return Err(Error::input(&batch.schema.file, format_args!("its grids are {own}, not {usual}")));
            }
            let column = id_column(&batch.schema);
            let keys: Vec<Key> = batch.rows().map_while(|row| Some(Id::of(batch, row, column?).key)).collect();
            out.in_order(|| locked(&ids).extend(keys));
            Ok(())
        })?;
        run.inputs = open_all()?;
        let notation = first.into_inner().unwrap_or(run.reading.settled()?.stated.or_classic());
        Ok(Survey { rows: summary.puzzles() as usize, notation, ids: mem::take(&mut *locked(&ids)) })
    }
}

/// An input that can be opened again and again, though not twice at once.
pub(super) struct Rereadable {
    pub name: String,
    place: Place,
}

enum Place {
    Lasting(Input),
    Spooled(File),
}

impl Rereadable {
    pub fn new(input: Input) -> Result<Rereadable> {
        let spool = |reader: &mut dyn io::Read| {
            let mut file = tempfile::tempfile()?;
            io::copy(reader, &mut file).map(|_| Place::Spooled(file))
        };
        let place = match input.origin.clone() {
            Origin::Path(path) if path.is_file() || path.is_dir() => Ok(Place::Lasting(input.clone())),
            #[cfg(feature = "parquet")]
            Origin::Table(_) => Ok(Place::Lasting(input.clone())),
            Origin::Path(path) => File::open(path).and_then(|mut file| spool(&mut file)),
            Origin::Stdin => spool(&mut io::stdin()),
            Origin::Reader(mut reader) => spool(&mut reader),
        };
        Ok(Rereadable { place: place.map_err(|error| Error::io(&input.name, error))?, name: input.name })
    }

    pub fn open(&self) -> Result<Input> {
        match &self.place {
            Place::Lasting(input) => Ok(input.clone()),
            Place::Spooled(file) => {
                let rewound = file.try_clone().and_then(|mut file| file.rewind().map(|()| file));
                Ok(Input::reader(&self.name, rewound.map_err(|error| Error::io(&self.name, error))?))
            }
        }
    }
}
