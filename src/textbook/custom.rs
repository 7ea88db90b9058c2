//! A heuristic of the user's own.

use std::cell::Cell;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::engine::classic::heuristic::IncrementalHeuristic;
use crate::puzzle::{Board, Label, Labels, Tile, board_of};

type Estimate<'a> = dyn Fn(&Board, &Board) -> u64 + Send + Sync + 'a;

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
    is_consistent: bool,
}

impl<'a> CustomHeuristic<'a> {
    /// The heuristic `estimate(board, goal)`, which comparisons call `name`.
    pub fn new(
        name: &'static str,
        estimate: impl Fn(&Board, &Board) -> u64 + Send + Sync + 'a,
    ) -> Self {
        Self { name, estimate: Arc::new(estimate), is_consistent: false }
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

    pub(crate) fn fit<'b>(&'b self, labels: &'b Labels, goal: &'b Board) -> FittedCustom<'b> {
        let is_trusted = Cell::new(self.is_consistent && (self.estimate)(goal, goal) == 0);
        FittedCustom {
            estimate: &*self.estimate,
            labels,
            goal,
            tiles: labels.tiles(goal),
            is_trusted,
        }
    }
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
pub(crate) struct FittedCustom<'a> {
    estimate: &'a Estimate<'a>,
    labels: &'a Labels,
    goal: &'a Board,
    tiles: Vec<Tile>,
    is_trusted: Cell<bool>,
}

impl FittedCustom<'_> {
    /// Whether it was declared consistent, and has been so on every move so far.
    pub fn is_trusted(&self) -> bool {
        self.is_trusted.get()
    }
}

impl IncrementalHeuristic for FittedCustom<'_> {
    type State = u32;

    fn start(&self, cells: &[Label]) -> u32 {
        if cells == self.labels.goal {
            return 0;
        }
        let board = board_of(self.labels.shape, cells, &self.tiles);
        (self.estimate)(&board, self.goal).clamp(1, u32::MAX.into()) as u32
    }

    fn after(&self, before: u32, cells: &[Label], _: usize, _: usize) -> u32 {
        let h = self.start(cells);
        self.is_trusted.set(self.is_trusted() && h.abs_diff(before) <= 1);
        h
    }

    fn bound(&self, h: u32) -> u32 {
        h
    }
}
