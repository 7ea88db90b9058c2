//! The progress bar, which appears only on a terminal.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use parking_lot::Mutex;
use slidetab::Progress;

/// Work that is over sooner than this shows no bar.
const DELAY: Duration = Duration::from_millis(300);
const STEPS: u64 = 1000;

pub struct ProgressLine {
    /// When the command started, if it has a terminal.
    started: Option<Instant>,
    state: Mutex<Option<State>>,
}

struct State {
    bar: ProgressBar,
    /// The bound being searched, and the time and fraction at which it was first seen.
    first_seen: Option<(u64, Duration, f64)>,
}

impl ProgressLine {
    pub fn new() -> Self {
        Self { started: io::stderr().is_terminal().then(Instant::now), state: Mutex::new(None) }
    }

    pub fn show(&self, progress: &Progress) {
        if self.started.is_none_or(|started| started.elapsed() < DELAY) {
            return;
        }
        let mut state = self.state.lock();
        let State { bar, first_seen } = state.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{bar:12} {wide_msg}");
            State {
                bar: ProgressBar::new(STEPS).with_style(style.expect("the template is valid")),
                first_seen: None,
            }
        });
        let (fraction, message) = match *progress {
            Progress::Building { ref table, fraction, .. } => {
                (fraction, format!("building {table}"))
            }
            Progress::Searching { lower_bound, nodes, elapsed, fraction, .. } => {
                let rate = nodes as f64 / elapsed.as_secs_f64().max(1e-3) / 1e6;
                let mut message = format!("at least {lower_bound} moves; {rate:.1}M nodes/s");
                first_seen.take_if(|(bound, ..)| *bound != lower_bound);
                if let Some(fraction) = fraction {
                    let (_, since, from) =
                        *first_seen.get_or_insert((lower_bound, elapsed, fraction));
                    let left = elapsed.saturating_sub(since).as_secs_f64() * (1.0 - fraction)
                        / (fraction - from);
                    if let Ok(left) = Duration::try_from_secs_f64(left) {
                        message += &format!("; this bound ends in about {:#}", HumanDuration(left));
                    }
                }
                (fraction.unwrap_or(1.0), format!("{message}; {} nodes", HumanCount(nodes)))
            }
            Progress::Testing { runs, fraction: Some(fraction), .. } => {
                (fraction, format!("{runs} files passed"))
            }
            Progress::Testing { runs, .. } => (1.0, format!("shrinking a failure; run {runs}")),
            _ => return,
        };
        bar.set_position((fraction * STEPS as f64) as u64);
        bar.set_message(message);
    }

    pub fn clear(&self) {
        if self.started.is_some()
            && let Some(state) = self.state.lock().take()
        {
            state.bar.finish_and_clear();
        }
    }
}
