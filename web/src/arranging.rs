//! Changes a puzzle by clicks on its cells.
//!
//! A wall or a blank takes a tile's place on both boards at once, so that they keep the same tiles.

use serde::Deserialize;
use slidetab::{Board, Tile};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::setup::Setup;

#[derive(Clone, Copy, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Board,
    Goal,
}

/// All but a swap are undone by a second click.
#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Tool {
    Swap,
    Wall,
    Blank,
    Free,
}

#[derive(Clone, Copy, Deserialize, Tsify)]
pub struct Edit {
    tool: Tool,
    cell: usize,
    /// The second cell of a swap.
    #[tsify(optional)]
    other: Option<usize>,
}

/// The setup after an edit of one of its boards.
#[wasm_bindgen]
pub fn arrange(setup: Ts<Setup>, side: Ts<Side>, edit: Ts<Edit>) -> Result<Ts<Setup>, JsError> {
    let (setup, side, edit) = (setup.to_rust()?, side.to_rust()?, edit.to_rust()?);
    let puzzle = setup.puzzle()?;
    let [start, goal] = [puzzle.start(), puzzle.goal()].map(|board| board.tiles().to_vec());
    let mut cells = Cells { start, goal };
    let (cell, other) = (edit.cell, edit.other.unwrap_or(edit.cell));
    match edit.tool {
        Tool::Swap if side == Side::Board => cells.start.swap(cell, other),
        Tool::Swap => cells.goal.swap(cell, other),
        Tool::Wall => cells.toggle_wall(cell),
        Tool::Blank => cells.toggle_blank(side, cell),
        Tool::Free => cells.toggle_free(side, cell),
    }
    let blanks = count(&cells.start, Tile::Blank);
    if blanks == 0 {
        return Err(JsError::new("A board needs a blank: make another one first."));
    }
    let is_goal_changed = match edit.tool {
        Tool::Swap => side == Side::Goal,
        Tool::Free => true,
        _ => setup.named_goal().is_none(),
    };
    let write = |tiles| {
        Board::with_blanks(puzzle.shape(), tiles, blanks).map(|b| b.as_written().to_string())
    };
    let arranged = Setup {
        board: write(cells.start)?,
        goal: if is_goal_changed { write(cells.goal)? } else { setup.goal },
        blanks: if blanks > 1 { blanks.to_string() } else { String::new() },
        ..setup
    };
    Ok(arranged.into_ts()?)
}

struct Cells {
    start: Vec<Tile>,
    goal: Vec<Tile>,
}

impl Cells {
    fn toggle_wall(&mut self, cell: usize) {
        let old = self.start[cell];
        let new = if old == Tile::Wall { self.spare_tile() } else { Tile::Wall };
        let home = self.home(cell).unwrap_or(cell);
        self.goal.swap(home, cell);
        (self.start[cell], self.goal[cell]) = (new, new);
    }

    fn toggle_blank(&mut self, side: Side, cell: usize) {
        let cell = match side {
            Side::Board => Some(cell),
            Side::Goal => find(&self.start, self.goal[cell], cell),
        };
        let Some(cell) = cell else { return };
        let (new, home) = match self.start[cell] {
            Tile::Blank => (self.spare_tile(), self.blank_to_fill(self.spare_tile())),
            _ => (Tile::Blank, self.home(cell)),
        };
        if let Some(home) = home.filter(|&home| self.goal[home] != Tile::Free) {
            self.goal[home] = new;
        }
        self.start[cell] = new;
    }

    fn toggle_free(&mut self, side: Side, cell: usize) {
        let cell = if side == Side::Board { self.home(cell) } else { Some(cell) };
        let Some(cell) = cell else { return };
        self.goal[cell] = match self.goal[cell] {
            Tile::Wall => Tile::Wall,
            Tile::Free => self.unplaced_tile(cell).unwrap_or(Tile::Free),
            _ => Tile::Free,
        };
    }

    /// The cell of the goal in which the content of a cell of the start should end.
    fn home(&self, cell: usize) -> Option<usize> {
        find(&self.goal, self.start[cell], cell).or_else(|| find(&self.goal, Tile::Free, cell))
    }

    /// The blank of the goal in which `new` is least out of order.
    fn blank_to_fill(&self, new: Tile) -> Option<usize> {
        let is_inversion = |blank: usize, (cell, tile): &(usize, &Tile)| {
            tile.is_movable() && (*cell < blank) != (**tile < new)
        };
        let blanks = (0..self.goal.len()).filter(|&cell| self.goal[cell] == Tile::Blank);
        blanks.min_by_key(|&blank| {
            self.goal.iter().enumerate().filter(|other| is_inversion(blank, other)).count()
        })
    }

    /// A tile to add: the least number that is missing, unless tiles repeat or are letters.
    fn spare_tile(&self) -> Tile {
        let tiles = self.start.iter().copied().filter(|tile| tile.is_movable());
        let repeated = tiles.clone().find(|&tile| count(&self.start, tile) > 1);
        let is_missing = |tile: &Tile| !self.start.contains(tile);
        let letter = match tiles.min() {
            Some(Tile::Letter(least)) if least.is_ascii_uppercase() => Some('A'..='W'),
            Some(Tile::Letter(_)) => Some('a'..='w'),
            _ => None,
        };
        let letters = letter.into_iter().flatten().map(Tile::Letter);
        let mut unused = letters.chain((1..).map(Tile::Number)).filter(is_missing);
        repeated.or_else(|| unused.next()).expect("a board lacks some number")
    }

    /// What a free cell holds if the free cells are filled in ascending order, the blanks last.
    fn unplaced_tile(&self, cell: usize) -> Option<Tile> {
        let mut unplaced = self.start.clone();
        for &tile in &self.goal {
            find(&unplaced, tile, 0).map(|index| unplaced.swap_remove(index));
        }
        let (blanks, mut tiles): (Vec<_>, Vec<_>) =
            unplaced.into_iter().partition(|&tile| tile == Tile::Blank);
        tiles.sort_unstable();
        tiles.into_iter().chain(blanks).nth(count(&self.goal[..cell], Tile::Free))
    }
}

/// A cell that holds `tile`: `preferred`, if that does.
fn find(cells: &[Tile], tile: Tile, preferred: usize) -> Option<usize> {
    [preferred].into_iter().chain(0..cells.len()).find(|&cell| cells.get(cell) == Some(&tile))
}

fn count(cells: &[Tile], tile: Tile) -> usize {
    cells.iter().filter(|&&other| other == tile).count()
}
