//! `slidetab verify`: whether some moves are legal, reach the goal and are shortest.

use std::ffi::{OsStr, OsString};
use std::time::Duration;

use slidetab::text::Notation;
use slidetab::{Board, Move, Puzzle, Verdict};

use super::argument::{not_an_option, open};
use super::failure::Failure;
use super::puzzles::GoalArgs;
use super::report::{NotationArg, moves};
use super::session::{Limits, Session};

/// Replaying is quick, and must not turn into an endless proof unless the user allows one.
const USUAL_TIME_LIMIT: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub struct Args {
    /// A board, or a file with one
    #[arg(allow_hyphen_values = true, value_parser = not_an_option())]
    board: OsString,
    /// The moves, a file with them, or - for standard input
    moves: OsString,
    #[command(flatten)]
    goal: GoalArgs,
    #[command(flatten)]
    notation: NotationArg,
    #[command(flatten)]
    limits: Limits,
}

/// The moves in an argument or a file.
pub fn read_moves(
    argument: &OsStr,
    notation: Notation,
    start: &Board,
) -> Result<Vec<Move>, Failure> {
    let input = open(argument, "the moves")?;
    notation.read(start, input.reader).map_err(|error| Failure::reading(&input.name, &error))
}

pub fn run(mut args: Args) -> Result<(), Failure> {
    let puzzle = args.goal.puzzle(&args.board)?;
    let solution = read_moves(&args.moves, args.notation.get(), puzzle.start())?;
    if args.limits.node_limit.is_none() {
        args.limits.time_limit.get_or_insert(USUAL_TIME_LIMIT);
    }
    let session = Session::new(&args.limits).outliving_reader(true);
    let (length, hint) = (moves(solution.len() as u64), hint(&puzzle, &solution));
    let (line, outcome) = match session.search(|solver| solver.verify(&puzzle, &solution)) {
        Verdict::Shortest => {
            (format!("Yes: {length}, reaching the goal; no solution is shorter"), Ok(()))
        }
        Verdict::Longer(fewest) => (
            format!("Yes: {length}, reaching the goal, but the shortest solution has {fewest}"),
            Ok(()),
        ),
        Verdict::NotShortest { enough, .. } => (
            format!("Yes: {length}, reaching the goal, but not shortest: {enough} are enough"),
            Ok(()),
        ),
        Verdict::Undecided(why) => (
            format!("Yes: {length}, reaching the goal, but not known to be shortest: {why}"),
            Err(Failure::LIMIT),
        ),
        Verdict::Illegal(illegal) => (format!("No: {illegal}{hint}"), Err(Failure::REJECTED)),
        Verdict::Misses(end) => (
            format!("No: the moves are legal, but end on {end}, not the goal{hint}"),
            Err(Failure::REJECTED),
        ),
        verdict => (format!("No: {verdict:?}"), Err(Failure::REJECTED)),
    };
    session.print(|out| writeln!(out, "{line}"))?;
    session.flush()?;
    outcome
}

/// Wrong moves are often right ones, with the letters naming the other thing that moves.
fn hint(puzzle: &Puzzle, solution: &[Move]) -> &'static str {
    let mut board = puzzle.start().clone();
    let is_legal = solution.iter().all(|step| board.slide(step.opposite()).is_some());
    match is_legal && board == *puzzle.goal() {
        true => " (they do reach the goal in the other direction: see --notation)",
        false => "",
    }
}
