//! `slidetab check`: `Yes` or `No` for each task of a task file.

use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::iter;
use std::path::{Path, PathBuf};

use serde::Serialize;
use slidetab::binary;
use slidetab::text::{Task, TaskReader, answer_tasks_with_notes};

use super::argument::{self, show_note};
use super::failure::Failure;
use super::files::{self, Input};
use super::report::json_line;

#[derive(clap::Args, Default)]
pub struct Args {
    /// Task files; standard input without one, or with -
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Give the distance after each answer, or why there is none
    #[arg(long, conflicts_with = "json")]
    explain: bool,
    /// Print one JSON object a task
    #[arg(long)]
    json: bool,
}

impl Args {
    /// Plain answers to these files.
    pub fn plain(files: Vec<PathBuf>) -> Self {
        Self { files, ..Self::default() }
    }
}

pub fn run(mut args: Args) -> Result<(), Failure> {
    if args.files.is_empty() {
        files::expect_piped_input(None)?;
        args.files.push("-".into());
    }
    for path in &args.files {
        let input =
            Input::open(path).map_err(|failure| mistake(path, &args.files).unwrap_or(failure))?;
        match (args.explain, args.json) {
            (true, _) => describe_each(input, explain)?,
            (_, true) => describe_each(input, json)?,
            _ => answer_each(input)?,
        }
    }
    Ok(())
}

/// What the user likely meant, if the missing file `path` was never meant as one.
fn mistake(path: &Path, all: &[PathBuf]) -> Option<Failure> {
    let name = path.to_str().filter(|_| !path.exists())?;
    if argument::is_plainly_a_board(name) {
        return Some(Failure::usage(format!("{name} is a board; `slidetab solve` solves it")));
    }
    let advice = "no such file or command (a command comes first); see slidetab --help";
    name.bytes().all(|byte| byte.is_ascii_lowercase()).then(|| match all.len() {
        1 => Failure::io(name, advice),
        _ => Failure::usage(format!("{name}: {advice}")),
    })
}

fn answer_each(input: Input) -> Result<(), Failure> {
    let mut out = Watched { out: io::stdout().lock(), failure: None };
    let on_note = |note| show_note(&input.name, &note);
    let answered = answer_tasks_with_notes(input.reader, &mut out, on_note).map(drop);
    answered.map_err(|error| out.failure.unwrap_or_else(|| Failure::reading(&input.name, &error)))
}

fn describe_each(
    input: Input,
    describe: fn(&mut dyn Write, u64, &Task) -> io::Result<()>,
) -> Result<(), Failure> {
    let out = RefCell::new(Watched { out: files::output(), failure: None });
    let mut reader = TaskReader::new(FlushFirst { input: input.reader, out: &out });
    let tasks = iter::from_fn(|| {
        let task = reader.next();
        reader.take_notes().iter().for_each(|note| show_note(&input.name, note));
        task
    });
    let outcome = (1..).zip(tasks).try_for_each(|(number, task)| {
        let task = task.map_err(|error| Failure::reading(&input.name, &error))?;
        Ok(describe(&mut *out.borrow_mut(), number, &task)?)
    });
    let mut out = out.into_inner();
    out.flush()?;
    out.failure.map_or(outcome, Err)
}

fn explain(out: &mut dyn Write, _number: u64, task: &Task) -> io::Result<()> {
    let k = task.within;
    match (task.answer(), binary::distance(task.start, task.goal)) {
        (true, Some(distance)) => writeln!(out, "Yes: the distance is {distance}, K is {k}"),
        (false, Some(distance)) => writeln!(out, "No: the distance is {distance}, K is {k}"),
        (_, None) => writeln!(out, "No: {}", unreachable(task)),
    }
}

fn unreachable(task: &Task) -> String {
    let (a, b) = (task.start.ones(), task.goal.ones());
    format!("moves never change the number of 1s, which is {a} in A and {b} in B")
}

fn json(out: &mut dyn Write, number: u64, task: &Task) -> io::Result<()> {
    #[derive(Serialize)]
    struct Record {
        task: u64,
        board: String,
        goal: String,
        k: u64,
        answer: bool,
        distance: Option<u8>,
        reason: Option<String>,
    }
    let distance = binary::distance(task.start, task.goal);
    let record = Record {
        task: number,
        board: task.start.to_string(),
        goal: task.goal.to_string(),
        k: task.within,
        answer: task.answer(),
        distance,
        reason: distance.is_none().then(|| unreachable(task)),
    };
    json_line(out, &record)
}

/// An input that flushes the answers so far before it waits, for a program on a pipe.
struct FlushFirst<'a, R, W> {
    input: R,
    out: &'a RefCell<W>,
}

impl<R: Read, W: Write> Read for FlushFirst<'_, R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.out.borrow_mut().flush()?;
        self.input.read(buffer)
    }
}

/// An output that remembers its failure, so that the input is not blamed for it.
struct Watched<W> {
    out: W,
    failure: Option<Failure>,
}

impl<W> Watched<W> {
    fn watch<T>(&mut self, result: io::Result<T>) -> io::Result<T> {
        result.inspect_err(|error| {
            self.failure = Some(io::Error::new(error.kind(), error.to_string()).into());
        })
    }
}

impl<W: Write> Write for Watched<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write_all(bytes).map(|()| bytes.len());
        self.watch(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed = self.out.flush();
        self.watch(flushed)
    }
}
