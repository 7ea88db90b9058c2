//! `slidetab tables`: the built-in table and the cache.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::{fs, io};

use clap::Subcommand;
use slidetab::binary::Table;
use slidetab::text::Target;
use slidetab::{BuildError, Cache, CachedTable, Shape, TableError};

use super::export::{Export, Field};
use super::failure::{Failure, ignore_closed_pipe, note, printable};
use super::files::{self, Input};
use super::puzzles::GoalArgs;
use super::rules::RuleArgs;
use super::session::{CacheDir, Limits, Session};

#[derive(Subcommand)]
pub enum Command {
    /// List the built-in table and those in the cache
    #[command(after_help = "Example:\n  slidetab tables list")]
    List(CacheDir),
    /// Build the best tables for a size that fit --memory; later runs use them
    #[command(after_help = "Example:\n  slidetab tables build 4x4 --goal blank-first")]
    Build(Which),
    /// Check a table file, or else the built-in table and the cache
    #[command(after_help = "Example:\n  slidetab tables verify binary.slidetab")]
    Verify {
        /// An exported or cached table; - is standard input
        file: Option<PathBuf>,
        #[command(flatten)]
        cache: CacheDir,
    },
    /// Count the boards at each distance, in the built-in table or an exact one
    #[command(after_help = "Examples:\n  slidetab tables stats\n  slidetab tables stats 3x3")]
    Stats {
        #[command(flatten)]
        export: Export,
        #[command(flatten)]
        which: Which,
    },
    /// Write the built-in table to a file
    #[command(after_help = "Example:\n  slidetab tables export binary.slidetab")]
    Export {
        /// Where to write it; - is standard output
        #[arg(value_name = "FILE")]
        output: PathBuf,
    },
    /// Delete the cached tables of one size, or all of them
    #[command(after_help = "Example:\n  slidetab tables remove 5x5")]
    Remove {
        /// The size whose tables are to go [default: every size]
        #[arg(value_name = "RxC")]
        size: Option<Shape>,
        #[command(flatten)]
        cache: CacheDir,
    },
}

