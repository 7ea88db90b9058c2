//! Changes a puzzle by clicks on its cells.
//!
//! A wall or a blank takes a tile's place on both boards at once, so that they keep the same tiles.
//! That loses the tile, so a second click does not guess it: it takes the first click out of the
//! list of edits, and the rest are made again.

use serde::{Deserialize, Serialize};
use slidetab::{Board, Shape, Tile};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::setup::Setup;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Board,
    Goal,
}

/// All but a swap are undone by a second click.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Tool {
    Swap,
    Wall,
    Blank,
    Free,
}

#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
pub struct Edit {
    side: Side,
    tool: Tool,
    cell: usize,
    /// The second cell of a swap.
    #[tsify(optional)]
    other: Option<usize>,
}

/// A setup as it was typed, the clicks since then, and their result.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Draft {
    typed: Setup,
    edits: Vec<Edit>,
    arranged: Setup,
}

/// The draft after one more click.
#[wasm_bindgen]
pub fn arrange(draft: Ts<Draft>, edit: Ts<Edit>) -> Result<Ts<Draft>, JsError> {
    let (Draft { typed, mut edits, arranged }, edit) = (draft.to_rust()?, edit.to_rust()?);
    let mut fewer = edits.clone();
    let undone = edit.counterpart(&typed, &edits)?.and_then(|index| {
        fewer.remove(index);
        fewer.iter().try_fold(typed.clone(), |setup, edit| edit.apply(&setup)).ok()
    });
    let draft = match undone {
        Some(arranged) => Draft { typed, edits: fewer, arranged },
        None => {
            edits.push(edit);
            Draft { typed, edits, arranged: edit.apply(&arranged)? }
        }
    };
    Ok(draft.into_ts()?)
}

impl Edit {
    /// The place in `edits` of the click that this one undoes.
    fn counterpart(self, typed: &Setup, edits: &[Self]) -> Result<Option<usize>, JsError> {
        let (mut setup, mut found) = (typed.clone(), None);
        let mut was_set = Cells::of(&setup)?.is_set(self);
        for (index, earlier) in edits.iter().enumerate() {
            setup = earlier.apply(&setup)?;
            if Cells::of(&setup)?.is_set(self) != was_set {
                was_set = !was_set;
                found = (earlier.tool == self.tool).then_some(index);
            }
        }
        Ok(found)
    }

    fn apply(self, setup: &Setup) -> Result<Setup, JsError> {
        let mut cells = Cells::of(setup)?;
        let (cell, other) = (self.cell, self.other.unwrap_or(self.cell));
        match (self.tool, self.side) {
            (Tool::Swap, Side::Board) => cells.start.swap(cell, other),
            (Tool::Swap, Side::Goal) => cells.goal.swap(cell, other),
            (Tool::Wall, _) => cells.toggle_wall(cell),
            (Tool::Blank, Side::Board) => cells.toggle_start_blank(cell),
            (Tool::Blank, Side::Goal) => cells.toggle_goal_blank(cell),
            (Tool::Free, side) => cells.toggle_free(cells.freed_cell(side, cell)),
        }
        let written = cells.write(setup)?;
        // The goal keeps its text wherever that still shows the click in its cell.
        let kept = Setup { goal: setup.goal.clone(), ..written.clone() };
        let shows_click = |other: Cells| match (self.tool, self.side) {
            (Tool::Free, _) | (Tool::Swap, Side::Goal) => false,
            _ if setup.named_goal().is_none() => other.goal == cells.goal,
            _ => other.is_set(self) == cells.is_set(self),
        };
        if Cells::of(&kept).is_ok_and(shows_click) {
            return Ok(kept);
        }
        Cells::of(&written).map(|_| written)
    }
}

struct Cells {
    shape: Shape,
    start: Vec<Tile>,
    goal: Vec<Tile>,
}

impl Cells {
    fn of(setup: &Setup) -> Result<Self, JsError> {
        let puzzle = setup.without_metric().puzzle()?;
        let [start, goal] = [puzzle.start(), puzzle.goal()].map(|board| board.tiles().to_vec());
        Ok(Self { shape: puzzle.shape(), start, goal })
    }

    /// These boards, with the metric of `setup`.
    fn write(&self, setup: &Setup) -> Result<Setup, JsError> {
        let blanks = count(&self.start, Tile::Blank);
        if blanks == 0 {
            return Err(JsError::new("A board needs a blank: make another one first."));
        }
        let write = |tiles: &[Tile]| {
            Board::with_blanks(self.shape, tiles.into(), blanks).map(|b| b.as_written().to_string())
        };
        Ok(Setup {
            board: write(&self.start)?,
            goal: write(&self.goal)?,
            blanks: if blanks > 1 { blanks.to_string() } else { String::new() },
            ..setup.clone()
        })
    }

    /// Whether the cell of `edit` already has what its tool sets.
    fn is_set(&self, Edit { side, tool, cell, .. }: Edit) -> bool {
        match (tool, side) {
            (Tool::Swap, _) => false,
            (Tool::Wall, _) => self.start[cell] == Tile::Wall,
            (Tool::Blank, Side::Board) => self.start[cell] == Tile::Blank,
            (Tool::Blank, Side::Goal) => self.goal[cell] == Tile::Blank,
            (Tool::Free, _) => self.goal[self.freed_cell(side, cell)] == Tile::Free,
        }
    }

    fn toggle_wall(&mut self, cell: usize) {
        let old = self.start[cell];
        let new = if old == Tile::Wall { self.spare_tile() } else { Tile::Wall };
        let home = self.home(cell).unwrap_or(cell);
        self.goal.swap(home, cell);
        (self.start[cell], self.goal[cell]) = (new, new);
    }

    fn toggle_goal_blank(&mut self, cell: usize) {
        let old = self.unplaced_tile(cell).unwrap_or(self.goal[cell]);
        let new = if self.goal[cell] == Tile::Blank { self.spare_tile() } else { Tile::Blank };
        if let Some(source) = find(&self.start, old, cell) {
            (self.start[source], self.goal[cell]) = (new, new);
        }
    }

    fn toggle_start_blank(&mut self, cell: usize) {
        let (new, home) = match self.start[cell] {
            Tile::Blank => (self.spare_tile(), self.blank_to_fill(self.spare_tile())),
            _ => (Tile::Blank, self.home(cell)),
        };
        if let Some(home) = home.filter(|&home| self.goal[home] != Tile::Free) {
            self.goal[home] = new;
        }
        self.start[cell] = new;
    }

    /// The cell of the goal that a click frees. On the start, a tile that is alone of its kind
    /// stands for its home.
    fn freed_cell(&self, side: Side, cell: usize) -> usize {
        let is_followed = side == Side::Board && count(&self.start, self.start[cell]) == 1;
        self.home(cell).filter(|_| is_followed).unwrap_or(cell)
    }

    fn toggle_free(&mut self, cell: usize) {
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
        if self.goal[cell] != Tile::Free {
            return None;
        }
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
