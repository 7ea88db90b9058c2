//! A start, a goal and the rules between them.

use std::borrow::Cow;

use hashbrown::{HashMap, HashSet};
use serde::{Deserialize, Deserializer, Serialize, de};

use super::{
    Board, BoardError, Cell, Goal, Label, Labels, Metric, Plan, Shape, Solvability, Space, Tile,
};

/// What may stand for the blank in a goal with free cells, the likeliest first.
const BLANK_STAND_INS: [Tile; 3] = [Tile::Letter('x'), Tile::Letter('X'), Tile::Number(0)];

/// A board, the goal that it should reach, and how moves are counted.
///
/// ```
/// use slidetab::Puzzle;
///
/// let puzzle = Puzzle::new("1 2 3/4 5 6/8 7 0".parse()?, "1 2 3/4 5 6/7 8 0".parse()?)?;
/// assert!(!puzzle.solvability().is_solvable());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Puzzle {
    start: Board,
    goal: Board,
    groups: Option<Goal>,
    metric: Metric,
}

/// A puzzle as searches see it.
pub(crate) enum Form {
    Classic(Labels),
    Variant(Variant),
}

/// A puzzle with other rules, which is not known to be unsolvable.
#[derive(Clone, Debug)]
pub(crate) struct Variant {
    pub space: Space,
    pub start: Vec<Label>,
    /// Whether it is not known to be solvable either.
    pub is_undecided: bool,
}

impl Puzzle {
    /// Pairs two boards of one shape. If their tiles or walls differ, the puzzle is unsolvable.
    ///
    /// If a goal with free cells has no blank, then `x`, `X` or `0` stands for one: the first of
    /// them that it has and the start lacks.
    pub fn new(start: Board, goal: Board) -> Result<Self, BoardError> {
        if goal.blanks() > 0 || start.shape() != goal.shape() {
            return Self::of_tiles(start, goal, None);
        }
        // Its `#` was read as a wall, but may be the blank.
        let mut cells = goal.tiles().iter().zip(start.tiles());
        if let Some(cell) = cells.position(|(&to, &from)| to == Tile::Wall && from != Tile::Wall) {
            return Err(BoardError::WallOrBlank(Cell::at(goal.shape(), cell)));
        }
        let blank = BLANK_STAND_INS
            .into_iter()
            .find(|tile| goal.tiles().contains(tile) && !start.tiles().contains(tile));
        Self::of_tiles(start, goal, blank)
    }

    /// As [`Puzzle::new`], where it is known what stands for the `blank` in a goal with free cells.
    pub(crate) fn of_tiles(
        start: Board,
        mut goal: Board,
        blank: Option<Tile>,
    ) -> Result<Self, BoardError> {
        if start.shape() != goal.shape() {
            return Err(BoardError::ShapesDiffer(start.shape(), goal.shape()));
        }
        if start.has_free_cells() {
            return Err(BoardError::FreeCellInStart);
        }
        if goal.has_free_cells() {
            let settled = start.tiles().iter().zip(goal.tiles()).map(|pair| match pair {
                (Tile::Wall, Tile::Free) => Tile::Wall,
                (_, &tile) if Some(tile) == blank => Tile::Blank,
                (_, &tile) => tile,
            });
            goal = Board::with_blanks(goal.shape(), settled.collect(), start.blanks())?;
        }
        Ok(Self { start, goal, groups: None, metric: Metric::SingleTile })
    }

    /// Pairs a board with a named goal. A classic board needs the tiles 1 to n, each once.
    pub fn with_goal(start: Board, goal: Goal) -> Result<Self, BoardError> {
        if start.has_free_cells() {
            return Err(BoardError::FreeCellInStart);
        }
        let (groups, goal) = (goal.group(start.shape(), 0).map(|_| goal), goal.arrange(&start)?);
        Ok(Self { start, goal, groups, metric: Metric::SingleTile })
    }

    /// A puzzle that starts at `goal`, for what needs only a goal and rules, as tables do.
    ///
    /// Free cells get the smallest numbers that the goal lacks, and the last of them those of the
    /// `blanks` that it does not place.
    pub fn solved(goal: &Board, blanks: usize) -> Result<Self, BoardError> {
        let mut tiles = goal.tiles().to_vec();
        if goal.blanks() == 0 {
            let count = |wanted| goal.tiles().iter().filter(|&&tile| tile == wanted).count();
            let blank =
                BLANK_STAND_INS.into_iter().find(|&tile| (1..=blanks).contains(&count(tile)));
            tiles.iter_mut().filter(|tile| Some(**tile) == blank).for_each(|t| *t = Tile::Blank);
        }
        let placed = Board::with_blanks(goal.shape(), tiles.clone(), blanks)?.blanks();
        let goal = &goal.with_tiles(tiles.clone());
        if goal.has_free_cells() {
            let named: HashSet<_> = goal.tiles().iter().collect();
            let numbers = (1..).map(Tile::Number).filter(|tile| !named.contains(tile));
            let free: Vec<_> = tiles.iter_mut().filter(|tile| **tile == Tile::Free).collect();
            let spare =
                numbers.take(free.len() + placed - blanks).chain([Tile::Blank].into_iter().cycle());
            free.into_iter().zip(spare).for_each(|(cell, tile)| *cell = tile);
        }
        Self::new(goal.with_tiles(tiles), goal.clone())
    }

