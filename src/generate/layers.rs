//! A goal's boards by their distance: from its exact table, or else by breadth-first search.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::OnceLock;

use super::DistanceError;
use crate::budget::{Limit, Meter};
use crate::puzzle::{Board, Label, Labels, Move, Tile, blank_of, board_of};
use crate::solver::{ExactTable, Solver};

/// The most moves that a 15-puzzle needs to a goal with its blank in a corner.
const FIFTEEN_DIAMETER: u64 = 80;
/// The boards that a listing passes between two looks at the clock.
const STRIDE: u64 = 4096;

#[derive(Clone, Debug)]
pub(super) struct Layers {
    pub labels: Labels,
    /// The tile that each label stands for.
    tiles: Vec<Tile>,
    has_table: OnceLock<bool>,
    table: Option<ExactTable>,
}

impl Layers {
    pub fn new(goal: &Board) -> Self {
        let labels = Labels::solved(goal);
        Self { tiles: labels.tiles(goal), labels, has_table: OnceLock::new(), table: None }
    }

    pub fn board(&self, cells: &[Label]) -> Board {
        board_of(self.labels.shape, cells, &self.tiles)
    }

    /// Whether the boards are few enough for an exact table.
    pub fn has_table(&self) -> bool {
        *self.has_table.get_or_init(|| ExactTable::fits(&self.labels))
    }

    pub fn table(&mut self, solver: &Solver) -> Result<ExactTable, DistanceError> {
        match &self.table {
            Some(table) => Ok(table.clone()),
            None if !self.has_table() => Err(DistanceError::NoExactTable(self.labels.shape)),
            None => Ok(self.table.insert(solver.exact_table(&self.labels)?).clone()),
        }
    }

    /// The distance of the farthest boards, from the exact table.
    pub fn farthest(&mut self, solver: &Solver) -> Result<u64, DistanceError> {
        Ok(self.table(solver)?.histogram().len() as u64 - 1)
    }

    /// A distance that no board exceeds, known without a table.
    pub fn diameter_bound(&self) -> u64 {
        let (shape, blank) = (self.labels.shape, self.labels.goal_blank());
        let to_corner =
            |corners: &[usize]| corners.iter().map(|&c| shape.steps_between(blank, c)).min();
        match (shape.rows(), shape.cols()) {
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
        match layers.filter(|(distance, _)| distances.contains(distance)).map(|(_, n)| n).sum() {
            0 => Err(DistanceError::BeyondFarthest(self.farthest(solver)?)),
            count => Ok(count),
        }
    }

    /// A board's distance modulo 4, if the exact table is at hand.
    pub fn residue(&self, board: &Board) -> Option<u64> {
        let label_at = |cell: usize| {
            let label = self.tiles.iter().position(|&tile| tile == board.tiles()[cell]);
            label.expect("the board has the goal's tiles")
        };
        Some(self.table.as_ref()?.residue(label_at, board.blank()))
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
        let table = self.table(solver)?;
        // The error is a limit, or `None` once there is nothing more to list.
        let ended = table.visit_within::<Option<Limit>>(
            &self.labels.goal,
            *distances.end(),
            |cells, distance| {
                passed += 1;
                if passed.is_multiple_of(STRIDE) {
                    meter.spend(STRIDE).map_err(Some)?;
                }
                if distance >= *distances.start() {
                    let cells: Vec<Label> = cells.iter().map(|&label| label.into()).collect();
                    left -= 1;
                    if visit(self.board(&cells)).is_break() || left == 0 {
                        return Err(None);
                    }
                }
                Ok(())
            },
        );
        ended.err().flatten().map_or(Ok(()), |limit| Err(limit.into()))
    }

    /// A move always changes the distance, so a layer is the last one's neighbours, less the
    /// layer before that.
    fn list_by_search(
        &self,
        distances: &RangeInclusive<u64>,
        meter: &Meter<'_>,
        mut visit: impl FnMut(Board) -> ControlFlow<()>,
    ) -> Result<(), DistanceError> {
        if *distances.start() > self.diameter_bound() {
            return Err(DistanceError::BeyondBound(self.diameter_bound()));
        }
        let shape = self.labels.shape;
        let bytes_a_board =
            (size_of::<Label>() * shape.cells() + 4 * size_of::<Vec<Label>>()) as u64;
        let room = meter.budget().memory_limit() / bytes_a_board;
        let (mut before, mut layer) = (Vec::new(), vec![self.labels.goal.clone()]);
        for distance in 0.. {
            let is_done = distances.contains(&distance)
                && layer.iter().try_for_each(|cells| visit(self.board(cells))).is_break();
            if is_done || distance == *distances.end() {
                break;
            }
            let mut next = Vec::new();
            for cells in &layer {
                let blank = blank_of(cells);
                for tile in Move::ALL.into_iter().filter_map(|step| shape.neighbour(blank, step)) {
                    let mut child = cells.clone();
                    child.swap(blank, tile);
                    next.extend(before.binary_search(&child).is_err().then_some(child));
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
}
