//! Draws evenly among the boards at some distances.
//!
//! Random boards are looked up until one is at such a distance. Once that has cost as much as
//! listing them all would, they are listed. The choice rests on the table's histogram alone, so a
//! seed gives the same boards everywhere.

use std::ops::{ControlFlow, RangeInclusive};

use super::DistanceError;
use super::layers::Layers;
use super::random::Random;
use crate::budget::Limit;
use crate::engine::ExactTable;
use crate::puzzle::Board;
use crate::solver::Solver;

/// The most boards that an exact table's list may hold.
const MOST_LISTED: u64 = 1 << 18;
/// Passing this many boards takes no time to speak of.
const QUICK_LISTING: u64 = 1 << 16;
/// A listing passes this many boards in the time that one random board is tried.
const TRIAL_COST: u64 = 8;

#[derive(Clone, Debug)]
pub(super) struct Uniform {
    distances: RangeInclusive<u64>,
    trials: u64,
    listed: Option<Vec<Board>>,
}

impl Uniform {
    pub fn new(distances: RangeInclusive<u64>) -> Self {
        Self { distances, trials: 0, listed: None }
    }

    /// How many boards there are to draw from.
    pub fn count(&mut self, layers: &mut Layers, solver: &Solver) -> Result<u64, DistanceError> {
        match layers.has_table() {
            true => layers.count(&self.distances, solver),
            false => Ok(self.listed(layers, solver)?.len() as u64),
        }
    }

    pub fn next(
        &mut self,
        layers: &mut Layers,
        random: &mut Random,
        solver: &Solver,
    ) -> Result<Board, DistanceError> {
        if self.listed.is_none() && layers.has_table() {
            layers.count(&self.distances, solver)?;
            let table = layers.table(solver)?;
            if !table.is_saturated() && !self.listing_pays(layers, solver)? {
                return self.by_rejection(&table, layers, random, solver);
            }
        }
        let boards = self.listed(layers, solver)?;
        Ok(boards[random.index(boards.len())].clone())
    }

    fn listing_pays(&self, layers: &mut Layers, solver: &Solver) -> Result<bool, DistanceError> {
        let wanted = layers.count(&self.distances, solver)?;
        let passed = layers.count(&(0..=*self.distances.end()), solver)?;
        let trials = self.trials + layers.count(&(0..=u64::MAX), solver)? / wanted;
        Ok(wanted <= MOST_LISTED && passed <= QUICK_LISTING.max(TRIAL_COST * trials))
    }

    fn listed(&mut self, layers: &mut Layers, solver: &Solver) -> Result<&[Board], DistanceError> {
        if self.listed.is_none() {
            let (mut boards, room) = (Vec::new(), room_for_boards(layers, solver));
            layers.list(&self.distances, solver, |board| {
                boards.push(board);
                if boards.len() > room { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
            if boards.len() > room {
                return Err(Limit::Memory.into());
            }
            self.listed = Some(boards);
        }
        Ok(self.listed.as_deref().unwrap_or_default())
    }

    fn by_rejection(
        &mut self,
        table: &ExactTable,
        layers: &Layers,
        random: &mut Random,
        solver: &Solver,
    ) -> Result<Board, DistanceError> {
        let (meter, mut trial) = (solver.meter(), layers.space.filled_goal(|_| ()));
        loop {
            meter.spend(1)?;
            self.trials += 1;
            random.shuffle(&mut trial);
            // One lookup rules out most boards, before the walk down to the goal.
            if self.distances.clone().take(4).any(|distance| table.may_be_at(&trial, distance))
                && table.distance(&trial).is_some_and(|found| self.distances.contains(&found))
            {
                return Ok(layers.naming.any(&trial, random));
            }
        }
    }
}

/// How many boards the memory limit lets a collection hold.
pub(super) fn room_for_boards(layers: &Layers, solver: &Solver) -> usize {
    let bytes = size_of::<crate::Tile>() * layers.space.shape.cells() + 3 * size_of::<Board>();
    usize::try_from(solver.current_budget().memory_limit()).unwrap_or(usize::MAX) / bytes
}
