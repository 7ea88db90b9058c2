//! `slidetab stress`: the smallest task file on which someone's program fails.

use std::ffi::OsString;
use std::time::Duration;

use slidetab::stress::{Stress, StressError};

use super::failure::{Failure, ignore_closed_pipe, note};
use super::seed;
use super::session::{Limits, Session, seconds};
use super::task_format::{self, FormatArgs};

#[derive(clap::Args)]
#[command(mut_arg("time_limit", |arg| arg.help("Stop each run of the program after this many seconds [default: 2]")))]
#[command(mut_arg("memory", |arg| arg.help("The most memory for slidetab, and on Linux for the program [default: 2G, or half of what is available]")))]
pub struct Args {
    /// The program and its arguments. It reads a task file on standard input
    #[arg(value_name = "PROGRAM", required = true, trailing_var_arg = true)]
    program: Vec<OsString>,
    /// The same seed always gives the same files [default: a fresh one, shown on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many random files follow the suite [default: 1000]
    #[arg(long, value_name = "N")]
    files: Option<u64>,
    /// Begin no random file after this many seconds [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    duration: Option<Duration>,

    /// The most tasks in a file [default: 10]
    #[arg(long, value_name = "T", help_heading = "Task files", value_parser = clap::value_parser!(u64).range(1..))]
    max_t: Option<u64>,
    /// The largest K in a task [default: 9]
    #[arg(long, value_name = "K", help_heading = "Task files")]
    max_k: Option<u64>,
    #[command(flatten, next_help_heading = "Task files")]
    format: FormatArgs,

    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let format = args.format.generated()?;
    let mut stress = Stress::new(seed::or_fresh(args.seed));
    stress.format = format;
    stress.limits = task_format::limits(args.max_t, args.max_k);
    stress.files = args.files.unwrap_or(stress.files);
    stress.duration = args.duration.unwrap_or(stress.duration);

    let session = Session::new(&args.limits);
    let report = session.search(|solver| stress.run_program(solver, &args.program));
    let report = report.map_err(|error| match error {
        // Exit code 1 would say that the program has failed a test.
        StressError::Program(_) => Failure::usage(error),
        _ => Failure::limit(error),
    })?;
    let Some(case) = report.case else {
        note(format_args!("passed: all {} tasks in {} files", report.tasks, report.files));
        return Ok(());
    };
    let written = session.print(|out| out.write_all(case.file().as_bytes()));
    let written = written.and_then(|()| session.flush());
    case.to_string().lines().for_each(note);
    ignore_closed_pipe(written)?;
    Err(Failure::REJECTED)
}
