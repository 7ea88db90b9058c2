//! Times whole processes.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

pub const SLIDETAB: &str = env!("CARGO_BIN_EXE_slidetab");

pub fn slidetab(args: &[&str]) -> Command {
    let mut command = Command::new(SLIDETAB);
    command.args(args);
    command
}

/// The seconds from start to exit. The command must succeed.
pub fn time(command: &mut Command) -> f64 {
    let started = Instant::now();
    let status = command.status().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(status.success(), "{command:?}: {status}");
    started.elapsed().as_secs_f64()
}

/// Runs a command with its output going to `file`.
pub fn time_into(command: &mut Command, file: &Path) -> f64 {
    time(command.stdout(File::create(file).expect("a scratch file")))
}

/// The median of each of `N` measurements, taken in turn so that all see the same machine.
pub fn medians<const N: usize>(rounds: usize, mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    let rounds: Vec<[f64; N]> = (0..rounds).map(|_| round()).collect();
    std::array::from_fn(|index| {
        let mut times: Vec<f64> = rounds.iter().map(|round| round[index]).collect();
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}

/// The seconds that a command takes, and its peak resident memory in MiB.
pub fn time_and_memory(command: &Command, input: Stdio, folder: &Path) -> (f64, f64) {
    let report = folder.join("memory");
    let mut timed = Command::new("time");
    timed.args(["-f", "%M", "-o"]).arg(&report).arg(command.get_program()).args(command.get_args());
    timed.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let seconds = time(timed.stdin(input).stdout(Stdio::null()));
    let kib = std::fs::read_to_string(report).ok().and_then(|text| text.trim().parse::<f64>().ok());
    (seconds, kib.expect("GNU time reports the memory") / 1024.0)
}

/// `12.3 ms` or `1.23 s`.
pub fn shown(seconds: f64) -> String {
    match seconds {
        ..0.01 => format!("{:.2} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.1} s"),
    }
}
