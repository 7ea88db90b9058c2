//! `slidetab check`: `Yes` or `No` for each task of a task file, or a verdict on an output.

use std::io::{self, Write};
use std::iter;
use std::path::{Path, PathBuf};

use serde::Serialize;
use slidetab::judge::{Difference, Distance, ExpectError, Judge};
use slidetab::text::{
    FlushFirst, ReadError, Task, TaskFormat, TaskReader, answer_tasks_with_notes,
};
use slidetab::{Board, Puzzle, Solvability, Tile};

use super::argument::{self, show_note};
use super::export::json_line;
use super::failure::{Failure, ignore_closed_pipe, note};
use super::files::{self, Input};
use super::session::{Limits, Session};
use super::task_format::{self, FormatArgs, answer_line};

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

    #[command(flatten, next_help_heading = "Other puzzles")]
    format: FormatArgs,

    /// Compare a program's output with the answers, and show the first task that differs
    #[arg(long, value_name = "OUTPUT", help_heading = "Judging")]
    expect: Option<PathBuf>,
    /// Take only the statement's exact layout and limits
    #[arg(long, help_heading = "Judging")]
    strict: bool,
    /// The largest T that --strict takes [default: 10]
    #[arg(long, value_name = "T", help_heading = "Judging", requires = "strict", value_parser = clap::value_parser!(u64).range(1..))]
    max_t: Option<u64>,
    /// The largest K that --strict takes [default: 9]
    #[arg(long, value_name = "K", help_heading = "Judging", requires = "strict")]
    max_k: Option<u64>,

    #[command(flatten)]
    limits: Limits,
}

impl Args {
    /// Plain answers to these files.
    pub fn plain(files: Vec<PathBuf>) -> Self {
        Self { files, ..Self::default() }
    }

    fn open(&self, path: &Path) -> Result<Input, Failure> {
        Input::open(path).map_err(|failure| mistake(path, &self.files).unwrap_or(failure))
    }
}

pub fn run(mut args: Args) -> Result<(), Failure> {
    let format = args.format.format()?;
    // A validator takes only the marks that the statement names.
    let takes_any_rules = args.format.is_given() && !args.strict;
    let format = if takes_any_rules { format.with_any_rules() } else { format };
    if args.files.is_empty() {
        files::expect_piped_input()?;
        args.files.push("-".into());
    }
    let is_plain = !(args.explain || args.json || args.strict || args.expect.is_some());
    if is_plain && format == TaskFormat::default() {
        return args.files.iter().try_for_each(|path| answer_each(args.open(path)?));
    }
    let session = Session::new(&args.limits).outliving_reader(args.strict || args.expect.is_some());
    let (run, mut judge) =
        (Run { args: &args, format, session: &session }, Judge::new(&session.solver));
    let outcome = match (&args.expect, &args.files[..]) {
        (None, paths) => paths.iter().try_for_each(|path| run.describe_each(path, &mut judge)),
        (Some(output), [path]) => run.compare(path, output, &mut judge),
        (Some(_), _) => Err(Failure::usage("--expect takes the output for one task file")),
    };
    ignore_closed_pipe(session.flush())?;
    outcome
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

/// Plain answers from the built-in table. They need no session, which takes time to start.
fn answer_each(Input { name, reader }: Input) -> Result<(), Failure> {
    let answered = answer_tasks_with_notes(reader, files::output(), |note| show_note(&name, &note));
    answered.map(drop).map_err(|error| Failure::reading(&name, &error))
}

/// A run that takes its tasks one at a time.
struct Run<'a> {
    args: &'a Args,
    format: TaskFormat,
    session: &'a Session,
}

