//! The folder of an export: what it may replace, and its manifest.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde_json::{Value, json};

use crate::{
    error::{Error, Result},
    files::StagedFolder,
};

const MANIFEST: &str = "manifest.json";
const FORMAT: &str = "sudolane export";
const FORMAT_VERSION: u64 = 2;

pub(super) struct Folder {
    /// As the user wrote it.
    pub path: PathBuf,
    pub staged: StagedFolder,
}

impl Folder {
    pub fn stage(path: &Path) -> Result<Folder> {
        let failed = |error| Error::io(path.display(), error);
        replaceable_files(path)?;
        let destination = resolve(path).map_err(failed)?;
        if is_fixed(&destination) {
            return Err(refusal(path, "this folder cannot be replaced as a whole; name a new folder in it"));
        }
        Ok(Folder { path: path.to_owned(), staged: StagedFolder::new(destination).map_err(failed)? })
    }

    pub fn failed(&self, error: io::Error) -> Error {
        Error::io(self.path.display(), error)
    }

    pub fn commit(self, mut manifest: Value) -> Result<()> {
        let failed = |error| Error::io(self.path.display(), error);
        manifest["format"] = json!(FORMAT);
        manifest["format_version"] = json!(FORMAT_VERSION);
        manifest["version"] = json!(env!("CARGO_PKG_VERSION"));
        let text = format!("{manifest:#}\n");
        self.staged.create(MANIFEST).and_then(|mut file| file.write_all(text.as_bytes())).map_err(failed)?;
        // Files may have been put there during the run.
        replaceable_files(&self.path)?;
        self.staged.commit().map_err(failed)
    }
}

fn refusal(path: &Path, cause: &str) -> Error {
    Error::usage(format_args!("{}: {cause}", path.display()))
}

/// The path with no links in it. The folders above it are made if need be.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let path: PathBuf = std::path::absolute(path)?.components().collect();
    match (fs::symlink_metadata(&path), path.parent(), path.file_name()) {
        (Err(_), Some(parent), Some(name)) => {
            fs::create_dir_all(parent)?;
            Ok(parent.canonicalize()?.join(name))
        }
        _ => path.canonicalize(),
    }
}

/// A mount point cannot be renamed, and a shell that is in a folder would be left in the old one.
fn is_fixed(folder: &Path) -> bool {
    #[cfg(unix)]
    {
        let device = |path: &Path| fs::metadata(path).ok().map(|data| std::os::unix::fs::MetadataExt::dev(&data));
        if folder.exists() && device(folder) != folder.parent().and_then(device) {
            return true;
        }
    }
    Path::new(".").canonicalize().is_ok_and(|current| current.starts_with(folder))
}

/// The files of an earlier export in the folder. Fails if it holds anything else.
fn replaceable_files(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    if !folder.is_dir() {
        return Err(refusal(folder, "this is a file; name a folder"));
    }
    let (listed, mut files, mut folders) = (listed_files(folder), Vec::new(), vec![folder.to_owned()]);
    let failed = |error| Error::io(folder.display(), error);
    while let Some(current) = folders.pop() {
        for entry in fs::read_dir(current).map_err(failed)? {
            let (path, metadata) = entry.and_then(|entry| Ok((entry.path(), entry.metadata()?))).map_err(failed)?;
            let is_as_listed =
                |(file, size): &(PathBuf, Option<u64>)| *file == path && size.is_none_or(|size| size == metadata.len());
            if metadata.is_file() && listed.iter().any(is_as_listed) {
                files.push(path);
            } else if metadata.is_dir() && listed.iter().any(|(file, _)| file.parent() == Some(&path)) {
                folders.push(path);
            } else {
                let name = path.strip_prefix(folder).unwrap_or(&path).display();
                let cause =
                    format!("it holds {name}, which no export wrote and which would be lost; name a new folder");
                return Err(refusal(folder, &cause));
            }
        }
    }
    Ok(files)
}

/// The files that the folder's manifest lists, with their sizes, and the manifest itself.
fn listed_files(folder: &Path) -> Vec<(PathBuf, Option<u64>)> {
    let path = folder.join(MANIFEST);
    let text = Some(&path).filter(|path| path.is_file()).and_then(|path| fs::read(path).ok()).unwrap_or_default();
    let manifest: Value = serde_json::from_slice(&text).unwrap_or_default();
    // Every version lists its files alike.
    let version = manifest["format_version"].as_u64();
    let is_known = manifest["format"] == FORMAT && version.is_some_and(|version| version <= FORMAT_VERSION);
    let Some(files) = manifest["files"].as_object().filter(|_| is_known) else { return Vec::new() };
    files.iter().map(|(name, file)| (folder.join(name), file["bytes"].as_u64())).chain([(path, None)]).collect()
}
