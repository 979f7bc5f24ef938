//! Rows that are held back, to be read again in another order.

mod replay;
mod sorter;

use std::{
    collections::HashSet,
    io,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use sorter::{Header, Sorter};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{
    error::{Error, Result},
    files::Output,
    pipeline::Out,
    table::{Batch, Schema, packed::Packer},
};

/// Numbers the rows of a run from 0, so that what is drawn for a row depends on neither its file nor its format.
#[derive(Default)]
pub(super) struct Numbering(AtomicU64);

impl Numbering {
    /// The number of the batch's first row. It takes the batch's turn.
    pub fn first_of(&self, batch: &Batch, out: &mut Out<'_>) -> u64 {
        out.in_order(|| self.0.fetch_add(batch.len() as u64, Ordering::Relaxed))
    }
}

/// What a row draws a random number for. The values are part of the seeded output.
#[derive(Clone, Copy)]
pub(super) enum Draw {
    Sample = 1,
    Shuffle = 2,
}

impl Draw {
    pub fn of(self, seed: u64, row_number: u64) -> u64 {
        xxh3_64_with_seed(&(u128::from(row_number) << 64 | u128::from(seed)).to_le_bytes(), self as u64)
    }
}

/// A row's place in the new order: a random one if there is a seed to shuffle by.
pub(super) fn rank(shuffle: Option<u64>, row_number: u64) -> u64 {
    shuffle.map_or(row_number, |seed| Draw::Shuffle.of(seed, row_number))
}

/// Some rows as bytes, one after another.
#[derive(Default)]
pub(super) struct Records {
    headers: Vec<Header>,
    bytes: Vec<u8>,
}

impl Records {
    pub fn of(packer: &Packer<'_>, rows_and_ranks: impl IntoIterator<Item = (usize, u64)>) -> Records {
        let mut records = Records::default();
        for (row, rank) in rows_and_ranks {
            let start = records.bytes.len();
            packer.pack(row, &mut records.bytes);
            records.headers.push(Header {
                rank,
                file: packer.batch.schema.index as u64,
                line: packer.batch.lines[row],
                length: (records.bytes.len() - start) as u64,
            });
        }
        records
    }
}

/// As a source, it gives the rows in the order of their ranks.
pub(super) struct Held {
    /// By their indices.
    files: Vec<Arc<Schema>>,
    sorter: Sorter,
    rows: u64,
    /// The ranks to give, if not all.
    kept: Option<HashSet<u64>>,
    folder: PathBuf,
}

impl Held {
    /// What does not fit in memory goes beside the output, since the system's temporary folder is often in memory too.
    pub fn beside(output: &Output<'_>) -> Held {
        let path = output.as_path().filter(|path| path.is_file() || path.is_dir() || !path.exists());
        let folder = path.and_then(|path| Some(std::path::absolute(path).ok()?.parent()?.to_owned()));
        let folder = folder.unwrap_or_else(std::env::temp_dir);
        Held { files: Vec::new(), sorter: Sorter::new(folder.clone()), rows: 0, kept: None, folder }
    }

    /// Every file must be noted, whether or not any of its rows are held.
    pub fn note(&mut self, schema: &Arc<Schema>) {
        self.files.resize_with(self.files.len().max(schema.index + 1), Arc::default);
        // A batch that belongs to no file has the index of one.
        if self.files[schema.index].is_empty() {
            self.files[schema.index] = Arc::clone(schema);
        }
    }

    pub fn add(&mut self, records: &Records) -> Result<()> {
        let mut rest = &records.bytes[..];
        for &header in &records.headers {
            let row = rest.split_off(..header.length as usize).expect("each header has its row");
            self.sorter.add(header, row).map_err(|error| failed(&self.folder, error))?;
            self.rows += 1;
        }
        Ok(())
    }

    pub fn keep_only(&mut self, ranks: HashSet<u64>) {
        self.rows = ranks.len() as u64;
        self.kept = Some(ranks);
    }
}

fn failed(folder: &Path, error: io::Error) -> Error {
    Error::io(format_args!("a temporary file in {}", folder.display()), error)
}
