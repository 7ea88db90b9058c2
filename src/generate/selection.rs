//! Boards chosen by their distance from a goal: evenly, without repeats, or all of them.

use std::ops::{ControlFlow, RangeInclusive};

use hashbrown::HashSet;

use super::uniform::{Uniform, room_for_boards};
use super::{Boards, DistanceError, Distances};
use crate::budget::Limit;
use crate::puzzle::{Board, Rules};
use crate::solver::Solver;

/// After this many repeats in a row, the boards that are left are too rare for walks to find.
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
    /// The even draws, once they have taken over from the walks.
    even: Option<Uniform>,
    /// The boards drawn so far, if none may come twice.
    drawn: Option<HashSet<Board>>,
}

impl Selection {
    /// All boards that can reach a goal by its rules, drawn as [`Boards`] draws them.
    pub fn new(rules: impl Into<Rules>, seed: u64) -> Self {
        let boards = Boards::new(rules, seed);
        Self { boards, distances: None, is_uniform: false, even: None, drawn: None }
    }

    /// Only the boards at `distances`. A draw picks one of those, and walks to it as
    /// [`Boards::at_distance`] does.
    #[must_use]
    pub fn distances(self, distances: impl Into<Option<Distances>>) -> Self {
        Self { distances: distances.into(), even: None, ..self }
    }

    /// Gives every board at the distances the same chance, which needs an exact table.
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
        let range = self.range(solver)?;
        self.boards.layers.count(&range, solver)
    }

    /// Calls `visit` with every board once, in a fixed order, until it breaks. Without an exact
    /// table this is a breadth-first search, which goes as far as the memory limit allows.
    pub fn list(
        &mut self,
        solver: &Solver,
        visit: impl FnMut(Board) -> ControlFlow<()>,
    ) -> Result<(), DistanceError> {
        let range = self.range(solver)?;
        self.boards.layers.list(&range, solver, visit)
    }

    /// The next random board.
    pub fn draw(&mut self, solver: &Solver) -> Result<Board, DistanceError> {
        let mut repeats = 0;
        loop {
            let board = self.any(solver)?;
            let Some(drawn) = &mut self.drawn else { return Ok(board) };
            let taken = drawn.len();
            if taken >= room_for_boards(&self.boards.layers, solver) {
                return Err(Limit::Memory.into());
            }
            if drawn.insert(board.clone()) {
                return Ok(board);
            }
            repeats += 1;
            if repeats == MOST_REPEATS {
                let range = self.range(solver)?;
                let even = self.even.get_or_insert_with(|| Uniform::new(range));
                if even.count(&mut self.boards.layers, solver)? == taken as u64 {
                    return Err(DistanceError::TooFew(taken as u64));
                }
            }
        }
    }

    /// A board that may have come before.
    fn any(&mut self, solver: &Solver) -> Result<Board, DistanceError> {
        if self.even.is_none() {
            match self.distances.clone() {
                None => return Ok(self.boards.next().expect("the stream is endless")),
                Some(Distances::Between(range)) if !self.is_uniform && !range.is_empty() => {
                    return self.by_walk(range, solver);
                }
                Some(_) => self.count(solver)?,
            };
        }
        let range = self.range(solver)?;
        let even = self.even.get_or_insert_with(|| Uniform::new(range));
        even.next(&mut self.boards.layers, &mut self.boards.random, solver)
    }

    fn by_walk(
        &mut self,
        range: RangeInclusive<u64>,
        solver: &Solver,
    ) -> Result<Board, DistanceError> {
        let (least, most) = range.into_inner();
        if least == most {
            return self.boards.at_distance(least, solver);
        }
        let layers = &mut self.boards.layers;
        let farthest = match layers.has_table() || most == u64::MAX {
            true => layers.farthest(solver)?,
            false => layers.diameter_bound(),
        };
        let spread = most.min(farthest).saturating_sub(least);
        let distance = least + self.boards.random.below(spread + 1);
        self.boards.at_distance(distance, solver)
    }

    fn range(&mut self, solver: &Solver) -> Result<RangeInclusive<u64>, DistanceError> {
        match &self.distances {
            None => Ok(0..=u64::MAX),
            Some(Distances::Between(range)) => Ok(range.clone()),
            Some(Distances::Farthest) => {
                self.boards.layers.farthest(solver).map(|most| most..=most)
            }
        }
    }
}
