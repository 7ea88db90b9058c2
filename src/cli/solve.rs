//! `slidetab solve`: a shortest solution for each board.

use std::io::{self, Write};

use slidetab::{Answer, Limit, Puzzle, Query, Shard, Status};

use super::failure::{Failure, note};
use super::named;
use super::puzzles::PuzzleArgs;
use super::report::Style;
use super::session::{Limits, Session};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzles: PuzzleArgs,
    /// Look only for a solution of at most K moves
    #[arg(long, value_name = "K")]
    within: Option<u64>,
    /// Search only share I of N, so that several machines can work on one board
    #[arg(long, value_name = "I/N", requires = "within")]
    shard: Option<Shard>,
    /// Give a short solution at once, without proof; --time-limit buys a shorter one
    #[arg(long, conflicts_with = "within")]
    fast: bool,
    /// Give any solution that answers the question: any shortest, or any within K. It is quicker
    #[arg(long, conflicts_with_all = ["fast", "shard", "algorithm", "all"])]
    any: bool,
    #[command(flatten)]
    named: named::Args,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    limits: Limits,
    /// Stop at a limit even without a solution, rather than find a quick one past it
    #[arg(long, help_heading = "Limits")]
    no_fallback: bool,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    if args.named.is_given() {
        return args.named.run(&args.puzzles, args.within, args.style, &args.limits);
    }
    let query = match (args.within, args.shard) {
        (Some(most), Some(shard)) => Query::Shard(most, shard),
        (Some(most), None) if args.any => Query::AnyWithin(most),
        (Some(most), None) => Query::Within(most),
        (None, _) if args.fast => Query::Fast,
        (None, _) if args.any => Query::AnyShortest,
        (None, _) => Query::Shortest,
    };
    let print = |out: &mut dyn Write, puzzle: &Puzzle, answer: &Answer| {
        args.style.print(out, puzzle, answer)
    };
    let session = Session::new(&args.limits);
    let session = if args.no_fallback { session.without_fallback() } else { session };
    answer_each("solve", &args.puzzles, query, &session, print)
}

/// Answers `query` about every puzzle, and has each answer printed in its turn.
pub fn answer_each(
    subcommand: &str,
    puzzles: &PuzzleArgs,
    query: Query,
    session: &Session,
    print: impl Fn(&mut dyn Write, &Puzzle, &Answer) -> io::Result<()> + Sync,
) -> Result<(), Failure> {
    let (mut hit_limit, mut out_of_time) = (false, None);
    puzzles.for_each_batch(subcommand, |batch| {
        let receive = |puzzle: &Puzzle, answer: Answer| {
            session
                .print(|out| print(out, puzzle, &answer))
                .inspect_err(|_| session.cancel.cancel())?;
            // A slow answer is sent at once; quick ones wait for the end of their batch.
            if answer.elapsed.as_millis() > 0 {
                session.flush().inspect_err(|_| session.cancel.cancel())?;
            }
            hit_limit |= matches!(answer.status, Status::Limit(_));
            if answer.status == Status::Limit(Limit::Time) {
                out_of_time.get_or_insert_with(|| puzzle.goal().clone());
            }
            match session.cancel.is_cancelled() {
                true => Err(Failure::limit(Limit::Cancelled)),
                false => Ok(()),
            }
        };
        let answered = session.search(|solver| solver.answer_all(batch, query, receive));
        session.flush().map_err(Failure::from).and(answered)
    })?;
    if let Some(goal) = out_of_time.filter(|goal| session.solver.lacks_exact_table(goal)) {
        note(format_args!(
            "slidetab: after `slidetab tables build --goal '{goal}'`, \
             every board with that goal is answered at once"
        ));
    }
    if hit_limit { Err(Failure::LIMIT) } else { Ok(()) }
}
