//! Which tiles can take each other's places, on a connected board. Labels play no role here.
//!
//! | the board | its parts | their tiles can end in |
//! |---|---|---|
//! | has no blank | each cell | the same order |
//! | has one blank (Wilson, 1974) | each [`Block`] that is a ring | any rotation |
//! | | each other block | any even permutation |
//! | is a corridor or a ring, with several blanks | the whole | the same order, or any rotation |
//! | has a junction and several blanks | see [`rooms`] | any order |

use super::pieces::select;
use super::{Block, Flood, Space, rooms};

/// The permutations that moves can make of a part's tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Freedom {
    Fixed,
    Rotations,
    Even,
    Any,
}

/// Moves can take the tile in each of `sources` to the cell at the same place in `targets`, and
/// they can also permute the targets as `freedom` says. They can do nothing else.
pub(crate) struct Part {
    pub sources: Vec<u16>,
    pub targets: Vec<u16>,
    pub freedom: Freedom,
}

impl Part {
    /// The parts of a connected space whose blanks start in the cells `from` and end in `to`.
    pub fn all(space: &Space, from: &[u16], to: &[u16]) -> Vec<Self> {
        match (from, to) {
            ([], []) => {
                let alone = |cell| Self::new(vec![cell], vec![cell], Freedom::Any);
                space.cells().map(alone).collect()
            }
            (&[from], &[to]) => Self::blocks(space, from, to),
            _ => match space.cells().find(|&cell| space.is_junction(cell)) {
                Some(junction) => Self::rooms(space, junction, from, to),
                None => vec![Self::corridor(space, from, to)],
            },
        }
    }

    fn new(sources: Vec<u16>, targets: Vec<u16>, freedom: Freedom) -> Self {
        Self { sources, targets, freedom }
    }

    fn blocks(space: &Space, from: u16, to: u16) -> Vec<Self> {
        let mut origins: Vec<u16> = space.cells().collect();
        for step in Flood::whole(space, &[to]).walk(from).windows(2) {
            origins.swap(step[0].into(), step[1].into());
        }
        let part = |block: Block| {
            let freedom = if block.is_ring { Freedom::Rotations } else { Freedom::Even };
            Self::new(select(&origins, &block.cells), block.cells, freedom)
        };
        Block::all(space, to).into_iter().map(part).collect()
    }

    fn rooms(space: &Space, junction: u16, from: &[u16], to: &[u16]) -> Vec<Self> {
        let blocks = Block::all(space, junction);
        let classes = |blanks| rooms::classes(space, &blocks, blanks);
        let part = |(sources, targets)| Self::new(sources, targets, Freedom::Any);
        classes(from).into_iter().zip(classes(to)).map(part).collect()
    }

    fn corridor(space: &Space, from: &[u16], to: &[u16]) -> Self {
        let end = space.cells().find(|&cell| space.around(cell).count() == 1);
        let first = end.unwrap_or(0);
        let second = space.around(first).next().expect("two blanks need two cells");
        let tiles = |blanks: &[u16]| {
            let is_blank = space.marks(blanks);
            let cells = space.corridor(first, second).take(space.len());
            cells.filter(|&cell| !is_blank[usize::from(cell)]).collect()
        };
        let freedom = if end.is_some() { Freedom::Fixed } else { Freedom::Rotations };
        Self::new(tiles(from), tiles(to), freedom)
    }
}