    /// Counts moves in this way.
    ///
    /// ```
    /// use slidetab::{Goal, Metric, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::with_goal("0 1 2/4 5 3".parse()?, Goal::Standard)?;
    /// let answer = Solver::in_memory().solve(&puzzle.with_metric(Metric::MultiTile)?);
    /// assert_eq!(answer.to_string(), "2 moves: R2D");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_metric(self, metric: Metric) -> Result<Self, BoardError> {
        match metric == Metric::MultiTile && self.start.blanks() > 1 {
            true => Err(BoardError::MultiTileBlanks),
            false => Ok(Self { metric, ..self }),
        }
    }

    /// [`Puzzle::solved`], with the blanks that the goal places, or else one.
    pub(crate) fn at(goal: &Board) -> Self {
        Self::solved(goal, goal.blanks().max(1)).expect("a board has room for its own blanks")
    }

    /// The puzzle that starts at a named goal on a board of `shape` with so many `blanks`.
    pub fn solved_named(goal: Goal, shape: Shape, blanks: usize) -> Result<Self, BoardError> {
        let tiles = (1..=shape.cells().saturating_sub(blanks) as u32).map(Tile::Number);
        let tiles = tiles.chain(std::iter::repeat(Tile::Blank)).take(shape.cells());
        let puzzle = Self::with_goal(Board::with_blanks(shape, tiles.collect(), blanks)?, goal)?;
        Ok(Self { start: puzzle.goal.clone(), ..puzzle })
    }

    /// The same goal and rules, from another start.
    pub fn with_start(&self, start: Board) -> Result<Self, BoardError> {
        let puzzle = match self.groups {
            Some(goal) => Self::with_goal(start, goal),
            None => Self::new(start, self.goal.clone()),
        };
        puzzle?.with_metric(self.metric)
    }

    /// The board to start from.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The board to reach. Where others will do too, [`Puzzle::is_goal`] says which.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// [`Goal::Rows`] or [`Goal::Fringe`], if that is the goal.
    pub fn groups(&self) -> Option<Goal> {
        self.groups
    }

    /// How moves are counted.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The shape of both boards.
    pub fn shape(&self) -> Shape {
        self.start.shape()
    }

    /// Whether it has one blank, no walls, single-tile moves and one board for its goal.
    pub fn is_classic(&self) -> bool {
        self.has_classic_boards() && self.groups.is_none() && self.metric == Metric::SingleTile
    }

    /// Whether the textbook searches take its rules: one blank, single-tile moves, and free cells
    /// only if it does not matter which tile ends in which.
    pub fn suits_textbook(&self) -> bool {
        let Self { start, goal, metric, .. } = &*self.relabelled();
        start.blanks() == 1 && !goal.has_free_cells() && *metric == Metric::SingleTile
    }

    /// Whether `board` meets the goal.
    pub fn is_goal(&self, board: &Board) -> bool {
        let group = self.group_names();
        let name = |tile| group.get(tile).unwrap_or(tile);
        let meets = |(tile, wanted)| name(tile) == name(wanted) || *wanted == Tile::Free;
        board.shape() == self.shape() && board.tiles().iter().zip(self.goal.tiles()).all(meets)
    }

    /// Whether the goal can be reached, and why, without a search.
    ///
    /// A few puzzles with several blanks are [`Solvability::Undecided`], which
    /// [`Solver::solvability`](crate::Solver::solvability) settles.
    pub fn solvability(&self) -> Solvability {
        let plain = self.relabelled();
        let verdict = match plain.has_classic_boards() {
            true => {
                Labels::new(&plain.start, &plain.goal).map(|labels| labels.solvability(&plain.goal))
            }
            false => Space::new(&plain).map(|(space, start)| Plan::verdict(&space, &start)),
        };
        match (verdict.unwrap_or_else(|different| different), plain) {
            (Solvability::RepeatedTile { .. }, Cow::Owned(_)) => Solvability::Completable,
            (verdict, _) => verdict,
        }
    }

    /// The named goals that the start can reach: the usual clue to a goal mixed up.
    pub fn reachable_goals(&self) -> Vec<Goal> {
        let reaches = |goal: &Goal| {
            Self::with_goal(self.start.clone(), *goal).is_ok_and(|p| p.solvability().is_solvable())
        };
        Goal::ALL.iter().copied().filter(reaches).collect()
    }

    /// The named goals to suggest if the puzzle is unsolvable: those that the start reaches, but
    /// for the 3×3 snail, which every board that misses the standard goal reaches.
    pub fn suggested_goals(&self) -> Vec<Goal> {
        if !self.start.is_classic() || !self.solvability().is_unsolvable() {
            return Vec::new();
        }
        let is_3x3 = (self.shape().rows(), self.shape().cols()) == (3, 3);
        self.reachable_goals()
            .into_iter()
            .filter(|&goal| !(is_3x3 && goal == Goal::Snail))
            .collect()
    }

    /// The puzzle as searches see it, or why no search is needed to say no.
    pub(crate) fn form(&self) -> Result<Form, Solvability> {
        let plain = self.relabelled();
        if plain.is_classic() {
            let labels = Labels::new(&plain.start, &plain.goal)?;
            let verdict = labels.solvability(&plain.goal);
            return if verdict.is_solvable() { Ok(Form::Classic(labels)) } else { Err(verdict) };
        }
        let verdict = self.solvability();
        if verdict.is_unsolvable() {
            return Err(verdict);
        }
        let (space, start) = Space::new(&plain)?;
        Ok(Form::Variant(Variant { space, start, is_undecided: !verdict.is_solvable() }))
    }

    /// The same puzzle with one name for tiles that may end in each other's places. That leaves
    /// no groups, and free cells only if there is more than one way to fill them.
    pub(crate) fn relabelled(&self) -> Cow<'_, Self> {
        let (names, filler) = match (self.groups, self.goal.has_free_cells()) {
            (Some(_), _) => (self.group_names(), Tile::Free),
            (None, true) => self.spare_names(),
            (None, false) => return Cow::Borrowed(self),
        };
        let renamed = |board: &Board| {
            let name = |&tile| {
                if tile == Tile::Free { filler } else { *names.get(&tile).unwrap_or(&tile) }
            };
            board.with_tiles(board.tiles().iter().map(name))
        };
        let (start, goal) = (renamed(&self.start), renamed(&self.goal));
        Cow::Owned(Self { start, goal, groups: None, metric: self.metric })
    }

    fn has_classic_boards(&self) -> bool {
        self.start.is_classic() && self.goal.is_classic()
    }

    /// For each tile, the first tile of its group.
    pub(crate) fn group_names(&self) -> HashMap<Tile, Tile> {
        let Some(goal) = self.groups else { return HashMap::new() };
        let (mut firsts, mut names) = (HashMap::new(), HashMap::new());
        for (cell, &tile) in self.goal.tiles().iter().enumerate().filter(|(_, t)| t.is_movable()) {
            names
                .entry(tile)
                .or_insert(*firsts.entry(goal.group(self.shape(), cell)).or_insert(tile));
        }
        names
    }

    /// For each tile that the goal does not name, the first such; and what the free cells hold in
    /// the end, or [`Tile::Free`] if there is a choice.
    fn spare_names(&self) -> (HashMap<Tile, Tile>, Tile) {
        let mut spare: HashMap<Tile, i32> = HashMap::new();
        self.goal.tiles().iter().for_each(|&tile| *spare.entry(tile).or_default() -= 1);
        let is_unnamed = |tile: &&Tile| tile.is_movable() && !spare.contains_key(*tile);
        let unnamed = self.start.tiles().iter().filter(is_unnamed).copied();
        let names: HashMap<_, _> = unnamed.clone().zip(unnamed.min().into_iter().cycle()).collect();
        for tile in self.start.tiles() {
            *spare.entry(*names.get(tile).unwrap_or(tile)).or_default() += 1;
        }
        spare.retain(|&tile, count| *count != 0 && tile != Tile::Free);
        let only = spare.keys().next().filter(|_| spare.len() == 1);
        (names, only.copied().unwrap_or(Tile::Free))
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Puzzle {
            start: Board,
            goal: Board,
            #[serde(default)]
            groups: Option<Goal>,
            #[serde(default)]
            metric: Metric,
        }
        let Puzzle { start, goal, groups, metric } = Puzzle::deserialize(deserializer)?;
        let puzzle = match groups {
            Some(groups) => Self::with_goal(start, groups),
            None => Self::new(start, goal),
        };
        puzzle.and_then(|puzzle| puzzle.with_metric(metric)).map_err(de::Error::custom)
    }
}
