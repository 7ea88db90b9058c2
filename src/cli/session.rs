//! What every searching command shares: the limits, the solver, the output and signals.

use std::io::{self, BufWriter, Stdout, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use parking_lot::Mutex;
use slidetab::text::parse_memory;
use slidetab::{Budget, Cache, Cancel, Limit, Progress, Solver};

use super::failure::{Failure, ignore_closed_pipe, note};
use super::progress::ProgressLine;
use super::{files, signals};

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Stop work on a board after this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Stop work on a board after this many nodes
    #[arg(long, value_name = "N")]
    pub node_limit: Option<u64>,
    /// The most memory to use, such as 512M [default: 2G, or half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    pub memory: Option<u64>,
    /// How many threads to use [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    #[command(flatten)]
    cache: CacheDir,
    /// The most that the cache may hold [default: $SLIDETAB_CACHE_LIMIT, or 4G]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    cache_limit: Option<u64>,
}

#[derive(clap::Args, Clone, Default)]
pub struct CacheDir {
    /// Where tables are kept [default: $SLIDETAB_CACHE, or the platform's cache folder]
    #[arg(long, value_name = "DIR")]
    cache_dir: Option<PathBuf>,
}

impl CacheDir {
    pub fn cache(&self) -> Option<Cache> {
        self.cache_dir.clone().map(Cache::new).or_else(Cache::from_environment)
    }
}

impl Limits {
    pub fn cache(&self) -> Option<Cache> {
        let cache = self.cache.cache()?.mapping_files();
        Some(self.cache_limit.into_iter().fold(cache, Cache::size_limit))
    }

    pub fn budget(&self) -> Budget {
        let budget = Budget::new();
        let budget = self.time_limit.into_iter().fold(budget, Budget::time);
        let budget = self.node_limit.into_iter().fold(budget, Budget::nodes);
        self.memory.into_iter().fold(budget, Budget::memory)
    }
}

/// Refuses 0, which in other programs often stands for no limit.
fn memory(text: &str) -> Result<u64, String> {
    let bytes = parse_memory(text).map_err(|error| error.to_string())?;
    (bytes > 0).then_some(bytes).ok_or_else(|| "expected a size above 0, such as 512M or 2G".into())
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or_else(|| "expected a number of seconds, such as 2.5".into())
}

/// A solver whose progress goes to the terminal, and the output that its answers go to.
pub struct Session {
    pub solver: Solver,
    pub cancel: Cancel,
    screen: Arc<Screen>,
    outlives_reader: bool,
    hit_limit: AtomicBool,
}

struct Screen {
    out: Mutex<BufWriter<Stdout>>,
    progress: ProgressLine,
    /// The most memory that has been asked for, in MiB, so that a batch asks once.
    asked_for: AtomicU64,
}

impl Session {
    pub fn new(limits: &Limits) -> Self {
        let cancel = Cancel::new();
        let screen = Arc::new(Screen {
            out: Mutex::new(files::output()),
            progress: ProgressLine::new(),
            asked_for: 0.into(),
        });
        let observer = screen.clone();
        let solver = Solver::in_memory()
            .cache(limits.cache())
            .budget(limits.budget().cancel_with(cancel.clone()))
            .on_progress(move |progress| observer.show(progress));
        let solver = limits.threads.map(usize::from).into_iter().fold(solver, Solver::threads);
        Self { solver, cancel, screen, outlives_reader: false, hit_limit: false.into() }
    }

    /// Makes the solver stop at a limit, with or without a solution.
    pub fn without_fallback(self) -> Self {
        let budget = self.solver.current_budget().clone().without_fallback();
        Self { solver: self.solver.budget(budget), ..self }
    }

    /// Whether the work goes on when the reader of standard output has gone.
    pub fn outliving_reader(self, outlives_reader: bool) -> Self {
        Self { outlives_reader, ..self }
    }

    /// Does `work` with the solver; a signal makes it stop with the bound proven so far.
    pub fn search<T>(&self, work: impl FnOnce(&Solver) -> T) -> T {
        let outcome = signals::cancelling(&self.cancel, || work(&self.solver));
        self.screen.progress.clear();
        outcome
    }

    /// Writes results. They are sent on [`Session::flush`], or as soon as a search runs long.
    pub fn print(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let written = self.screen.print(write);
        let written = if self.outlives_reader { ignore_closed_pipe(written) } else { written };
        // Other threads may be at work on answers that can no longer be printed.
        written.inspect_err(|_| self.cancel.cancel())
    }

    pub fn flush(&self) -> io::Result<()> {
        self.print(|out| out.flush())
    }

    /// Records whether a board reached a limit, and ends the command if a signal has come.
    pub fn end_board(&self, hit_limit: bool) -> Result<(), Failure> {
        self.hit_limit.fetch_or(hit_limit, Relaxed);
        if !self.cancel.is_cancelled() {
            return Ok(());
        }
        self.flush()?;
        Err(Failure::limit(Limit::Cancelled))
    }

    /// Sends the last results, and fails if any board has reached a limit.
    pub fn finish(&self) -> Result<(), Failure> {
        self.flush()?;
        if self.hit_limit.load(Relaxed) { Err(Failure::LIMIT) } else { Ok(()) }
    }
}

impl Screen {
    fn print(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let mut out = self.out.lock();
        self.progress.clear();
        write(&mut *out)
    }

    fn show(&self, progress: &Progress) {
        let mut out = self.out.lock();
        // A failure here comes up again at the next result.
        let _ = out.flush();
        let message = match progress {
            Progress::Warning(text) => format!("warning: {text}"),
            Progress::MemoryNeeded { bytes, .. } => match bytes.div_ceil(1 << 20) {
                mib if self.asked_for.fetch_max(mib, Relaxed) >= mib => return,
                mib => format!("this needs at least --memory {mib}M"),
            },
            Progress::Hopeless => "proving a shortest solution of this board is out of reach; \
                 `slidetab solve --fast` gives a short one at once"
                .into(),
            _ => return self.progress.show(progress),
        };
        self.progress.clear();
        note(format_args!("slidetab: {message}"));
    }
}
