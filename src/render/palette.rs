//! Which colour each tile has.

use std::collections::HashMap;

use crate::puzzle::{Board, Puzzle, Tile};

/// Light and dark faces take turns, so that neighbours differ in lightness as well as in hue.
const COLOURS: [Colours; 8] = [
    Colours::light("#f6d68a"),
    Colours::dark("#2563a8"),
    Colours::light("#9fdcc8"),
    Colours::dark("#b0482f"),
    Colours::light("#b9d7f5"),
    Colours::dark("#74499c"),
    Colours::light("#f5bfcd"),
    Colours::dark("#27734d"),
];
/// The initials of the names of [`COLOURS`], with a space for a colour that has none.
const INITIALS: &str = "YB R P G";
/// For a tile that the goal does not have. It stands out from the gap in either theme.
const STRAY: Colours = Colours::light("#939ba5");

/// The colours of one tile, as CSS writes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Colours {
    /// The tile itself.
    pub face: &'static str,
    /// Its number or letter.
    pub ink: &'static str,
}

impl Colours {
    const fn light(face: &'static str) -> Self {
        Self { face, ink: "#1c2128" }
    }

    const fn dark(face: &'static str) -> Self {
        Self { face, ink: "#ffffff" }
    }
}

/// The colours of a puzzle's tiles. Equal tiles always share one.
///
/// If all tiles differ, those of one row of the goal share a colour, so a solved board is
/// striped. Otherwise each kind of tile has its own, and `R`, `G`, `B`, `Y` and `P` have those
/// that they stand for. After eight, the colours repeat.
///
/// ```
/// use slidetab::{Tile::Number, render::Palette};
///
/// let palette = Palette::new(&"1 2 3/4 5 0".parse()?);
/// assert_eq!(palette.colours(Number(1)), palette.colours(Number(3)));
/// assert_ne!(palette.colours(Number(3)), palette.colours(Number(4)));
/// # Ok::<(), slidetab::text::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Palette(HashMap<Tile, Colours>);

impl Palette {
    /// The colours for boards that are bound for `goal`.
    pub fn new(goal: &Board) -> Self {
        Self::of_rows(goal.tiles(), goal.shape().cols())
    }

    /// The colours for a puzzle's boards. Tiles that may end in each other's places share one.
    pub fn of_puzzle(puzzle: &Puzzle) -> Self {
        if puzzle.rules().groups().is_none() {
            return Self::new(puzzle.goal());
        }
        let names = puzzle.rules().group_names();
        let mut groups: Vec<Tile> = names.values().copied().collect();
        groups.sort_unstable();
        groups.dedup();
        let colours =
            |name: &Tile| COLOURS[groups.partition_point(|group| group < name) % COLOURS.len()];
        Self(names.iter().map(|(&tile, name)| (tile, colours(name))).collect())
    }

    /// The colours for a goal that has the tiles of `board` in order, and the blank last.
    pub(super) fn sorted(board: &Board) -> Self {
        let mut tiles = board.tiles().to_vec();
        let mut movable: Vec<Tile> =
            tiles.iter().copied().filter(|tile| tile.is_movable()).collect();
        movable.sort_unstable();
        let mut movable = movable.into_iter();
        let open = tiles
            .iter_mut()
            .filter(|tile| matches!(tile, Tile::Blank | Tile::Number(_) | Tile::Letter(_)));
        open.for_each(|cell| *cell = movable.next().unwrap_or(Tile::Blank));
        Self::of_rows(&tiles, board.shape().cols())
    }

    fn of_rows(cells: &[Tile], cols: usize) -> Self {
        let tiles = cells.iter().copied().enumerate().filter(|&(_, tile)| tile.is_movable());
        let mut kinds: Vec<Tile> = tiles.clone().map(|(_, tile)| tile).collect();
        kinds.sort_unstable();
        kinds.dedup();
        let named = |tile: &Tile| match tile {
            Tile::Letter(letter) => INITIALS.find(letter.to_ascii_uppercase()),
            _ => None,
        };
        let paint = |(group, tile): (usize, Tile)| (tile, COLOURS[group % COLOURS.len()]);
        let taken: Vec<usize> = kinds.iter().filter_map(named).collect();
        if kinds.len() == tiles.clone().count() && taken.len() < kinds.len() {
            return Self(tiles.map(|(cell, tile)| (cell / cols, tile)).map(paint).collect());
        }
        let mut spare = (0..).filter(|group| !taken.contains(group));
        let groups = kinds.iter().filter_map(|tile| named(tile).or_else(|| spare.next()));
        Self(groups.zip(kinds.iter().copied()).map(paint).collect())
    }

    /// The colours of `tile`: grey, if the goal has no such tile.
    pub fn colours(&self, tile: Tile) -> Colours {
        self.0.get(&tile).copied().unwrap_or(STRAY)
    }
}
