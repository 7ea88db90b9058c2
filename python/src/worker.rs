//! Long work, on a thread of its own that never touches Python.
//!
//! The calling thread waits without the GIL. It wakes to run signal handlers, which Python does
//! only on its main thread, and to call the user's functions, which so see their own thread's
//! state. No thread outlives its call for long, so a fork has none to lose.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::PyDict;
use slidetab::{Answer, Cancel, Limit, Progress, Puzzle, Query, Solver, Status};

use crate::error::{Error, Result, guard, warn};
use crate::fields;
use crate::session::Session;

/// How often signals are looked for, and the shortest time between two reports of progress.
const WAKE_EVERY: Duration = Duration::from_millis(20);
const REPORT_EVERY: Duration = Duration::from_millis(100);
/// How long cancelled work is waited for. After that it is left to end by itself.
const PATIENCE: Duration = Duration::from_millis(250);
/// Starting a thread costs more than a lookup or a tiny search, so they get this much without one.
const QUICK_TIME: Duration = Duration::from_millis(20);
const QUICK_NODES: u64 = 1000;

/// Answers the call that waits, on the calling thread.
type Serve<'a> = dyn Fn() -> Result<()> + 'a;

/// The work's end of a function from `Q` to `A` that must run on the calling thread.
pub struct Call<Q, A>(Sender<(Q, Sender<A>)>);

impl<Q, A> Call<Q, A> {
    /// That end, and the one for [`Caller::function`].
    pub fn to(function: impl Fn(Q) -> Result<A>) -> (Self, impl Fn() -> Result<()>) {
        let (sender, calls) = mpsc::channel::<(Q, Sender<A>)>();
        let serve = move || {
            calls.try_iter().try_for_each(|(argument, reply)| {
                function(argument).map(|value| drop(reply.send(value)))
            })
        };
        (Self(sender), serve)
    }
}

enum Message {
    Progress(Progress),
    /// Asks for the user's function to be called.
    Call,
    Finished,
}

/// What the work has at hand.
pub struct Work {
    pub solver: Solver,
    pub cancel: Cancel,
    done: Arc<AtomicUsize>,
    /// The bytes that the result takes so far.
    held: AtomicU64,
    caller: Sender<Message>,
}

impl Work {
    /// Fails once the caller no longer waits.
    pub fn check(&self) -> Result<()> {
        if self.cancel.is_cancelled() { Err(Limit::Cancelled.into()) } else { Ok(()) }
    }

    /// The solver, which finds a quick solution past a limit only if it `has_fallback`.
    pub fn solver_with(&self, has_fallback: bool) -> Solver {
        let budget = self.solver.current_budget().clone();
        self.solver.with_budget(if has_fallback { budget } else { budget.without_fallback() })
    }

    /// Counts one more board as done.
    pub fn count(&self) {
        self.done.fetch_add(1, Relaxed);
    }

    /// Counts `bytes` more towards the result, which must fit the memory limit.
    pub fn hold(&self, bytes: u64) -> Result<()> {
        let held = self.held.fetch_add(bytes, Relaxed).saturating_add(bytes);
        (held <= self.solver.current_budget().memory_limit())
            .then_some(())
            .ok_or_else(Error::too_large)
    }

    /// Makes room in the result for `count` items of `size` bytes. A vector that grew by itself
    /// would abort the interpreter if the system refused it memory.
    pub fn reserve(&self, result: &mut Vec<u8>, count: u64, size: usize) -> Result<()> {
        let bytes = count.saturating_mul(size as u64);
        self.hold(bytes)?;
        result.try_reserve(bytes.try_into().unwrap_or(usize::MAX)).map_err(|_| Error::too_large())
    }

    /// The value of the user's function, or `None` once the work is cancelled.
    pub fn call<Q, A>(&self, call: &Call<Q, A>, argument: Q) -> Option<A> {
        let (reply, value) = mpsc::channel();
        call.0.send((argument, reply)).ok()?;
        self.caller.send(Message::Call).ok()?;
        loop {
            match value.recv_timeout(WAKE_EVERY) {
                Err(RecvTimeoutError::Timeout) if !self.cancel.is_cancelled() => {}
                outcome => return outcome.ok(),
            }
        }
    }
}

/// What the calling thread does for the work, beyond passing on the solver's reports.
#[derive(Default)]
pub struct Caller<'a> {
    /// The boards that were done before this work, and how many there are in all, if known.
    pub boards: Option<(usize, Option<usize>)>,
    pub function: Option<&'a Serve<'a>>,
}

impl Caller<'_> {
    /// Reports the boards done, of `total`.
    pub fn counting(total: Option<usize>) -> Self {
        Self { boards: Some((0, total)), function: None }
    }
}

