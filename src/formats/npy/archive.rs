//! An `.npz` file, which is a zip of `.npy` files.

use std::{fs::File, io};

use zip::ZipArchive;

use super::Array;
use crate::files::SharedFile;

/// To read several arrays side by side, take each from a clone.
#[derive(Clone)]
pub(crate) struct Archive {
    zip: ZipArchive<SharedFile>,
    /// The arrays' names, as `savez` was given them.
    pub names: Vec<String>,
}

impl Archive {
    /// `None` if the file is not a zip, or holds anything but arrays. It moves the file's position.
    pub fn open(file: &File) -> io::Result<Option<Archive>> {
        let Ok(zip) = ZipArchive::new(SharedFile::new(file.try_clone()?)?) else { return Ok(None) };
        let names: Option<Vec<_>> =
            zip.file_names().map(|name| Some(name.ok()?.strip_suffix(".npy")?.to_owned())).collect();
        Ok(names.filter(|names| !names.is_empty()).map(|names| Archive { zip, names }))
    }

    /// The array with the name at this index.
    pub fn array(&mut self, index: usize) -> io::Result<Array<'_>> {
        Array::open(self.zip.by_index(index)?)
    }
}
