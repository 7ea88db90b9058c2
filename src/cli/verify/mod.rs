//! `slidetab verify`: whether some moves are legal, reach the goal and are shortest.

mod batch;

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use slidetab::grade::{Grade, Grader, Mark};
use slidetab::text::{Notation, Target};
use slidetab::{Board, Puzzle, Solution};

use super::argument::{not_an_option, open};
use super::export::{Export, Field};
use super::failure::{Failure, with_cure};
use super::puzzles::GoalArgs;
use super::report::NotationArg;
use super::session::{Limits, Session};

/// The columns of [`fields`].
const COLUMNS: [&str; 7] =
    ["verdict", "length", "shortest", "first_bad_move", "reason", "left", "lost"];

#[derive(clap::Args)]
pub struct Args {
    /// A board, or a file with one
    #[arg(required_unless_present = "batch", allow_hyphen_values = true, value_parser = not_an_option())]
    board: Option<OsString>,
    /// The moves, a file with them, or - for standard input
    #[arg(required_unless_present = "batch")]
    moves: Option<OsString>,
    /// Grade each row of a CSV with the columns board, moves and optionally goal
    #[arg(long, value_name = "FILE", conflicts_with_all = ["board", "moves"])]
    batch: Option<PathBuf>,
    #[command(flatten)]
    goal: GoalArgs,
    #[command(flatten)]
    notation: NotationArg,
    #[command(flatten)]
    export: Export,
    #[command(flatten)]
    limits: Limits,
}

/// The moves in an argument or a file.
pub fn read_moves(
    argument: &OsStr,
    notation: Notation,
    start: &Board,
) -> Result<Solution, Failure> {
    let input = open(argument, "the moves")?;
    notation.read(start, input.reader).map_err(|error| Failure::reading(&input.name, &error))
}

pub fn run(mut args: Args) -> Result<(), Failure> {
    // Replaying is quick, and must not turn into an endless proof unless the user allows one.
    if args.limits.node_limit.is_none() {
        args.limits.time_limit.get_or_insert(Grader::DEFAULT_TIME);
    }
    let session = Session::new(&args.limits).outliving_reader(true);
    let grade = match (&args.batch, &args.board, &args.moves) {
        (Some(path), ..) => return batch::run(&args, path, &session),
        (_, Some(board), Some(moves)) if args.export.is_given() => {
            args.record(board, moves, &session)
        }
        (_, Some(board), Some(moves)) => args.sentence(board, moves, &session),
        _ => unreachable!("without --batch, the board and the moves are required"),
    }?;
    session.flush()?;
    match grade.verdict {
        Mark::Shortest | Mark::Longer => Ok(()),
        Mark::Unproven => Err(Failure::LIMIT),
        Mark::Unreadable => Err(Failure::usage(grade.reason)),
        _ => Err(Failure::REJECTED),
    }
}

impl Args {
    fn sentence(&self, board: &OsStr, moves: &OsStr, session: &Session) -> Result<Grade, Failure> {
        let puzzle = self.goal.puzzle(board)?;
        let notation = self.notation.get();
        let moves = read_moves(moves, notation, puzzle.start())?;
        let verdict = session.search(|solver| solver.verify(&puzzle, &moves));
        let grade = Grade::new(&puzzle, &moves, notation, &verdict);
        let word = if grade.reaches_goal() { "Yes" } else { "No" };
        session.print(|out| writeln!(out, "{word}: {}", reason(&grade)))?;
        Ok(grade)
    }

    /// In a record, text that cannot be read is a verdict like any other.
    fn record(&self, board: &OsStr, moves: &OsStr, session: &Session) -> Result<Grade, Failure> {
        let mut boards = [Field::Null, Field::Null];
        let graded = self.goal.puzzle(board).and_then(|puzzle| {
            boards = [
                Field::text(puzzle.start().as_written()),
                Field::text(Target::of(&puzzle).as_written()),
            ];
            self.grade(&puzzle, moves, session)
        });
        let grade = graded
            .or_else(|failure| failure.into_usage().map(|cause| Grade::unreadable(cause, None)))?;
        let columns: Vec<_> = ["board", "goal"].iter().chain(&COLUMNS).map(Field::text).collect();
        let record: Vec<_> = boards.into_iter().chain(fields(&grade)).collect();
        session.print(|out| self.export.write_fields(out, &columns, &record))?;
        Ok(grade)
    }

    fn grade(&self, puzzle: &Puzzle, moves: &OsStr, session: &Session) -> Result<Grade, Failure> {
        let input = open(moves, "the moves")?;
        let mut grader = Grader::new(&session.solver).notation(self.notation.get());
        session
            .search(|_| grader.grade(puzzle, input.reader))
            .map_err(|error| Failure::reading(&input.name, &error))
    }
}

fn reason(grade: &Grade) -> String {
    with_cure(&grade.reason, grade.cure)
}

fn fields(grade: &Grade) -> [Field<'static>; 7] {
    [
        Field::text(grade.verdict.name()),
        Field::number(grade.length),
        Field::number(grade.shortest),
        Field::number(grade.first_bad_move),
        Field::text(reason(grade)),
        Field::number(grade.left),
        Field::number(grade.lost),
    ]
}
