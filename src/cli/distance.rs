//! `slidetab distance`: the fewest moves from one board to another.

use std::ffi::OsString;

use slidetab::{Query, Status};

use super::argument::not_an_option;
use super::failure::Failure;
use super::puzzles::{GoalArgs, PuzzleArgs, Spelling};
use super::session::{Limits, Session};
use super::solve::answer_each;

#[derive(clap::Args)]
pub struct Args {
    /// A board, a file of boards, or - for standard input
    #[arg(allow_hyphen_values = true, value_parser = not_an_option())]
    a: OsString,
    /// The goal: a board, a file, or standard, blank-first or snail [default: standard]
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
    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let goal = GoalArgs { goal: args.b.or(args.goal), spelling: args.spelling };
    let puzzles = PuzzleArgs { inputs: vec![args.a], goal, pairs: args.pairs };
    let session = Session::new(&args.limits).without_fallback();
    answer_each("distance", &puzzles, Query::AnyShortest, &session, |out, _, answer| {
        match (answer.status, answer.lower_bound) {
            (Status::Solved, Some(distance)) => writeln!(out, "{distance}"),
            (Status::Limit(limit), Some(bound)) => writeln!(out, "at least {bound} ({limit})"),
            _ => writeln!(out, "unreachable"),
        }
    })
}
