//! Sorts the last ring of a block that has no square, by setups and one fixed permutation
//! (Kornhauser, Miller and Spirakis, 1984).
//!
//! The ring and the first ear are three paths between two junctions. If the blank runs through each
//! of them once each way, all is as before, but for a few tiles at their ends.
//!
//! ```text
//! . . a . .     From `_`, the blank runs along the ear `a`, back by the short arc `y`, along the
//! . = _ b .     long arc `b`, back by the ear, along the short arc and back by the long one. That
//! . = y = .     exchanges `a` with `b`, and `x` with `y`. If the short arc has no cell, it cycles
//! . . x . .     `a`, `x` and `b`.
//! ```
//!
//! Feeding other tiles into the ear is a setup that gives them those roles.

use super::ears::Ear;
use super::mover::{Mover, Step, Tile, reversed};
use super::one_blank::fill;
use crate::budget::Limit;

/// The blank must be at the ear's mouth, where the ring starts. The ring must be a shortest one,
/// so that the ear is the longest of the three paths, which on a grid has at least four cells.
pub(super) fn sort(
    mover: &mut Mover<'_>,
    ring: &[u16],
    ear: &Ear,
    wanted: impl Fn(u16) -> Tile,
) -> Result<(), Limit> {
    let (roles, permutation) = permutation_in_ear(mover, ring, ear)?;
    let permute = |mover: &mut Mover<'_>, tiles: &[Tile]| {
        let setup = setup(mover, ear, tiles)?;
        mover.play(setup.iter().chain(&permutation).copied().chain(reversed(&setup)))
    };
    // These two change places with each exchange, of which there is an even number.
    let [x, y] = [ear.cells[0], ear.cells[1]].map(&wanted);
    for &cell in &ring[1..] {
        let (a, b) = (wanted(cell), mover.tile(cell).expect("the blank is at the mouth"));
        if a != b && roles == 4 {
            permute(mover, &[a, b, x, y])?;
        } else if a != b {
            permute(mover, &[a, b, x])?;
            permute(mover, &[b, x, y])?;
        }
    }
    Ok(())
}

/// How many tiles the fixed permutation moves, and steps that do it to the last that were fed in.
fn permutation_in_ear(
    mover: &mut Mover<'_>,
    ring: &[u16],
    ear: &Ear,
) -> Result<(usize, Vec<Step>), Limit> {
    let exit = ring.iter().position(|&cell| cell == ear.exit).expect("the ear ends in the ring");
    let mut arcs = [ring[1..exit].to_vec(), ring[exit + 1..].iter().rev().copied().collect()];
    arcs.sort_by_cached_key(Vec::len);
    let ([short, long], mut walk) = (&arcs, vec![ear.mouth]);
    for (there, back) in [(&ear.cells, short), (long, &ear.cells), (short, long)] {
        walk.extend(there.iter().chain([&ear.exit]).chain(back.iter().rev()).chain([&ear.mouth]));
    }
    let moved = match short.last() {
        Some(&y) => vec![ear.cells[0], long[0], ear.exit, y],
        None => vec![ear.cells[0], ear.exit, long[0]],
    };
    let tiles: Vec<Tile> = moved.iter().filter_map(|&cell| mover.tile(cell)).collect();
    let setup = setup(mover, ear, &tiles)?;
    let steps = walk.windows(2).map(|pair| [pair[0], pair[1]]);
    Ok((tiles.len(), reversed(&setup).chain(steps).chain(setup.iter().copied()).collect()))
}

/// The steps that would feed `tiles` into the ear.
fn setup(mover: &mut Mover<'_>, ear: &Ear, tiles: &[Tile]) -> Result<Vec<Step>, Limit> {
    let before = mover.steps.len();
    fill(mover, ear, tiles)?;
    Ok(mover.rewind(before))
}
