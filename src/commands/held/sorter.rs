//! Sorting more rows than fit in memory: sorted runs in a temporary file, which are merged as they are read.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashSet, binary_heap::PeekMut},
    fs::File,
    io::{self, BufRead, BufReader, BufWriter, Cursor, Read, Seek, Write},
    ops::Range,
    path::PathBuf,
};

use crate::files::SharedFile;

const RUN_BYTES: usize = 32 << 20;
const BUFFER_BYTES: usize = 32 << 10;

/// What stands before a row's bytes. Rows are sorted by it, so their places settle a tie of ranks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Header {
    pub rank: u64,
    pub file: u64,
    pub line: u64,
    pub length: u64,
}

impl Header {
    fn write(self, run: &mut impl Write) -> io::Result<()> {
        run.write_all([self.rank, self.file, self.line, self.length].map(u64::to_le_bytes).as_flattened())
    }

    /// `None` at the end of the run.
    fn read(run: &mut dyn BufRead) -> io::Result<Option<Header>> {
        if run.fill_buf()?.is_empty() {
            return Ok(None);
        }
        let mut numbers = [[0; 8]; 4];
        run.read_exact(numbers.as_flattened_mut())?;
        let [rank, file, line, length] = numbers.map(u64::from_le_bytes);
        Ok(Some(Header { rank, file, line, length }))
    }
}

pub(super) struct Sorter {
    /// The rows that are in no run yet, each with its start in `bytes`.
    rows: Vec<(Header, usize)>,
    bytes: Vec<u8>,
    folder: PathBuf,
    file: Option<File>,
    runs: Vec<Range<u64>>,
}

impl Sorter {
    /// Its file, if it needs one, is made in this folder.
    pub fn new(folder: PathBuf) -> Sorter {
        Sorter { rows: Vec::new(), bytes: Vec::new(), folder, file: None, runs: Vec::new() }
    }

    pub fn add(&mut self, header: Header, row: &[u8]) -> io::Result<()> {
        self.rows.push((header, self.bytes.len()));
        self.bytes.extend_from_slice(row);
        if self.bytes.len() + size_of_val(&self.rows[..]) > RUN_BYTES {
            self.spill()?;
        }
        Ok(())
    }

    fn spill(&mut self) -> io::Result<()> {
        let mut file = self.file.take().map_or_else(|| tempfile::tempfile_in(&self.folder), Ok)?;
        let start = file.stream_position()?;
        self.write_run(&mut BufWriter::with_capacity(BUFFER_BYTES, &file))?;
        self.runs.push(start..file.stream_position()?);
        self.file = Some(file);
        Ok(())
    }

    fn write_run(&mut self, run: &mut impl Write) -> io::Result<()> {
        self.rows.sort_unstable();
        for (header, start) in self.rows.drain(..) {
            header.write(run)?;
            run.write_all(&self.bytes[start..][..header.length as usize])?;
        }
        self.bytes.clear();
        run.flush()
    }

    /// `kept` has the ranks to give, if not all.
    pub fn finish(mut self, kept: Option<HashSet<u64>>) -> io::Result<Sorted> {
        let mut last_run = Vec::new();
        self.write_run(&mut last_run)?;
        let mut runs: Vec<Box<dyn BufRead>> = vec![Box::new(Cursor::new(last_run))];
        if let Some(file) = self.file {
            let file = SharedFile::new(file)?;
            for Range { start, end } in self.runs {
                runs.push(Box::new(BufReader::with_capacity(BUFFER_BYTES, file.at(start).take(end - start))));
            }
        }
        let mut heads = BinaryHeap::new();
        for (index, run) in runs.iter_mut().enumerate() {
            heads.extend(Header::read(run)?.map(|header| Reverse((header, index))));
        }
        Ok(Sorted { runs, heads, kept })
    }
}

pub(super) struct Sorted {
    runs: Vec<Box<dyn BufRead>>,
    /// The next row of each run that has one, with that run's index.
    heads: BinaryHeap<Reverse<(Header, usize)>>,
    kept: Option<HashSet<u64>>,
}

impl Sorted {
    /// The header of the next row that is kept.
    pub fn peek(&mut self) -> io::Result<Option<Header>> {
        while let Some(&Reverse((header, _))) = self.heads.peek() {
            if self.kept.as_ref().is_none_or(|kept| kept.contains(&header.rank)) {
                return Ok(Some(header));
            }
            self.take(&mut Vec::new())?;
        }
        Ok(None)
    }

    /// Appends the next row to `bytes`, and moves on.
    pub fn take(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        let Some(mut head) = self.heads.peek_mut() else { return Ok(()) };
        let Reverse((header, index)) = *head;
        let start = bytes.len();
        bytes.resize(start + header.length as usize, 0);
        self.runs[index].read_exact(&mut bytes[start..])?;
        match Header::read(&mut self.runs[index])? {
            Some(next) => *head = Reverse((next, index)),
            None => _ = PeekMut::pop(head),
        }
        Ok(())
    }
}
