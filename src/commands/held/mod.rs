//! Rows that are held back, to be read again in another order.
//!
//! Each row has a rank, and waits in one of many buckets by that rank's top bits. When the buckets grow large they are
//! appended to a temporary file. Reading sorts one bucket at a time, so random ranks shuffle any number of rows with a
//! thousandth of them in memory.

mod replay;

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{
    error::{Error, Result},
    files::Output,
    pipeline::Out,
    table::{
        Batch, Schema,
        packed::Packer,
        wire::{put_bytes, put_number, take_bytes, take_number},
    },
};

const BUCKET_BITS: u32 = 10;
const MEMORY_BYTES: usize = 32 << 20;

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
    match shuffle {
        Some(seed) => Draw::Shuffle.of(seed, row_number),
        // The number of rows is not known, so each bucket takes a few more than the last.
        None => (row_number >> 10).isqrt().min((1 << BUCKET_BITS) - 1) << (u64::BITS - BUCKET_BITS) | row_number,
    }
}

/// Some rows as bytes, each with its rank and its file.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Records(Vec<u8>);

impl Records {
    pub fn of(packer: &Packer<'_>, rows_and_ranks: impl IntoIterator<Item = (usize, u64)>) -> Records {
        let (mut bytes, mut packed) = (Vec::new(), Vec::new());
        for (row, rank) in rows_and_ranks {
            packed.clear();
            put_number(packer.batch.schema.index as u64, &mut packed);
            packer.pack(row, &mut packed);
            bytes.reserve(packed.len() + 18);
            put_number(rank, &mut bytes);
            put_bytes(&packed, &mut bytes);
        }
        Records(bytes)
    }
}

/// Takes the next record's rank and content.
fn take_record<'a>(bytes: &mut &'a [u8]) -> Option<(u64, &'a [u8])> {
    (!bytes.is_empty()).then(|| (take_number(bytes), take_bytes(bytes)))
}

#[derive(Clone, Default)]
struct Bucket {
    records: Vec<u8>,
    /// The start and the length of each of its pieces in the temporary file.
    spilled: Vec<(u64, usize)>,
}

/// As a source, it gives the rows in the order of their ranks.
pub(super) struct Held {
    /// By their indices.
    files: Vec<Arc<Schema>>,
    buckets: Vec<Bucket>,
    bytes_in_memory: usize,
    memory_bytes: usize,
    folder: PathBuf,
    spill: Option<File>,
}

impl Held {
    /// What does not fit in memory goes beside the output, since the system's temporary folder is often in memory too.
    pub fn beside(output: &Output<'_>) -> Held {
        let path = output.as_path().filter(|path| path.is_file() || path.is_dir() || !path.exists());
        let folder = path.and_then(|path| Some(std::path::absolute(path).ok()?.parent()?.to_owned()));
        let (folder, buckets) = (folder.unwrap_or_else(std::env::temp_dir), vec![Bucket::default(); 1 << BUCKET_BITS]);
        Held { files: Vec::new(), buckets, bytes_in_memory: 0, memory_bytes: MEMORY_BYTES, folder, spill: None }
    }

    /// Every file must be noted, whether or not any of its rows are held.
    pub fn note(&mut self, schema: &Arc<Schema>) {
        self.files.resize_with(self.files.len().max(schema.index + 1), Arc::default);
        // A batch that belongs to no file has the index of one.
        if self.files[schema.index].is_empty() {
            self.files[schema.index] = Arc::clone(schema);
        }
    }

    pub fn add(&mut self, Records(records): &Records) -> Result<()> {
        let (mut rest, mut start) = (&records[..], 0);
        while let Some((rank, _)) = take_record(&mut rest) {
            let end = records.len() - rest.len();
            self.buckets[(rank >> (u64::BITS - BUCKET_BITS)) as usize].records.extend_from_slice(&records[start..end]);
            start = end;
        }
        self.bytes_in_memory += records.len();
        if self.bytes_in_memory > self.memory_bytes { self.spill().map_err(|error| self.failed(error)) } else { Ok(()) }
    }

    fn spill(&mut self) -> io::Result<()> {
        let file = self.spill.take().map_or_else(|| tempfile::tempfile_in(&self.folder), Ok)?;
        let file = self.spill.insert(file);
        let mut end = file.stream_position()?;
        for bucket in self.buckets.iter_mut().filter(|bucket| !bucket.records.is_empty()) {
            file.write_all(&bucket.records)?;
            bucket.spilled.push((end, bucket.records.len()));
            end += bucket.records.len() as u64;
            bucket.records.clear();
            bucket.records.shrink_to(2 * (self.memory_bytes >> BUCKET_BITS));
        }
        self.bytes_in_memory = 0;
        Ok(())
    }

    fn take_bucket(&mut self, index: usize) -> Result<Vec<u8>> {
        let Bucket { mut records, spilled } = std::mem::take(&mut self.buckets[index]);
        records.reserve(spilled.iter().map(|piece| piece.1).sum());
        for ((start, length), mut file) in spilled.into_iter().zip(self.spill.iter().cycle()) {
            let read =
                file.seek(SeekFrom::Start(start)).and_then(|_| file.take(length as u64).read_to_end(&mut records));
            read.map_err(|error| self.failed(error))?;
        }
        Ok(records)
    }

    fn failed(&self, error: io::Error) -> Error {
        Error::io(format_args!("a temporary file in {}", self.folder.display()), error)
    }
}
