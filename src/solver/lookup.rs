//! An exact table read directly, for batches in which a puzzle's set-up costs more than its answer.

use super::Solver;
use crate::engine::{ExactTable, with_engine};
use crate::puzzle::{BLANK, Board, Label, Move, Puzzle, Rules, Space, Tile};

/// No board with an exact table has more open cells than this.
const MOST_CELLS: usize = 128;

/// The distance to one goal from every board. Threads share it without a lock.
///
/// ```
/// use slidetab::{Goal, Solver};
///
/// let (goal, solver) = (Goal::Standard.board("3x3".parse()?), Solver::in_memory());
/// solver.build_tables(&goal)?;
/// let lookup = solver.lookup(&goal).expect("the table has just been built");
/// assert_eq!(lookup.distance(&"8 6 7/2 5 4/3 0 1".parse()?), Some(31));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Lookup {
    table: ExactTable,
    space: Space,
    /// The different tiles that a board has, the blank among them.
    tiles: Vec<Tile>,
    /// For each of those, its label and how many of it a board has.
    labels: [Label; MOST_CELLS],
    counts: [u8; MOST_CELLS],
    /// Maps small tile numbers to their places in `tiles`, to avoid a linear search.
    places: [Option<u8>; MOST_CELLS],
}

impl Solver {
    /// A goal's exact table, if that is in memory or in the cache. It builds none:
    /// [`Solver::build_tables`] does, and so does a batch that pays for it.
    ///
    /// Beside the classic puzzle, a goal whose farthest boards need over 254 moves has none.
    pub fn lookup(&self, rules: impl Into<Rules>) -> Option<Lookup> {
        let solved = Puzzle::solved(rules.into());
        let table = with_engine!(&solved.solvable_form(), goal => {
            self.exact_table_if(goal, |cost| !cost.builds)?
        });
        let (space, cells) = Space::new(&solved.relabelled()).ok()?;
        let (mut tiles, mut labels, mut counts) =
            (Vec::new(), [BLANK; MOST_CELLS], [0; MOST_CELLS]);
        for (&cell, label) in space.places.iter().zip(cells) {
            let tile = solved.start().tiles()[usize::from(cell)];
            let place = place_in(&tiles, tile).map_or(tiles.len(), usize::from);
            tiles.extend((place == tiles.len()).then_some(tile));
            (labels[place], counts[place]) = (label, counts[place] + 1);
        }
        let places = std::array::from_fn(|number| place_in(&tiles, Tile::Number(number as u32)));
        Some(Lookup { table, space, tiles, labels, counts, places })
    }
}

fn place_in(tiles: &[Tile], tile: Tile) -> Option<u8> {
    tiles.iter().position(|&other| other == tile).map(|place| place as u8)
}

impl Lookup {
    /// The fewest moves. `None` if the board differs from the goal in shape, walls or tiles, or
    /// cannot reach it.
    pub fn distance(&self, board: &Board) -> Option<u64> {
        self.table.distance(&self.cells(board)?[..self.space.len()])
    }

    /// That, and every move that starts a shortest solution, in order.
    pub fn first_moves(&self, board: &Board) -> Option<(u64, Vec<Move>)> {
        let (space, mut cells) = (&self.space, self.cells(board)?);
        let cells = &mut cells[..space.len()];
        let (distance, mut moves) = (self.table.distance(cells)?, Vec::new());
        for slide in space.slides(cells).into_iter().filter(|_| distance > 0) {
            space.slide(cells, slide);
            moves.extend(self.table.may_be_at(cells, distance - 1).then(|| space.to_move(slide)));
            space.slide(cells, slide.reversed());
        }
        Some((distance, moves))
    }

    /// The labels of a board that has the goal's shape, walls and tiles.
    fn cells(&self, board: &Board) -> Option<[Label; MOST_CELLS]> {
        let walls = || board.tiles().iter().filter(|&&tile| tile == Tile::Wall).count();
        let open = board.tiles().len() - if self.space.has_walls() { walls() } else { 0 };
        (board.shape() == self.space.shape && open == self.space.len()).then_some(())?;
        let (mut cells, mut left) = ([BLANK; MOST_CELLS], self.counts);
        for (label, &cell) in cells.iter_mut().zip(&self.space.places) {
            let place = usize::from(match board.tiles()[usize::from(cell)] {
                Tile::Number(n) if (n as usize) < MOST_CELLS => self.places[n as usize],
                tile => place_in(&self.tiles, tile),
            }?);
            (*label, left[place]) = (self.labels[place], left[place].checked_sub(1)?);
        }
        Some(cells)
    }
}
