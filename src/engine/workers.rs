//! The threads that have nothing to do, for whichever search can use them.
//!
//! A batch gives each thread its own boards. As those run out, the threads become idle, and the
//! searches still running take them on between subtrees.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub(crate) struct IdleWorkers {
    threads: usize,
    idle: AtomicUsize,
}

impl IdleWorkers {
    /// `threads` workers, of which `busy` have boards of their own.
    pub const fn new(threads: usize, busy: usize) -> Self {
        Self { threads, idle: AtomicUsize::new(threads - busy) }
    }

    pub fn is_one_thread(&self) -> bool {
        self.threads == 1
    }

    /// Adds a thread that has finished its own work.
    pub fn join(&self) {
        self.idle.fetch_add(1, Relaxed);
    }

    /// Runs `work` here, and on up to as many more idle threads as it gives to its argument.
    pub fn share(&self, work: impl Fn(&dyn Fn(usize)) + Sync) {
        std::thread::scope(|scope| {
            let helper = || {
                work(&|_| {});
                self.join();
            };
            work(&|wanted| {
                let take = |idle: usize| Some(idle.saturating_sub(wanted));
                let idle = self.idle.fetch_update(Relaxed, Relaxed, take).unwrap_or(0);
                for _ in 0..idle.min(wanted) {
                    // If the system refuses a thread, there is one worker fewer from now on.
                    let _ = std::thread::Builder::new().spawn_scoped(scope, helper);
                }
            });
        });
    }
}
