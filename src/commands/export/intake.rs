//! The first pass over the rows. It finds the sound ones, and holds them back if they cannot be written yet.

use std::sync::{Arc, Mutex, OnceLock};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{
    Export, Layout,
    clusters::Tie,
    plan::Census,
    screening::{Sound, passing},
    split::Split,
};
use crate::{
    commands::{
        classes::{locked, unlocked},
        held::{Held, Numbering, Records, rank},
        twins::{Scope, Twins, prepare_to_add},
    },
    error::{Error, Result},
    files::Output,
    grid::Shape,
    pipeline::{Out, Summary},
    table::{Batch, Schema, packed::Packer},
};

/// Where some rows come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stock {
    Inputs,
    TestFile,
}

impl Export {
    /// The split that a row has before any is carved out.
    pub(super) fn pool_of(&self, stock: Stock, batch: &Batch, row: usize) -> Result<Split> {
        match (stock, batch.split(row).filter(|_| !self.pool)) {
            (Stock::TestFile, _) => Ok(Split::TEST),
            (Stock::Inputs, None) => Ok(Split::TRAIN),
            (Stock::Inputs, Some(name)) => match Split::named(&name) {
                Ok(split) if split == Split::TEST && self.test.is_some() => {
                    let cause = "the input has a test split of its own; pool its splits to take another";
                    Err(Error::usage(cause).at(batch.place(row)).see("pool"))
                }
                split => split.map_err(|cause| Error::usage(cause).at(batch.place(row)).see("pool")),
            },
        }
    }

    fn has_splits(&self, schema: &Schema) -> bool {
        !self.pool && schema.split_column().is_some()
    }
}

pub(super) struct Intake<'a> {
    options: &'a Export,
    stock: Stock,
    census: &'a Mutex<Census>,
    held_out: Mutex<Twins<()>>,
    numbering: Numbering,
    held: Mutex<Held>,
    first_file: OnceLock<Arc<Schema>>,
}

/// What is left of an [`Intake`].
pub(super) struct Taken {
    /// The file that gave the columns and the shape.
    pub first_file: Option<Arc<Schema>>,
    /// The sound rows, unless they were handed on.
    pub held: Option<Held>,
    /// The rows that their input holds out, sound or not.
    pub held_out: Twins<()>,
    pub summary: Summary,
}

