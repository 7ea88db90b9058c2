//! A goal with its rules: all of a puzzle but its start.

use hashbrown::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::{Board, BoardError, Form, Goal, Metric, Puzzle, Shape, Tile};

/// A goal, the tiles that are to reach it, and how moves are counted.
///
/// Tables and generators need no more than this. They also take a goal's [`Board`], for its
/// single-tile moves, and a [`Puzzle`], for its rules.
///
/// ```
/// use slidetab::{Goal, Metric, Rules, Solver};
///
/// let rules = Rules::named(Goal::Standard, "2x3".parse()?, 1)?.with_metric(Metric::MultiTile)?;
/// let solver = Solver::in_memory();
/// assert_eq!(solver.histogram(&rules)?[..3], [1, 3, 4]);
/// assert_eq!(solver.distance(&rules.puzzle("0 1 2/4 5 3".parse()?)?)?, Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(super) goal: Board,
    pub(super) groups: Option<Goal>,
    /// The tiles and blanks that end in the goal's free cells, sorted.
    pub(super) spare: Vec<Tile>,
    pub(super) metric: Metric,
}

/// One way in which a puzzle differs from the classic one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Rule {
    /// A board has more than one blank.
    #[strum(to_string = "several blanks")]
    SeveralBlanks,
    /// A slide of several tiles is one move.
    #[strum(to_string = "multi-tile moves")]
    MultiTile,
    /// The goal has free cells.
    #[strum(to_string = "free cells")]
    FreeCells,
    /// The goal is [`Goal::Rows`] or [`Goal::Fringe`].
    #[strum(to_string = "the goals rows and fringe")]
    Groups,
    /// A board has walls.
    #[strum(to_string = "walls")]
    Walls,
}

/// A method that was asked for, and the rule that it does not take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Unsupported {
    /// The raw values of heuristics.
    #[error("heuristics are not available with {0}")]
    Heuristics(Rule),
    /// The textbook searches.
    #[error("the textbook searches are not available with {0}")]
    Textbook(Rule),
    /// Shards.
    #[error("shards are not available with {0}")]
    Shards(Rule),
}

impl Rules {
    /// Single-tile moves to `goal`, on boards with so many `blanks`.
    ///
    /// Free cells get the blanks that the goal does not place, and the smallest numbers that it
    /// lacks.
    pub fn new(goal: Board, blanks: usize) -> Result<Self, BoardError> {
        let goal = Board::with_blanks(goal.shape(), goal.tiles().to_vec(), blanks)?;
        let named: HashSet<_> = goal.tiles().iter().collect();
        let numbers = (1..).map(Tile::Number).filter(|tile| !named.contains(tile));
        let spare = std::iter::repeat_n(Tile::Blank, blanks - goal.blanks()).chain(numbers);
        let spare = spare.take(free_cells(&goal)).collect();
        drop(named);
        Ok(Self { goal, groups: None, spare, metric: Metric::SingleTile })
    }

    /// Single-tile moves to a named goal, on boards of `shape` with so many `blanks`.
    pub fn named(goal: Goal, shape: Shape, blanks: usize) -> Result<Self, BoardError> {
        let tiles = (1..=shape.cells().saturating_sub(blanks) as u32).map(Tile::Number);
        let tiles = tiles.chain(std::iter::repeat(Tile::Blank)).take(shape.cells());
        Self::arranging(&Board::with_blanks(shape, tiles.collect(), blanks)?, goal)
    }

    /// A named goal for the tiles and walls of `start`.
    pub(super) fn arranging(start: &Board, goal: Goal) -> Result<Self, BoardError> {
        let groups = goal.group(start.shape(), 0).map(|_| goal);
        let (goal, metric) = (goal.arrange(start)?, Metric::SingleTile);
        Ok(Self { goal, groups, spare: Vec::new(), metric })
    }

    /// A written goal for the tiles and walls of `start`, which has its shape.
    pub(super) fn fitting(start: &Board, goal: Board) -> Result<Self, BoardError> {
        if !goal.has_free_cells() {
            return Ok(Self { goal, groups: None, spare: Vec::new(), metric: Metric::SingleTile });
        }
        let with_walls = start.tiles().iter().zip(goal.tiles()).map(|pair| match pair {
            (Tile::Wall, Tile::Free) => Tile::Wall,
            (_, &tile) => tile,
        });
        let goal = Board::with_blanks(goal.shape(), with_walls.collect(), start.blanks())?;
        let mut wanted: HashMap<Tile, isize> = HashMap::new();
        goal.tiles().iter().for_each(|&tile| *wanted.entry(tile).or_default() += 1);
        let mut spare = start.tiles().to_vec();
        spare.retain(|&tile| *wanted.entry(tile).and_modify(|left| *left -= 1).or_insert(-1) < 0);
        spare.sort_unstable();
        // A start that does not fit the goal says nothing about the tiles of its free cells.
        match spare.len() == free_cells(&goal) && !spare.contains(&Tile::Wall) {
            true => Ok(Self { goal, groups: None, spare, metric: Metric::SingleTile }),
            false => Self::new(goal, start.blanks()),
        }
    }

