//! Random boards that can reach a goal.

use std::cell::LazyCell;
use std::ops::{Deref, RangeInclusive};

use hashbrown::HashMap;

use super::layers::Layers;
use super::random::Random;
use super::sampler::Sampler;
use super::shuffle::shuffled;
use super::{DistanceError, walk};
use crate::budget::{Limit, Progress};
use crate::puzzle::{Board, Rules};
use crate::solver::Solver;

/// A stream of boards, in which every board that can reach the goal has the same chance.
///
/// It is endless, unless the goal has free cells and a search fails to decide a shuffle.
/// [`Selection::draw`](super::Selection::draw) gives the same boards, or else the reason.
///
/// ```
/// use slidetab::{Goal, Puzzle, Solver, generate::Boards};
///
/// let (goal, solver) = (Goal::Snail.board("3x3".parse()?), Solver::in_memory());
/// let mut boards = Boards::new(&goal, 7);
/// let any = Puzzle::new(boards.next().unwrap(), goal.clone())?;
/// assert_eq!(any.solvability().is_solvable(), Some(true));
/// let near = Puzzle::new(boards.at_distance(12, &solver)?, goal)?;
/// assert_eq!(solver.distance(&near)?, Some(12));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Boards {
    pub(super) random: Random,
    pub(super) layers: Layers,
    samplers: HashMap<RangeInclusive<u64>, Sampler>,
    has_warned: bool,
}

impl Boards {
    /// Boards that can reach a goal by its rules.
    pub fn new(rules: impl Into<Rules>, seed: u64) -> Self {
        let (random, layers) = (Random::new(seed), Layers::new(rules.into()));
        Self { random, layers, samplers: HashMap::new(), has_warned: false }
    }

    /// A random board whose shortest solution has exactly `distance` moves.
    ///
    /// Every such board has the same chance, wherever that is within reach. Elsewhere the board is
    /// the end of a random walk, and `solver` reports one [`Progress::Warning`]. On large boards
    /// a draw gets 30 seconds, unless the solver's budget limits time or nodes.
    pub fn at_distance(&mut self, distance: u64, solver: &Solver) -> Result<Board, DistanceError> {
        match self.evenly(distance..=distance, solver) {
            Err(DistanceError::NotEven) => {}
            drawn => return drawn,
        }
        if !std::mem::replace(&mut self.has_warned, true) {
            solver.meter().report(&Progress::Warning(format!(
                "boards {distance} moves from the goal cannot be drawn evenly here; \
                 they are the ends of random walks, which favour some boards"
            )));
        }
        let cells = walk::to_distance(distance, &self.layers, &mut self.random, solver)?;
        Ok(self.layers.naming.any(&cells, &mut self.random))
    }

    /// Gives every board at `distances` the same chance, or fails.
    pub(super) fn evenly(
        &mut self,
        distances: RangeInclusive<u64>,
        solver: &Solver,
    ) -> Result<Board, DistanceError> {
        let Self { random, layers, samplers, .. } = self;
        layers.check_bound(*distances.start())?;
        let sampler = samplers.entry(distances).or_insert_with_key(|it| Sampler::new(it, layers));
        let cells = sampler.draw(layers, random, solver)?;
        Ok(layers.naming.any(&cells, random))
    }

    /// Any board that can reach the goal. `solver` is used only if no rule decides a shuffle.
    pub(super) fn any(&mut self, solver: &impl Deref<Target = Solver>) -> Result<Board, Limit> {
        let cells = shuffled(&self.layers, &mut self.random, solver)?;
        Ok(self.layers.naming.any(&cells, &mut self.random))
    }
}

impl Iterator for Boards {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        self.any(&LazyCell::new(Solver::in_memory)).ok()
    }
}
