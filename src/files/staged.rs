//! Files and folders that appear whole or not at all: written under another name, then renamed.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use super::appender::Appender;

/// Everything that is being written, so that a signal can remove it.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Only the command line keeps that list. A library's caller may fork while another thread holds its lock.
static IS_LISTING: AtomicBool = AtomicBool::new(false);

#[cfg(feature = "cli")]
pub(crate) fn list_unfinished() {
    IS_LISTING.store(true, Relaxed);
}

struct Unfinished(Option<MutexGuard<'static, Vec<PathBuf>>>);

fn unfinished() -> Unfinished {
    Unfinished(IS_LISTING.load(Relaxed).then(|| UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)))
}

impl Unfinished {
    fn push(&mut self, path: PathBuf) {
        if let Some(paths) = &mut self.0 {
            paths.push(path);
        }
    }

    fn forget(&mut self, path: &Path) {
        if let Some(paths) = &mut self.0 {
            paths.retain(|other| other != path);
        }
    }
}

/// Removes what is unfinished. Nothing new can be started while the result is held.
#[cfg(feature = "cli")]
pub(crate) fn abandon_all() -> impl Sized {
    let unfinished = unfinished();
    if let Some(paths) = &unfinished.0 {
        for path in paths.iter() {
            remove(path);
        }
    }
    unfinished
}

fn remove(path: &Path) {
    _ = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
}

/// A rename may reach the disk before the data does, and a crash would then leave neither the old nor the new.
pub(super) fn sync_if_replacing(new: &Path, old: &Path) -> io::Result<()> {
    if old.exists() { sync(new) } else { Ok(()) }
}

fn sync(path: &Path) -> io::Result<()> {
    if path.is_dir() {
        return fs::read_dir(path)?.try_for_each(|entry| sync(&entry?.path()));
    }
    File::options().write(true).open(path)?.sync_data()
}

/// After a commit, nothing has the temporary name any more.
fn abandon(temporary: &Path) {
    let mut unfinished = unfinished();
    remove(temporary);
    unfinished.forget(temporary);
}

/// A file that is removed when dropped, unless it has been committed.
pub(crate) struct Staged {
    file: Appender,
    temporary: PathBuf,
    destination: PathBuf,
}

impl Staged {
    pub fn file(destination: PathBuf) -> io::Result<Staged> {
        let mut unfinished = unfinished();
        let folder = destination.parent().unwrap_or(Path::new("."));
        let create = |path: &Path| File::create_new(path);
        let (file, temporary) = tempfile::Builder::new().prefix(".sudolane-").make_in(folder, create)?.keep()?;
        unfinished.push(temporary.clone());
        Staged::inherit_permissions(&file, &destination);
        Ok(Staged { file: Appender::new(file), temporary, destination })
    }

    /// A file that replaces another is no more open to others than that was. Not every file system can say so.
    pub fn inherit_permissions(file: &File, destination: &Path) {
        _ = fs::metadata(destination).and_then(|old| file.set_permissions(old.permissions()));
    }

    /// Writes over the first bytes.
    pub fn rewrite_start(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.rewrite_start(bytes)
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.file.finish()?;
        sync_if_replacing(&self.temporary, &self.destination)?;
        let _unfinished = unfinished();
        fs::rename(&self.temporary, &self.destination)
    }
}

impl Write for Staged {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.append(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        abandon(&self.temporary);
    }
}

/// A folder that is removed when dropped, unless it has been committed.
pub(crate) struct StagedFolder {
    temporary: PathBuf,
    destination: PathBuf,
}

impl StagedFolder {
    pub fn new(destination: PathBuf) -> io::Result<StagedFolder> {
        let mut unfinished = unfinished();
        let temporary = folder_beside(&destination)?;
        unfinished.push(temporary.clone());
        _ = fs::metadata(&destination).and_then(|old| fs::set_permissions(&temporary, old.permissions()));
        Ok(StagedFolder { temporary, destination })
    }

    /// Makes a file in the folder, open for reading too.
    pub fn create(&self, name: &str) -> io::Result<File> {
        // Ctrl-C must not be removing the folder meanwhile.
        let _unfinished = unfinished();
        let path = self.temporary.join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        File::create_new(path)
    }

    /// Puts the folder in its place. One that is there already is removed, with all that it holds.
    pub fn commit(self) -> io::Result<()> {
        sync_if_replacing(&self.temporary, &self.destination)?;
        let _unfinished = unfinished();
        if self.destination.exists() {
            let aside = folder_beside(&self.destination)?;
            let old = aside.join("old");
            fs::rename(&self.destination, &old).inspect_err(|_| remove(&aside))?;
            if let Err(error) = fs::rename(&self.temporary, &self.destination) {
                _ = fs::rename(&old, &self.destination).and_then(|()| fs::remove_dir(&aside));
                return Err(error);
            }
            remove(&aside);
        } else {
            fs::rename(&self.temporary, &self.destination)?;
        }
        Ok(())
    }
}

fn folder_beside(path: &Path) -> io::Result<PathBuf> {
    Ok(tempfile::Builder::new().prefix(".sudolane-").tempdir_in(path.parent().unwrap_or(Path::new(".")))?.keep())
}

impl Drop for StagedFolder {
    fn drop(&mut self) {
        abandon(&self.temporary);
    }
}
