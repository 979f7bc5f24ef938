//! The files of an export, while they are being written.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, BufWriter, Read, Seek, Write},
    path::Path,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

use super::{
    Export,
    card::Features,
    folder::Folder,
    layout::{Content, Layout, Part},
    sink::sink,
    split::{Split, Written},
};
use crate::{error::Result, files::Destination, formats::npy, grid::Shape, table::Sink};

type Sinks<'a> = Vec<Box<dyn Sink + 'a>>;

pub(super) struct Files {
    parts: Vec<Part>,
    /// With their names: first those of the parts, then the rest.
    files: Vec<(String, File)>,
    /// The puzzles so far in each split.
    puzzles: BTreeMap<Split, AtomicU64>,
    /// It is dropped last, since not every system can remove an open file.
    folder: Folder,
}

impl Files {
    pub fn create(path: &Path, layout: Layout, splits: &[Split]) -> Result<Files> {
        let (folder, parts) = (Folder::stage(path)?, layout.parts(splits));
        let start = |part: &Part| {
            let mut file = folder.staged.create(&part.name)?;
            match part.content {
                Content::ExtremeTable => writeln!(file, "source,question,answer,rating")?,
                content if content.is_array() => file.write_all(&[0; npy::HEADER_BYTES])?,
                _ => {}
            }
            Ok((part.name.clone(), file))
        };
        let files = parts.iter().map(start).collect::<io::Result<_>>().map_err(|error| folder.failed(error))?;
        let puzzles = splits.iter().map(|split| (split.clone(), AtomicU64::new(0))).collect();
        Ok(Files { parts, files, puzzles, folder })
    }

    /// A sink for each part of some splits, and the split of each.
    pub fn sinks(&self, options: &Export, is_wanted: &dyn Fn(&Split) -> bool) -> Result<(Vec<Split>, Sinks<'_>)> {
        let name = self.folder.path.display().to_string();
        let parts = self.parts.iter().zip(&self.files).filter(|(part, _)| is_wanted(&part.split));
        let open = |part: &Part, file| {
            Ok((part.split.clone(), sink(part.content, options.copies > 0, Destination::through(&name, false, file))?))
        };
        parts.map(|(part, (_, file))| open(part, file)).collect()
    }

    pub fn count(&self, split: &Split, puzzles: u64) {
        self.puzzles[split].fetch_add(puzzles, Relaxed);
    }

    pub fn written(&self, options: &Export) -> Vec<Written> {
        let of_split = |(split, puzzles): (&Split, &AtomicU64)| Written {
            split: split.clone(),
            puzzles: puzzles.load(Relaxed),
            rows_each: options.copies_in(split) + 1,
        };
        self.puzzles.iter().map(of_split).collect()
    }

    /// Writes all that depends on what the splits hold.
    pub fn finish(&mut self, options: &Export, shape: Shape, written: &[Written]) -> Result<()> {
        let finished = self.add_headers(shape, written).and_then(|()| match options.layout {
            Layout::Hrm => {
                written.iter().try_for_each(|each| self.add_hrm_indices(shape, each))?;
                self.add_json("identifiers.json".to_owned(), &json!(["<blank>"]))
            }
            Layout::Npy | Layout::Steps => Ok(()),
            _ => self.add_card(options, shape, written),
        });
        finished.map_err(|error| self.folder.failed(error))
    }

    fn add_headers(&mut self, shape: Shape, written: &[Written]) -> io::Result<()> {
        for (Part { split, content, .. }, (_, file)) in self.parts.iter().zip(&mut self.files) {
            if let Some(width) = content.array_width(shape) {
                let rows = written.iter().filter(|each| each.split == *split).map(Written::rows).sum();
                file.rewind()?;
                file.write_all(&npy::header("|u1", rows, Some(width)))?;
            } else if *content == Content::Table && file.stream_position()? == 0 {
                writeln!(file, "puzzle,solution")?;
            }
        }
        Ok(())
    }

    fn add_card(&mut self, options: &Export, shape: Shape, written: &[Written]) -> io::Result<()> {
        let mut features = None;
        for (part, (_, file)) in self.parts.iter().zip(&mut self.files) {
            let text_columns = match part.content {
                Content::Table => 2,
                Content::ExtremeTable => 3,
                _ => continue,
            };
            file.rewind()?;
            features.get_or_insert_with(Features::default).add(file, text_columns, shape)?;
        }
        let card = options.card(shape, written, &self.parts, features.as_ref());
        self.add_text("README.md".to_owned(), &card)
    }

    fn add_hrm_indices(&mut self, shape: Shape, written: &Written) -> io::Result<()> {
        let (split, rows, groups, size) = (written.split.name(), written.rows(), written.puzzles, written.rows_each);
        if i32::try_from(rows).is_err() {
            return Err(io::Error::other(format!("{rows} rows are too many for the 32-bit indices of the hrm layout")));
        }
        let arrays =
            [("puzzle_identifiers", rows, 0), ("puzzle_indices", rows + 1, 1), ("group_indices", groups + 1, size)];
        for (array, length, step) in arrays {
            let name = format!("{split}/all__{array}.npy");
            let mut file = BufWriter::new(self.folder.staged.create(&name)?);
            file.write_all(&npy::header("<i4", length, None))?;
            (0..length).try_for_each(|index| file.write_all(&((index * step) as i32).to_le_bytes()))?;
            self.files.push((name, file.into_inner()?));
        }
        let metadata = json!({
            "pad_id": 0, "ignore_label_id": 0, "blank_identifier_id": 0,
            "vocab_size": shape.side() + 2, "seq_len": shape.cells(), "num_puzzle_identifiers": 1,
            "total_groups": groups, "total_puzzles": groups, "mean_puzzle_examples": 1, "sets": ["all"],
        });
        self.add_json(format!("{split}/dataset.json"), &metadata)
    }

    fn add_json(&mut self, name: String, value: &Value) -> io::Result<()> {
        self.add_text(name, &format!("{value}\n"))
    }

    fn add_text(&mut self, name: String, text: &str) -> io::Result<()> {
        let mut file = self.folder.staged.create(&name)?;
        file.write_all(text.as_bytes())?;
        self.files.push((name, file));
        Ok(())
    }

    /// Puts the folder in its place. The manifest gains the size and SHA-256 of each file, which is read back, because
    /// an array's header is written last.
    pub fn commit(self, mut manifest: Value, go_on: &dyn Fn() -> Result<()>) -> Result<()> {
        let failed = |error| self.folder.failed(error);
        let (mut checksums, mut block) = (Map::new(), vec![0; 1 << 18]);
        for (name, mut file) in self.files {
            file.rewind().map_err(failed)?;
            let (mut hasher, mut size) = (Sha256::new(), 0);
            while let count @ 1.. = file.read(&mut block).map_err(failed)? {
                hasher.update(&block[..count]);
                size += count as u64;
                go_on()?;
            }
            let sha256: String = hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
            checksums.insert(name, json!({ "bytes": size, "sha256": sha256 }));
        }
        manifest["files"] = checksums.into();
        self.folder.commit(manifest)
    }
}
