//! Finds ever shorter solutions without proof, in rounds that each take twice the last one's work.
//!
//! The rounds depend on the puzzle and the memory alone, never on the clock. So a longer run
//! repeats a shorter one and goes on, and cannot end with a longer solution.

use std::time::Duration;

use super::Job;
use super::tables::OVERHEAD;
use crate::budget::{Budget, Limit, Meter};
use crate::puzzle::{Labels, Move};
use crate::search::short::{Attempt, Method, by_reduction};

/// The rounds of the usual effort, and the nodes in the last of them.
const USUAL_ROUNDS: u32 = 11;
const USUAL_NODES: u64 = 13_000_000;
/// The rounds of the solution that stands in when a proof hits a limit.
const FALLBACK_ROUNDS: u32 = 4;
/// In these first rounds every method is tried; after them, only the best so far.
const TRIAL_ROUNDS: u32 = 5;
const LAST_ROUND: u32 = 24;
/// Roughly what a beam's node takes, and a move of a reduction.
const NANOSECONDS_A_NODE: u64 = 60;

pub(super) struct Improver {
    best: Option<Vec<Move>>,
    /// Those still in use, the one that found `best` first.
    methods: Vec<Method>,
    round: u32,
    /// The nodes and the time that each round took.
    history: Vec<(u64, Duration)>,
}

impl Improver {
    /// One that starts from the solution `best`, if there is one.
    pub fn new(best: Option<Vec<Move>>) -> Self {
        Self { best, methods: Vec::new(), round: 0, history: Vec::new() }
    }

    pub fn length(&self) -> Option<u64> {
        self.best.as_ref().map(|moves| moves.len() as u64)
    }

    pub fn into_best(self) -> Option<Vec<Move>> {
        self.best
    }

    /// About how long the rounds so far and the next take in all.
    pub fn nanoseconds_with_next(&self, labels: &Labels) -> u64 {
        let next = if self.round == 0 { likely_moves(labels) } else { self.nodes() };
        NANOSECONDS_A_NODE * (self.history.iter().map(|round| round.0).sum::<u64>() + next)
    }

    /// Whether the memory or the puzzle leaves a wider beam nothing more to do.
    pub fn is_exhausted(&self) -> bool {
        match self.history[..] {
            [.., (before, _), _, (last, _)] if self.round > TRIAL_ROUNDS + 3 && 0 < before => {
                2 * last < 3 * before || self.round > LAST_ROUND
            }
            _ => self.round > LAST_ROUND,
        }
    }

    /// Whether the usual effort is spent or, given the time left, the next round could not end.
    pub fn is_done(&self, time_left: Option<Duration>) -> bool {
        let last = self.history.last().filter(|_| self.round > 1).map(|round| round.1);
        self.is_exhausted()
            || match time_left {
                Some(left) => last.is_some_and(|last| last.mul_f64(1.5) > left),
                None => self.round > USUAL_ROUNDS,
            }
    }

    /// Runs the next round.
    pub fn advance(&mut self, job: Job<'_>) -> Result<(), Limit> {
        let (nodes, memory) = (self.nodes(), job.meter.budget().memory_limit());
        if self.round == 0 {
            return self.start(job);
        }
        let mut store = job.solver.tables.store(job.meter)?;
        let share = store.spare_memory() / job.solver.thread_count() as u64;
        let room =
            share.max((memory / 8).min(1 << 20)).min(16 * nodes + 8 * likely_moves(job.labels));
        let _reserved = store.reserve(room);
        drop(store);
        self.improve(job.labels, room, job.meter)
    }

    /// Makes sure of a solution, whatever is left of the budget, unless that forbids a fallback.
    /// It waits for no table.
    pub fn fall_back(&mut self, job: Job<'_>) {
        let unlimited = Budget::new();
        if job.meter.budget().has_fallback() && (self.round > 0 || self.start(job).is_ok()) {
            while self.round <= FALLBACK_ROUNDS {
                let _ = self.improve(job.labels, OVERHEAD / 4, &Meter::start(&unlimited, None));
            }
        }
    }

    /// The first solution, by reduction. As it is also the fallback, no time limit stops it.
    fn start(&mut self, Job { labels, meter, .. }: Job<'_>) -> Result<(), Limit> {
        let needed = OVERHEAD / 2 + 2 * likely_moves(labels);
        if needed > meter.budget().memory_limit().max(OVERHEAD) {
            return Err(meter.refuse_memory(needed));
        }
        let unlimited = Budget::new();
        let unlimited = Meter::start(&unlimited, None);
        let meter = if meter.budget().has_fallback() { &unlimited } else { meter };
        self.offer(by_reduction(labels, meter)?);
        (self.round, self.methods) = (1, Method::for_puzzle(labels));
        self.history.push((likely_moves(labels), Duration::ZERO));
        Ok(())
    }

    fn improve(&mut self, labels: &Labels, memory: u64, meter: &Meter<'_>) -> Result<(), Limit> {
        let (started, mut spent) = (meter.elapsed(), 0);
        if self.round > TRIAL_ROUNDS {
            self.methods.truncate(1);
        }
        for index in 0..self.methods.len() {
            let attempt = Attempt {
                method: self.methods[index],
                nodes: self.nodes(),
                variant: (USUAL_ROUNDS + self.round).into(),
                memory,
                meter,
            };
            let (found, nodes) = attempt.run(labels, self.best.as_deref())?;
            spent += nodes;
            if self.offer(found) {
                self.methods.swap(0, index);
            }
        }
        self.round += 1;
        self.history.push((spent, meter.elapsed() - started));
        Ok(())
    }

    /// Keeps `moves` if they are the shortest yet, and says so.
    fn offer(&mut self, moves: Option<Vec<Move>>) -> bool {
        let shorter =
            moves.filter(|moves| self.length().is_none_or(|best| (moves.len() as u64) < best));
        shorter.map(|moves| self.best = Some(moves)).is_some()
    }

    /// The nodes of this round.
    fn nodes(&self) -> u64 {
        USUAL_NODES << self.round >> USUAL_ROUNDS
    }
}

/// The length of a reduction of a random board of this shape, and a little more.
fn likely_moves(Labels { shape, .. }: &Labels) -> u64 {
    (3 * shape.cells() * (shape.rows() + shape.cols()) / 2) as u64
}
