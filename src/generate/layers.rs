//! A goal's boards by their distance: from its exact table, or else by breadth-first search.
//!
//! Here a board is the label in each of its open cells, which a [`Naming`] turns back into tiles.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::OnceLock;

use super::DistanceError;
use super::naming::{Naming, next_permutation};
use crate::budget::{Limit, Meter};
use crate::engine::{ExactTable, with_engine};
use crate::puzzle::{Label, Puzzle, Rules, SolvableBoards, Space, arrangements};
use crate::solver::Solver;
use crate::tables::Tiered;

/// The most moves that a 15-puzzle needs to a goal with its blank in a corner.
const FIFTEEN_DIAMETER: u64 = 80;

#[derive(Clone, Debug)]
pub(super) struct Layers {
    pub rules: Rules,
    pub space: Space,
    pub naming: Naming,
    /// A board that meets the goal.
    pub goal: Vec<Label>,
    /// How many boards there are, solvable or not.
    pub arrangements: f64,
    solvable_boards: OnceLock<Option<SolvableBoards>>,
    has_table: OnceLock<bool>,
    table: Option<ExactTable>,
}

impl Layers {
    pub fn new(rules: Rules) -> Self {
        let solved = Puzzle::solved(rules.clone());
        let (space, cells) = Space::new(&solved.relabelled()).expect("a goal has its own tiles");
        Self {
            naming: Naming::new(solved.start(), &cells),
            goal: space.filled_goal(|_| ()),
            arrangements: arrangements(space.counts.iter().copied()),
            solvable_boards: OnceLock::new(),
            has_table: OnceLock::new(),
            table: None,
            rules,
            space,
        }
    }

    pub fn puzzle_of(&self, cells: &[Label]) -> Puzzle {
        self.rules.puzzle(self.naming.first(cells)).expect("the board has the goal's tiles")
    }

    pub fn solvable_boards(&self) -> Option<&SolvableBoards> {
        self.solvable_boards.get_or_init(|| SolvableBoards::new(&self.space)).as_ref()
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

    /// The exact table, if there is one whose entries hold their whole distances.
    pub fn whole_table(&mut self, solver: &Solver) -> Result<Option<ExactTable>, DistanceError> {
        let table = self.has_table().then(|| self.table(solver)).transpose()?;
        Ok(table.filter(|table| !table.is_saturated()))
    }

    /// The distance of the farthest boards, from the exact table.
    pub fn farthest(&mut self, solver: &Solver) -> Result<u64, DistanceError> {
        Ok(self.table(solver)?.histogram().len() as u64 - 1)
    }

    /// Fails if there is no table to tell, and no board can be as far as `distance`.
    pub fn check_bound(&self, distance: u64) -> Result<(), DistanceError> {
        match self.diameter_bound() {
            bound if distance > bound && !self.has_table() => {
                Err(DistanceError::BeyondBound(bound))
            }
            _ => Ok(()),
        }
    }

    /// A distance that no board exceeds, known without a table.
    fn diameter_bound(&self) -> u64 {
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
        match self.table(solver)?.count(distances) {
            0 => Err(DistanceError::BeyondFarthest(self.farthest(solver)?)),
            count => Ok(count),
        }
    }

    /// Calls `visit` with each board at `distances`, until it breaks. It fails if there is none.
    pub fn list(
        &mut self,
        distances: &RangeInclusive<u64>,
        solver: &Solver,
        mut visit: impl FnMut(&Naming, &[Label]) -> ControlFlow<()>,
    ) -> Result<(), DistanceError> {
        let meter = solver.meter();
        self.check_bound(*distances.start())?;
        let Some(table) = self.whole_table(solver)? else {
            return self.list_by_search(distances, &meter, visit);
        };
        self.count(distances, solver)?;
        Ok(table.visit(distances, &meter, |cells| visit(&self.naming, cells))?)
    }

    /// A layer is the last one's neighbours, less that layer and the one before it.
    fn list_by_search(
        &self,
        distances: &RangeInclusive<u64>,
        meter: &Meter<'_>,
        mut visit: impl FnMut(&Naming, &[Label]) -> ControlFlow<()>,
    ) -> Result<(), DistanceError> {
        let space = &self.space;
        let bytes_a_board = (size_of::<Label>() * space.len() + 4 * size_of::<Vec<Label>>()) as u64;
        let room = meter.budget().memory_limit() / bytes_a_board;
        let (mut before, mut layer) = (Vec::new(), self.goals(room)?);
        for distance in 0.. {
            let is_done = distances.contains(&distance)
                && layer.iter().try_for_each(|cells| visit(&self.naming, cells)).is_break();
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
