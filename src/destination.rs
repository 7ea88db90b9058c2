//! Writes an output file whole or not at all.
//!
//! A finished file is renamed over the old one. The rename alone would replace a symbolic link
//! or a device, and would give the file the permissions of a new one. So this module first follows
//! the links, and copies the old file's permissions.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// What the path of an output leads to.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// let path = folder.path().join("key.txt");
/// slidetab::Destination::of(&path)?.write(|out| writeln!(out, "DR"))?;
/// assert_eq!(std::fs::read_to_string(path)?, "DR\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Destination {
    /// Standard output, as `/dev/stdout` names it.
    Stdout,
    /// Standard error, as `/dev/stderr` names it.
    Stderr,
    /// A device, a pipe or another open descriptor.
    Stream(PathBuf),
    /// A regular file or an unused name, with no symbolic link left to follow.
    File(PathBuf),
}

impl Destination {
    /// Follows `path` through its symbolic links. Its folder must exist.
    pub fn of(path: impl AsRef<Path>) -> io::Result<Self> {
        // This also fails on a cycle of links, so the loop ends.
        let is_special = if_found(fs::metadata(&path))?.is_some_and(|found| !found.is_file());
        let mut path = std::path::absolute(path)?;
        loop {
            let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
            let name = path.file_name().filter(|_| !names_a_folder);
            let (folder, name) = path.parent().zip(name).ok_or(ErrorKind::IsADirectory)?;
            let folder = fs::canonicalize(folder)?;
            path = folder.join(name);

            let is = |other| fs::canonicalize(other).is_ok_and(|other| other == folder);
            let holds_our_descriptors = is("/dev/fd") || is("/proc/self/fd");
            match fs::read_link(&path) {
                _ if holds_our_descriptors && path.ends_with("1") => return Ok(Self::Stdout),
                _ if holds_our_descriptors && path.ends_with("2") => return Ok(Self::Stderr),
                _ if holds_our_descriptors || folder.starts_with("/proc") => {
                    return Ok(Self::Stream(path));
                }
                Ok(target) => path = folder.join(target),
                Err(_) if is_special => return Ok(Self::Stream(path)),
                Err(_) => return Ok(Self::File(path)),
            }
        }
    }

    /// Appends what `content` writes to a stream, or replaces a file with it.
    ///
    /// On Unix, the file keeps its owner, group, mode and extended attributes, which on Linux
    /// include its access control list. If it cannot keep them, or on any other error, it is left
    /// as it was. Other hard links to it keep the old content.
    pub fn write(&self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let write_to = |out: &mut dyn Write| {
            let mut out = BufWriter::with_capacity(1 << 16, out);
            content(&mut out).and_then(|()| out.flush())
        };
        match self {
            Self::Stdout => write_to(&mut io::stdout()),
            Self::Stderr => write_to(&mut io::stderr()),
            Self::Stream(path) => write_to(&mut File::options().append(true).open(path)?),
            Self::File(path) => {
                // Opening the file refuses one that is read-only, which a rename would not.
                let mut new = match if_found(File::options().write(true).open(path))? {
                    Some(old) => replacement(path, &old).map_err(not_replaceable)?,
                    None => temporary_beside(path, 0o666)?,
                };
                write_to(new.as_file_mut())?;
                new.as_file().sync_all()?;
                new.persist(path)?;
                // This makes the rename outlast a crash, where the system can sync a folder.
                let _ = File::open(path.with_file_name(".")).and_then(|folder| folder.sync_all());
                Ok(())
            }
        }
    }
}

/// A new file in the folder of `path`, which is removed unless it is renamed.
#[cfg_attr(not(unix), expect(unused_variables, reason = "only Unix has modes"))]
fn temporary_beside(path: &Path, mode: u32) -> io::Result<NamedTempFile> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, mode);
    let create = |path: &Path| options.write(true).create_new(true).open(path);
    tempfile::Builder::new().make_in(path.with_file_name("."), create)
}

/// An empty file with the permissions of `old`. Only its owner can open it until it has them.
#[cfg(unix)]
fn replacement(path: &Path, old: &File) -> io::Result<NamedTempFile> {
    use std::os::unix::fs::{MetadataExt, fchown};
    use xattr::FileExt;

    let temporary = temporary_beside(path, 0o600)?;
    let (new, metadata) = (temporary.as_file(), old.metadata()?);
    fchown(new, Some(metadata.uid()), Some(metadata.gid()))?;
    // The new file's own attributes include an access control list inherited from its folder.
    // Listing fails on a file system that has no attributes.
    for name in [new.list_xattr(), old.list_xattr()].into_iter().flatten().flatten() {
        match old.get_xattr(&name)? {
            value if value == new.get_xattr(&name)? => {}
            Some(value) => new.set_xattr(&name, &value)?,
            None => new.remove_xattr(&name)?,
        }
    }
    new.set_permissions(metadata.permissions())?;
    Ok(temporary)
}

#[cfg(not(unix))]
fn replacement(path: &Path, _old: &File) -> io::Result<NamedTempFile> {
    temporary_beside(path, 0o666)
}

fn not_replaceable(error: io::Error) -> io::Error {
    let cause = "it is unchanged, since no file with its owner and permissions can be made there";
    io::Error::new(error.kind(), format!("{cause}: {error}"))
}

fn if_found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}
