//! `slidetab generate`: seeded task files, test suites and boards.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, value_parser};
use slidetab::generate::{DistanceError, Distances, Selection, Suite, SuiteError, Tasks};
use slidetab::text::{Target, TaskFormat, TaskLimits};
use slidetab::{Answer, Board, Puzzle, Query, Rules, Status};

use super::distance::distance;
use super::export::{Export, Field};
use super::failure::Failure;
use super::puzzles::{GoalArgs, Spelling};
use super::seed;
use super::session::{Limits, Session};
use super::task_format::{self, FormatArgs, answer_line};
use super::{files, folder};

const BOARD_FLAGS: [&str; 8] =
    ["goal", "count", "distance", "uniform", "unique", "all", "csv", "json"];
/// The boards that wait for their distances have at most about this many cells.
const BATCH_CELLS: usize = 1 << 16;

#[derive(clap::Args)]
#[command(group = ArgGroup::new("what").args(["tasks", "suite", "size", "goal"]).required(true).multiple(true))]
#[command(group = ArgGroup::new("task_files").args(["tasks", "suite"]).conflicts_with_all(BOARD_FLAGS))]
pub struct Args {
    /// The same seed always gives the same output [default: a fresh one, shown on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Write a task file with this many tasks
    #[arg(long, value_name = "N", help_heading = "Task files")]
    tasks: Option<u64>,
    /// Also write the tasks' answers to this file
    #[arg(long, value_name = "FILE", help_heading = "Task files", requires = "tasks", conflicts_with = "suite", conflicts_with_all = BOARD_FLAGS)]
    answers: Option<PathBuf>,
    /// The tiles, one character each, on boards of --size [default: 01, on 3x3]
    #[arg(long, value_name = "CHARS", help_heading = "Task files", requires = "task_files", conflicts_with_all = BOARD_FLAGS)]
    tiles: Option<String>,
    /// The largest K in a task [default: 9]
    #[arg(long, value_name = "K", help_heading = "Task files", requires = "task_files", conflicts_with_all = BOARD_FLAGS)]
    max_k: Option<u64>,

    /// Write numbered .in and .out files that catch the usual mistakes
    #[arg(long, value_name = "DIR", help_heading = "Test suites")]
    suite: Option<PathBuf>,
    /// How many .in files to write [default: 10]
    #[arg(long, value_name = "N", help_heading = "Test suites", requires = "suite", conflicts_with = "tasks", conflicts_with_all = BOARD_FLAGS)]
    files: Option<u64>,
    /// The tasks in each file [default: 10]
    #[arg(long, value_name = "T", help_heading = "Test suites", requires = "suite", conflicts_with = "tasks", conflicts_with_all = BOARD_FLAGS, value_parser = value_parser!(u64).range(1..))]
    max_t: Option<u64>,

    #[command(flatten, next_help_heading = "Boards")]
    goal: GoalArgs,
    /// How many boards to write, each drawn uniformly from the solvable ones
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Only boards whose shortest solution has this many moves: 20, 20..25 or max
    #[arg(long, value_name = "D")]
    distance: Option<Distances>,
    /// Give every board in a range the same chance, not every distance, and never walk
    #[arg(long)]
    uniform: bool,
    /// Write no board twice
    #[arg(long)]
    unique: bool,
    /// Write every such board once
    #[arg(long, conflicts_with = "count")]
    all: bool,
    #[command(flatten, next_help_heading = "Boards with their distances")]
    export: Export,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let Spelling { size, rules, .. } = args.goal.spelling;
    let format = || FormatArgs { size, tiles: args.tiles.clone(), rules }.generated();
    let limits = task_format::limits(args.max_t, args.max_k);
    match (args.tasks, &args.suite) {
        (Some(count), _) => tasks(args, format()?, count, limits.within),
        (_, Some(_)) if rules.is_given() => Err(Failure::usage(
            "a suite is for one blank and single-tile moves; --tasks takes other rules",
        )),
        (_, Some(folder)) => suite(args, format()?, limits, folder),
        _ => boards(args),
    }
}

fn tasks(args: &Args, format: TaskFormat, count: u64, max_k: u64) -> Result<(), Failure> {
    let (session, mut answers_path) = (Session::new(&args.limits), args.answers.as_ref());
    let (solver, seed) = (session.solver.clone(), seed::or_fresh(args.seed));
    let tasks = || (0..count).zip(Tasks::new(format, seed, &solver).max_within(max_k));
    // The built-in table makes tasks so quickly that they are made twice, to keep no answers.
    if let Some(path) = answers_path.take_if(|_| format == TaskFormat::default()) {
        files::replace(path, |out| {
            let mut answers = tasks().flat_map(|(_, made)| made).map(|made| made.answer);
            answers.try_for_each(|yes| out.write_all(answer_line(yes)))
        })?;
    }
    let (session, mut answers) = (session.outliving_reader(answers_path.is_some()), Vec::new());
    session.print(|out| writeln!(out, "{count}"))?;
    for (_, made) in tasks() {
        let made = made.map_err(Failure::limit)?;
        session.print(|out| writeln!(out, "{}", made.task))?;
        answers.extend(answers_path.is_some().then_some(made.answer));
    }
    session.flush()?;
    let Some(path) = answers_path else { return Ok(()) };
    files::replace(path, |out| answers.iter().try_for_each(|&yes| out.write_all(answer_line(yes))))
}

