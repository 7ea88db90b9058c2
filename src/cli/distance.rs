//! `slidetab distance`: the fewest moves from one board to another, and other measures of it.

use std::collections::HashMap;
use std::ffi::OsString;
use std::io::{self, Write};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use slidetab::search::Heuristic;
use slidetab::text::{Notation, Target};
use slidetab::{Answer, BuildError, Estimator, Limit, Move, Puzzle, Query, Rules, Solver, Status};

use super::argument::not_an_option;
use super::export::{Export, Field};
use super::failure::Failure;
use super::puzzles::{GoalArgs, PuzzleArgs, Spelling};
use super::session::{Limits, Session};
use super::solve::{Receiver, answer_each};

#[derive(clap::Args)]
pub struct Args {
    /// A board, a file of boards, or - for standard input
    #[arg(allow_hyphen_values = true, value_parser = not_an_option())]
    a: OsString,
    /// The goal: a board, a file, or standard, blank-first, snail, rows or fringe [default: standard]
    #[arg(allow_hyphen_values = true, value_parser = not_an_option())]
    b: Option<OsString>,
    /// The same as B
    #[arg(long, value_name = "G", conflicts_with = "b", allow_hyphen_values = true, value_parser = not_an_option())]
    goal: Option<OsString>,
    #[command(flatten)]
    spelling: Spelling,
    /// Take A's boards two at a time, as start and goal
    #[arg(long, conflicts_with_all = ["b", "goal"])]
    pairs: bool,
    /// Add the optimal first moves, or heuristics' values, with commas between
    #[arg(long, value_name = "NAMES", value_delimiter = ',', ignore_case = true, value_parser = Extra::parser())]
    with: Vec<Extra>,
    #[command(flatten)]
    export: Export,
    #[command(flatten)]
    limits: Limits,
}

/// A column that `--with` adds.
#[derive(Clone, Copy, PartialEq)]
enum Extra {
    FirstMoves,
    Heuristic(Heuristic),
}

impl Extra {
    fn parser() -> impl TypedValueParser<Value = Self> {
        let heuristics = Heuristic::ALL.iter().map(|heuristic| heuristic.name());
        PossibleValuesParser::new(["first-moves"].into_iter().chain(heuristics))
            .map(|name| name.parse().map_or(Self::FirstMoves, Self::Heuristic))
    }

    fn column(self) -> &'static str {
        match self {
            Self::FirstMoves => "first_moves",
            Self::Heuristic(heuristic) => heuristic.name(),
        }
    }
}

/// The optimal first moves, if they were asked for.
type First = Option<Result<Vec<Move>, Limit>>;

pub fn run(args: Args) -> Result<(), Failure> {
    let goal = GoalArgs { goal: args.b.or(args.goal), spelling: args.spelling };
    let puzzles = PuzzleArgs { inputs: vec![args.a], goal, pairs: args.pairs };
    let is_new = |&(index, extra): &(usize, &Extra)| !args.with[..index].contains(extra);
    let extras: Vec<Extra> = args.with.iter().enumerate().filter(is_new).map(|(_, &e)| e).collect();
    let names = ["board", "goal", "distance"].into_iter().chain(extras.iter().map(|e| e.column()));
    let columns: Vec<Field<'_>> = names.map(Field::text).collect();

    let session = Session::new(&args.limits).without_fallback();
    let ask = |solver: &Solver, batch: &[Puzzle], receive: &mut Receiver<'_, First>| {
        if extras.contains(&Extra::FirstMoves) {
            solver.first_moves_all(batch, |at, first| receive(at, first.answer, Some(first.moves)))
        } else {
            solver.answer_all(batch, Query::AnyShortest, |at, answer| receive(at, answer, None))
        }
    };
    let (mut estimators, mut hit_limit) = (Estimators::default(), false);
    answer_each(&puzzles, &session, ask, |puzzle, answer, first| {
        let mut fields = Vec::with_capacity(columns.len());
        if args.export.is_given() {
            fields.extend([
                Field::text(puzzle.start().as_written()),
                Field::text(Target::of(puzzle).as_written()),
            ]);
        }
        fields.push(distance(answer));
        for &extra in &extras {
            let field = match (extra, &first) {
                (Extra::Heuristic(heuristic), _) => {
                    estimators.estimate(&session.solver, heuristic, puzzle)?.map(Field::number)
                }
                (_, Some(Err(limit))) => Err(*limit),
                (_, Some(Ok(moves))) if answer.status == Status::Solved => {
                    Ok(Field::text(Notation::Blank.write_choices(puzzle.start(), moves)))
                }
                _ => Ok(Field::Null),
            };
            hit_limit |= field.is_err();
            fields.push(field.unwrap_or_else(|limit| Field::text(format!("unknown ({limit})"))));
        }
        Ok(session.print(|out| match args.export.is_given() {
            true => args.export.write_fields(out, &columns, &fields),
            false => write_line(out, &fields),
        })?)
    })?;
    if hit_limit { Err(Failure::LIMIT) } else { Ok(()) }
}

/// A number only if it is proven, so that a bound cannot pass for a distance.
pub fn distance(answer: &Answer) -> Field<'static> {
    match (answer.status, answer.lower_bound) {
        (Status::Limit(limit), Some(bound)) => Field::text(format!("at least {bound} ({limit})")),
        _ => Field::number(answer.length()),
    }
}

/// The distance, then each other field after a tab.
fn write_line(out: &mut dyn Write, fields: &[Field<'_>]) -> io::Result<()> {
    match &fields[0] {
        Field::Null => out.write_all(b"unreachable")?,
        distance => out.write_all(&distance.cell())?,
    }
    for field in &fields[1..] {
        out.write_all(b"\t")?;
        out.write_all(&field.cell())?;
    }
    writeln!(out)
}

/// The heuristics that have been prepared for the latest goal.
#[derive(Default)]
struct Estimators {
    rules: Option<Rules>,
    ready: HashMap<Heuristic, Result<Estimator, BuildError>>,
}

impl Estimators {
    /// The heuristic's value or the limit that it hit, unless it does not take the puzzle's rules.
    fn estimate(
        &mut self,
        solver: &Solver,
        heuristic: Heuristic,
        puzzle: &Puzzle,
    ) -> Result<Result<Option<u64>, Limit>, Failure> {
        if self.rules.as_ref() != Some(puzzle.rules()) {
            *self = Self { rules: Some(puzzle.into()), ..Self::default() };
        }
        let prepare = || solver.estimator(puzzle, heuristic);
        match self.ready.entry(heuristic).or_insert_with(prepare) {
            Ok(estimator) => Ok(Ok(estimator.estimate(puzzle.start()))),
            Err(BuildError::Limit(limit)) => Ok(Err(*limit)),
            Err(error) => Err(Failure::usage(error)),
        }
    }
}
