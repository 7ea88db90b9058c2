//! A heuristic of the user's own.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::lookahead::Lookahead;
use super::{Outcome, Problem, Search, Weight};
use crate::engine::classic::heuristic::IncrementalHeuristic;
use crate::puzzle::{Board, Label, Labels, Tile, board_of};

/// Values are kept in this many parts of a move.
pub(super) const PARTS: u64 = 256;

type Estimate<'a> = dyn Fn(&[Board], &Board) -> Vec<f64> + Send + Sync + 'a;

/// A function of a board and its goal that steers a textbook search.
///
/// Nothing is known about such a function, so its solutions are not called optimal unless it is
/// declared [consistent](CustomHeuristic::consistent). Searches take its value as 0 at the goal
/// and as at least 1 elsewhere.
///
/// ```
/// use slidetab::search::{Algorithm, CustomHeuristic, Search};
/// use slidetab::{Board, Goal, Puzzle, Solver};
///
/// let blank_rows = CustomHeuristic::new("blank-rows", |board: &Board, goal: &Board| {
///     let row = |board: &Board| (board.blank() / board.shape().cols()) as u64;
///     row(board).abs_diff(row(goal))
/// }).consistent();
/// let puzzle = Puzzle::with_goal("0 1 3/4 2 5/7 8 6".parse()?, Goal::Standard)?;
/// let astar = Search::new(Algorithm::AStar).custom(&blank_rows);
/// let outcome = Solver::in_memory().search(&puzzle, &astar);
/// assert!(outcome.answer.is_optimal());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct CustomHeuristic<'a> {
    name: &'static str,
    estimate: Arc<Estimate<'a>>,
    batch_size: usize,
    is_consistent: bool,
    /// Always [`steer`]. As a pointer, it keeps a copy of each search out of programs that have no
    /// custom heuristic, such as the browser page.
    pub(crate) steer: fn(&CustomHeuristic<'_>, Problem<'_>, &Search<'_>, &Board) -> (Outcome, bool),
}

impl<'a> CustomHeuristic<'a> {
    /// The heuristic `estimate(board, goal)`, which comparisons call `name`.
    pub fn new(
        name: &'static str,
        estimate: impl Fn(&Board, &Board) -> u64 + Send + Sync + 'a,
    ) -> Self {
        Self::batched(name, 1, move |boards, goal| vec![estimate(&boards[0], goal) as f64])
    }

    /// A heuristic that gives a real number for each of up to `batch_size` boards, as a neural
    /// network does. It also gets boards that the search is only likely to need.
    ///
    /// A\* and least-cost branch and bound order their nodes by the values, to a 256th of a move.
    /// The other searches round them down. A value that is missing or NaN counts as 1.
    pub fn batched(
        name: &'static str,
        batch_size: usize,
        estimate: impl Fn(&[Board], &Board) -> Vec<f64> + Send + Sync + 'a,
    ) -> Self {
        Self { name, estimate: Arc::new(estimate), batch_size, is_consistent: false, steer }
    }

    /// Promises that it is 0 at the goal, and that no move changes it by more than 1.
    ///
    /// A search then gives its bounds as proofs, unless it meets a move that breaks the promise.
    #[must_use]
    pub fn consistent(mut self) -> Self {
        self.is_consistent = true;
        self
    }

    /// What comparisons call it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Fits it to one search, and takes a share of that search's `memory` for values of batches.
    fn fit<'b>(
        &'b self,
        labels: &'b Labels,
        goal: &'b Board,
        weight: Weight,
        memory: &mut u64,
    ) -> FittedCustom<'b> {
        let is_near_zero = |value: &f64| value.abs() * (PARTS as f64) < 1.0;
        let is_trusted = self.is_consistent
            && (self.estimate)(std::slice::from_ref(goal), goal).first().is_some_and(is_near_zero);
        let lookahead = (self.batch_size > 1).then(|| {
            *memory /= 2;
            Lookahead::new(labels.shape, self.batch_size, weight, *memory).into()
        });
        let (estimate, tiles) = (&*self.estimate, labels.tiles(goal));
        FittedCustom { estimate, labels, goal, tiles, lookahead, is_trusted: is_trusted.into() }
    }
}

/// Runs `search` with `custom`, and says whether that can still be trusted.
fn steer(
    custom: &CustomHeuristic<'_>,
    mut problem: Problem<'_>,
    search: &Search<'_>,
    goal: &Board,
) -> (Outcome, bool) {
    let fitted = custom.fit(problem.labels, goal, search.weight(), &mut problem.memory);
    (problem.informed(search, &fitted), fitted.is_trusted())
}

/// Heuristics are told apart by their names, as in a chart.
impl PartialEq for CustomHeuristic<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for CustomHeuristic<'_> {}

impl Hash for CustomHeuristic<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl fmt::Debug for CustomHeuristic<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CustomHeuristic").field("name", &self.name).finish_non_exhaustive()
    }
}

/// A user's heuristic as one search sees it.
struct FittedCustom<'a> {
    estimate: &'a Estimate<'a>,
    labels: &'a Labels,
    goal: &'a Board,
    tiles: Vec<Tile>,
    lookahead: Option<RefCell<Lookahead>>,
    is_trusted: Cell<bool>,
}

impl FittedCustom<'_> {
    /// Whether it was declared consistent, and has been so on every move so far.
    fn is_trusted(&self) -> bool {
        self.is_trusted.get()
    }

    /// The value of each board, in parts of a move.
    fn evaluate(&self, batch: &[Vec<Label>]) -> Vec<u64> {
        let board = |cells: &Vec<Label>| board_of(self.labels.shape, cells, &self.tiles);
        let mut values = (self.estimate)(&batch.iter().map(board).collect::<Vec<_>>(), self.goal);
        values.resize(batch.len(), 1.0);
        let in_parts = |value: f64| (value.max(1.0).min(u32::MAX.into()) * PARTS as f64) as u64;
        values.into_iter().map(in_parts).collect()
    }
}

impl IncrementalHeuristic for FittedCustom<'_> {
    /// The value in parts of a move, and the moves from the start.
    type State = (u64, u32);
    const PARTS: u64 = PARTS;

    fn start(&self, cells: &[Label]) -> (u64, u32) {
        (if cells == self.labels.goal { 0 } else { self.evaluate(&[cells.to_vec()])[0] }, 0)
    }

    fn after(&self, (before, g): (u64, u32), cells: &[Label], _: usize, to: usize) -> (u64, u32) {
        let h = match &self.lookahead {
            Some(lookahead) if cells != self.labels.goal => {
                let node = (cells, u64::from(g) + 1, to);
                lookahead.borrow_mut().value(node, &self.tiles, |batch| self.evaluate(batch))
            }
            _ => self.start(cells).0,
        };
        self.is_trusted.set(self.is_trusted() && h.abs_diff(before) <= PARTS);
        (h, g + 1)
    }

    fn bound(&self, (h, _): (u64, u32)) -> u32 {
        (h / PARTS) as u32
    }

    fn in_parts(&self, (h, _): (u64, u32)) -> u64 {
        h
    }
}
