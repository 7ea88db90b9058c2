//! `slidetab generate`: seeded task files and boards.

use std::io::Write;
use std::path::PathBuf;

use slidetab::generate::{Boards, DistanceError, Tasks};

use super::failure::Failure;
use super::files;
use super::puzzles::GoalArgs;
use super::session::{Limits, Session};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").args(["tasks", "size", "goal"]).required(true).multiple(true))]
pub struct Args {
    /// The same seed always gives the same output
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Write a task file with this many tasks
    #[arg(long, value_name = "N", help_heading = "Task files", conflicts_with_all = ["size", "goal", "count", "distance"])]
    tasks: Option<u64>,
    /// Also write the tasks' answers to this file
    #[arg(long, value_name = "FILE", help_heading = "Task files", conflicts_with_all = ["size", "goal"])]
    answers: Option<PathBuf>,
    /// The largest K in a task; the judge's is 9
    #[arg(long, value_name = "K", default_value_t = 9, help_heading = "Task files", conflicts_with_all = ["size", "goal"])]
    max_k: u64,

    #[command(flatten, next_help_heading = "Boards")]
    goal: GoalArgs,
    /// How many boards to write, each drawn uniformly from the solvable ones
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Write boards whose shortest solution has exactly this many moves
    #[arg(long, value_name = "D")]
    distance: Option<u64>,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    args.tasks.map_or_else(|| boards(args), |count| task_file(args, count))
}

fn task_file(args: &Args, count: u64) -> Result<(), Failure> {
    let tasks = || (0..count).zip(Tasks::new(args.seed).max_within(args.max_k));
    if let Some(path) = &args.answers {
        files::replace(path, |out| {
            tasks().try_for_each(|(_, task)| {
                out.write_all(if task.answer() { b"Yes\n" } else { b"No\n" })
            })
        })?;
    }
    let mut out = files::output();
    writeln!(out, "{count}")?;
    tasks().try_for_each(|(_, task)| writeln!(out, "{task}"))?;
    Ok(out.flush()?)
}

fn boards(args: &Args) -> Result<(), Failure> {
    let mut boards = Boards::new(&args.goal.board()?, args.seed);
    let Some(distance) = args.distance else {
        let mut out = files::output();
        (0..args.count).zip(boards).try_for_each(|(_, board)| writeln!(out, "{board}"))?;
        return Ok(out.flush()?);
    };
    let session = Session::new(&args.limits);
    for _ in 0..args.count {
        let board =
            session.search(|solver| boards.at_distance(distance, solver)).map_err(|error| {
                match error {
                    DistanceError::BeyondFarthest(_) => Failure::usage(error),
                    _ => Failure::limit(error),
                }
            })?;
        session.print(|out| writeln!(out, "{board}"))?;
        session.flush()?;
    }
    Ok(())
}
