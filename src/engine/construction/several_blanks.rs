//! Fills one cell after another, and lets tiles pass each other where there is no way round.
//!
//! Two neighbours pass by going to a junction together, changing places there, and taking all the
//! steps that brought them there back. That disturbs nothing else, so it may use filled cells too.
//!
//! ```text
//! b a _      b _ a      _ _ a      a _ _      a b _
//! = _ =  ->  = _ =  ->  = b =  ->  = b =  ->  = _ =
//! ```

use super::ears::Grower;
use super::mover::{Mover, reversed};
use crate::budget::Limit;
use crate::puzzle::{Block, Flood, Space};

/// The cells of two neighbouring tiles. The first leads when they move.
type Pair = [u16; 2];

pub(super) fn solve(mover: &mut Mover<'_>) -> Result<(), Limit> {
    let blanks = mover.blank_homes();
    let order = order(mover.space, &blanks);
    // The cells that are left must hold all the blanks, which go to their homes last of all.
    let mut end = mover.at_home();
    gather(&mut end, order[..blanks.len()].iter().copied(), None)?;
    for &cell in order[blanks.len()..].iter().rev() {
        let tile = end.tile(cell).expect("the blanks are packed");
        mover.choose(tile, cell);
        mover.push(tile, cell, pass)?;
        mover.set_open(&[cell], false);
    }
    mover.play(reversed(&end.steps))
}

/// All cells, each next to an earlier one: first the `blanks` that lie together, then each block.
fn order(space: &Space, blanks: &[u16]) -> Vec<u16> {
    let (mut flood, mut grower) = (Flood::new(space), Grower::new(space));
    flood.find(&blanks[..1], |cell| blanks.binary_search(&cell).is_ok(), |_| false);
    let mut order = flood.visited;
    for block in Block::all(space, blanks[0]).into_iter().rev() {
        if block.is_ring {
            order.extend(block.cells);
        } else {
            let (ring, ears) = grower.grow(&block, &[block.entry]);
            order.extend(ring.into_iter().chain(ears.into_iter().flat_map(|ear| ear.cells)));
        }
    }
    let mut is_listed = vec![false; space.len()];
    order.retain(|&cell| !std::mem::replace(&mut is_listed[usize::from(cell)], true));
    order
}

/// Makes the open ones of `cells` blank while blanks last, without disturbing the cell `avoided`.
fn gather(
    mover: &mut Mover<'_>,
    cells: impl Iterator<Item = u16>,
    avoided: Option<u16>,
) -> Result<(), Limit> {
    let mut kept = hashbrown::HashSet::new();
    let may_enter = |cell, is_open| is_open && Some(cell) != avoided;
    for cell in cells {
        if mover.is_open(cell) {
            let Some(cell) = mover.clear(&[cell], may_enter, |it| kept.contains(&it))? else {
                break;
            };
            kept.insert(cell);
        }
    }
    Ok(())
}

/// Exchanges two neighbouring tiles of one room, at the next junction in some direction.
fn pass(mover: &mut Mover<'_>, a: u16, b: u16) -> Result<(), Limit> {
    let space = mover.space;
    // Blanks that come to the corridor behind beforehand stay there, ready for the next pass.
    let corridor: Vec<u16> = space.corridor(b, a).collect();
    let beyond = space.around(corridor[corridor.len() - 1]).filter(|it| !corridor.contains(it));
    gather(mover, corridor[2..].iter().copied().chain(beyond), Some(a))?;
    let before = mover.steps.len();
    for [lead, follower] in [[a, b], [b, a]] {
        for next in space.around(lead).filter(|&next| next != follower) {
            let mut pair = [lead, follower];
            for ahead in space.corridor(lead, next).skip(1) {
                for ends in [pair, [pair[1], pair[0]]] {
                    if let Some(([junction, behind], [left, right])) = line_up(mover, ends)? {
                        let setup = mover.steps[before..].to_vec();
                        mover.walk(&[left, junction, behind])?;
                        mover.walk(&[right, junction, left])?;
                        mover.play([[behind, junction], [junction, right]])?;
                        return mover.play(reversed(&setup));
                    }
                }
                if !clear(mover, ahead, pair, &[])? {
                    break;
                }
                pair = advance(mover, ahead, pair)?;
            }
            mover.rewind(before);
        }
    }
    unreachable!("two tiles of one room can pass each other")
}

/// Tries to get the lead onto a junction, where it is or a step ahead, with two neighbours blank.
/// It gives the pair's new cells and those two.
fn line_up(mover: &mut Mover<'_>, pair: Pair) -> Result<Option<(Pair, [u16; 2])>, Limit> {
    let (space, before) = (mover.space, mover.steps.len());
    let onward = |cell| space.around(cell).filter(move |next| !pair.contains(next));
    let near = std::iter::once(pair[0]).chain(onward(pair[0]));
    for junction in near.filter(|&cell| space.is_junction(cell)) {
        let sides =
            onward(junction).flat_map(|left| onward(junction).map(move |right| [left, right]));
        for [left, right] in sides.filter(|[left, right]| left != right) {
            let mut pair = pair;
            let has_left = clear(mover, left, pair, &[])?;
            if has_left && pair[0] != junction && clear(mover, junction, pair, &[left])? {
                // If this fails, the blank that the pair leaves behind may yet come round a ring.
                clear(mover, right, pair, &[left, junction])?;
                pair = advance(mover, junction, pair)?;
            }
            if has_left && pair[0] == junction && clear(mover, right, pair, &[left])? {
                return Ok(Some((pair, [left, right])));
            }
            mover.rewind(before);
        }
    }
    Ok(None)
}

/// Tries to make `cell` blank without disturbing the pair, and to leave the `kept` cells blank.
fn clear(mover: &mut Mover<'_>, cell: u16, pair: Pair, kept: &[u16]) -> Result<bool, Limit> {
    Ok(mover.clear(&[cell], |it, _| !pair.contains(&it), |it| kept.contains(&it))?.is_some())
}

fn advance(mover: &mut Mover<'_>, blank: u16, [lead, follower]: Pair) -> Result<Pair, Limit> {
    mover.walk(&[blank, lead, follower])?;
    Ok([blank, lead])
}
