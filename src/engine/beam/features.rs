//! Which weights make up the score for distinct tiles.
//!
//! A tile's *displacement* is the rows and columns from its home to its cell. Each tile adds a few
//! weights of its own, and each pair of neighbours, on the board or in the goal, adds one for the
//! *classes* of their displacements. Neighbours that must pass each other score badly, and so does
//! a stray tile among solved ones. Blanks, walls and the board's edge count as neighbours too.

use crate::puzzle::{BLANK, Direction, FAR, Space};

/// The tables of weights. The first five are for one tile or blank.
///
/// | table | row | column |
/// |---|---|---|
/// | `tile`, `blank` | its rows from home | its columns from home |
/// | `detour` | the steps that walls add to its way home, halved | its steps from home |
/// | `remoteness` | how far its home is from the blank's | the same |
/// | `exits` | how many open neighbours its home and its cell have | the same |
/// | `bond` | the same, for the homes of two neighbours among walls | the steps between those |
///
/// In the last two, the row is the class of an upper neighbour, and the column that of the lower.
pub(super) const TABLES: [&str; 8] =
    ["tile", "blank", "detour", "remoteness", "exits", "bond", "on the board", "in the goal"];
pub(super) const ON_BOARD: usize = 6;
pub(super) const IN_GOAL: usize = 7;

/// The tables `tile` and `blank` cover a board with this side. Beyond it, the last weight stands.
pub(crate) const MAX_SIDE: usize = 12;
/// Steps from home have a column each up to this many. The next column is paid for every step.
const NEAR: usize = 5;

/// In pairs, displacements are clipped to this many rows and columns.
const REACH: isize = 3;
const SPAN: isize = 2 * REACH + 1;
/// A class is a clipped displacement, or one of the three that follow.
pub(super) const CLASSES: usize = 64;
pub(super) const BLANK_CLASS: u8 = (SPAN * SPAN) as u8;
/// A wall, or what lies off the board.
pub(super) const EDGE_CLASS: u8 = BLANK_CLASS + 1;
/// A tile that may end in any free cell, or such a cell of the goal.
pub(super) const FREE_CLASS: u8 = BLANK_CLASS + 2;

/// A weight's table, row and column.
pub(super) type Feature = [usize; 3];

/// The features of a space in which no label but the blank's has several homes.
pub(super) struct Features<'a> {
    space: &'a Space,
    exits: Vec<usize>,
    /// The steps between any two cells, if there are walls.
    steps: Option<Vec<Vec<u16>>>,
    /// For each cell, from 0 to 5, how far it is from the nearest home of a blank.
    remoteness: Vec<usize>,
}

impl<'a> Features<'a> {
    pub fn new(space: &'a Space) -> Self {
        let steps = space.steps_to(space.cells_wanting(Some(BLANK)));
        let farthest = steps.iter().copied().filter(|&steps| steps != FAR).max().unwrap_or(0);
        let remoteness =
            |&steps: &u16| 6 * usize::from(steps.min(farthest)) / (usize::from(farthest) + 1);
        Self {
            space,
            exits: space.cells().map(|cell| space.around(cell).count().max(1)).collect(),
            steps: space
                .has_walls()
                .then(|| space.cells().map(|it| space.steps_to([it])).collect()),
            remoteness: steps.iter().map(remoteness).collect(),
        }
    }

    /// The class of the tile from `home` when it is in `cell`. `add` hears of its own features,
    /// and of how many times each counts.
    #[inline]
    pub fn of_tile(&self, home: usize, cell: usize, mut add: impl FnMut(Feature, usize)) -> u8 {
        if self.space.goal[home].is_none() {
            return FREE_CLASS;
        }
        let way = self.space.offset(home as u16, cell as u16);
        let straight = way[0].unsigned_abs() + way[1].unsigned_abs();
        let steps = self.steps.as_ref().map(|steps| steps[home][cell]).filter(|&it| it != FAR);
        let steps = steps.map_or(straight, usize::from);
        let detour = (steps - straight) / 2;
        let [rows, cols] = way.map(|length| (length.unsigned_abs() + detour).min(MAX_SIDE - 1));
        add([0, rows, cols], 1);
        let exits = 4 * (self.exits[home] - 1) + self.exits[cell] - 1;
        for (table, row) in [(2, detour.min(NEAR)), (3, self.remoteness[home]), (4, exits)] {
            add([table, row, steps.min(NEAR)], 1);
            add([table, row, NEAR + 1], steps);
        }
        class_of(way)
    }

    /// The feature of a blank in `cell`, by the nearest home that the goal has for one.
    pub fn of_blank(&self, cell: usize) -> Option<Feature> {
        let ways =
            self.space.cells_wanting(Some(BLANK)).map(|it| self.space.offset(it, cell as u16));
        let way = ways.min_by_key(|[rows, cols]| rows.abs() + cols.abs())?;
        let [rows, cols] = way.map(|length| length.unsigned_abs().min(MAX_SIDE - 1));
        Some([1, rows, cols])
    }

    /// Among walls, the further feature of the tiles from two homes when they are neighbours.
    pub fn of_neighbours(&self, a: usize, b: usize) -> Option<Feature> {
        let steps = usize::from(self.steps.as_ref()?[a][b]).min(MAX_SIDE - 1);
        let is_tile = |home: usize| self.space.goal[home].is_some_and(|label| label != BLANK);
        (a != b && is_tile(a) && is_tile(b)).then_some([
            5,
            self.exits[a] + self.exits[b] - 2,
            steps,
        ])
    }
}

fn class_of(way: [isize; 2]) -> u8 {
    let [rows, cols] = way.map(|length| length.clamp(-REACH, REACH) + REACH);
    (rows * SPAN + cols) as u8
}

/// What a class becomes when the board is reflected so that `side` is below.
pub(super) fn turned(class: usize, side: Direction) -> usize {
    let [rows, cols] = [class as isize / SPAN - REACH, class as isize % SPAN - REACH];
    let way = match side {
        Direction::Down => [rows, cols],
        Direction::Up => [-rows, cols],
        Direction::Right => [cols, rows],
        Direction::Left => [-cols, rows],
    };
    if class < BLANK_CLASS.into() { class_of(way).into() } else { class }
}
