//! Finds ever shorter solutions without proof, in rounds that each take twice the last one's work.
//!
//! The rounds depend on the puzzle and the memory alone, never on the clock. So a longer run
//! repeats a shorter one and goes on, and cannot end with a longer solution.

use std::time::Duration;

use super::Job;
use crate::budget::{Budget, Limit, Meter};
use crate::engine::Engine;
use crate::engine::short::{
    FALLBACK_ROUNDS, NANOSECONDS_A_NODE, Round, Rounds, TRIAL_ROUNDS, USUAL_ROUNDS,
};
use crate::puzzle::{Shape, Solution, Space};
use crate::tables::OVERHEAD;

/// The nodes in the last round of the usual effort.
const USUAL_NODES: u64 = 13_000_000;
const LAST_ROUND: u32 = 24;

pub(super) struct Improver {
    rounds: Rounds,
    round: u32,
    /// The nodes and the time that each round took.
    history: Vec<(u64, Duration)>,
}

impl Improver {
    /// One that starts from the solution `best`, if there is one.
    pub fn new(best: Option<Solution>) -> Self {
        Self { rounds: Rounds::new(best), round: 0, history: Vec::new() }
    }

    pub fn length(&self) -> Option<u64> {
        self.rounds.best.as_ref().map(|moves| moves.len() as u64)
    }

    /// Whether the rounds have gone far enough that their solution is likely a shortest one.
    pub fn is_thorough(&self) -> bool {
        self.round > USUAL_ROUNDS + 2
    }

    pub fn offer(&mut self, moves: Solution) {
        self.rounds.keep_shorter(Some(moves));
    }

    pub fn into_best(self) -> Option<Solution> {
        self.rounds.best
    }

    /// About how long the rounds so far and the next take in all.
    pub fn nanoseconds_with_next(&self, shape: Shape) -> u64 {
        let next = if self.round == 0 { likely_moves(shape) } else { self.nodes() };
        NANOSECONDS_A_NODE * (self.history.iter().map(|round| round.0).sum::<u64>() + next)
    }

    /// Whether the memory or the puzzle leaves a wider beam nothing more to do.
    pub fn is_exhausted(&self) -> bool {
        match self.history[..] {
            [.., (before, _), _, (last, _)] if self.round > TRIAL_ROUNDS && 0 < before => {
                2 * last < 3 * before || self.round > LAST_ROUND
            }
            _ => self.round > LAST_ROUND,
        }
    }

    /// Whether the usual effort is spent or, given the time left, no round could improve on it.
    pub fn is_done(&self, time_left: Option<Duration>) -> bool {
        let last = self.history.last().filter(|_| self.round > 1).map(|round| round.1);
        self.is_exhausted()
            || match time_left {
                Some(_) if self.rounds.best.is_none() => false,
                Some(left) => last.is_some_and(|last| last.mul_f64(1.5) > left),
                None => self.round > USUAL_ROUNDS,
            }
    }

    /// Runs the next round.
    pub fn advance(&mut self, job: Job<'_, impl Engine>) -> Result<(), Limit> {
        let (nodes, memory) = (self.nodes(), job.meter.budget().memory_limit());
        if self.round == 0 {
            return self.start(job);
        }
        let mut store = job.solver.tables.store(job.meter)?;
        let share = store.spare_memory().saturating_sub(solution_bytes(job.puzzle))
            / job.solver.thread_count() as u64;
        let room = share
            .max((memory / 8).min(1 << 20))
            .min(16 * nodes + 8 * likely_moves(job.puzzle.shape()));
        let _reserved = store.reserve(room);
        drop(store);
        self.improve(job.puzzle, room, job.meter)
    }

    /// Makes sure of a solution, whatever is left of the budget, unless that forbids a fallback.
    pub fn fall_back(&mut self, job: Job<'_, impl Engine>) {
        let unlimited = Budget::new();
        if job.meter.budget().has_fallback() && (self.round > 0 || self.start(job).is_ok()) {
            let meter = &Meter::start(&unlimited, None);
            while self.round <= FALLBACK_ROUNDS
                && self.improve(job.puzzle, OVERHEAD / 4, meter).is_ok()
            {}
        }
    }

    /// The first solution. As it is also the fallback, no time limit stops it.
    fn start(&mut self, Job { puzzle, meter, .. }: Job<'_, impl Engine>) -> Result<(), Limit> {
        let needed = OVERHEAD / 2 + solution_bytes(puzzle);
        if needed > meter.budget().memory_limit().max(OVERHEAD) {
            return Err(meter.refuse_memory(needed));
        }
        let unlimited = Budget::new().memory(meter.budget().memory_limit());
        let unlimited = Meter::start(&unlimited, None);
        let meter = if meter.budget().has_fallback() { &unlimited } else { meter };
        self.rounds.start(&puzzle.variant(), meter)?;
        self.round = 1;
        self.history.push((likely_moves(puzzle.shape()), Duration::ZERO));
        Ok(())
    }

    fn improve(
        &mut self,
        puzzle: &impl Engine,
        memory: u64,
        meter: &Meter<'_>,
    ) -> Result<(), Limit> {
        let round = Round { number: self.round, nodes: self.nodes(), memory, meter };
        let started = meter.elapsed();
        let spent = self.rounds.run(&puzzle.variant(), round)?;
        self.round += 1;
        self.history.push((spent, meter.elapsed() - started));
        Ok(())
    }

    /// The nodes of this round.
    fn nodes(&self) -> u64 {
        USUAL_NODES << self.round >> USUAL_ROUNDS
    }
}

/// The room that the solutions of a random board like this one take, in all the copies that the
/// rounds hold at once. With several blanks, each step also names its blank.
fn solution_bytes(puzzle: &impl Engine) -> u64 {
    let bytes_a_step = if Space::blanks_of(puzzle.start()).count() == 1 { 2 } else { 12 };
    bytes_a_step * likely_moves(puzzle.shape())
}

/// The length of a construction for a random board of this shape, and a little more.
fn likely_moves(shape: Shape) -> u64 {
    (3 * shape.cells() * (shape.rows() + shape.cols()) / 2) as u64
}
