//! Solves each block by filling its ears, until only a ring is left.
//!
//! Tiles enter an ear at its mouth, one after another. Each time the blank runs through the ear
//! from its exit, they all move on by one cell.

use super::ears::{Ear, Grower, spiral};
use super::mover::{Mover, Step, Tile};
use super::theta;
use crate::budget::Limit;
use crate::puzzle::{Block, Flood};

/// Brings every tile home, and the blank to `root`. It commits the steps to `receive` on the way.
pub(super) fn solve(
    mover: &mut Mover<'_>,
    root: u16,
    receive: &mut impl FnMut(Step),
) -> Result<(), Limit> {
    let space = mover.space;
    let to_root = Flood::whole(space, &[root]);
    // The plan's homes count on this very walk, which decides the block of each tile.
    mover.walk(&to_root.walk(mover.blank))?;
    let (mut grower, mut wanted) = (Grower::new(space), space.cells().collect::<Vec<Tile>>());
    mover.set_open(&wanted, false);
    for block in Block::all(space, root) {
        if block.cells.iter().all(|&cell| mover.is_home(cell)) {
            continue;
        }
        let (mut ring, ears) = grower.grow(&block, &seeds(mover, &block));
        // The blank works from a cell of the ring. While it is there, each tile on its way back to
        // the root is wanted a step from home.
        let base = ears.first().map_or(block.entry, |ear| ear.mouth);
        let place = ring.iter().position(|&cell| cell == base).expect("the ring has that cell");
        ring.rotate_left(place);
        let way_back = to_root.walk(base);
        let way_there: Vec<u16> = way_back.iter().rev().copied().collect();
        way_there.windows(2).for_each(|step| wanted.swap(step[0].into(), step[1].into()));
        mover.walk(&way_there)?;
        solve_block(mover, &ring, &ears, &wanted, receive)?;
        way_back.windows(2).for_each(|step| wanted.swap(step[0].into(), step[1].into()));
        mover.walk(&way_back)?;
    }
    Ok(())
}

/// Where to look for a block's last ring: best in the middle of the tiles that are out of place.
fn seeds(mover: &Mover<'_>, block: &Block) -> Vec<u16> {
    let space = mover.space;
    let mut wrong: Vec<u16> = block.cells.iter().copied().filter(|&c| !mover.is_home(c)).collect();
    wrong.sort_unstable();
    let third = wrong.len() / 3;
    let middle_rows = &mut wrong[third..=2 * third];
    middle_rows.sort_by_cached_key(|&cell| space.cell(cell).col());
    let middle = middle_rows[middle_rows.len() / 2];
    let mut seeds = [&[block.entry], &block.cells[..]].concat();
    seeds.retain(|&cell| if block.is_ring { cell == block.entry } else { space.is_junction(cell) });
    seeds.sort_by_cached_key(|&cell| spiral(space, middle, cell));
    seeds
}

/// Brings each cell its `wanted` tile, and the blank to the first cell of the ring.
fn solve_block(
    mover: &mut Mover<'_>,
    ring: &[u16],
    ears: &[Ear],
    wanted: &[Tile],
    receive: &mut impl FnMut(Step),
) -> Result<(), Limit> {
    let wanted = |cell: u16| wanted[usize::from(cell)];
    let cells: Vec<u16> =
        ring.iter().chain(ears.iter().flat_map(|ear| &ear.cells)).copied().collect();
    mover.set_open(&cells, true);
    let twins = first_twins(mover, cells[1..].iter().map(|&cell| wanted(cell)));
    for ear in ears.iter().rev() {
        for &cell in ear.cells.iter().rev() {
            // If equal tiles exchange their homes, so do the twins, to keep the permutation even.
            if let Some([a, b]) = twins
                && ![a, b].contains(&wanted(cell))
                && mover.choose(wanted(cell), cell)
            {
                mover.exchange(mover.cell(a), mover.cell(b));
            }
        }
        if ear.cells.iter().any(|&cell| mover.cell(wanted(cell)) != cell) {
            fill(mover, ear, &Vec::from_iter(ear.cells.iter().rev().map(|&cell| wanted(cell))))?;
        }
        mover.set_open(&ear.cells, false);
        mover.commit(receive);
    }
    // That is all that a square needs, or a block that is a ring.
    bring(mover, wanted(ring[1]), ring[1])?;
    mover.fetch(ring[0], Some(ring[1]))?;
    if ring[1..].iter().any(|&cell| mover.cell(wanted(cell)) != cell) {
        theta::sort(mover, ring, &ears[0], wanted)?;
    }
    mover.set_open(&cells, false);
    Ok(())
}

/// The first two of `tiles` that are of one kind.
fn first_twins(mover: &Mover<'_>, mut tiles: impl Iterator<Item = Tile>) -> Option<[Tile; 2]> {
    let mut seen = hashbrown::HashMap::new();
    tiles.find_map(|tile| Some([seen.insert(mover.kind(tile)?, tile)?, tile]))
}

fn bring(mover: &mut Mover<'_>, tile: Tile, target: u16) -> Result<(), Limit> {
    mover.push(tile, target, |_, _, _| unreachable!("the open cells are biconnected"))
}

/// Feeds `tiles` into an ear, and closes it. After two or more, the blank is at its mouth.
pub(super) fn fill(mover: &mut Mover<'_>, ear: &Ear, tiles: &[Tile]) -> Result<(), Limit> {
    let Ear { mouth, exit, ref cells } = *ear;
    let outwards = [&[mouth], &cells[..], &[exit]].concat();
    let inwards: Vec<u16> = outwards.iter().rev().copied().collect();
    // Runs the blank through the ear, having brought it round the tile in `avoided`.
    let run = |mover: &mut Mover<'_>, way: &[u16], avoided| {
        mover.fetch(way[0], avoided)?;
        mover.walk(way)
    };
    mover.set_open(cells, true);
    bring(mover, tiles[0], cells[0])?;
    if cells.iter().any(|&cell| mover.tile(cell).is_none()) {
        mover.fetch(exit, Some(cells[0]))?;
    }
    mover.set_open(cells, false);
    for &tile in &tiles[1..] {
        if let Some(place) = cells.iter().position(|&cell| cell == mover.cell(tile)) {
            // The tile is in the ear already. Move all on until it is out, and the others back.
            (place..cells.len()).try_for_each(|_| run(mover, &inwards, None))?;
            let aside = mover.space.around(exit).find(|&it| it != mouth && mover.is_open(it));
            bring(mover, tile, aside.expect("the open cells are biconnected"))?;
            (place..cells.len()).try_for_each(|_| run(mover, &outwards, aside))?;
        }
        bring(mover, tile, mouth)?;
        run(mover, &inwards, Some(mouth))?;
    }
    Ok(())
}
