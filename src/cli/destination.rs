//! Writes an output file whole or not at all, and changes nothing about it but its content.
//!
//! A new file is renamed over the old one where no one could tell the difference. Where they
//! could (another owner, a hard link) or it cannot be done (a bind mount, a read-only folder),
//! the old file is overwritten in place.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use slidetab::Cancel;
use tempfile::NamedTempFile;

use super::signals;

/// Writes a file's content. It may be called again, and then writes the same.
pub type Content<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// What an output's path leads to.
pub enum Destination {
    Stdout,
    Stderr,
    /// A device, a pipe or an open descriptor, which is appended to.
    Stream(PathBuf),
    /// A regular file or a free name, with no link left to follow.
    File(PathBuf),
}

impl Destination {
    pub fn of(path: &Path) -> io::Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::Stdout);
        }
        // This also fails on a cycle of links, so the loop ends.
        let is_special = if_found(fs::metadata(path))?.is_some_and(|found| !found.is_file());
        let mut path = std::path::absolute(path)?;
        loop {
            let folder = fs::canonicalize(folder_of(&path))?;
            let is = |other| fs::canonicalize(other).is_ok_and(|other| other == folder);
            let holds_our_descriptors = is("/dev/fd") || is("/proc/self/fd");
            if holds_our_descriptors || (folder.starts_with("/proc") && folder.ends_with("fd")) {
                return Ok(match holds_our_descriptors {
                    true if path.ends_with("1") => Self::Stdout,
                    true if path.ends_with("2") => Self::Stderr,
                    _ => Self::Stream(path),
                });
            }
            match fs::read_link(&path) {
                Ok(target) => path = folder.join(target),
                Err(_) if is_special => return Ok(Self::Stream(path)),
                Err(_) => return Ok(Self::File(path)),
            }
        }
    }

    pub fn write(&self, content: Content<'_>) -> io::Result<()> {
        match self {
            Self::Stdout => write_to(io::stdout(), content),
            Self::Stderr => write_to(io::stderr(), content),
            Self::Stream(path) => write_to(File::options().append(true).open(path)?, content),
            Self::File(path) => signals::deferring(|cancel| replace(path, content, cancel)),
        }
    }
}

fn replace(path: &Path, content: Content<'_>, cancel: &Cancel) -> io::Result<()> {
    let fill = |file: &File| {
        write_to(Cancellable { file, cancel }, content).and_then(|()| file.sync_all())
    };
    // Opening it refuses a read-only file, which a rename would not.
    let Some(mut old) = if_found(File::options().write(true).open(path))? else {
        let new = file_beside(path)?;
        fill(new.as_file())?;
        return Ok(new.persist(path).map(drop)?);
    };
    if let Ok(new) = file_beside(path)
        && copy_attributes(&old, new.as_file()).is_ok()
    {
        fill(new.as_file())?;
        if new.persist(path).is_ok() {
            return Ok(());
        }
    }
    // A first copy after the old content secures the room, and can be taken back.
    let old_len = old.seek(SeekFrom::End(0))?;
    fill(&old).inspect_err(|_| drop(old.set_len(old_len)))?;
    old.rewind()?;
    write_to(&old, content)?;
    let new_len = old.stream_position()?;
    old.set_len(new_len)?;
    old.sync_all()
}

/// A temporary file with the permissions that any new file gets, rather than private ones.
fn file_beside(path: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))
}

/// Gives `new` all that `old` has but its content, or fails.
fn copy_attributes(old: &File, new: &File) -> io::Result<()> {
    let metadata = old.metadata()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        use xattr::FileExt;

        if metadata.nlink() > 1 {
            return Err(ErrorKind::TooManyLinks.into());
        }
        fchown(new, Some(metadata.uid()), Some(metadata.gid()))?;
        // Access control lists are among these.
        for name in old.list_xattr().into_iter().flatten() {
            new.set_xattr(&name, &old.get_xattr(&name)?.unwrap_or_default())?;
        }
    }
    new.set_permissions(metadata.permissions())
}

fn write_to(out: impl Write, content: Content<'_>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    content(&mut out).and_then(|()| out.flush())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn if_found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

/// A file whose writes fail once a signal has come.
struct Cancellable<'a> {
    file: &'a File,
    cancel: &'a Cancel,
}

impl Write for Cancellable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.cancel.is_cancelled() {
            true => Err(io::Error::other(slidetab::Limit::Cancelled)),
            false => self.file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
