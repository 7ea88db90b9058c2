//! The biconnected blocks of a board, by Hopcroft and Tarjan's depth-first search.
//!
//! Whenever a lone blank is back in one cell, the root, each tile is in the block that it began in.
//!
//! ```text
//! _ a = c c     `_` is the root. The cells `a` are a ring, and `b` is a bridge, whose tile
//! a a b C c     always comes back. So does that of `C`, by which the blank enters the block `c`.
//! = = = c c
//! ```

use super::Space;

pub(crate) struct Block {
    /// Its cell nearest to the root, whose tile belongs to another block.
    pub entry: u16,
    /// Its other cells; those of a ring, in their order round it.
    pub cells: Vec<u16>,
    /// Whether it is a cycle or a single edge, so that its tiles only rotate.
    pub is_ring: bool,
}

impl Block {
    /// The blocks of the cells that `root` can reach, each after all those that hang from it.
    pub fn all(space: &Space, root: u16) -> Vec<Self> {
        const UNSEEN: u32 = u32::MAX;
        let (mut depths, mut blocks, mut unplaced) =
            (vec![UNSEEN; space.len()], Vec::new(), Vec::new());
        // A cell, how many of its neighbours are tried, the least depth that its subtree has an
        // edge to, and where that subtree starts in `unplaced`.
        let mut stack: Vec<(u16, u8, u32, u32)> = vec![(root, 0, 0, 0)];
        depths[usize::from(root)] = 0;
        while let Some((cell, tried, low, first)) = stack.pop() {
            if let Some(next) = space.around(cell).nth(tried.into()) {
                let depth = depths[usize::from(next)];
                stack.push((cell, tried + 1, low.min(depth), first));
                if depth == UNSEEN {
                    depths[usize::from(next)] = stack.len() as u32;
                    stack.push((next, 0, UNSEEN, unplaced.len() as u32));
                    unplaced.push(next);
                }
            } else if let Some((entry, _, parent_low, _)) = stack.last_mut() {
                *parent_low = low.min(*parent_low);
                if low == depths[usize::from(*entry)] {
                    let cells = unplaced.split_off(first as usize);
                    let depth = |cell: u16| depths[usize::from(cell)];
                    let edges_up = |&cell: &u16| {
                        space.around(cell).filter(|&up| depth(up) < depth(cell)).count()
                    };
                    let is_ring = cells.iter().map(edges_up).sum::<usize>() <= cells.len() + 1;
                    blocks.push(Self { entry: *entry, cells, is_ring });
                }
            }
        }
        blocks
    }
}
