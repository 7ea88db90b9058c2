//! Opening inputs, and writing outputs whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::Path;

use super::failure::Failure;

/// An open input, and what messages call it.
pub struct Input {
    pub name: String,
    pub reader: Box<dyn Read>,
}

impl Input {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        if path == Path::new("-") {
            return Ok(Self { name: "standard input".into(), reader: Box::new(io::stdin()) });
        }
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| Failure::io(&name, error))?;
        Ok(Self { name, reader: Box::new(file) })
    }
}

/// With no input named and a person at the terminal, shows the help rather than wait.
pub fn expect_piped_input(subcommand: Option<&str>) -> Result<(), Failure> {
    if !io::stdin().is_terminal() {
        return Ok(());
    }
    let _ = writeln!(io::stderr(), "{}", super::help(subcommand));
    Err(Failure::usage("no input: name it, pipe it in, or give - to type it"))
}

/// Standard output, buffered. The caller flushes it.
pub fn output() -> BufWriter<io::Stdout> {
    BufWriter::with_capacity(1 << 16, io::stdout())
}

/// Replaces the file at `path` with what `write` writes, or leaves it as it was.
/// `-` is standard output.
pub fn replace(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    if path == Path::new("-") {
        let mut out = output();
        return Ok(write(&mut out).and_then(|()| out.flush())?);
    }
    let write_to = |file: &File| {
        let mut out = BufWriter::new(file);
        write(&mut out).and_then(|()| out.flush())
    };
    let replace = || {
        let old = fs::metadata(path).ok();
        // A device or a pipe is written to, never replaced.
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return write_to(&File::create(path)?);
        }
        // A link stays a link, and the file behind it is replaced.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        fs::metadata(folder)?;
        // `File::create_new` gives the usual permissions, where a temporary file's are private.
        let new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        if let Some(old) = old {
            new.as_file().set_permissions(old.permissions())?;
        }
        write_to(new.as_file())?;
        new.as_file().sync_all()?;
        new.persist(path)?;
        Ok(())
    };
    replace().map_err(|error| Failure::io(path.display(), error))
}
