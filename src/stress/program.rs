//! Runs someone's program on a task file, within bounds on its time, its memory and what it prints.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use parking_lot::Mutex;
use process_wrap::std::{self as wrap, ChildWrapper, CommandWrap};

use super::{Ending, Report, Run, Stress, StressError};
use crate::solver::Solver;

/// The time for each run, unless the budget has one.
const TIME_LIMIT: Duration = Duration::from_secs(2);
/// How much more than its input a program may print, and how much of its errors is kept.
const SPARE_OUTPUT: usize = 1 << 20;
const KEPT_ERRORS: usize = 64 << 10;
/// How often a running program is looked at.
const POLL: Duration = Duration::from_micros(500);
/// How long a pipe is waited for, which a process that has left the group may hold open.
const PATIENCE: Duration = Duration::from_secs(1);
/// Undefined behaviour must end the run to be noticed, and no judge minds a leak. The user's own
/// options follow these, and so override them.
const SANITIZERS: [(&str, &str); 2] =
    [("UBSAN_OPTIONS", "halt_on_error=1:"), ("ASAN_OPTIONS", "detect_leaks=0:")];

impl Stress {
    /// As [`Stress::run`], for the program and arguments in `words`. It is started with no shell,
    /// and reads each file on its standard input.
    ///
    /// The time limit of `solver` is that of each run, and is 2 seconds by default. On Linux, its
    /// memory limit holds for the program too. After each run, the program's process group is killed.
    pub fn run_program(&self, solver: &Solver, words: &[OsString]) -> Result<Report, StressError> {
        let mut budget = solver.current_budget().clone();
        let (time, memory) = (budget.take_time().unwrap_or(TIME_LIMIT), budget.memory_limit());
        let refusal = |cause| io::Error::new(ErrorKind::InvalidInput, cause);
        let (name, arguments) = words.split_first().ok_or(refusal("no program is named"))?;
        if time.is_zero() {
            return Err(refusal("no program can run within a time limit of 0").into());
        }
        let solver = &solver.with_budget(budget);
        let program = Program { path: Path::new(name), arguments, time, memory, solver };
        self.run(solver, |tasks| program.run(tasks).map_err(|error| program.explain(&error)))
    }
}

struct Program<'a> {
    path: &'a Path,
    arguments: &'a [OsString],
    time: Duration,
    memory: u64,
    solver: &'a Solver,
}

impl Program<'_> {
    fn run(&self, tasks: &str) -> io::Result<Run> {
        let mut group = self.start(tasks)?;
        let output = Tail::of(group.0.stdout().take(), tasks.len() + SPARE_OUTPUT)?;
        let errors = Tail::of(group.0.stderr().take(), KEPT_ERRORS)?;
        let started = Instant::now();
        let ending = loop {
            match group.0.try_wait()? {
                Some(status) => break ending(status),
                None if output.is_full() => break Ending::Flooded,
                None if resident_bytes(group.0.id()) > self.memory => break Ending::OutOfMemory,
                None if started.elapsed() >= self.time || self.solver.meter().check().is_err() => {
                    break Ending::TimedOut;
                }
                None => thread::sleep(POLL),
            }
        };
        drop(group);
        let deadline = Instant::now() + PATIENCE;
        let (printed, errors) = (output.finish(deadline), errors.finish(deadline));
        let ending = if output.is_full() { Ending::Flooded } else { ending };
        Ok(Run::new(ending, printed, errors))
    }

    fn start(&self, tasks: &str) -> io::Result<Group> {
        // As at a judge, the input is a file, so nothing waits for the program to read it.
        let mut input = tempfile::tempfile().map_err(|error| {
            io::Error::other(format!("no temporary file could be made for its input: {error}"))
        })?;
        input.write_all(tasks.as_bytes())?;
        input.rewind()?;
        let mut command = Command::new(self.path);
        command.args(self.arguments).stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
        for (name, ours) in SANITIZERS {
            let mut options = OsString::from(ours);
            options.extend(env::var_os(name));
            command.env(name, options);
        }
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(wrap::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(wrap::JobObject);
        #[cfg(target_os = "linux")]
        command.wrap(wrap::PropagateThreadDeath::default());
        command.spawn().map(Group)
    }

    /// Adds the program's name to an error, and the likely cure.
    fn explain(&self, error: &io::Error) -> io::Error {
        let (name, is_bare) = (self.path.display(), self.path.parent() == Some(Path::new("")));
        let advice = match error.kind() {
            ErrorKind::NotFound if is_bare && self.path.is_file() => {
                format!("; for the file in this folder, write ./{name}")
            }
            ErrorKind::PermissionDenied if self.path.is_file() => {
                "; compile it first, or name its interpreter before it".into()
            }
            _ => String::new(),
        };
        io::Error::new(error.kind(), format!("{name} could not be run: {error}{advice}"))
    }
}

/// The memory of a process and its descendants, or 0 on a system that does not show it in `/proc`.
///
/// A limit on the address space would be simpler, but AddressSanitizer cannot start under one.
fn resident_bytes(id: u32) -> u64 {
    let read = |file: &str| fs::read_to_string(format!("/proc/{id}/{file}")).unwrap_or_default();
    let (status, children) = (read("status"), read(&format!("task/{id}/children")));
    let kib = status.split_whitespace().skip_while(|&word| word != "VmRSS:").nth(1);
    let own = kib.and_then(|kib| kib.parse::<u64>().ok()).unwrap_or(0) << 10;
    own + children.split_whitespace().flat_map(str::parse).map(resident_bytes).sum::<u64>()
}

fn ending(status: ExitStatus) -> Ending {
    match status.code() {
        Some(0) => Ending::Finished,
        Some(code) => Ending::Crashed(format!("the program exited with code {code}")),
        None => Ending::Crashed(format!("the program was killed by {status}").replace(':', "")),
    }
}

/// A program and the processes that it has started. Dropping it kills them all.
struct Group(Box<dyn ChildWrapper>);

impl Drop for Group {
    fn drop(&mut self) {
        // This fails if all of them have ended already.
        let _ = self.0.kill();
    }
}

/// The last bytes from a pipe, which a thread reads so that the program is never blocked.
struct Tail {
    bytes: Arc<Mutex<VecDeque<u8>>>,
    capacity: usize,
    ended: mpsc::Receiver<()>,
}

impl Tail {
    fn of(pipe: Option<impl Read + Send + 'static>, capacity: usize) -> io::Result<Self> {
        let (bytes, (end, ended)) = (Arc::new(Mutex::new(VecDeque::new())), mpsc::channel());
        let (mut pipe, wanted) = (pipe.expect("the stream is piped"), Arc::downgrade(&bytes));
        thread::Builder::new().spawn(move || {
            let mut buffer = [0; 8192];
            while let (Ok(count @ 1..), Some(bytes)) = (pipe.read(&mut buffer), wanted.upgrade()) {
                let mut bytes = bytes.lock();
                bytes.extend(&buffer[..count]);
                let excess = bytes.len().saturating_sub(capacity);
                bytes.drain(..excess);
            }
            let _ = end.send(());
        })?;
        Ok(Self { bytes, capacity, ended })
    }

    fn is_full(&self) -> bool {
        self.bytes.lock().len() == self.capacity
    }

    fn finish(&self, deadline: Instant) -> VecDeque<u8> {
        let _ = self.ended.recv_timeout(deadline.saturating_duration_since(Instant::now()));
        self.bytes.lock().clone()
    }
}