impl Session {
    pub fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        task: impl FnOnce(&Work) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run_for(py, &Caller::default(), task)
    }

    pub fn run_for<T: Send + 'static>(
        &self,
        py: Python<'_>,
        caller: &Caller<'_>,
        task: impl FnOnce(&Work) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let ((sender, messages), (finish, mut outcome)) = (mpsc::channel(), mpsc::channel());
        let (cancel, done) = (Cancel::new(), Arc::new(AtomicUsize::new(0)));
        let solver =
            reporting(self.solver(self.budget.clone().cancel_with(cancel.clone())), &sender);
        let held = AtomicU64::new(0);
        let work =
            Work { solver, cancel: cancel.clone(), done: done.clone(), held, caller: sender };
        let shared = self.shared.clone();
        let spawned = thread::Builder::new().name("slidetab".into()).spawn(move || {
            let result = guard(|| task(&work));
            drop(shared);
            let _ = finish.send(result);
            let _ = work.caller.send(Message::Finished);
        });
        spawned.map_err(PyErr::from)?;
        let waited = guard(|| self.attend(py, caller, messages, &done, &cancel));
        let outcome = &mut outcome;
        let result = py.detach(move || outcome.recv_timeout(PATIENCE));
        waited.and_then(|()| result.expect("the work sends its result before it says so"))
    }

    /// Serves the work until it is finished, or cancels it on an exception.
    fn attend(
        &self,
        py: Python<'_>,
        caller: &Caller<'_>,
        mut messages: Receiver<Message>,
        done: &AtomicUsize,
        cancel: &Cancel,
    ) -> Result<()> {
        let (mut reported, mut latest, mut counted) = (Instant::now(), None, 0);
        let mut serve = || loop {
            let messages = &mut messages;
            match py.detach(move || messages.recv_timeout(WAKE_EVERY)) {
                Ok(Message::Progress(progress)) => {
                    latest = pass_on(py, progress)?.or(latest.take())
                }
                Ok(Message::Call) => caller.function.map_or(Ok(()), |serve| serve())?,
                Err(RecvTimeoutError::Timeout) => {}
                Ok(Message::Finished) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
            py.check_signals()?;
            if self.progress.is_none() || reported.elapsed() < REPORT_EVERY {
                continue;
            }
            if let Some(progress) = latest.take() {
                self.report(&fields::progress(py, &progress)?)?;
            }
            let before = std::mem::replace(&mut counted, done.load(Relaxed));
            if let Some((earlier, total)) = caller.boards.filter(|_| counted > before) {
                self.report_boards(py, earlier + counted, total)?;
            }
            reported = Instant::now();
        };
        let served: Result<()> = serve();
        served.inspect_err(|_| cancel.cancel())
    }

    pub fn report_boards(&self, py: Python<'_>, done: usize, total: Option<usize>) -> Result<()> {
        match self.progress {
            Some(_) => self.report(&fields::boards_done(py, done, total)?),
            None => Ok(()),
        }
    }

    fn report(&self, fields: &Bound<'_, PyDict>) -> Result<()> {
        let py = fields.py();
        let progress = py.import("slidetab._results")?.call_method("Progress", (), Some(fields))?;
        self.progress.iter().try_for_each(|callback| callback.call1(py, (&progress,)).map(drop))?;
        Ok(())
    }

    /// The answer to `query`, on this thread if it comes at once.
    pub fn answer(
        &self,
        py: Python<'_>,
        puzzle: &Puzzle,
        query: Query,
        has_fallback: bool,
    ) -> Result<Answer> {
        // A time limit changes what a fast search is, and a shard always needs its tables.
        if !matches!(query, Query::Fast | Query::Shard(..)) {
            let time = self.budget.time_limit().map_or(QUICK_TIME, |time| time.min(QUICK_TIME));
            let nodes =
                self.budget.node_limit().map_or(QUICK_NODES, |nodes| nodes.min(QUICK_NODES));
            let budget = self.budget.clone().time(time).nodes(nodes).without_fallback();
            let (sender, messages) = mpsc::channel();
            let solver = reporting(self.solver(budget), &sender);
            let answer = py.detach(|| solver.answer(puzzle, query));
            for message in messages.try_iter() {
                if let Message::Progress(Progress::Warning(text)) = message {
                    warn(py, text)?;
                }
            }
            if !matches!(answer.status, Status::Limit(_)) {
                return Ok(answer);
            }
        }
        let puzzle = puzzle.clone();
        self.run(py, move |work| Ok(work.solver_with(has_fallback).answer(&puzzle, query)))
    }
}

fn reporting(solver: Solver, sender: &Sender<Message>) -> Solver {
    let sender = sender.clone();
    solver.on_progress(move |progress| drop(sender.send(Message::Progress(progress.clone()))))
}

/// Warns of what the command would print, and gives back what it would show as progress.
fn pass_on(py: Python<'_>, progress: Progress) -> Result<Option<Progress>> {
    let warning = match progress {
        Progress::Warning(text) => text,
        Progress::MemoryNeeded { bytes, .. } => {
            format!("this needs at least memory='{}M'", bytes.div_ceil(1 << 20))
        }
        Progress::Hopeless => "proving a shortest solution of this board is out of reach; \
             solve(fast=True) gives a short one at once"
            .into(),
        _ => return Ok(Some(progress)),
    };
    warn(py, warning).map(|()| None)
}