/// The boards that tables are for.
#[derive(clap::Args)]
pub struct Which {
    /// The boards' size
    #[arg(value_name = "RxC")]
    size: Option<Shape>,
    /// standard, blank-first, snail, rows, fringe, or any board or file [default: standard]
    #[arg(long, value_name = "G", allow_hyphen_values = true)]
    goal: Option<std::ffi::OsString>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(command: Command) -> Result<(), Failure> {
    let mut out = files::output();
    let outcome = match command {
        Command::List(cache) => list(&mut out, cache.cache().as_ref()),
        Command::Build(which) => build(&mut out, which),
        Command::Verify { file: Some(file), .. } => verify_file(&mut out, &file),
        Command::Verify { file: None, cache } => verify_all(&mut out, cache.cache().as_ref()),
        Command::Stats { which, export } => stats(&mut out, which, &export),
        Command::Export { output } => {
            files::replace(&output, |out| out.write_all(Table::built_in().as_bytes()))
        }
        Command::Remove { size, cache } => remove(&mut out, size, cache.cache().as_ref()),
    };
    ignore_closed_pipe(out.flush())?;
    outcome
}

/// After a failure, names the full command if the first argument was one of those above.
pub fn suggest() {
    let Some(Ok(name)) = std::env::args_os().nth(1).map(|first| first.into_string()) else {
        return;
    };
    let is_known = super::Command::has_subcommand(&name) || Path::new(&name).is_file();
    if Command::has_subcommand(&name) && !is_known {
        note(format_args!("slidetab: did you mean `slidetab tables {name}`?"));
    }
}

fn cached(cache: Option<&Cache>) -> Result<Vec<CachedTable>, Failure> {
    let Some(cache) = cache else { return Ok(Vec::new()) };
    cache.list().map_err(|error| Failure::io(cache.folder().display(), error))
}

fn name(table: &CachedTable) -> String {
    printable(&table.path().file_name().unwrap_or_default().to_string_lossy())
}

fn len(table: &CachedTable) -> u64 {
    fs::metadata(table.path()).map_or(0, |metadata| metadata.len())
}

fn size(bytes: u64) -> String {
    indicatif::DecimalBytes(bytes).to_string()
}

fn list(out: &mut impl Write, cache: Option<&Cache>) -> Result<(), Failure> {
    writeln!(
        out,
        "{:>10}  binary 3x3 (built in)",
        size(Table::built_in().as_bytes().len() as u64)
    )?;
    let tables = cached(cache)?;
    for table in &tables {
        let subject = table.subject().unwrap_or_else(|error| error.to_string());
        writeln!(out, "{:>10}  {} ({})", size(len(table)), printable(&subject), name(table))?;
    }
    if let Some(cache) = cache {
        let folder = printable(&cache.folder().display().to_string());
        writeln!(out, "{:>10}  in {folder}", size(tables.iter().map(len).sum()))?;
    }
    Ok(())
}

fn build(out: &mut impl Write, which: Which) -> Result<(), Failure> {
    let goal = GoalArgs::new(which.goal, which.size, which.rules).rules()?;
    if which.limits.cache().is_none() {
        return Err(Failure::io("no cache folder", "give --cache-dir, or set SLIDETAB_CACHE"));
    }
    let built = Session::new(&which.limits).search(|solver| solver.build_tables(&goal));
    Ok(built.map_err(failure)?.iter().try_for_each(|subject| writeln!(out, "ready: {subject}"))?)
}

fn failure(error: BuildError) -> Failure {
    match error {
        BuildError::Limit(limit) => Failure::limit(limit),
        BuildError::NotSaved(error) => Failure::io("the tables could not be saved", error),
        _ => Failure::usage(error),
    }
}

fn verify_file(out: &mut impl Write, file: &Path) -> Result<(), Failure> {
    let (table, Input { name: source, mut reader }) = (CachedTable::at(file), Input::open(file)?);
    let check = || -> Result<&str, TableError> {
        // A pipe can be read only once, so keep as much as the table of `tables export` has.
        let mut start = Vec::new();
        let most = 2 * Table::built_in().as_bytes().len();
        reader.by_ref().take(most as u64).read_to_end(&mut start)?;
        if !table.verify_from(start.chain(reader))?.starts_with("binary ") {
            return Ok("its checksum");
        }
        Table::from_bytes(start)?.verify()?;
        Ok("its checksum, and every entry against its neighbours")
    };
    let checked = check().map_err(|error| Failure::io(source, error))?;
    Ok(writeln!(out, "ok: {} passes {checked}", name(&table))?)
}

fn verify_all(out: &mut impl Write, cache: Option<&Cache>) -> Result<(), Failure> {
    Table::built_in().verify().map_err(|error| Failure::io("the built-in table", error))?;
    writeln!(
        out,
        "ok: the built-in table passes its checksum, and every entry against its neighbours"
    )?;
    let mut outcome = Ok(());
    for table in cached(cache)? {
        let line = match table.verify() {
            Ok(()) => format!("ok: {} passes its checksum", name(&table)),
            Err(TableError::Io(error)) if error.kind() == io::ErrorKind::NotFound => continue,
            Err(error) => {
                outcome = Err(Failure::REJECTED);
                format!("bad: {}: {}", name(&table), printable(&error.to_string()))
            }
        };
        ignore_closed_pipe(writeln!(out, "{line}"))?;
    }
    outcome
}

fn stats(out: &mut impl Write, which: Which, export: &Export) -> Result<(), Failure> {
    let (title, histogram, counted) =
        if which.size.is_none() && which.goal.is_none() && !which.rules.is_given() {
            let table = Table::built_in();
            let (bytes, checksum) = (table.as_bytes().len(), table.checksum());
            let title = format!("the built-in table: {bytes} bytes, checksum {checksum:016x}");
            (title, table.histogram().to_vec(), "pairs")
        } else {
            let goal = GoalArgs::new(which.goal, which.size, which.rules).rules()?;
            let histogram = Session::new(&which.limits)
                .search(|solver| solver.histogram(&goal))
                .map_err(failure)?;
            let title = format!("the goal {}{}", Target::of(&goal).as_written(), which.rules);
            (title, histogram, "boards")
        };
    if !export.is_given() {
        let total: u64 = histogram.iter().sum();
        writeln!(out, "# {title}\n# {total} {counted} in all\ndistance\t{counted}")?;
    }
    let columns = ["distance", counted].map(Field::text);
    for (distance, count) in (0..).zip(histogram) {
        match export.is_given() {
            true => export.write_fields(out, &columns, &[distance, count].map(Field::Number))?,
            false => writeln!(out, "{distance}\t{count}")?,
        }
    }
    Ok(())
}

fn remove(
    out: &mut impl Write,
    shape: Option<Shape>,
    cache: Option<&Cache>,
) -> Result<(), Failure> {
    // A size and its transpose share their tables.
    let is_wanted = |table: &CachedTable| {
        let sides = |shape: Shape| (shape.rows().min(shape.cols()), shape.cells());
        shape.is_none() || table.shape().map(sides) == shape.map(sides)
    };
    let (mut files, mut bytes) = (0, 0);
    for table in cached(cache)?.into_iter().filter(is_wanted) {
        let len = len(&table);
        match fs::remove_file(table.path()) {
            Ok(()) => (files, bytes) = (files + 1, bytes + len),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(Failure::io(table.path().display(), error)),
        }
    }
    cache.inspect(|cache| cache.sweep());
    Ok(writeln!(out, "removed {files} file{}, {}", if files == 1 { "" } else { "s" }, size(bytes))?)
}
