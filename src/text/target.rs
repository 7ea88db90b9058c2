//! A goal as people give it: by its name, or written out.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{BoardReader, ReadError, from_hexadecimal, serde_as_text};
use crate::puzzle::{Board, BoardError, Goal, Metric, Puzzle, Rules, Shape, Tile};

/// The goal for boards that are yet to be read.
///
/// Alone, the text of a goal with free cells does not say whether its `x` or `0` is the blank or a
/// tile. That is settled here, once the start is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// A goal that takes the shape of each board.
    Named(Goal),
    /// This very board.
    Written(Board),
}

impl Target {
    /// The goal of some rules: written out, unless it is one that many boards meet.
    pub fn of(rules: impl Into<Rules>) -> Self {
        let rules = rules.into();
        rules.groups().map_or_else(|| Self::Written(rules.into_goal()), Self::Named)
    }

    /// The puzzle of `start`. Against a named goal, its letters count as the digits after 9.
    ///
    /// If a goal with free cells has no blank, then `x`, `X` or `0` stands for one: the first of
    /// them that it has and the start lacks.
    pub fn puzzle(&self, start: Board) -> Result<Puzzle, BoardError> {
        let goal = match self {
            Self::Named(goal) => return Puzzle::with_goal(from_hexadecimal(start), *goal),
            Self::Written(goal) => goal,
        };
        // Many a mistyped name of a goal or a file is also a board of letters.
        if is_word_beside(goal, &start) || is_word_beside(&start, goal) {
            return Err(BoardError::LettersAndNumbers);
        }
        let goal = with_blank(goal, |tile, _| !start.tiles().contains(&tile));
        Puzzle::pair(start, goal)
    }

    /// Its name, or its board [as files have it](Board::as_written).
    pub fn as_written(&self) -> String {
        match self {
            Self::Named(goal) => goal.to_string(),
            Self::Written(board) => board.as_written().to_string(),
        }
    }

    /// The rules for boards with so many `blanks`, where there is no start. A named goal needs a
    /// `size`, and gives `None` without one.
    pub fn rules(&self, size: Option<Shape>, blanks: usize) -> Option<Result<Rules, BoardError>> {
        Some(match self {
            Self::Named(goal) => Rules::named(*goal, size?, blanks),
            Self::Written(goal) => Rules::new(with_blank(goal, |_, count| count <= blanks), blanks),
        })
    }
}

/// Whether `board` is mostly letters, and `other` has numbers and no letter but a blank's `x`.
fn is_word_beside(board: &Board, other: &Board) -> bool {
    let count =
        |board: &Board, test: fn(&Tile) -> bool| board.tiles().iter().filter(|it| test(it)).count();
    let is_letter = |tile: &Tile| matches!(tile, Tile::Letter(c) if !matches!(c, 'x' | 'X'));
    let is_number = |tile: &Tile| matches!(tile, Tile::Number(_));
    count(board, is_letter) > count(board, is_number)
        && count(other, is_letter) == 0
        && count(other, is_number) > 1
}

/// If `goal` has no blank, turns the first of its stand-ins that `may_be` accepts into blanks.
/// `may_be` gets the tile and how often the goal has it.
fn with_blank(goal: &Board, may_be: impl Fn(Tile, usize) -> bool) -> Board {
    let count = |wanted| goal.tiles().iter().filter(|&&tile| tile == wanted).count();
    let mut stand_ins = Tile::BLANK_STAND_INS.into_iter().filter(|_| goal.blanks() == 0);
    match stand_ins.find(|&tile| count(tile) > 0 && may_be(tile, count(tile))) {
        Some(blank) => goal
            .with_tiles(goal.tiles().iter().map(|&it| if it == blank { Tile::Blank } else { it })),
        None => goal.clone(),
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(goal) => goal.fmt(f),
            Self::Written(board) => board.fmt(f),
        }
    }
}

impl FromStr for Target {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        BoardReader::new(text.as_bytes()).blanks(None).goal()
    }
}

serde_as_text!(Target);

/// A puzzle for serde. Without a metric, it has single-tile moves.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    start: Board,
    goal: Target,
    metric: Option<Metric>,
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (start, metric) = (self.start().clone(), Some(self.metric()));
        Fields { start, goal: Target::of(self), metric }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Fields { start, goal, metric } = Fields::deserialize(deserializer)?;
        let puzzle = goal.puzzle(start).and_then(|it| it.with_metric(metric.unwrap_or_default()));
        puzzle.map_err(de::Error::custom)
    }
}
