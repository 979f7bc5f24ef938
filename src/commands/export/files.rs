//! The files of an export, while they are being written.

use std::{
    fs::File,
    io::{self, BufWriter, Read, Seek, Write},
    path::Path,
};

use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

use super::{
    layout::{Content, Layout, Part},
    sink::sink,
    split::{Size, Split},
};
use crate::{
    Shape,
    error::{Error, Result},
    files::{Destination, StagedFolder},
    formats::npy,
    table::Sink,
};

type Sinks<'a> = Vec<Box<dyn Sink + 'a>>;

pub(super) struct Files<'a> {
    folder: &'a StagedFolder,
    layout: Layout,
    parts: Vec<Part>,
    /// With their names: first those of the parts, then the rest.
    files: Vec<(String, File)>,
}

impl<'a> Files<'a> {
    pub fn create(folder: &'a StagedFolder, layout: Layout, splits: &[Split]) -> io::Result<Files<'a>> {
        let (parts, mut files) = (layout.parts(splits), Vec::new());
        for part in &parts {
            let mut file = folder.create(&part.name)?;
            match part.content {
                Content::ExtremeTable => writeln!(file, "source,question,answer,rating")?,
                content if content.is_array() => file.write_all(&[0; npy::HEADER_BYTES])?,
                _ => {}
            }
            files.push((part.name.clone(), file));
        }
        Ok(Files { folder, layout, parts, files })
    }

    /// A sink for each part of some splits, and the split of each. Their errors say `name`.
    pub fn sinks(&self, splits: &[Split], name: &str) -> Result<(Vec<Split>, Sinks<'_>)> {
        let parts = self.parts.iter().zip(&self.files).filter(|(part, _)| splits.contains(&part.split));
        let open = |part: &Part, file| Ok((part.split, sink(part.content, Destination::through(name, false, file))?));
        parts.map(|(part, (_, file))| open(part, file)).collect()
    }

    /// Writes all that depends on the size of the splits.
    pub fn finish(&mut self, shape: Shape, sizes: &[Size]) -> io::Result<()> {
        for (Part { split, content, .. }, (_, file)) in self.parts.iter().zip(&mut self.files) {
            if let Some(width) = content.array_width(shape) {
                let rows = sizes.iter().filter(|size| size.split == *split).map(|size| size.rows()).sum();
                file.rewind()?;
                file.write_all(&npy::header("|u1", rows, Some(width)))?;
            } else if *content == Content::Table && file.stream_position()? == 0 {
                writeln!(file, "puzzle,solution")?;
            }
        }
        if self.layout == Layout::Hrm {
            sizes.iter().try_for_each(|&size| self.add_hrm_indices(shape, size))?;
            self.add_json("identifiers.json".to_owned(), &json!(["<blank>"]))?;
        }
        Ok(())
    }

    fn add_hrm_indices(&mut self, shape: Shape, size: Size) -> io::Result<()> {
        let (split, rows, groups, size) = (size.split.name(), size.rows(), size.groups, size.group_rows);
        if i32::try_from(rows).is_err() {
            return Err(io::Error::other(format!("{rows} rows are too many for the 32-bit indices of the hrm layout")));
        }
        let arrays =
            [("puzzle_identifiers", rows, 0), ("puzzle_indices", rows + 1, 1), ("group_indices", groups + 1, size)];
        for (array, length, step) in arrays {
            let name = format!("{split}/all__{array}.npy");
            let mut file = BufWriter::new(self.folder.create(&name)?);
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

    pub fn add_text(&mut self, name: String, text: &str) -> io::Result<()> {
        let mut file = self.folder.create(&name)?;
        file.write_all(text.as_bytes())?;
        self.files.push((name, file));
        Ok(())
    }

    /// The size and SHA-256 of each file, by name. They are read back, because an array's header is written last.
    pub fn checksums(self, folder: &Path, mut go_on: impl FnMut() -> Result<()>) -> Result<Map<String, Value>> {
        let failed = |error| Error::io(folder.display(), error);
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
        Ok(checksums)
    }
}
