//! The record of one search: what it has counted, proven and found so far.

use std::cell::{Cell, RefCell};

use super::memory::Memory;
use super::steps::MoveTable;
use super::tracer::Tracer;
use crate::answer::{Answer, Status};
use crate::budget::{Limit, Meter};
use crate::puzzle::{Direction, Labels};
use crate::textbook::Problem;
use crate::textbook::{Event, Outcome};

/// Why a search ends without its solution.
pub enum Stop {
    Limit(Limit),
    TooFar,
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

pub struct Run<'a> {
    pub labels: &'a Labels,
    /// The most moves that a solution may have.
    pub within: Option<u64>,
    pub(super) move_table: MoveTable,
    pub(super) memory: Memory,
    pub(super) meter: &'a Meter<'a>,
    pub(super) tracer: Option<Tracer<'a>>,
    /// Nodes that may be generated before the meter is read again, out of `stride`.
    allowance: Cell<u64>,
    stride: Cell<u64>,
    expanded: Cell<u64>,
    largest_frontier: Cell<usize>,
    stored: Cell<u64>,
    proven: Cell<u64>,
    best: RefCell<Option<Vec<Direction>>>,
}

impl<'a> Run<'a> {
    pub fn new(problem: &Problem<'a>) -> Self {
        let Problem { labels, meter, within, counts_undo, wall, memory, watch } = *problem;
        let memory = Memory::new(memory);
        Self {
            labels,
            within,
            move_table: MoveTable::new(labels, wall, counts_undo),
            meter,
            tracer: watch.map(|(receive, goal)| Tracer::new(receive, labels, goal, &memory)),
            memory,
            allowance: Cell::new(0),
            stride: Cell::new(0),
            expanded: Cell::new(0),
            largest_frontier: Cell::new(0),
            stored: Cell::new(0),
            proven: Cell::new(0),
            best: RefCell::new(None),
        }
    }

    /// Notes that no solution is shorter than `bound`, and stops if that is too long.
    #[inline(always)]
    pub fn prove(&self, bound: u64) -> Result<(), Stop> {
        if bound > self.proven.get() { self.raise(bound) } else { Ok(()) }
    }

    #[cold]
    fn raise(&self, bound: u64) -> Result<(), Stop> {
        self.proven.set(self.labels.round_to_parity(bound));
        match self.within {
            Some(within) if self.proven.get() > within => Err(Stop::TooFar),
            _ => Ok(()),
        }
    }

    /// Keeps a solution, to be given even if the search goes on and runs out of budget.
    pub fn keep(&self, moves: Vec<Direction>) -> Result<(), Limit> {
        let length = moves.len() as u64;
        self.best.replace(Some(moves));
        self.announce(Event::Found { length })
    }

    /// Ends a search that has ruled out all solutions of up to `limit` moves.
    pub fn settle(&self, limit: u64) -> Result<Vec<Direction>, Stop> {
        self.prove(limit.saturating_add(1))?;
        self.best.take().ok_or(Stop::TooFar)
    }

    pub fn announce(&self, event: Event<'_>) -> Result<(), Limit> {
        self.tracer.as_ref().map_or(Ok(()), |tracer| tracer.announce(event))
    }

    /// Counts a node about to be generated, if the budget allows one more.
    #[inline(always)]
    pub(super) fn count_generated(&self) -> Result<(), Limit> {
        if self.allowance.get() == 0 {
            self.check_budget()?;
        }
        self.allowance.set(self.allowance.get() - 1);
        Ok(())
    }

    #[cold]
    fn check_budget(&self) -> Result<(), Limit> {
        self.meter.spend(self.stride.take())?;
        self.meter.report_search(self.proven.get(), None);
        // A node of a huge board is slow, so the clock is read after fewer of them.
        self.stride.set(self.meter.stride().min((1 << 20) / self.labels.shape.cells() as u64));
        self.allowance.set(self.stride.get());
        Ok(())
    }

    /// Counts an expansion, and gives its number.
    #[inline(always)]
    pub(super) fn count_expanded(&self) -> u64 {
        self.expanded.set(self.expanded.get() + 1);
        self.expanded.get()
    }

    #[inline(always)]
    pub(super) fn note_frontier(&self, len: usize) {
        self.largest_frontier.set(self.largest_frontier.get().max(len));
    }

    pub(super) fn note_stored(&self, nodes: u64) {
        self.stored.set(self.stored.get().max(nodes));
    }

    pub fn finish(&self, result: Result<Vec<Direction>, Stop>) -> Outcome {
        self.meter.record(self.stride.take() - self.allowance.take());
        let (status, moves) = match result {
            Ok(moves) => (Status::Solved, Some(moves)),
            Err(Stop::TooFar) => (Status::TooFar, None),
            Err(Stop::Limit(limit)) => (Status::Limit(limit), self.best.take()),
        };
        let largest_frontier = self.largest_frontier.get() as u64;
        Outcome {
            expanded: self.expanded.get(),
            largest_frontier,
            stored: self.stored.get().max(largest_frontier),
            memory: self.memory.peak(),
            ..Outcome::without_search(Answer::new(
                status,
                moves.map(Into::into),
                self.proven.get(),
                self.meter,
            ))
        }
    }
}
