//! A start, and the rules by which it must reach a goal.

use std::borrow::Cow;

use hashbrown::HashMap;
use strum::VariantArray;

use super::{
    Board, BoardError, Goal, Label, Labels, Metric, Move, Plan, Rules, Shape, Solution,
    Solvability, Space, Tile, tally,
};

/// A board, and the [`Rules`] by which it should reach a goal.
///
/// ```
/// use slidetab::Puzzle;
///
/// let puzzle = Puzzle::new("1 2 3/4 5 6/8 7 0".parse()?, "1 2 3/4 5 6/7 8 0".parse()?)?;
/// assert!(puzzle.solvability().is_unsolvable());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    start: Board,
    rules: Rules,
}

/// A puzzle as one of the two engines sees it. This is the one place where an engine is chosen.
pub(crate) enum Form {
    Classic(Labels),
    General(Variant),
}

/// A puzzle under any rules, which is not known to be unsolvable.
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
    /// A goal with free cells may leave its blank to them. If it does, and has a `0` or an `x`
    /// that the start lacks, that is an error, since it may be meant as the blank.
    pub fn new(start: Board, goal: Board) -> Result<Self, BoardError> {
        let lacks = |tile: &Tile| !start.tiles().contains(tile);
        let mut stand_ins = Tile::BLANK_STAND_INS.into_iter().filter(|_| goal.blanks() == 0);
        match stand_ins.find(|tile| goal.tiles().contains(tile) && lacks(tile)) {
            Some(tile) => Err(BoardError::TileOrBlank(tile)),
            None => Self::pair(start, goal),
        }
    }

    /// As [`Puzzle::new`], where it is known that each of the goal's tiles is meant as a tile.
    pub(crate) fn pair(start: Board, goal: Board) -> Result<Self, BoardError> {
        if start.shape() != goal.shape() {
            return Err(BoardError::ShapesDiffer(start.shape(), goal.shape()));
        }
        if start.has_free_cells() {
            return Err(BoardError::FreeCellInStart);
        }
        Ok(Self { rules: Rules::fitting(&start, goal)?, start })
    }

    /// Pairs a board with a named goal. A classic board needs the tiles 1 to n, each once.
    pub fn with_goal(start: Board, goal: Goal) -> Result<Self, BoardError> {
        if start.has_free_cells() {
            return Err(BoardError::FreeCellInStart);
        }
        Ok(Self { rules: Rules::arranging(&start, goal)?, start })
    }

    /// The puzzle that starts at the goal.
    pub(crate) fn solved(rules: Rules) -> Self {
        Self { start: rules.filled_goal(), rules }
    }

    /// The puzzle from another board, which moves lead to from the start.
    pub(crate) fn with_start(&self, start: Board) -> Self {
        Self { start, rules: self.rules.clone() }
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
        Ok(Self { rules: self.rules.with_metric(metric)?, ..self })
    }

    /// The board to start from.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The goal, and the rules for reaching it.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The board to reach. Where others will do too, [`Puzzle::is_goal`] says which.
    pub fn goal(&self) -> &Board {
        &self.rules.goal
    }

    /// How moves are counted.
    pub fn metric(&self) -> Metric {
        self.rules.metric
    }

    /// The shape of both boards.
    pub fn shape(&self) -> Shape {
        self.start.shape()
    }

    /// Whether its rules [are the classic ones](Rules::is_classic), and its start fits them.
    pub fn is_classic(&self) -> bool {
        self.start.is_classic() && self.rules.is_classic()
    }

    /// Whether `board` meets the goal.
    pub fn is_goal(&self, board: &Board) -> bool {
        self.rules.is_goal(board)
    }

    /// The same moves, as this puzzle counts them.
    pub(crate) fn counted(&self, moves: &Solution) -> Solution {
        moves.clone().with_metric(self.metric())
    }

    /// The moves that can be played from the start, as the rules count them, in order.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + '_ {
        let longest = if self.metric() == Metric::MultiTile { u8::MAX } else { 1 };
        self.start.legal_moves().flat_map(move |step| {
            let slides = (1..=longest).map(move |tiles| Move { tiles, ..step });
            slides.take_while(|&slide| self.start.is_legal(slide))
        })
    }

    /// Whether the goal can be reached, and why, without a search.
    ///
    /// A few puzzles whose blanks may end in many scattered free cells are
    /// [`Solvability::Undecided`], which
    /// [`Solver::solvability`](crate::Solver::solvability) settles.
    pub fn solvability(&self) -> Solvability {
        let plain = self.relabelled();
        let verdict = match plain.start.is_classic() && plain.goal().is_classic() {
            true => Labels::new(&plain.start, plain.goal()).map(|it| it.solvability(plain.goal())),
            false => Space::new(&plain).map(|(space, start)| Plan::verdict(&space, &start)),
        };
        match (verdict.unwrap_or_else(|different| different), plain) {
            (Solvability::RepeatedTile { .. }, Cow::Owned(_)) => Solvability::Completable,
            (verdict, _) => verdict,
        }
    }

    /// The named goals to suggest if the puzzle is unsolvable: those that the start reaches, but
    /// for the 3×3 snail, which every board that misses the standard goal reaches.
    pub fn suggested_goals(&self) -> Vec<Goal> {
        if !self.start.is_classic() || !self.solvability().is_unsolvable() {
            return Vec::new();
        }
        let is_3x3 = (self.shape().rows(), self.shape().cols()) == (3, 3);
        let reaches = |&goal: &Goal| {
            let other = Self::with_goal(self.start.clone(), goal);
            other.is_ok_and(|it| it.rules.has_one_goal() && !it.solvability().is_unsolvable())
        };
        let goals = Goal::VARIANTS.iter().copied().filter(|&goal| !(is_3x3 && goal == Goal::Snail));
        goals.filter(reaches).collect()
    }

    /// The puzzle as an engine sees it, or why no search is needed to say no.
    pub(crate) fn form(&self) -> Result<Form, Solvability> {
        let plain = self.relabelled();
        let mut form = Form::new(&plain)?;
        let verdict = match &mut form {
            Form::Classic(labels) => labels.solvability(plain.goal()),
            Form::General(variant) => {
                let verdict = self.solvability();
                variant.is_undecided = verdict.is_solvable().is_none();
                verdict
            }
        };
        if verdict.is_unsolvable() { Err(verdict) } else { Ok(form) }
    }

    /// The form of a puzzle that is known to be solvable.
    pub(crate) fn solvable_form(&self) -> Form {
        Form::new(&self.relabelled()).expect("the start has the goal's tiles and walls")
    }

    /// The same puzzle with one name for tiles that may end in each other's places. That leaves
    /// no groups, and free cells only if there is more than one way to fill them.
    pub(crate) fn relabelled(&self) -> Cow<'_, Self> {
        let (names, filler) = match (self.rules.groups, self.goal().has_free_cells()) {
            (Some(_), _) => (self.rules.group_names(), Tile::Free),
            (None, true) => self.spare_names(),
            (None, false) => return Cow::Borrowed(self),
        };
        let renamed = |board: &Board| {
            let name = |&tile| {
                if tile == Tile::Free { filler } else { *names.get(&tile).unwrap_or(&tile) }
            };
            board.with_tiles(board.tiles().iter().map(name))
        };
        let (start, goal) = (renamed(&self.start), renamed(self.goal()));
        let rules = Rules::fitting(&start, goal).expect("the goal had room for the blanks before");
        Cow::Owned(Self { start, rules: Rules { metric: self.metric(), ..rules } })
    }

    /// For each tile that the goal does not name, the first such; and what the free cells hold in
    /// the end, or [`Tile::Free`] if there is a choice.
    fn spare_names(&self) -> (HashMap<Tile, Tile>, Tile) {
        let mut spare: HashMap<Tile, i32> = HashMap::new();
        self.goal().tiles().iter().for_each(|&tile| *spare.entry(tile).or_default() -= 1);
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

impl Variant {
    /// A classic puzzle, with its moves counted by `metric`.
    pub fn of_labels(labels @ Labels { shape, start, goal }: &Labels, metric: Metric) -> Self {
        let places = (0..shape.cells()).map(|cell| cell as u16).collect();
        let counts = tally(goal.iter().copied(), labels.kinds());
        let space =
            Space::on(*shape, metric, places, goal.iter().copied().map(Some).collect(), counts);
        Self { space, start: start.clone(), is_undecided: false }
    }
}

impl Form {
    pub fn is_undecided(&self) -> bool {
        matches!(self, Self::General(variant) if variant.is_undecided)
    }

    /// Fails if the start of this relabelled puzzle lacks the goal's tiles or walls.
    fn new(plain: &Puzzle) -> Result<Self, Solvability> {
        if plain.is_classic() {
            return Labels::new(&plain.start, plain.goal()).map(Self::Classic);
        }
        let (space, start) = Space::new(plain)?;
        Ok(Self::General(Variant { space, start, is_undecided: false }))
    }
}
