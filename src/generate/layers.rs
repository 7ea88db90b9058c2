//! A goal's boards by their distance: from its exact table, or else by breadth-first search.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::{Arc, OnceLock};

use super::DistanceError;
use super::naming::{Naming, next_permutation};
use crate::budget::{Limit, Meter};
use crate::engine::general as variant;
use crate::puzzle::{Board, Label, Labels, Puzzle, Space};
use crate::solver::{ExactTable, Solver};
use crate::tables::Tiered;

/// The most moves that a 15-puzzle needs to a goal with its blank in a corner.
const FIFTEEN_DIAMETER: u64 = 80;
/// The boards that a listing passes between two looks at the clock.
const STRIDE: u64 = 4096;

#[derive(Clone, Debug)]
pub(super) struct Layers {
    /// The goal and the rules, with any start that has the right tiles.
    pub puzzle: Puzzle,
    pub space: Space,
    pub naming: Naming,
    has_table: OnceLock<bool>,
    table: Option<Table>,
}

#[derive(Clone, Debug)]
pub(super) enum Table {
    Classic(ExactTable),
    Variant(Arc<variant::Table>),
}

impl Table {
    /// How many boards of labels lie at each distance.
    pub fn histogram(&self) -> &[u64] {
        match self {
            Self::Classic(table) => table.histogram(),
            Self::Variant(table) => table.histogram(),
        }
    }
}

impl Layers {
    pub fn new(puzzle: &Puzzle) -> Self {
        let Ok((space, cells)) = Space::new(&puzzle.relabelled()) else {
            let solved = Puzzle::at(puzzle.goal());
            return Self::new(&solved.clone().with_metric(puzzle.metric()).unwrap_or(solved));
        };
        let naming = Naming::new(puzzle.start(), &cells);
        Self { puzzle: puzzle.clone(), space, naming, has_table: OnceLock::new(), table: None }
    }

    pub fn puzzle_of(&self, board: Board) -> Puzzle {
        self.puzzle.with_start(board).expect("the board has the puzzle's tiles")
    }

    /// The goal, as the tuned engine sees it.
    pub fn labels(&self) -> Labels {
        Labels::solved(self.puzzle.goal())
    }

    /// Whether the boards are few enough for an exact table.
    pub fn has_table(&self) -> bool {
        *self.has_table.get_or_init(|| match self.puzzle.is_classic() {
            true => self.labels().has_exact_table(),
            false => self.space.has_exact_table(),
        })
    }

    pub fn table(&mut self, solver: &Solver) -> Result<Table, DistanceError> {
        let table = match &self.table {
            Some(table) => return Ok(table.clone()),
            None if !self.has_table() => return Err(DistanceError::NoExactTable(self.space.shape)),
            None if self.puzzle.is_classic() => Table::Classic(solver.exact_table(&self.labels())?),
            None => Table::Variant(solver.variant_table(&self.space)?),
        };
        Ok(self.table.insert(table).clone())
    }

    /// The distance of the farthest boards, from the exact table.
    pub fn farthest(&mut self, solver: &Solver) -> Result<u64, DistanceError> {
        Ok(self.table(solver)?.histogram().len() as u64 - 1)
    }

    /// A distance that no board exceeds, known without a table.
    pub fn diameter_bound(&self) -> u64 {
        let (shape, blank) = (self.space.shape, self.puzzle.goal().blank());
        let to_corner =
            |corners: &[usize]| corners.iter().map(|&c| shape.steps_between(blank, c)).min();
        match (shape.rows(), shape.cols()) {
            _ if self.space.has_walls() || self.space.blanks() > 1 => u64::MAX - 1,
            _ if !self.puzzle.is_classic() => shape.diameter_bound(),
            (4, 4) => FIFTEEN_DIAMETER + to_corner(&[0, 3, 12, 15]).unwrap_or(0) as u64,
            _ if shape.is_line() => blank.max(shape.cells() - 1 - blank) as u64,
            _ => shape.diameter_bound(),
        }
    }

    /// How many boards lie at `distances`, from the exact table. It fails if none does.
    pub fn count(
        &mut self,
        distances: &RangeInclusive<u64>,
        solver: &Solver,
    ) -> Result<u64, DistanceError> {
        let table = self.table(solver)?;
        let layers = (0..).zip(table.histogram());
        match layers
            .filter(|(distance, _)| distances.contains(distance))
            .map(|(_, n)| n)
            .sum::<u64>()
        {
            0 => Err(DistanceError::BeyondFarthest(self.farthest(solver)?)),
            count => Ok(count.saturating_mul(self.naming.multiplicity())),
        }
    }

