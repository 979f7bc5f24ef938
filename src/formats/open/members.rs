//! Which files of a folder or an archive are data.

use std::{fs, path::Path};

use crate::{
    error::{Error, Result},
    files::Input,
};

/// A loop of links goes deeper than this, and no dataset does.
const MAX_DEPTH: usize = 32;

/// A file that is not data, and why.
pub(crate) type PassedOver = (String, &'static str);

/// Why the file or folder at this path, inside a folder or an archive, is not data.
pub(super) fn reason_to_pass_over(path: &str) -> Option<&'static str> {
    let parts = || path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | ".."));
    let name = parts().next_back()?.to_lowercase();
    let first_word = name.split(|c: char| !c.is_alphabetic()).next();
    match first_word {
        _ if parts().any(|part| part.starts_with('.') || part == "__MACOSX") => Some("hidden"),
        _ if matches!(name.as_str(), "thumbs.db" | "desktop.ini" | "_success") => Some("hidden"),
        Some("readme") => Some("a README"),
        Some("license" | "licence" | "copying") => Some("a licence"),
        _ => None,
    }
}

/// The same for a folder alone, where a dataset also has its pictures and code. Spark, Dask and the cluster start the
/// names of their own records with an underscore, and pyarrow passes over those too.
fn reason_in_folder(name: &str) -> Option<&'static str> {
    let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase());
    reason_to_pass_over(name).or(match extension.as_deref() {
        _ if name.starts_with('_') => Some("hidden"),
        Some("png" | "jpg" | "jpeg" | "gif" | "svg") => Some("a picture"),
        Some("py" | "ipynb") => Some("a program"),
        _ => None,
    })
}

/// Puts the data files of each folder in its place, in name order, and says which others there are.
pub(crate) fn expand_folders(inputs: Vec<Input>) -> Result<(Vec<Input>, Vec<PassedOver>)> {
    let (mut files, mut passed_over) = (Vec::new(), Vec::new());
    for input in inputs {
        let known = files.len();
        match input.as_path().filter(|path| path.is_dir()) {
            Some(folder) => walk(folder, 0, &mut files, &mut passed_over)?,
            None => {
                input.size()?;
                files.push(input);
                continue;
            }
        }
        if files.len() == known {
            return Err(Error::input(&input.name, "this folder holds no data file"));
        }
    }
    Ok((files, passed_over))
}

fn walk(folder: &Path, depth: usize, files: &mut Vec<Input>, passed_over: &mut Vec<PassedOver>) -> Result<()> {
    if depth > MAX_DEPTH {
        return Err(Error::input(folder.display(), "the folders are nested too deeply; is there a loop of links?"));
    }
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> = entries.map_err(|error| Error::io(folder.display(), error))?;
    paths.sort();
    for path in paths {
        match reason_in_folder(&path.file_name().unwrap_or_default().to_string_lossy()) {
            Some(reason) => passed_over.push((path.display().to_string(), reason)),
            None if path.is_dir() => walk(&path, depth + 1, files, passed_over)?,
            None if path.exists() && !path.is_file() => passed_over.push((path.display().to_string(), "not a file")),
            None => files.push(Input { is_member: true, ..Input::path(path) }),
        }
    }
    Ok(())
}