impl Run<'_> {
    fn tasks(&self, input: Input) -> impl Iterator<Item = Result<Task, ReadError>> {
        let source = FlushFirst::new(input.reader, || self.session.flush());
        let limits = task_format::limits(self.args.max_t, self.args.max_k);
        let tasks = match self.args.strict {
            true => TaskReader::strict(source, limits),
            false => TaskReader::new(source),
        };
        let mut tasks = tasks.format(self.format);
        iter::from_fn(move || {
            let task = tasks.next();
            tasks.take_notes().iter().for_each(|note| show_note(&input.name, note));
            task
        })
    }

    fn describe_each(&self, path: &Path, judge: &mut Judge) -> Result<(), Failure> {
        let input = self.args.open(path)?;
        let name = input.name.clone();
        for (number, task) in (1u64..).zip(self.tasks(input)) {
            let task = task.map_err(|error| Failure::reading(&name, &error))?;
            let answer = judge.answer(&task);
            let answer =
                answer.map_err(|why| Failure::limit(format!("{name}: task {number}: {why}")))?;
            let distance =
                (self.args.explain || self.args.json).then(|| judge.distance(&task.puzzle()));
            self.session.print(|out| match distance {
                None => out.write_all(answer_line(answer)),
                Some(distance) => {
                    let record = Record::new(number, &task, answer, distance);
                    if self.args.json { json_line(out, &record) } else { record.explain(out) }
                }
            })?;
        }
        Ok(())
    }

    fn compare(&self, path: &Path, output: &Path, judge: &mut Judge) -> Result<(), Failure> {
        if path == output && path == Path::new("-") {
            return Err(Failure::usage("the tasks and the output cannot both be standard input"));
        }
        let (input, output) = (self.args.open(path)?, Input::open(output)?);
        let name = input.name.clone();
        let difference = judge.first_difference(self.tasks(input), output.reader);
        let difference = difference.map_err(|error| match error {
            ExpectError::Tasks(error) => Failure::reading(&name, &error),
            ExpectError::Output(error) => Failure::io(&output.name, error),
            _ => Failure::limit(format!("{name}: {error}")),
        })?;
        self.session.print(|out| match &difference {
            _ if self.args.json => json_line(out, &Comparison::new(difference.as_ref())),
            Some(difference) => writeln!(out, "{difference}"),
            None => writeln!(out, "every answer matches"),
        })?;
        if difference.as_ref().is_some_and(|it| it.missing > 0) && !self.args.json {
            ignore_closed_pipe(self.session.flush())?;
            note("slidetab: `slidetab stress -- PROGRAM` finds a task that makes a program crash");
        }
        difference.map_or(Ok(()), |_| Err(Failure::REJECTED))
    }
}

/// What `--json` and `--explain` say of a task.
#[derive(Serialize)]
struct Record {
    task: u64,
    board: String,
    goal: String,
    k: u64,
    answer: bool,
    distance: Option<u64>,
    reason: Option<String>,
}

impl Record {
    fn new(number: u64, task: &Task, answer: bool, distance: Distance) -> Self {
        let (distance, reason) = match distance {
            Distance::Exactly(distance) => (Some(distance), None),
            Distance::Unfinished(why) => (None, Some(format!("the distance is unknown: {why}"))),
            Distance::Unreachable(why) => (None, Some(unreachable(&task.puzzle(), why))),
            _ => (None, None),
        };
        let [board, goal] = task.boards();
        Self { task: number, board, goal, k: task.within, answer, distance, reason }
    }

    fn explain(&self, out: &mut dyn Write) -> io::Result<()> {
        let word = if self.answer { "Yes" } else { "No" };
        match self.distance {
            Some(distance) => writeln!(out, "{word}: the distance is {distance}, K is {}", self.k),
            None => writeln!(out, "{word}: {}", self.reason.as_deref().unwrap_or_default()),
        }
    }
}

fn unreachable(puzzle: &Puzzle, why: Solvability) -> String {
    let ones = |board: &Board| {
        let count = |tile| board.tiles().iter().filter(|&&here| here == tile).count();
        let (zeros, ones) = (count(Tile::Number(0)), count(Tile::Number(1)));
        let is_3x3 = board.shape() == TaskFormat::default().shape();
        (is_3x3 && zeros + ones + board.blanks() == 9).then_some(ones)
    };
    match [puzzle.start(), puzzle.goal()].map(ones) {
        [Some(a), Some(b)] => {
            format!("moves never change the number of 1s, which is {a} in A and {b} in B")
        }
        _ => why.to_string(),
    }
}

/// What `--expect --json` prints.
#[derive(Serialize, Default)]
struct Comparison<'a> {
    matches: bool,
    line: Option<u64>,
    found: Option<&'a str>,
    missing: u64,
    #[serde(flatten)]
    task: Option<Record>,
    moves: Option<String>,
}

impl<'a> Comparison<'a> {
    fn new(difference: Option<&'a Difference>) -> Self {
        let Some(difference) = difference else { return Self { matches: true, ..Self::default() } };
        let Difference { number, expected, found, missing, solution, .. } = difference;
        let task = expected.as_ref().zip(difference.distance());
        let task =
            task.map(|((task, answer), distance)| Record::new(*number, task, *answer, distance));
        let shortest = solution.as_ref().filter(|it| it.is_optimal());
        let moves = shortest.and_then(|it| it.moves.as_ref()).map(ToString::to_string);
        let (line, found) = (Some(*number), found.as_deref());
        Self { matches: false, line, found, missing: *missing, task, moves }
    }
}
