//! Random boards for the package's `generate`.

use std::ops::ControlFlow;

use slidetab::generate::Selection;
use slidetab::{Board, Limit, Solver, Tile};

use super::Call;
use super::failure::{Failure, parsed};
use crate::host::now;

/// About what a cell takes as text here, and then in an array in JavaScript.
const BYTES_PER_CELL: u64 = 32;

impl Call {
    /// Each board has `/` between its rows, a space between its cells, and `_` for a blank.
    pub(super) fn generate(&self, solver: &Solver) -> Result<Vec<String>, Failure> {
        let (rules, budget) = (self.rules()?, solver.current_budget());
        let mut selection = Selection::new(&rules, self.seed)
            .distances(parsed("distance", &self.distance)?)
            .uniform(self.uniform)
            .unique(self.unique);
        let room = budget.memory_limit() / BYTES_PER_CELL / rules.goal().shape().cells() as u64;
        let deadline = budget.time_limit().map(|limit| now() + 1e3 * limit.as_secs_f64());
        let mut boards = Vec::new();
        let mut add = |board: Board| {
            if boards.len() as u64 == room {
                return Err(Limit::Memory);
            }
            boards.push(cells(&board));
            if deadline.is_some_and(|deadline| now() > deadline) {
                Err(Limit::Time)
            } else {
                Ok(())
            }
        };
        if self.all {
            let mut added = Ok(());
            selection.list(solver, |board| {
                added = add(board);
                if added.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
            added?;
        } else if self.count > room {
            return Err(Limit::Memory.into());
        } else {
            for _ in 0..self.count {
                add(selection.draw(solver)?)?;
            }
        }
        Ok(boards)
    }
}

fn cells(board: &Board) -> String {
    let cell = |&tile: &Tile| if tile == Tile::Blank { "_".into() } else { tile.to_string() };
    let row = |row: &[Tile]| Vec::from_iter(row.iter().map(cell)).join(" ");
    Vec::from_iter(board.tiles().chunks(board.shape().cols()).map(row)).join("/")
}