    /// Counts moves in this way.
    pub fn with_metric(self, metric: Metric) -> Result<Self, BoardError> {
        Ok(Self { metric: metric.with_blanks(self.blanks())?, ..self })
    }

    /// The puzzle of reaching this goal from `start`.
    pub fn puzzle(&self, start: Board) -> Result<Puzzle, BoardError> {
        let puzzle = match self.groups {
            Some(goal) => Puzzle::with_goal(start, goal),
            None => Puzzle::pair(start, self.goal.clone()),
        };
        puzzle?.with_metric(self.metric)
    }

    /// The board to reach. Where others will do too, [`Rules::is_goal`] says which.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    pub(crate) fn into_goal(self) -> Board {
        self.goal
    }

    /// [`Goal::Rows`] or [`Goal::Fringe`], if that is the goal.
    pub fn groups(&self) -> Option<Goal> {
        self.groups
    }

    /// How moves are counted.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// How many blanks a board has.
    pub fn blanks(&self) -> usize {
        self.goal.blanks() + self.spare.partition_point(|&tile| tile == Tile::Blank)
    }

    /// The ways in which these rules differ from the classic ones.
    pub(crate) fn differences(&self) -> impl Iterator<Item = Rule> + use<> {
        let rules = [
            (self.blanks() > 1, Rule::SeveralBlanks),
            (self.metric == Metric::MultiTile, Rule::MultiTile),
            (self.goal.has_free_cells(), Rule::FreeCells),
            (self.groups.is_some(), Rule::Groups),
            (self.goal.has_walls(), Rule::Walls),
        ];
        rules.into_iter().filter_map(|(applies, rule)| applies.then_some(rule))
    }

    /// Whether there is one blank, no wall, one board for the goal, and single-tile moves.
    pub fn is_classic(&self) -> bool {
        self.differences().next().is_none()
    }

    /// Whether only one board meets the goal, because it has neither free cells nor groups.
    pub fn has_one_goal(&self) -> bool {
        self.groups.is_none() && !self.goal.has_free_cells()
    }

    /// Whether `board` meets the goal.
    pub fn is_goal(&self, board: &Board) -> bool {
        let group = self.group_names();
        let name = |tile| group.get(tile).unwrap_or(tile);
        let meets = |(tile, wanted)| name(tile) == name(wanted) || *wanted == Tile::Free;
        board.shape() == self.goal.shape() && board.tiles().iter().zip(self.goal.tiles()).all(meets)
    }

    /// The goal as an engine sees it.
    pub(crate) fn form(&self) -> Form {
        Puzzle::solved(self.clone()).solvable_form()
    }

    /// A board that meets the goal.
    pub(super) fn filled_goal(&self) -> Board {
        let mut spare = self.spare.iter().copied();
        let fill = |&tile: &Tile| if tile == Tile::Free { spare.next() } else { Some(tile) };
        self.goal.with_tiles(self.goal.tiles().iter().filter_map(fill))
    }

    /// For each tile, the first tile of its group.
    pub(crate) fn group_names(&self) -> HashMap<Tile, Tile> {
        let Some(goal) = self.groups else { return HashMap::new() };
        let (mut firsts, mut names) = (HashMap::new(), HashMap::new());
        for (cell, &tile) in self.goal.tiles().iter().enumerate().filter(|(_, t)| t.is_movable()) {
            let first = *firsts.entry(goal.group(self.goal.shape(), cell)).or_insert(tile);
            names.entry(tile).or_insert(first);
        }
        names
    }
}

fn free_cells(goal: &Board) -> usize {
    goal.tiles().iter().filter(|&&tile| tile == Tile::Free).count()
}

impl From<&Board> for Rules {
    /// Single-tile moves to this goal, with the blanks that it places, or else one.
    fn from(goal: &Board) -> Self {
        Self::new(goal.clone(), goal.blanks().max(1)).expect("a board has room for its own blanks")
    }
}

impl From<&Puzzle> for Rules {
    fn from(puzzle: &Puzzle) -> Self {
        puzzle.rules().clone()
    }
}

impl From<&Rules> for Rules {
    fn from(rules: &Self) -> Self {
        rules.clone()
    }
}
