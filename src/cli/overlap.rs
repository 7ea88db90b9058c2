//! Refuses a command line on which an output is also an input or another output, or has the name
//! of another kind of picture.
//!
//! Files are compared by identity, so links, other spellings and the shell's redirections are all
//! seen through. It happens before the command starts, so nothing has been written yet.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::ArgMatches;
use same_file::Handle;
use slidetab::{Destination, Goal};

use super::failure::Failure;
use super::files;

/// The arguments that name outputs. Any other `PathBuf` or `OsString` may name an input.
const OUTPUTS: [&str; 5] = ["output", "key", "tree", "chart", "answers"];
/// The arguments in which a goal's name is never a file's.
const GOALS: [&str; 2] = ["goal", "b"];

/// Checks the arguments of the innermost subcommand.
pub fn check_arguments(matches: &ArgMatches) -> Result<(), Failure> {
    if let Some((command, inner)) = matches.subcommand() {
        check_pictures(command, inner)?;
        return check_arguments(inner);
    }
    let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
    for id in matches.ids().map(clap::Id::as_str) {
        let paths = matches.try_get_many::<PathBuf>(id).into_iter().flatten().flatten().cloned();
        let texts = matches.try_get_many::<OsString>(id).into_iter().flatten().flatten();
        let is_goal_name = |text: &OsString| {
            GOALS.contains(&id) && text.to_str().is_some_and(|text| text.parse::<Goal>().is_ok())
        };
        let list = if OUTPUTS.contains(&id) { &mut outputs } else { &mut inputs };
        list.extend(paths.chain(texts.filter(|text| !is_goal_name(text)).map(PathBuf::from)));
    }
    check(&inputs, &outputs)
}

/// Refuses a picture whose name promises a format other than the one that `command` writes.
fn check_pictures(command: &str, matches: &ArgMatches) -> Result<(), Failure> {
    const ENDINGS: [&str; 9] = ["EPS", "GIF", "JPEG", "JPG", "PDF", "PNG", "PS", "SVG", "WEBP"];
    let (format, advice) = match command {
        "solve" => ("Graphviz DOT", "`--tree - | dot -Tsvg` draws it"),
        "render" | "compare" => ("SVG", "name it .svg, and `rsvg-convert` converts it"),
        _ => return Ok(()),
    };
    for path in OUTPUTS.iter().filter_map(|id| matches.try_get_one::<PathBuf>(id).ok()?) {
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_ascii_uppercase();
        if ending != format && ENDINGS.contains(&ending.as_str()) {
            let name = path.display();
            return Err(Failure::usage(format!(
                "{name} would hold {format}, not {ending}; {advice}"
            )));
        }
    }
    Ok(())
}

/// Checks the named files, together with standard input and standard output.
pub fn check(inputs: &[PathBuf], outputs: &[PathBuf]) -> Result<(), Failure> {
    let mut written = Vec::new();
    let mut destinations = Vec::new();
    for path in outputs {
        let destination = files::destination(path)?;
        if destinations.contains(&destination) {
            let name = path.display();
            return Err(Failure::usage(format!("two outputs go to {name}; they need a file each")));
        }
        // What goes to a standard stream follows the rest of that stream, and overwrites nothing.
        if !matches!(destination, Destination::Stdout | Destination::Stderr) {
            written.extend(RegularFile::named("the output", path));
        }
        destinations.push(destination);
    }
    written.extend(RegularFile::open("standard output".into(), Handle::stdout()));
    for (index, output) in written.iter().enumerate() {
        output.differs_from(&written[..index])?;
    }
    if written.is_empty() {
        return Ok(());
    }
    let named = inputs.iter().filter(|path| path.as_os_str() != "-");
    named
        .filter_map(|path| RegularFile::named("the input", path))
        .chain(RegularFile::open("standard input".into(), Handle::stdin()))
        .try_for_each(|input| input.differs_from(&written))
}

/// Only a regular file has content to lose. A terminal or a socket may well be read and written.
struct RegularFile {
    name: String,
    handle: Handle,
}

impl RegularFile {
    fn named(role: &str, path: &Path) -> Option<Self> {
        // Opening a named pipe would wait for its writer.
        let handle = path.is_file().then(|| Handle::from_path(path))?;
        Self::open(format!("{role} {}", path.display()), handle)
    }

    fn open(name: String, handle: std::io::Result<Handle>) -> Option<Self> {
        let handle = handle.ok()?;
        handle.as_file().metadata().ok()?.is_file().then_some(Self { name, handle })
    }

    fn differs_from(&self, outputs: &[Self]) -> Result<(), Failure> {
        let Some(output) = outputs.iter().find(|output| output.handle == self.handle) else {
            return Ok(());
        };
        let is_empty = self.handle.as_file().metadata().is_ok_and(|file| file.len() == 0);
        let remark =
            if is_empty { " (it is empty: the shell's > empties a file first)" } else { "" };
        Err(Failure::usage(format!(
            "{} and {} are the same file, so nothing was written{remark}",
            self.name, output.name
        )))
    }
}
