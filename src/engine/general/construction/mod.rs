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
use crate::puzzle::{Label, Plan, Slide, Space};
use mover::{Mover, Step};

/// The steps that carry out the `plan` for `start`, for [`Space::follow`]. They and the solution
/// that is made of them take at most `memory` bytes.
pub(crate) fn construct(
    space: &Space,
    start: &[Label],
    plan: &Plan<'_>,
    mut memory: u64,
    meter: &Meter<'_>,
) -> Result<impl Iterator<Item = Slide>, Limit> {
    let mut steps = Vec::new();
    for (piece, parts) in &plan.0 {
        let mut mover = Mover::new(&piece.space, &piece.select(start), parts, memory, meter);
        match mover.blank_homes()[..] {
            _ if piece.space.cells().all(|cell| mover.is_home(cell)) => continue,
            [root] => one_blank::solve(&mut mover, root)?,
            _ => several_blanks::solve(&mut mover)?,
        }
        memory = memory.saturating_sub(mover.bytes());
        let on_board = |step: Step| step.map(|cell| piece.cells[usize::from(cell)]);
        steps.push(mover.steps.into_iter().map(on_board));
    }
    Ok(steps.into_iter().flatten().map(|[from, to]| space.step(from, to)))
}
