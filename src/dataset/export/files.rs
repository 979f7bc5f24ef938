//! The files of an export, while they are being written.

use std::{
    fs::File,
    io::{self, BufWriter, Read, Seek, Write},
    path::Path,
};

use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

use super::{
    Export, Layout,
    layout::{Part, Split},
};
use crate::{
    dataset::npy,
    error::{Error, Result},
    output::StagedFolder,
};

/// The pipeline has one stream, so each run of bytes in it follows the index of its part and its length.
pub(super) fn frame(part: usize, bytes: &[u8], stream: &mut Vec<u8>) {
    stream.push(part as u8);
    stream.extend_from_slice(&bytes.len().to_le_bytes());
    stream.extend_from_slice(bytes);
}

/// As a writer, it takes whole [`frame`]s.
pub(super) struct Files {
    parts: Vec<Part>,
    /// With their names: first those of the parts, then the rest.
    files: Vec<(String, File)>,
    /// Why writing failed. The pipeline's own error would not name the folder.
    pub failure: Option<io::Error>,
}

impl Files {
    pub fn create(folder: &StagedFolder, layout: Layout) -> io::Result<Files> {
        let (parts, mut files) = (layout.parts(), Vec::new());
        for part in &parts {
            let mut file = folder.create(&part.name)?;
            if part.content.array_width().is_some() {
                file.write_all(&[0; npy::HEADER_BYTES])?;
            }
            files.push((part.name.clone(), file));
        }
        Ok(Files { parts, files, failure: None })
    }

    /// Writes all that depends on the number of `groups` in each split. A group is a puzzle with its copies.
    pub fn finish(&mut self, folder: &StagedFolder, options: &Export, groups: [u64; 2]) -> io::Result<()> {
        let group_size = |split: Split| u64::from(options.copies_in(split)) + 1;
        for (Part { split, content, .. }, (_, file)) in self.parts.iter().zip(&mut self.files) {
            if let Some(width) = content.array_width() {
                file.rewind()?;
                file.write_all(&npy::header("|u1", groups[*split as usize] * group_size(*split), Some(width)))?;
            } else if let (Some(header), 0) = (content.header(), file.stream_position()?) {
                writeln!(file, "{header}")?;
            }
        }
        if options.layout == Layout::Hrm {
            for split in Split::BOTH {
                self.add_hrm_indices(folder, split.name(), groups[split as usize], group_size(split))?;
            }
            self.add_json(folder, "identifiers.json".to_owned(), &json!(["<blank>"]))?;
        }
        Ok(())
    }

    fn add_hrm_indices(&mut self, folder: &StagedFolder, split: &str, groups: u64, size: u64) -> io::Result<()> {
        let rows = groups * size;
        if i32::try_from(rows).is_err() {
            return Err(io::Error::other(format!("{rows} rows are too many for the 32-bit indices of the hrm layout")));
        }
        let arrays =
            [("puzzle_identifiers", rows, 0), ("puzzle_indices", rows + 1, 1), ("group_indices", groups + 1, size)];
        for (array, length, step) in arrays {
            let name = format!("{split}/all__{array}.npy");
            let mut file = BufWriter::new(folder.create(&name)?);
            file.write_all(&npy::header("<i4", length, None))?;
            (0..length).try_for_each(|index| file.write_all(&((index * step) as i32).to_le_bytes()))?;
            self.files.push((name, file.into_inner()?));
        }
        let metadata = json!({
            "pad_id": 0, "ignore_label_id": 0, "blank_identifier_id": 0,
            "vocab_size": 11, "seq_len": 81, "num_puzzle_identifiers": 1,
            "total_groups": groups, "total_puzzles": groups, "mean_puzzle_examples": 1, "sets": ["all"],
        });
        self.add_json(folder, format!("{split}/dataset.json"), &metadata)
    }

    fn add_json(&mut self, folder: &StagedFolder, name: String, value: &Value) -> io::Result<()> {
        let mut file = folder.create(&name)?;
        file.write_all(format!("{value}\n").as_bytes())?;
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

impl Write for Files {
    fn write(&mut self, stream: &[u8]) -> io::Result<usize> {
        let [part, rest @ ..] = stream else { return Ok(0) };
        let (length, rest) = rest.split_first_chunk().expect("frames come whole");
        let (bytes, rest) = rest.split_at(usize::from_le_bytes(*length));
        match self.files[usize::from(*part)].1.write_all(bytes) {
            Ok(()) => Ok(stream.len() - rest.len()),
            Err(error) => Err(self.failure.insert(error).kind().into()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