impl<'a> Intake<'a> {
    pub fn new(options: &'a Export, stock: Stock, census: &'a Mutex<Census>, output: &Output<'_>) -> Intake<'a> {
        let held = Mutex::new(Held::beside(output));
        Intake {
            options,
            stock,
            census,
            held_out: Mutex::default(),
            numbering: Numbering::default(),
            held,
            first_file: OnceLock::new(),
        }
    }

    /// Gives the sound rows if they can be written at once.
    pub fn take<'b>(&self, batch: &'b Batch, out: &mut Out<'_>) -> Result<Option<Sound<'b>>> {
        let options = self.options;
        let first_number = self.numbering.first_of(batch, out);
        if batch.is_first {
            locked(&self.held).note(&batch.schema);
        }
        if batch.schema.is_empty() {
            return Ok(None);
        }
        let first = self.first_file.get_or_init(|| Arc::clone(batch.schema.first.as_ref().unwrap_or(&batch.schema)));
        self.check_file(batch, first)?;
        let wanted = match self.stock {
            Stock::Inputs => passing(&options.filters, batch, out)?,
            Stock::TestFile => batch.rows().collect(),
        };
        let sound = Sound::among(&wanted, options, batch, out)?;
        if !self.waits(first) {
            return Ok(Some(sound));
        }
        self.survey(batch, &wanted, &sound, first, out)?;
        let shuffle = options.shuffle.then_some(options.seed);
        let ranked = sound.rows.iter().map(|&row| (row, rank(shuffle, first_number + row as u64)));
        let records = Records::of(&Packer::new(batch, options.layout.is_parquet())?, ranked);
        locked(&self.held).add(&records)?;
        Ok(None)
    }

    pub fn finish(self, summary: Summary) -> Taken {
        let has_waited = self.first_file.get().is_some_and(|first| self.waits(first));
        Taken {
            first_file: self.first_file.into_inner(),
            held: has_waited.then(|| unlocked(self.held)),
            held_out: unlocked(self.held_out),
            summary,
        }
    }

    /// Whether no row can be written until all have been read.
    fn waits(&self, first: &Schema) -> bool {
        let options = self.options;
        self.stock == Stock::TestFile
            || options.shuffle
            || options.has_counts()
            || options.has_splits(first)
            || options.grouping.applies_to(first)
    }

    fn check_file(&self, batch: &Batch, first: &Schema) -> Result<()> {
        let (options, schema) = (self.options, &batch.schema);
        if batch.len() > 0 {
            check_shape(schema, first)?;
            if options.layout == Layout::Steps && schema.notation.shape != Shape::CLASSIC {
                return Err(Error::usage("the steps layout is for 9x9 puzzles").at(&schema.file));
            }
        }
        if self.stock == Stock::TestFile {
            return Ok(());
        }
        options.grouping.require_in(schema)?;
        // The rows before it may have been written already.
        let late_column = if options.has_splits(schema) && !options.has_splits(first) {
            "split".into()
        } else if options.grouping.applies_to(schema) && !options.grouping.applies_to(first) {
            options.grouping.key()
        } else {
            return Ok(());
        };
        let cause = format!("it has the column {late_column}, which {} lacks; name it first", first.file);
        Err(Error::usage(cause).at(&schema.file))
    }

    /// Remembers the rows that are held out, and adds to the census.
    fn survey(
        &self,
        batch: &Batch,
        wanted: &[usize],
        sound: &Sound<'_>,
        first: &Schema,
        out: &mut Out<'_>,
    ) -> Result<()> {
        let options = self.options;
        let shape = batch.puzzles.shape();
        let comparison = options.comparison();
        let links = comparison.across_sound_splits();
        let is_readable = |row: &usize| batch.puzzle(*row).is_ok();
        let groups = options.grouping.groups(batch, out)?;
        let group = |row: usize| groups.get(row).and_then(Option::as_deref);

        let mut pools = vec![Split::TRAIN; batch.len()];
        let mut held_out = Vec::new();
        for row in batch.rows().filter(is_readable) {
            pools[row] = options.pool_of(self.stock, batch, row)?;
            if !pools[row].is_for_training() {
                let traits = comparison.traits(links, shape, &batch.puzzles[row], sound.solutions.get(row));
                held_out.push(traits.in_group(group(row)));
            }
        }
        prepare_to_add(&self.held_out, &held_out, &|_| Scope::ALL);
        let mut twins = locked(&self.held_out);
        for traits in &held_out {
            twins.add(links, traits, Scope::ALL, ());
        }
        drop(twins);

        let counts_training = options.has_counts() || options.grouping.applies_to(first);
        let mut ties = vec![None; batch.len()];
        for &row in sound.rows.iter().filter(|&&row| counts_training || !pools[row].is_for_training()) {
            let twins = comparison.draw(options.seed, shape, &batch.puzzles[row], sound.solution(row));
            ties[row] =
                Some(Tie { twins, group: group(row).map(|name| xxh3_64_with_seed(name.as_bytes(), options.seed)) });
        }
        let mut census = locked(self.census);
        for row in wanted.iter().copied().filter(is_readable) {
            census.add(&pools[row], ties[row])?;
        }
        Ok(())
    }
}

pub(super) fn check_shape(schema: &Schema, first: &Schema) -> Result<()> {
    if schema.notation.shape == first.notation.shape {
        return Ok(());
    }
    Err(Error::usage(format_args!("its grids differ in shape from those of {}", first.file)).at(&schema.file))
}
