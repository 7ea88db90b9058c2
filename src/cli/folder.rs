//! Adds a set of files to a folder: all of them, or none.
//!
//! The files are finished in a temporary folder and then moved into place. If their folder is new,
//! that takes a single rename.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path};

use slidetab::{Cancel, Limit};

use super::failure::Failure;
use super::signals;

/// Adds the files, given by name and text, and overwrites nothing. It creates `folder` if need be.
pub fn add_files(
    folder: &Path,
    files: impl Iterator<Item = (String, String)>,
) -> Result<(), Failure> {
    let mut missing = Vec::new();
    for (name, text) in files {
        let path = folder.join(&name);
        if !holds(&path, &text).map_err(|error| Failure::io(path.display(), error))? {
            missing.push((name, text));
        }
    }
    if missing.is_empty() {
        return Ok(());
    }
    signals::deferring(|cancel| write_all(folder, &missing, cancel))
        .map_err(|error| Failure::io(folder.display(), format!("{error}; nothing was written")))
}

/// Whether `path` already holds `text`. It fails if anything else is there.
fn holds(path: &Path, text: &str) -> io::Result<bool> {
    let is_alike = |found: fs::Metadata| found.is_file() && found.len() == text.len() as u64;
    match fs::symlink_metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
        Err(error) => Err(error),
        Ok(_) if fs::metadata(path).is_ok_and(is_alike) && fs::read(path)? == text.as_bytes() => {
            Ok(true)
        }
        Ok(_) => Err(io::Error::other(
            "it exists with other content, so nothing was written; move it, or name another folder",
        )),
    }
}

fn write_all(folder: &Path, files: &[(String, String)], cancel: &Cancel) -> io::Result<()> {
    let folder = std::path::absolute(folder)?;
    let existing = folder.ancestors().find(|path| path.exists()).ok_or(ErrorKind::NotFound)?;
    let new_part = folder.strip_prefix(existing).expect("an ancestor is a prefix");
    // A `..` after a missing folder would lead out of the temporary one.
    if new_part.components().any(|component| component == Component::ParentDir) {
        return Err(ErrorKind::NotFound.into());
    }
    let temporary = tempfile::tempdir_in(existing)?;
    let staged = temporary.path().join(new_part);
    fs::create_dir_all(&staged)?;
    for (name, text) in files {
        if cancel.is_cancelled() {
            return Err(io::Error::other(Limit::Cancelled));
        }
        let mut file = File::create_new(staged.join(name))?;
        file.write_all(text.as_bytes())?;
        file.sync_all()?;
    }
    move_entries(temporary.path(), existing)
}

/// Moves everything in `from` to `to`, or on an error takes back what it has moved.
fn move_entries(from: &Path, to: &Path) -> io::Result<()> {
    let entries = fs::read_dir(from)?.collect::<io::Result<Vec<_>>>()?;
    for (moved, entry) in entries.iter().enumerate() {
        fs::rename(entry.path(), to.join(entry.file_name())).inspect_err(|_| {
            for entry in &entries[..moved] {
                let _ = fs::rename(to.join(entry.file_name()), entry.path());
            }
        })?;
    }
    Ok(())
}
