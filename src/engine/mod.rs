//! The searches, behind one trait.
//!
//! There are two kernels. `classic` is tuned for one blank, no walls and single-tile moves, and is
//! some fifteen times as fast there. `general` takes every rule. [`Puzzle::form`] chooses between
//! them, and everything above them is written once, over the primitives of [`Engine`].
//!
//! `short` finds short solutions without proof under any rules, from the `beam` and the
//! `construction`. `shortening` improves a given solution.
//!
//! [`Puzzle::form`]: crate::Puzzle::form

mod beam;
pub(crate) mod classic;
mod construction;
mod exact;
pub(crate) mod general;
pub(crate) mod short;
pub(crate) mod shortening;
mod workers;

use std::borrow::Cow;
use std::ops::ControlFlow;

pub(crate) use exact::ExactTable;
pub(crate) use workers::IdleWorkers;

use crate::budget::{Limit, Meter};
use crate::puzzle::{Label, Move, Shape, Solution, Variant};
use crate::tables::{TableManager, Tiered};

/// The lower bound that says that there is no solution at all.
pub(crate) const UNREACHABLE: u64 = u64::MAX;

/// Evaluates one expression for the engine of a [`Form`](crate::puzzle::Form), whichever it is.
macro_rules! with_engine {
    ($form:expr, $puzzle:ident => $result:expr) => {
        match $form {
            $crate::puzzle::Form::Classic($puzzle) => $result,
            $crate::puzzle::Form::General($puzzle) => $result,
        }
    };
}
pub(crate) use with_engine;

/// A puzzle in the form that one kernel takes.
pub(crate) trait Engine: Tiered + Sync {
    fn shape(&self) -> Shape;

    /// The label in each open cell of the start.
    fn start(&self) -> &[Label];

    /// Whether every puzzle with this goal can be proven in about a second.
    fn is_provable(&self) -> bool;

    /// Calls `visit` with each move in order, and with the puzzle that is left after it.
    fn for_each_child(&self, visit: impl FnMut(Move, &Self));

    /// The least length from `bound` up that a solution can have.
    fn round_to_parity(&self, bound: u64) -> u64;

    /// No solution is shorter than this.
    fn lower_bound(&self, heuristics: &Self::Heuristics) -> u64;

    /// Roughly what a node takes with these heuristics.
    fn nanoseconds_a_node(&self, heuristics: &Self::Heuristics) -> u64;

    /// The table among these heuristics that has every board, if there is one.
    fn exact_table(&self, heuristics: &Self::Heuristics) -> Option<ExactTable>;

    /// The first solution within the bound of `pass`, provided that none is shorter.
    fn first_solution(&self, pass: Pass<'_, Self>) -> Result<Option<Solution>, Interrupt>;

    /// Gives all those solutions to `receive`, in order, until it breaks.
    fn all_solutions(
        &self,
        pass: Pass<'_, Self>,
        receive: &mut Receiver<'_>,
    ) -> Result<(), Interrupt>;

    /// The puzzle in the form that takes every rule, in which short solutions are found.
    fn variant(&self) -> Cow<'_, Variant>;

    /// The first shortest solution, if it takes neither a search nor a table to be made.
    fn without_search(&self) -> Option<Solution> {
        None
    }

    /// The first shortest solution, if these heuristics lead straight to it.
    fn look_up(&self, _: &Self::Heuristics, _: &Meter<'_>) -> Option<Solution> {
        None
    }

    /// Strengthens the heuristics for this start alone, where that does better than tables.
    fn refine(&self, _: &mut Self::Heuristics, _: Refinement<'_>) -> Result<(), Interrupt> {
        Ok(())
    }

    /// The puzzle of going from the goal to the start, if that may be much easier to prove. Only
    /// such a puzzle's heuristics are tailored, and only its iterations may be run out of turn.
    fn backward(&self) -> Option<Self> {
        None
    }

    /// Heuristics for this start alone, made of the tables in `sources`, for an iteration at
    /// `bound` that would take about `nodes` with the first of those.
    fn tailored(
        &self,
        _sources: &[Self::Heuristics],
        _bound: u64,
        _nodes: u64,
    ) -> Option<Self::Heuristics> {
        None
    }

    /// A guess at the length of a shortest solution, if its proof may be out of reach.
    fn likely_length(&self, _: &Self::Heuristics) -> Option<f64> {
        None
    }
}

/// Takes each solution in turn, and may break off the search.
pub(crate) type Receiver<'a> = dyn FnMut(Solution) -> ControlFlow<()> + 'a;

/// The terms of one iteration of IDA\*.
pub(crate) struct Pass<'a, E: Engine> {
    pub heuristics: &'a E::Heuristics,
    /// The length of the solutions to find.
    pub bound: u64,
    /// A guess at its nodes, which is 0 for a first iteration.
    pub expected_nodes: u64,
    /// Where its memory comes from.
    pub tables: &'a TableManager,
    pub idle_workers: &'a IdleWorkers,
    pub meter: &'a Meter<'a>,
    /// Hears of the nodes generated, a few thousand at a time.
    pub count: &'a (dyn Fn(u64) + Sync),
    /// Is then asked whether the search is to go on.
    pub check: &'a (dyn Fn() -> Result<(), Interrupt> + Sync),
}

impl<'a, E: Engine> Pass<'a, E> {
    /// An iteration on one thread, which only the meter stops.
    pub fn new(
        heuristics: &'a E::Heuristics,
        bound: u64,
        tables: &'a TableManager,
        meter: &'a Meter<'a>,
    ) -> Self {
        static ALONE: IdleWorkers = IdleWorkers::new(1, 1);
        let (expected_nodes, idle_workers, count, check) = (0, &ALONE, &|_| {}, &|| Ok(()));
        Self { heuristics, bound, expected_nodes, tables, idle_workers, meter, count, check }
    }
}

/// The terms on which heuristics are [refined](Engine::refine).
pub(crate) struct Refinement<'a> {
    /// The heuristics are wanted for boards up to this many moves farther away than the start.
    pub margin: u64,
    /// They are not wanted for boards that are farther away than this.
    pub most: u64,
    pub tables: &'a TableManager,
    pub meter: &'a Meter<'a>,
    /// Hears of the bound proven so far, and of the nanoseconds of work since the last call.
    pub poll: &'a mut dyn FnMut(u64, u64) -> Result<(), Interrupt>,
}

/// Why some work did not run to its end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Interrupt {
    Limit(Limit),
    /// The caller asked for it, to come back with stronger tables or to stop.
    Paused,
}

impl From<Limit> for Interrupt {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl Interrupt {
    /// The result of some work, or `None` if it was paused.
    pub fn unless_paused<T>(outcome: Result<T, Self>) -> Result<Option<T>, Limit> {
        match outcome {
            Err(Self::Limit(limit)) => Err(limit),
            outcome => Ok(outcome.ok()),
        }
    }
}
