//! Ctrl-C, SIGTERM and SIGHUP.
//!
//! A signal cancels the work in hand, which gets to print its bound or undo its writing.
//! If there is no such work, or it is already cancelled, the process dies by the signal.

use std::ffi::c_int;
use std::sync::Once;

use parking_lot::Mutex;
use signal_hook::consts::SIGINT;
use slidetab::Cancel;

struct State {
    /// What the next signal cancels.
    work: Option<Cancel>,
    /// The last signal that cancelled something.
    received: Option<c_int>,
}

static STATE: Mutex<State> = Mutex::new(State { work: None, received: None });

/// Runs `work`, during which a signal sets `cancel` rather than end the process.
pub fn cancelling<T>(cancel: &Cancel, work: impl FnOnce() -> T) -> T {
    static LISTENER: Once = Once::new();
    LISTENER.call_once(listen);
    let outer = STATE.lock().work.replace(cancel.clone());
    let outcome = work();
    STATE.lock().work = outer;
    outcome
}

/// Runs `work`, and holds back a signal until it returns. Its argument tells it to return early.
pub fn deferring<T>(work: impl FnOnce(&Cancel) -> T) -> T {
    let cancel = Cancel::new();
    let outcome = cancelling(&cancel, || work(&cancel));
    match STATE.lock().received {
        Some(signal) if cancel.is_cancelled() => die(signal),
        _ => outcome,
    }
}

/// Dies by the signal that stopped a search, unless that was Ctrl-C, whose exit code is 3.
pub fn pass_on() {
    if let Some(signal) = STATE.lock().received.filter(|&signal| signal != SIGINT) {
        die(signal);
    }
}

fn receive(signal: c_int) {
    let mut state = STATE.lock();
    match &state.work {
        Some(cancel) if !cancel.is_cancelled() => cancel.cancel(),
        _ => die(signal),
    }
    state.received = Some(signal);
}

/// A shell stops its loop for a child that a signal killed, but not for one that exits with 130.
fn die(signal: c_int) -> ! {
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    std::process::exit(128 + signal)
}

/// If this fails, signals still end the process; they only lose the bound.
#[cfg(unix)]
fn listen() {
    use signal_hook::consts::{SIGHUP, SIGTERM};
    use std::thread::{Builder, sleep};
    use std::time::Duration;

    /// `timeout` signals its child and then its group. Signals this close together are one.
    const SAME_SIGNAL: Duration = Duration::from_millis(200);
    /// No one may be there to send a second SIGTERM, if the output is blocked.
    const GRACE: Duration = Duration::from_secs(10);

    let Ok(mut signals) = signal_hook::iterator::Signals::new::<_, c_int>([]) else { return };
    let handle = signals.handle();
    let listener = Builder::new().spawn(move || {
        while let Some(signal) = signals.forever().next() {
            receive(signal);
            if signal != SIGINT {
                let _ = Builder::new().spawn(move || {
                    sleep(GRACE);
                    die(signal)
                });
            }
            sleep(SAME_SIGNAL);
            signals.pending().for_each(drop);
        }
    });
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        if listener.is_ok() && !super::system::is_ignored(signal) {
            let _ = handle.add_signal(signal);
        }
    }
}

#[cfg(windows)]
fn listen() {
    let _ = ctrlc::set_handler(|| receive(SIGINT));
}
