//! Builds a solution tile by tile, on any board that has a [`Plan`]. It never searches among
//! boards, so it cannot stall.
//!
//! | file | job |
//! |---|---|
//! | `mover` | moves blanks and single tiles, and records the steps |
//! | `ears` | orders a block's cells so that those still to be filled stay biconnected |
//! | `one_blank` | fills them in that order with one blank |
//! | `theta` | sorts the last ring of a block that has no square |
//! | `several_blanks` | fills them with several, by letting tiles pass each other at junctions |

mod ears;
mod mover;
mod one_blank;
mod several_blanks;
mod theta;

use crate::budget::{Limit, Meter};
use crate::puzzle::{Label, Plan, Space};
use mover::Mover;
pub(crate) use mover::Step;

/// Gives `receive` the steps from `start` to the goal, or none if there is no plan. They and the
/// solution that is made of them take at most `memory` bytes.
pub(crate) fn construct(
    space: &Space,
    start: &[Label],
    mut memory: u64,
    meter: &Meter<'_>,
    mut receive: impl FnMut(Step),
) -> Result<(), Limit> {
    let Ok(Plan(pieces)) = Plan::new(space, start) else { return Ok(()) };
    for (piece, parts) in &pieces {
        let mut mover = Mover::new(&piece.space, &piece.select(start), parts, memory, meter);
        let mut receive = |step: Step| receive(step.map(|cell| piece.cells[usize::from(cell)]));
        match mover.blank_homes()[..] {
            _ if piece.space.cells().all(|cell| mover.is_home(cell)) => continue,
            [root] => one_blank::solve(&mut mover, root, &mut receive)?,
            _ => several_blanks::solve(&mut mover)?,
        }
        mover.commit(&mut receive);
        memory = mover.memory;
    }
    Ok(())
}
