//! Where tiles can go with several blanks (Kornhauser, Miller and Spirakis, 1984).
//!
//! Two tiles can change places at a junction, if two blanks are at hand. A tile that walks down a
//! corridor uses up one blank ahead of it with each step. So with k blanks, junctions belong to one
//! *room* if they lie on a cycle together, or at most k - 2 steps apart. A tile belongs to a room
//! if it can get to one of its junctions with a blank still ahead. Any other tile is stuck in its
//! corridor, between the same neighbours for ever.
//!
//! ```text
//! a a = = = b b     With three blanks, the junctions at the ends of the corridor are four steps
//! a a _ x _ _ b     apart, so they are in two rooms. The tile `x` is stuck: it can get to the
//! a a = = = b b     right one, but only by using up both blanks on that side.
//! ```

use super::{Block, Space};

/// What no move changes about a tile.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    /// It belongs to the room with this top cell.
    Room(u16),
    /// It is stuck in a corridor, and can go down as far as this cell.
    Stuck(u16),
}

/// The cells of the tiles of each class. The classes and their sizes are the same wherever
/// the `blanks` are. The `blocks` hang from a junction, which is the top for "above" and "below".
pub(super) fn classes(space: &Space, blocks: &[Block], blanks: &[u16]) -> Vec<Vec<u16>> {
    let is_blank = space.marks(blanks);
    let classes = class_by_cell(space, blocks, &blanks_below(blocks, &is_blank), blanks.len());
    let class = |cell: &u16| classes[usize::from(*cell)];
    let mut tiles: Vec<u16> = space.cells().filter(|&cell| !is_blank[usize::from(cell)]).collect();
    tiles.sort_by_key(class);
    tiles.chunk_by(|a, b| class(a) == class(b)).map(<[u16]>::to_vec).collect()
}

/// For each cell, the blanks in it and in all the blocks that hang from it.
fn blanks_below(blocks: &[Block], is_blank: &[bool]) -> Vec<usize> {
    let mut below: Vec<usize> = is_blank.iter().map(|&it| it.into()).collect();
    for Block { entry, cells, .. } in blocks {
        below[usize::from(*entry)] += cells.iter().map(|&c| below[usize::from(c)]).sum::<usize>();
    }
    below
}

fn class_by_cell(space: &Space, blocks: &[Block], below: &[usize], blanks: usize) -> Vec<Class> {
    let mut rooms: Vec<Class> = space.cells().map(Class::Room).collect();
    let mut classes = rooms.clone();
    for Block { entry, cells, .. } in blocks.iter().rev() {
        let upper_room = rooms[usize::from(*entry)];
        if cells.len() > 1 {
            for cell in cells.iter().map(|&cell| usize::from(cell)) {
                (rooms[cell], classes[cell]) = (upper_room, upper_room);
            }
        } else if space.is_junction(*entry) {
            let corridor: Vec<u16> = space.corridor(*entry, cells[0]).collect();
            let length = corridor.len() - 1;
            let lower_room = &mut rooms[usize::from(corridor[length])];
            if length + 2 <= blanks {
                *lower_room = upper_room;
            }
            for (depth, &cell) in corridor.iter().enumerate() {
                let ahead = below[usize::from(corridor[depth.max(1)])];
                classes[usize::from(cell)] = if depth == 0 && ahead < blanks {
                    // This tile can also leave its junction another way.
                    continue;
                } else if ahead > length - depth {
                    *lower_room
                } else if blanks - ahead > depth {
                    upper_room
                } else {
                    Class::Stuck(corridor[depth + ahead])
                };
            }
        }
    }
    classes
}
