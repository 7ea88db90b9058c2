//! Boards chosen by their distance from a goal: in a range, without repeats, or all of them.

use std::ops::{ControlFlow, RangeInclusive};

use hashbrown::HashSet;

use super::{Boards, DistanceError, Distances};
use crate::budget::Limit;
use crate::puzzle::{Board, Rules};
use crate::solver::Solver;

/// After this many repeats in a row, it is time to count the boards that are left.
const MOST_REPEATS: usize = 64;

/// Draws or lists the boards that can reach a goal, or those at some [`Distances`] from it.
///
/// ```
/// use slidetab::{Goal, Solver, generate::{Distances, Selection}};
///
/// let (goal, solver) = (Goal::Standard.board("3x3".parse()?), Solver::in_memory());
/// let mut hardest = Selection::new(&goal, 7).distances(Distances::Farthest).unique(true);
/// assert_eq!(hardest.count(&solver)?, 2);
/// assert_ne!(hardest.draw(&solver)?, hardest.draw(&solver)?);
/// assert!(hardest.draw(&solver).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Selection {
    boards: Boards,
    distances: Option<Distances>,
    is_uniform: bool,
    /// The boards drawn so far, if none may come twice.
    drawn: Option<HashSet<Board>>,
    /// How many boards there are, once repeats have shown that few are left.
    total: Option<u64>,
}

impl Selection {
    /// All boards that can reach a goal by its rules, drawn as [`Boards`] draws them.
    pub fn new(rules: impl Into<Rules>, seed: u64) -> Self {
        let boards = Boards::new(rules, seed);
        Self { boards, distances: None, is_uniform: false, drawn: None, total: None }
    }

    /// Only the boards at `distances`. Each distance that some board has gets the same chance, and
    /// then the board is drawn as by [`Boards::at_distance`].
    #[must_use]
    pub fn distances(self, distances: impl Into<Option<Distances>>) -> Self {
        Self { distances: distances.into(), total: None, ..self }
    }

    /// Gives every board at any of the distances the same chance, or else fails with
    /// [`DistanceError::NotEven`].
    #[must_use]
    pub fn uniform(self, is_uniform: bool) -> Self {
        Self { is_uniform, ..self }
    }

    /// Draws no board twice.
    #[must_use]
    pub fn unique(self, is_unique: bool) -> Self {
        Self { drawn: is_unique.then(HashSet::new), ..self }
    }

    /// How many boards there are, from an exact table.
    pub fn count(&mut self, solver: &Solver) -> Result<u64, DistanceError> {
        let (range, layers) = (self.range(solver)?, &mut self.boards.layers);
        Ok(layers.count(&range, solver)?.saturating_mul(layers.naming.multiplicity()))
    }

    /// Calls `visit` with every board once, in a fixed order, until it breaks. Without an exact
    /// table this is a breadth-first search, which goes as far as the memory limit allows.
    pub fn list(
        &mut self,
        solver: &Solver,
        mut visit: impl FnMut(Board) -> ControlFlow<()>,
    ) -> Result<(), DistanceError> {
        let range = self.range(solver)?;
        self.boards.layers.list(&range, solver, |naming, cells| naming.each(cells, &mut visit))
    }

    /// The next random board.
    pub fn draw(&mut self, solver: &Solver) -> Result<Board, DistanceError> {
        let mut repeats = 0;
        loop {
            let board = self.any(solver)?;
            let Some(drawn) = &mut self.drawn else { return Ok(board) };
            let (taken, bytes) =
                (drawn.len() as u64, size_of_val(board.tiles()) + 3 * size_of::<Board>());
            if taken >= solver.current_budget().memory_limit() / bytes as u64 {
                return Err(Limit::Memory.into());
            }
            if drawn.insert(board.clone()) {
                return Ok(board);
            }
            repeats += 1;
            if repeats == MOST_REPEATS && self.total.is_none() {
                self.total = Some(self.count_or_list(solver)?);
            }
            if self.total == Some(taken) {
                return Err(DistanceError::TooFew(taken));
            }
        }
    }

    fn count_or_list(&mut self, solver: &Solver) -> Result<u64, DistanceError> {
        if self.boards.layers.has_table() {
            return self.count(solver);
        }
        let mut count = 0;
        self.list(solver, |_| {
            count += 1;
            ControlFlow::Continue(())
        })?;
        Ok(count)
    }

    /// A board that may have come before.
    fn any(&mut self, solver: &Solver) -> Result<Board, DistanceError> {
        if self.distances.is_none() && self.total.is_none() {
            return Ok(self.boards.any(&solver)?);
        }
        let range = self.range(solver)?;
        // When few boards are left, most distances have none to give.
        if self.is_uniform || self.total.is_some() {
            return self.boards.evenly(range, solver);
        }
        let (least, mut most) = range.into_inner();
        if most == u64::MAX {
            most = self.boards.layers.farthest(solver)?;
        }
        loop {
            let spread = most.saturating_sub(least);
            let offset = if spread == 0 { 0 } else { self.boards.random.below(spread + 1) };
            match self.boards.at_distance(least + offset, solver) {
                Err(DistanceError::BeyondFarthest(end) | DistanceError::BeyondBound(end))
                    if end >= least =>
                {
                    most = end;
                    self.distances = Some(Distances::Between(least..=end));
                }
                drawn => return drawn,
            }
        }
    }

    fn range(&mut self, solver: &Solver) -> Result<RangeInclusive<u64>, DistanceError> {
        match &self.distances {
            None => Ok(0..=u64::MAX),
            Some(Distances::Between(range)) if range.is_empty() => Err(DistanceError::TooFew(0)),
            Some(Distances::Between(range)) => Ok(range.clone()),
            Some(Distances::Farthest) => {
                self.boards.layers.farthest(solver).map(|most| most..=most)
            }
        }
    }
}
