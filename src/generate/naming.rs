//! Turns a board of labels back into tiles. Where the goal lets tiles end in each other's places,
//! a label stands for several, and every way of naming them is equally far from the goal.

use std::ops::ControlFlow;

use super::random::Random;
use crate::puzzle::{Board, Label, Tile, arrangements};

#[derive(Clone, Debug)]
pub(super) struct Naming {
    /// A board with the right walls.
    frame: Board,
    /// For each label, the tiles that it stands for, sorted and with their repeats.
    tiles: Vec<Vec<Tile>>,
}

impl Naming {
    /// The naming in which `cells` are the labels of the open cells of `board`.
    pub fn new(board: &Board, cells: &[Label]) -> Self {
        let mut tiles =
            vec![Vec::new(); cells.iter().max().map_or(0, |&last| usize::from(last)) + 1];
        let open = board.tiles().iter().filter(|&&tile| tile != Tile::Wall);
        cells.iter().zip(open).for_each(|(&label, &tile)| tiles[usize::from(label)].push(tile));
        tiles.iter_mut().for_each(|tiles| tiles.sort_unstable());
        Self { frame: board.clone(), tiles }
    }

    /// How many boards each board of labels stands for, up to `u64::MAX`.
    pub fn multiplicity(&self) -> u64 {
        let ways = |tiles: &Vec<Tile>| arrangements(tiles.chunk_by(Tile::eq).map(<[Tile]>::len));
        self.tiles.iter().map(ways).product::<f64>().round() as u64
    }

    fn has_choices(&self) -> bool {
        self.tiles.iter().any(|tiles| tiles.first() != tiles.last())
    }

    /// The first of those boards.
    pub fn first(&self, cells: &[Label]) -> Board {
        self.board(cells, &self.tiles)
    }

    /// One of those boards, each with the same chance.
    pub fn any(&self, cells: &[Label], random: &mut Random) -> Board {
        if !self.has_choices() {
            return self.first(cells);
        }
        let mut tiles = self.tiles.clone();
        for tiles in tiles.iter_mut().filter(|tiles| tiles.first() != tiles.last()) {
            random.shuffle(tiles);
        }
        self.board(cells, &tiles)
    }

    /// Calls `visit` with each of them, until it breaks.
    pub fn each(
        &self,
        cells: &[Label],
        visit: &mut impl FnMut(Board) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        visit(self.first(cells))?;
        if self.has_choices() {
            let mut tiles = self.tiles.clone();
            while tiles.iter_mut().any(|tiles| next_permutation(tiles)) {
                visit(self.board(cells, &tiles))?;
            }
        }
        ControlFlow::Continue(())
    }

    fn board(&self, cells: &[Label], tiles: &[Vec<Tile>]) -> Board {
        let mut unused: Vec<_> = tiles.iter().map(|tiles| tiles.iter()).collect();
        let mut named = cells.iter().filter_map(|&label| unused[usize::from(label)].next());
        let fill =
            |&tile: &Tile| if tile == Tile::Wall { tile } else { *named.next().unwrap_or(&tile) };
        self.frame.with_tiles(self.frame.tiles().iter().map(fill))
    }
}

/// Steps to the next order of `tiles`. After the last, it sorts them again and gives `false`.
pub(super) fn next_permutation<T: Ord>(tiles: &mut [T]) -> bool {
    let pivot = tiles.windows(2).rposition(|pair| pair[0] < pair[1]);
    let tail = pivot.map_or(0, |pivot| pivot + 1);
    tiles[tail..].reverse();
    if let Some(pivot) = pivot {
        tiles.swap(pivot, tail + tiles[tail..].partition_point(|tile| *tile <= tiles[pivot]));
    }
    pivot.is_some()
}
