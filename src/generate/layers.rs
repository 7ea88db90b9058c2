//! A goal's boards by their distance: from its exact table, or else by breadth-first search.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::OnceLock;

use super::DistanceError;
use super::naming::{Naming, next_permutation};
use crate::budget::{Limit, Meter};
use crate::engine::{ExactTable, with_engine};
use crate::puzzle::{Board, Label, Puzzle, Rules, Space, Tile};
use crate::solver::Solver;
use crate::tables::Tiered;

/// The most moves that a 15-puzzle needs to a goal with its blank in a corner.
const FIFTEEN_DIAMETER: u64 = 80;

#[derive(Clone, Debug)]
pub(super) struct Layers {
    pub rules: Rules,
    pub space: Space,
    pub naming: Naming,
    has_table: OnceLock<bool>,
    table: Option<ExactTable>,
}

impl Layers {
    pub fn new(rules: Rules) -> Self {
        let solved = Puzzle::solved(rules.clone());
        let (space, cells) = Space::new(&solved.relabelled()).expect("a goal has its own tiles");
        let naming = Naming::new(solved.start(), &cells);
        Self { rules, space, naming, has_table: OnceLock::new(), table: None }
    }

    pub fn puzzle_of(&self, board: Board) -> Puzzle {
        self.rules.puzzle(board).expect("the board has the goal's tiles")
    }

    /// Whether the boards are few enough for an exact table.
    pub fn has_table(&self) -> bool {
        *self.has_table.get_or_init(|| with_engine!(self.rules.form(), it => it.has_exact_table()))
    }

    pub fn table(&mut self, solver: &Solver) -> Result<ExactTable, DistanceError> {
        if self.table.is_none() {
            self.table = solver.exact_table(&self.rules)?;
        }
        self.table.clone().ok_or(DistanceError::NoExactTable(self.space.shape))
    }

    /// The distance of the farthest boards, from the exact table.
    pub fn farthest(&mut self, solver: &Solver) -> Result<u64, DistanceError> {
        Ok(self.table(solver)?.histogram().len() as u64 - 1)
    }

    /// A distance that no board exceeds, known without a table.
    pub fn diameter_bound(&self) -> u64 {
        let (shape, blank) = (self.space.shape, self.rules.goal().blank());
        let to_corner =
            |corners: &[usize]| corners.iter().map(|&c| shape.steps_between(blank, c)).min();
        match (shape.rows(), shape.cols()) {
            _ if self.space.has_walls() || self.space.blanks() > 1 => u64::MAX - 1,
            _ if !self.rules.is_classic() => shape.diameter_bound(),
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

    /// Whether a board within three moves of `distance` lies there, if the table is at hand.
    pub fn is_at(&self, board: &Board, distance: u64) -> Option<bool> {
        let table = self.table.as_ref().filter(|table| !table.is_saturated())?;
        let open = board.tiles().iter().filter(|&&tile| tile != Tile::Wall);
        let cells: Vec<_> = open.map(|&tile| self.naming.label(tile) as Label).collect();
        Some(table.may_be_at(&cells, distance))
    }

    /// Calls `visit` with each board at `distances`, until it breaks. It fails if there is none.
    pub fn list(
        &mut self,
        distances: &RangeInclusive<u64>,
        solver: &Solver,
        mut visit: impl FnMut(Board) -> ControlFlow<()>,
    ) -> Result<(), DistanceError> {
        let meter = solver.meter();
        if !self.has_table() || self.table(solver)?.is_saturated() {
            return self.list_by_search(distances, &meter, visit);
        }
        self.count(distances, solver)?;
        let table = self.table(solver)?;
        Ok(table.visit(distances, &meter, |cells| self.naming.each(cells, &mut visit))?)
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
