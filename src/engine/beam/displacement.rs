//! The beam's score for distinct tiles: a sum of weights, looked up by displacements.
//!
//! A tile's *displacement* is the rows and columns from its home to its cell. Each tile adds a
//! weight for its own, and each pair of neighbours, on the board or in the goal, adds one for
//! both of theirs. Neighbours that must pass each other score badly, and so does a stray tile
//! among solved ones. The blank and the board's edge count as neighbours too.

use super::Score;
use super::weights::{BLANK_CLASS, CLASSES, EDGE_CLASS, WEIGHTS, Weights, class_of};
use crate::puzzle::{Direction, Labels};

/// Tiles are named by their homes. The last entry of each array is off the board.
#[derive(Clone, Copy)]
pub(super) struct Board<const CELLS: usize> {
    tiles: [u8; CELLS],
    /// The class of each tile's displacement, by its cell and by its home.
    by_cell: [u8; CELLS],
    by_home: [u8; CELLS],
}

pub(super) struct Displacement<const CELLS: usize> {
    start: Board<CELLS>,
    goal: Vec<u8>,
    blank_home: u8,
    neighbours: [[u8; 4]; CELLS],
    /// By tile and cell: the displacement's class in pairs, and its own weight.
    classes: Box<[[u8; CELLS]; CELLS]>,
    singles: Box<[[i16; CELLS]; CELLS]>,
    weights: &'static Weights,
}

impl<const CELLS: usize> Displacement<CELLS> {
    pub fn new(labels: &Labels) -> Self {
        let (shape, edge, weights) = (labels.shape, (CELLS - 1) as u8, &*WEIGHTS);
        let (blank_home, homes) = (labels.goal_blank(), labels.homes());
        let mut score = Self {
            start: Board {
                tiles: [edge; CELLS],
                by_cell: [EDGE_CLASS; CELLS],
                by_home: [EDGE_CLASS; CELLS],
            },
            goal: (0..shape.cells()).map(|cell| cell as u8).collect(),
            blank_home: blank_home as u8,
            neighbours: [[edge; 4]; CELLS],
            classes: square(EDGE_CLASS),
            singles: square(0),
            weights,
        };
        for (cell, around) in shape.neighbours().into_iter().enumerate() {
            score.neighbours[cell] = around.map(|to| to.map_or(edge, |to| to as u8));
            score.start.tiles[cell] = homes[cell] as u8;
            for tile in 0..shape.cells() {
                let way = shape.displacement(tile, cell);
                (score.classes[tile][cell], score.singles[tile][cell]) = match tile == blank_home {
                    true => (BLANK_CLASS, weights.blank(way)),
                    false => (class_of(way), weights.tile(way)),
                };
            }
            let (tile, class) =
                (usize::from(homes[cell]), score.classes[usize::from(homes[cell])][cell]);
            (score.start.by_cell[cell], score.start.by_home[tile]) = (class, class);
        }
        score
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

impl<const CELLS: usize> Score for Displacement<CELLS> {
    type Board = Board<CELLS>;

    const DIVERSITY: i32 = 30;

    fn start(&self) -> Self::Board {
        self.start
    }

    #[inline(always)]
    fn tile(board: &Self::Board, cell: u8) -> u8 {
        board.tiles[index::<CELLS>(cell)]
    }

    fn goal(&self) -> &[u8] {
        &self.goal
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
            let score = Displacement::<64>::new(&labels);
            let (mut board, mut blank, mut changes) =
                (score.start, start.blank() as u8, Vec::new());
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
