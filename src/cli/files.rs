//! Opening inputs, and writing outputs whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::Path;

use slidetab::{Cancel, Destination, Limit};

use super::failure::{Failure, ignore_closed_pipe};
use super::signals;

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
pub fn expect_piped_input() -> Result<(), Failure> {
    if !io::stdin().is_terminal() {
        return Ok(());
    }
    let _ = writeln!(io::stderr(), "{}", super::help());
    Err(Failure::usage("no input: name it, pipe it in, or give - to type it"))
}

/// Standard output, buffered. The caller flushes it.
pub fn output() -> BufWriter<io::Stdout> {
    BufWriter::with_capacity(1 << 16, io::stdout())
}

/// What the path of an output leads to. `-` is standard output.
pub fn destination(path: &Path) -> Result<Destination, Failure> {
    if path == Path::new("-") {
        return Ok(Destination::Stdout);
    }
    Destination::of(path).map_err(|error| Failure::io(path.display(), error))
}

/// Replaces the file at `path` with what `write` writes. An error or a signal leaves it as it was.
pub fn replace(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    let written = match destination(path)? {
        // The command may have another file to write, so a closed pipe does not end it.
        Destination::Stdout => return Ok(ignore_closed_pipe(Destination::Stdout.write(write))?),
        file @ Destination::File(_) => {
            signals::deferring(|cancel| file.write(|out| write(&mut Cancellable { out, cancel })))
        }
        stream => stream.write(write),
    };
    written.map_err(|error| Failure::io(path.display(), error))
}

/// An output whose writes fail once a signal has come.
struct Cancellable<'a> {
    out: &'a mut dyn Write,
    cancel: &'a Cancel,
}

impl Write for Cancellable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.cancel.is_cancelled() {
            true => Err(io::Error::other(Limit::Cancelled)),
            false => self.out.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
