//! Tables that are made on request, whether or not a search has paid for them.

use super::Solver;
use crate::budget::Limit;
use crate::puzzle::{Board, Labels, Puzzle, Shape, Space};
use crate::tables::Tiered;

/// Why tables were not made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// Boards of this shape, with these tiles, have no tables.
    #[error("{0} boards with these tiles are solved without tables")]
    NoTables(Shape),
    /// There are too many boards for a table of them all.
    #[error("{0} boards with these tiles are too many for an exact table")]
    NotExact(Shape),
    /// The budget ran out.
    #[error(transparent)]
    Limit(#[from] Limit),
    /// The tables could not be written to the cache.
    #[error("the tables could not be saved: {0}")]
    NotSaved(std::io::Error),
}

impl Solver {
    /// Makes the best tables for `goal` that fit the memory limit, and saves them in the cache.
    /// Later searches use them as soon as they are worth loading. Gives what each file is for.
    pub fn build_tables(&self, goal: &Board) -> Result<Vec<String>, BuildError> {
        self.build_tables_for(&Puzzle::at(goal))
    }

    /// As [`Solver::build_tables`], for a puzzle's goal, tiles and rules.
    pub fn build_tables_for(&self, puzzle: &Puzzle) -> Result<Vec<String>, BuildError> {
        match Subject::of(puzzle)? {
            Subject::Classic(labels) => self.build(&labels, puzzle.shape()),
            Subject::Variant(space) => self.build(&space, puzzle.shape()),
        }
    }

    fn build(&self, goal: &impl Tiered, shape: Shape) -> Result<Vec<String>, BuildError> {
        if goal.tiers().is_empty() {
            return Err(BuildError::NoTables(shape));
        }
        let (mut tables, meter) = (self.tables.clone(), self.meter());
        tables.settings.saves_all = true;
        let (_, tier) = tables.require(goal, &meter, |_| true)?;
        if let Some(error) = tables.store(&meter)?.take_save_failure() {
            return Err(BuildError::NotSaved(error));
        }
        Ok(goal.specs(&tier).map(|spec| spec.subject()).collect())
    }

    /// Whether [`Solver::build_tables_for`] would make an exact table, which is not there yet.
    /// Every puzzle with that goal would then be a lookup.
    pub fn lacks_exact_table(&self, puzzle: &Puzzle) -> bool {
        Subject::of(puzzle).is_ok_and(|subject| match subject {
            Subject::Classic(labels) => self.lacks_exact(&labels),
            Subject::Variant(space) => self.lacks_exact(&space),
        })
    }

    fn lacks_exact<P: Tiered>(&self, goal: &P) -> bool {
        let (exact, meter) = (goal.tiers().pop().filter(P::is_exact), self.meter());
        exact.zip(self.tables.store(&meter).ok()).is_some_and(|(tier, store)| {
            let cost = store.cost(goal.specs(&tier));
            cost.builds && store.has_room_for(cost.bytes)
        })
    }

    /// How many boards lie at each distance from `goal`, from an exact table.
    ///
    /// ```
    /// let histogram = slidetab::Solver::in_memory().histogram(&"1 2/3 0".parse()?)?;
    /// assert_eq!(histogram, [1, 2, 2, 2, 2, 2, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn histogram(&self, goal: &Board) -> Result<Vec<u64>, BuildError> {
        self.histogram_for(&Puzzle::at(goal))
    }

    /// As [`Solver::histogram`], for a puzzle's goal, tiles and rules. Tiles that may end in each
    /// other's places count as equal.
    pub fn histogram_for(&self, puzzle: &Puzzle) -> Result<Vec<u64>, BuildError> {
        Ok(match Subject::of(puzzle)? {
            Subject::Classic(labels) if labels.has_exact_table() => {
                self.exact_table(&labels)?.histogram().to_vec()
            }
            Subject::Variant(space) if space.has_exact_table() => {
                self.variant_table(&space)?.histogram().to_vec()
            }
            _ => return Err(BuildError::NotExact(puzzle.shape())),
        })
    }
}

/// What a puzzle's tables depend on, whether or not its start can reach the goal.
enum Subject {
    Classic(Labels),
    Variant(Space),
}

impl Subject {
    fn of(puzzle: &Puzzle) -> Result<Self, BuildError> {
        let plain = puzzle.relabelled();
        match plain.is_classic() {
            true => Ok(Self::Classic(Labels::solved(plain.goal()))),
            false => Space::new(&plain)
                .map(|(space, _)| Self::Variant(space))
                .map_err(|_| BuildError::NoTables(puzzle.shape())),
        }
    }
}
