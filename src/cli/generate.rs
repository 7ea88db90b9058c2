//! `slidetab generate`: seeded task files and boards.

use std::io::Write;
use std::path::PathBuf;

use slidetab::generate::Tasks;

use super::failure::Failure;
use super::files;

#[derive(clap::Args)]
pub struct Args {
    /// Write a task file with this many tasks
    #[arg(long, value_name = "N")]
    tasks: u64,
    /// The same seed always gives the same output
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Also write the tasks' answers to this file
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    /// The largest K in a task; the judge's is 9
    #[arg(long, value_name = "K", default_value_t = 9)]
    max_k: u64,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    task_file(args, args.tasks)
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
