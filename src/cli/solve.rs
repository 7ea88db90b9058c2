//! `slidetab solve`: a shortest solution for each board.

use slidetab::{Answer, Limit, Puzzle, Query, Shard, Solver, Status};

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
        return args.named.run(&args.puzzles, args.within, &args.style, &args.limits);
    }
    let query = match (args.within, args.shard) {
        (Some(most), Some(shard)) => Query::Shard(most, shard),
        (Some(most), None) if args.any => Query::AnyWithin(most),
        (Some(most), None) => Query::Within(most),
        (None, _) if args.fast => Query::Fast,
        (None, _) if args.any => Query::AnyShortest,
        (None, _) => Query::Shortest,
    };
    let session = Session::new(&args.limits);
    let session = if args.no_fallback { session.without_fallback() } else { session };
    let ask = |solver: &Solver, batch: &[Puzzle], receive: &mut Receiver<'_, ()>| {
        solver.answer_all(batch, query, |puzzle, answer| receive(puzzle, answer, ()))
    };
    answer_each(&args.puzzles, &session, ask, |puzzle, answer, ()| {
        Ok(session.print(|out| args.style.print(out, puzzle, answer))?)
    })
}

/// Takes each puzzle in its turn, with its answer and whatever else was found.
pub type Receiver<'a, T> = dyn FnMut(&Puzzle, Answer, T) -> Result<(), Failure> + Send + 'a;

/// Has `ask` answer the puzzles, a batch at a time, and `print` print each answer in its turn.
pub fn answer_each<T>(
    puzzles: &PuzzleArgs,
    session: &Session,
    ask: impl Fn(&Solver, &[Puzzle], &mut Receiver<'_, T>) -> Result<(), Failure>,
    mut print: impl FnMut(&Puzzle, &Answer, T) -> Result<(), Failure> + Send,
) -> Result<(), Failure> {
    let mut out_of_time = None;
    puzzles.for_each_batch(|batch| {
        let mut receive = |puzzle: &Puzzle, answer: Answer, more: T| {
            if let Status::Unsupported(why) = answer.status {
                return Err(Failure::usage(why));
            }
            print(puzzle, &answer, more)?;
            // A slow answer is sent at once; quick ones wait for the end of their batch.
            if answer.elapsed.as_millis() > 0 {
                session.flush()?;
            }
            if answer.status == Status::Limit(Limit::Time) {
                out_of_time.get_or_insert_with(|| puzzle.clone());
            }
            session.end_board(matches!(answer.status, Status::Limit(_)))
        };
        let answered = session.search(|solver| ask(solver, batch, &mut receive));
        session.flush().map_err(Failure::from).and(answered)
    })?;
    // A goal alone says which tiles there are only if it has no free cells.
    if let Some(puzzle) =
        out_of_time.filter(|it| it.rules().has_one_goal() && session.solver.lacks_exact_table(it))
    {
        let (goal, rules) = (puzzle.goal().as_written(), puzzles.goal.spelling.rules);
        note(format_args!(
            "slidetab: after `slidetab tables build --goal '{goal}'{rules}`, \
             every board with that goal is answered at once"
        ));
    }
    session.finish()
}
