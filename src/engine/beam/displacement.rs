//! The beam's score for distinct tiles: the sum of the weights of a board's [`Features`], kept up
//! move by move.

use super::features::{BLANK_CLASS, CLASSES, EDGE_CLASS, FREE_CLASS, Features};
use super::layers::Score;
use super::weights::Weights;
use crate::puzzle::{BLANK, Direction, Label, Space};

/// Tiles are named by their homes. The last entry of each array is off the board.
#[derive(Clone, Copy)]
pub(super) struct Board<const CELLS: usize> {
    tiles: [u8; CELLS],
    /// The class of each tile's displacement, by its cell and by its home.
    pub by_cell: [u8; CELLS],
    pub by_home: [u8; CELLS],
}

pub(super) struct Displacement<'a, const CELLS: usize> {
    space: &'a Space,
    /// By label. Blanks share one home, and so do the tiles that the goal does not name.
    homes: Vec<u8>,
    blank_home: u8,
    neighbours: [[u8; 4]; CELLS],
    /// By tile and cell: the displacement's class in pairs, and its own weight.
    classes: Box<[[u8; CELLS]; CELLS]>,
    singles: Box<[[i16; CELLS]; CELLS]>,
    /// By two tiles: their further weight as neighbours, if there are walls.
    bonds: Option<Box<[[i16; CELLS]; CELLS]>>,
    weights: &'a Weights,
}

impl<'a, const CELLS: usize> Displacement<'a, CELLS> {
    pub fn new(space: &'a Space, weights: &'a Weights) -> Self {
        let (features, edge) = (Features::new(space), (CELLS - 1) as u8);
        let (goal, mut homes) = (space.filled_goal(|_| ()), vec![0; space.counts.len()]);
        goal.iter().enumerate().for_each(|(cell, &label)| homes[usize::from(label)] = cell as u8);
        let blank_home = homes[usize::from(BLANK)];
        let (mut classes, mut singles) = (square(BLANK_CLASS), square(0));
        let mut bonds = space.has_walls().then(|| square(0));
        let mut neighbours = [[edge; 4]; CELLS];
        let weight = |[table, row, col]: [usize; 3]| weights.tables[table][row][col];
        for (cell, around) in space.neighbours.iter().enumerate() {
            neighbours[cell] = around.map(|to| to.map_or(edge, |to| to as u8));
            singles[usize::from(blank_home)][cell] = features.of_blank(cell).map_or(0, weight);
            for home in (0..goal.len()).filter(|&home| goal[home] != BLANK) {
                let mut sum = 0;
                classes[home][cell] = features.of_tile(home, cell, |feature, times| {
                    sum += i32::from(weight(feature)) * times as i32
                });
                singles[home][cell] = sum.min(i16::MAX.into()) as i16;
                if let Some(bonds) = &mut bonds {
                    bonds[home][cell] = features.of_neighbours(home, cell).map_or(0, weight);
                }
            }
        }
        Self { space, homes, blank_home, neighbours, classes, singles, bonds, weights }
    }

    #[inline(always)]
    fn class(&self, tile: u8, cell: u8) -> u8 {
        self.classes[index::<CELLS>(tile)][index::<CELLS>(cell)]
    }

    #[inline(always)]
    fn single(&self, tile: u8, cell: u8) -> i32 {
        self.singles[index::<CELLS>(tile)][index::<CELLS>(cell)].into()
    }
}

