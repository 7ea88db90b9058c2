//! Random boards that can reach a goal.

use super::random::Random;
use crate::budget::{Limit, Meter};
use crate::puzzle::{Board, Move, Puzzle, Tile};
use crate::solver::Solver;

/// How often a walk may get stuck before the distance is given up as out of reach.
const MOST_WALKS: usize = 200;
/// With an exact table, walks are quick, and it is known that there is something to find.
const MOST_EXACT_WALKS: usize = 50_000;

/// An endless stream of boards, each drawn uniformly from all that can reach the goal.
///
/// ```
/// use slidetab::{Goal, Puzzle, Solver, generate::Boards};
///
/// let (goal, solver) = (Goal::Snail.board("3x3".parse()?), Solver::in_memory());
/// let mut boards = Boards::new(&goal, 7);
/// let any = Puzzle::new(boards.next().unwrap(), goal.clone())?;
/// assert!(any.solvability().is_solvable());
/// let near = Puzzle::new(boards.at_distance(12, &solver)?, goal)?;
/// assert_eq!(solver.distance(&near)?, Some(12));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Boards {
    goal: Board,
    random: Random,
    /// How many boards lie at each distance, where that is known; empty where it cannot be.
    histogram: Option<Vec<u64>>,
}

/// Why no board at a given distance was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DistanceError {
    /// It is proven that no board is further from the goal than this.
    #[error("no board is that far from the goal: the farthest are {0} moves away")]
    BeyondFarthest(u64),
    /// None was found, though there may be one. The farthest found was this far.
    #[error("found no board that far from the goal: the farthest found is {0} moves away")]
    NotFound(u64),
    /// The solver's budget ran out.
    #[error(transparent)]
    Limit(#[from] Limit),
}

impl Boards {
    /// Boards that can reach `goal`.
    pub fn new(goal: &Board, seed: u64) -> Self {
        Self { goal: goal.clone(), random: Random::new(seed), histogram: None }
    }

    /// A random board whose shortest solution has exactly `distance` moves.
    ///
    /// It is the end of a random walk on which `solver` proves every move to lead further away.
    /// So all such boards can be drawn, though not all are equally likely.
    pub fn at_distance(&mut self, distance: u64, solver: &Solver) -> Result<Board, DistanceError> {
        let (mut farthest, meter) = (0, solver.meter());
        for walks in 1.. {
            let (board, reached) = self.walk(distance, solver, &meter)?;
            if reached == distance {
                return Ok(board);
            }
            farthest = farthest.max(reached);
            if walks < 4 {
                continue;
            }
            let histogram = self
                .histogram
                .get_or_insert_with(|| solver.histogram(&self.goal).unwrap_or_default());
            match histogram.len() as u64 {
                0 if walks >= MOST_WALKS => break,
                _ if walks >= MOST_EXACT_WALKS => break,
                known @ 1.. if distance >= known => {
                    return Err(DistanceError::BeyondFarthest(known - 1));
                }
                _ => {}
            }
        }
        Err(DistanceError::NotFound(farthest))
    }

    /// Walks away from the goal, backing out of dead ends for a while. Gives the farthest board.
    fn walk(
        &mut self,
        distance: u64,
        solver: &Solver,
        meter: &Meter<'_>,
    ) -> Result<(Board, u64), DistanceError> {
        let mut board = self.goal.clone();
        let mut best = (board.clone(), 0);
        // For each board on the way: the move back from it, and the moves still to try.
        let mut trail = vec![(None, self.shuffled_moves())];
        let mut retreats = 0;
        while best.1 < distance && retreats < 50 {
            let depth = trail.len() as u64 - 1;
            let (back, untried) = trail.last_mut().expect("the goal stays on the trail");
            let Some(step) = untried.pop() else {
                let Some(back) = *back else { break };
                board.slide(back);
                trail.pop();
                retreats += 1;
                continue;
            };
            if Some(step) == *back || board.slide(step).is_none() {
                continue;
            }
            meter.check()?;
            if solver
                .within(&self.puzzle(board.clone()), depth)
                .map_err(|unfinished| unfinished.limit)?
            {
                board.slide(step.opposite());
                continue;
            }
            trail.push((Some(step.opposite()), self.shuffled_moves()));
            if depth + 1 > best.1 {
                best = (board.clone(), depth + 1);
            }
        }
        Ok(best)
    }

    fn shuffled_moves(&mut self) -> Vec<Move> {
        let mut moves = Move::ALL.to_vec();
        self.random.shuffle(&mut moves);
        moves
    }

    fn puzzle(&self, board: Board) -> Puzzle {
        Puzzle::new(board, self.goal.clone()).expect("the board has the goal's shape")
    }
}

impl Iterator for Boards {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        let shape = self.goal.shape();
        loop {
            let mut tiles = self.goal.tiles().to_vec();
            if shape.is_line() {
                tiles.remove(self.goal.blank());
                tiles.insert(self.random.index(shape.cells()), Tile::Blank);
            } else {
                self.random.shuffle(&mut tiles);
            }
            // At least half of all arrangements are solvable.
            let board = Board::new(shape, tiles).ok()?;
            if self.puzzle(board.clone()).solvability().is_solvable() {
                return Some(board);
            }
        }
    }
}