    /// A board's distance modulo 4, if the classic exact table is at hand.
    pub fn residue(&self, board: &Board) -> Option<u64> {
        let Some(Table::Classic(table)) = &self.table else { return None };
        Some(table.residue(|cell| self.naming.label(board.tiles()[cell]), board.blank()))
    }

    /// Calls `visit` with each board at `distances`, until it breaks. It fails if there is none.
    pub fn list(
        &mut self,
        distances: &RangeInclusive<u64>,
        solver: &Solver,
        mut visit: impl FnMut(Board) -> ControlFlow<()>,
    ) -> Result<(), DistanceError> {
        let meter = solver.meter();
        if !self.has_table() {
            return self.list_by_search(distances, &meter, visit);
        }
        let (mut left, mut passed) = (self.count(distances, solver)?, 0u64);
        let table = match self.table(solver)? {
            Table::Classic(table) => table,
            Table::Variant(table) if table.is_unsaturated() => {
                let mut entries =
                    table.entries_at(distances).map(|entry| meter.check().map(|()| entry));
                while let Some(entry) = entries.next().transpose()?
                    && self.naming.each(&table.board(entry), &mut visit).is_continue()
                {
                }
                return Ok(());
            }
            Table::Variant(_) => return self.list_by_search(distances, &meter, visit),
        };
        // The error is a limit, or `None` once there is nothing more to list.
        let ended = table.visit_within::<Option<Limit>>(
            &self.labels().goal,
            *distances.end(),
            |cells, distance| {
                passed += 1;
                if passed.is_multiple_of(STRIDE) {
                    meter.spend(STRIDE).map_err(Some)?;
                }
                if distance >= *distances.start() {
                    let cells: Vec<Label> = cells.iter().map(|&label| label.into()).collect();
                    left -= 1;
                    if self.naming.each(&cells, &mut visit).is_break() || left == 0 {
                        return Err(None);
                    }
                }
                Ok(())
            },
        );
        ended.err().flatten().map_or(Ok(()), |limit| Err(limit.into()))
    }

    /// A layer is the last one's neighbours, less that layer and the one before it.
    fn list_by_search(
        &self,
        distances: &RangeInclusive<u64>,
        meter: &Meter<'_>,
        mut visit: impl FnMut(Board) -> ControlFlow<()>,
    ) -> Result<(), DistanceError> {
        if *distances.start() > self.diameter_bound() {
            return Err(DistanceError::BeyondBound(self.diameter_bound()));
        }
        let space = &self.space;
        let bytes_a_board = (size_of::<Label>() * space.len() + 4 * size_of::<Vec<Label>>()) as u64;
        let room = meter.budget().memory_limit() / bytes_a_board;
        let (mut before, mut layer) = (Vec::new(), self.goals(room)?);
        for distance in 0.. {
            let is_done = distances.contains(&distance)
                && layer
                    .iter()
                    .try_for_each(|cells| self.naming.each(cells, &mut visit))
                    .is_break();
            if is_done || distance == *distances.end() {
                break;
            }
            let mut next = Vec::new();
            for cells in &layer {
                for slide in space.slides(cells) {
                    let mut child = cells.clone();
                    space.slide(&mut child, slide);
                    let is_new =
                        [&before, &layer].iter().all(|seen| seen.binary_search(&child).is_err());
                    next.extend(is_new.then_some(child));
                }
                meter.spend(1)?;
                if (before.len() + layer.len() + next.len()) as u64 > room {
                    return Err(Limit::Memory.into());
                }
            }
            next.sort_unstable();
            next.dedup();
            match next.is_empty() {
                true if distance >= *distances.start() => break,
                true => return Err(DistanceError::BeyondFarthest(distance)),
                false => (before, layer) = (layer, next),
            }
        }
        Ok(())
    }

    /// The goal with its free cells filled in every way, sorted, if there is `room` for so many.
    fn goals(&self, room: u64) -> Result<Vec<Vec<Label>>, Limit> {
        let (mut goals, mut spare) = (Vec::new(), Vec::new());
        self.space.filled_goal(|labels| spare = labels.to_vec());
        while goals.is_empty() || next_permutation(&mut spare) {
            goals.push(self.space.filled_goal(|labels| labels.copy_from_slice(&spare)));
            if goals.len() as u64 > room {
                return Err(Limit::Memory);
            }
        }
        goals.sort_unstable();
        Ok(goals)
    }
}