impl<const CELLS: usize> Score for Displacement<'_, CELLS> {
    type Board = Board<CELLS>;

    const DIVERSITY: i32 = 30;

    fn name(&self, label: Label) -> u8 {
        self.homes[usize::from(label)]
    }

    fn board(&self, cells: &[Label]) -> Self::Board {
        let edges = [EDGE_CLASS; CELLS];
        let mut board = Board { tiles: [(CELLS - 1) as u8; CELLS], by_cell: edges, by_home: edges };
        for (cell, &label) in cells.iter().enumerate() {
            board.tiles[cell] = self.name(label);
            board.by_cell[cell] = self.class(self.name(label), cell as u8);
            board.by_home[usize::from(self.name(label))] = board.by_cell[cell];
        }
        for (wanted, class) in [(Some(BLANK), BLANK_CLASS), (None, FREE_CLASS)] {
            self.space.cells_wanting(wanted).for_each(|it| board.by_home[usize::from(it)] = class);
        }
        board
    }

    #[inline(always)]
    fn tile(board: &Self::Board, cell: u8) -> u8 {
        board.tiles[index::<CELLS>(cell)]
    }

    #[inline(always)]
    fn change(&self, board: &Self::Board, blank: u8, step: Direction, to: u8) -> i32 {
        let tile = Self::tile(board, to);
        let (old, new) = (board.by_cell[index::<CELLS>(to)], self.class(tile, blank));
        let [before, after] = [old, new].map(|class| &self.weights.pairs[index::<CLASSES>(class)]);
        let mut change = self.single(tile, blank) - self.single(tile, to);
        change += self.single(self.blank_home, to) - self.single(self.blank_home, blank);
        let class = |classes: &[u8; CELLS], cell: u8, side: usize| {
            let neighbour = self.neighbours[index::<CELLS>(cell)][side];
            index::<CLASSES>(classes[index::<CELLS>(neighbour)])
        };
        let mut pairs = 0;
        for side in 0..4 {
            pairs += after.on_board[side][class(&board.by_cell, blank, side)];
            pairs -= before.on_board[side][class(&board.by_cell, to, side)];
            let other = class(&board.by_home, tile, side);
            pairs += after.in_goal[side][other] - before.in_goal[side][other];
        }
        if let Some(bonds) = self.bonds.as_ref().map(|bonds| &bonds[index::<CELLS>(tile)]) {
            let bond = |cell| bonds[index::<CELLS>(Self::tile(board, cell))];
            let around = |cell| self.neighbours[index::<CELLS>(cell)].map(bond).iter().sum::<i16>();
            pairs += around(blank) - around(to);
        }
        // The loop took the tile, and not the blank, for its own new neighbour.
        let left_behind = &after.on_board[step as usize];
        change
            + i32::from(
                pairs + left_behind[usize::from(BLANK_CLASS)] - left_behind[index::<CLASSES>(old)],
            )
    }

    #[inline(always)]
    fn slide(&self, board: &mut Self::Board, blank: u8, to: u8) {
        let (tile, class) = (Self::tile(board, to), self.class(Self::tile(board, to), blank));
        let (blank, to) = (index::<CELLS>(blank), index::<CELLS>(to));
        (board.tiles[blank], board.tiles[to]) = (tile, self.blank_home);
        (board.by_cell[blank], board.by_cell[to]) = (class, BLANK_CLASS);
        board.by_home[index::<CELLS>(tile)] = class;
    }
}

/// An index that needs no bounds check.
#[inline(always)]
fn index<const CELLS: usize>(number: u8) -> usize {
    usize::from(number) % CELLS
}

/// A square table, made on the heap.
fn square<T: Copy, const SIDE: usize>(value: T) -> Box<[[T; SIDE]; SIDE]> {
    vec![[value; SIDE]; SIDE].try_into().ok().expect("it has that many rows")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Labels, Variant};
    use crate::{Goal, generate::Boards};

    #[test]
    fn the_changes_around_a_loop_add_up_to_nothing() {
        let goal = Goal::Snail.board("5x9".parse().unwrap());
        let rounds = [Direction::Down, Direction::Right, Direction::Up, Direction::Left].repeat(3);
        let mut checked = 0;
        for start in Boards::new(&goal, 1)
            .take(200)
            .filter(|start| start.after(&rounds.clone().into()).is_ok())
        {
            let labels = Labels::new(&start, &goal).unwrap();
            let space = Variant::of_labels(&labels, crate::Metric::SingleTile).space;
            let score = Displacement::<64>::new(&space, Weights::suiting(&space));
            let (mut board, mut blank, mut changes) =
                (score.board(&labels.start), start.blank() as u8, Vec::new());
            for &step in &rounds {
                let to = score.neighbours[usize::from(blank)][step as usize];
                changes.push(score.change(&board, blank, step, to));
                score.slide(&mut board, blank, to);
                blank = to;
            }
            assert!(changes.iter().sum::<i32>() == 0 && changes != [0; 12], "{start}: {changes:?}");
            checked += 1;
        }
        assert!(checked > 100);
    }
}