fn suite(
    args: &Args,
    format: TaskFormat,
    limits: TaskLimits,
    folder: &Path,
) -> Result<(), Failure> {
    let (session, count) = (Session::new(&args.limits), args.files.unwrap_or(10));
    let suite = Suite::new(format, limits, count, seed::or_fresh(args.seed), &session.solver);
    session.flush()?;
    let suite = suite.map_err(|error| match error {
        SuiteError::Limit(_) => Failure::limit(error),
        _ => Failure::usage(error),
    })?;
    let width = count.to_string().len().max(2);
    let texts = (1..).zip(suite.texts()).flat_map(|(number, (input, output))| {
        [(format!("{number:0width$}.in"), input), (format!("{number:0width$}.out"), output)]
    });
    folder::add_files(folder, texts)
}

fn boards(args: &Args) -> Result<(), Failure> {
    let rules = args.goal.rules()?;
    // A listing makes no random choice.
    let seed = if args.all { 0 } else { seed::or_fresh(args.seed) };
    let selection = Selection::new(&rules, seed).distances(args.distance.clone());
    let mut selection = selection.uniform(args.uniform).unique(args.unique);
    let session = Session::new(&args.limits);
    let mut output = Output { args, rules, session: &session, waiting: vec![] };
    if args.all {
        let mut written = Ok(());
        let listed = session.search(|solver| {
            selection.list(solver, |board| {
                written = output.push(board);
                if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        });
        written.and_then(|()| output.flush())?;
        return listed.map_err(failure).and(session.finish());
    }
    // Where a table has the count, too few boards are refused before any is written.
    if args.unique
        && args.distance.is_some()
        && let Ok(available) = selection.count(&session.solver)
        && available < args.count
    {
        return Err(failure(DistanceError::TooFew(available)));
    }
    for _ in 0..args.count {
        let board = match args.distance {
            Some(_) => session.search(|solver| selection.draw(solver)),
            None => selection.draw(&session.solver),
        };
        match board {
            Ok(board) => output.push(board)?,
            Err(error) => return output.flush().and(Err(failure(error))),
        }
        if args.distance.is_some() {
            output.flush()?;
        }
        session.end_board(false)?;
    }
    output.flush().and(session.finish())
}

const COLUMNS: [&str; 3] = ["board", "goal", "distance"];

/// Prints boards: plainly, or as records with their distances, which are found a batch at a time.
struct Output<'a> {
    args: &'a Args,
    rules: Rules,
    session: &'a Session,
    waiting: Vec<Puzzle>,
}

impl Output<'_> {
    fn push(&mut self, board: Board) -> Result<(), Failure> {
        if !self.args.export.is_given() {
            return Ok(self.session.print(|out| writeln!(out, "{}", board.as_written()))?);
        }
        let puzzle = self.rules.puzzle(board).expect("the board was made for these rules");
        match &self.args.distance {
            Some(Distances::Between(range)) if range.start() == range.end() => {
                self.write(&puzzle, Field::Number(*range.start()))
            }
            _ => {
                let is_full = (self.waiting.len() + 1) * puzzle.shape().cells() >= BATCH_CELLS;
                self.waiting.push(puzzle);
                if is_full { self.flush() } else { Ok(()) }
            }
        }
    }

    fn flush(&mut self) -> Result<(), Failure> {
        let batch = std::mem::take(&mut self.waiting);
        let receive = |puzzle: &Puzzle, answer: Answer| {
            self.write(puzzle, distance(&answer))?;
            self.session.end_board(matches!(answer.status, Status::Limit(_)))
        };
        if !batch.is_empty() {
            self.session.search(|solver| {
                let budget = solver.current_budget().clone().without_fallback();
                solver.with_budget(budget).answer_all(&batch, Query::AnyShortest, receive)
            })?;
        }
        self.session.print(|out| self.args.export.write_header(out, &COLUMNS.map(Field::text)))?;
        Ok(self.session.flush()?)
    }

    /// Writes the record that `distance` would.
    fn write(&self, puzzle: &Puzzle, distance: Field<'_>) -> Result<(), Failure> {
        let columns = COLUMNS.map(Field::text);
        let (board, goal) = (puzzle.start().as_written(), Target::of(puzzle));
        let fields = [Field::text(board), Field::text(goal.as_written()), distance];
        Ok(self.session.print(|out| self.args.export.write_fields(out, &columns, &fields))?)
    }
}

fn failure(error: DistanceError) -> Failure {
    match error {
        DistanceError::Limit(_) => Failure::limit(error),
        DistanceError::NotFound(_) => {
            Failure::limit(format!("{error}; --time-limit sets how long to search"))
        }
        _ => Failure::usage(error),
    }
}
