//! A sequence of moves under any rules.

use std::cmp::Ordering;
use std::fmt;

use super::{Cell, Direction, IllegalMove, Metric, Move, Obstacle};

/// A sequence of moves: what the solver finds, and what it verifies, shortens and draws.
///
/// It knows how its moves are counted, so that [`Solution::len`] is its length under any rules.
/// A puzzle's own metric overrides that wherever the two meet. Its text is that of its moves, and
/// a count in the text makes them multi-tile moves.
///
/// ```
/// use slidetab::{Metric, Move, Solution};
///
/// let solution: Solution = "RRD".parse()?;
/// assert_eq!((solution.len(), solution.first()), (3, Some(Move::Right)));
/// let slides = solution.with_metric(Metric::MultiTile);
/// assert_eq!((slides.len(), slides.to_string()), (2, "R2D".into()));
/// # Ok::<(), slidetab::text::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solution {
    /// There is one for each tile that slides. A large board has millions, so each is only a byte.
    directions: Vec<Direction>,
    /// The blank of each of those steps, up to the last step that names one.
    blanks: Vec<Option<Cell>>,
    metric: Metric,
}

impl Solution {
    /// The same steps, counted in this way.
    #[must_use]
    pub fn with_metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// How its moves are counted.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The number of moves.
    pub fn len(&self) -> usize {
        match self.metric {
            Metric::SingleTile => self.directions.len(),
            Metric::MultiTile => self.iter().count(),
        }
    }

    /// Whether it has no move.
    pub fn is_empty(&self) -> bool {
        self.directions.is_empty()
    }

    /// The first move.
    pub fn first(&self) -> Option<Move> {
        self.iter().next()
    }

    /// The moves, in order.
    pub fn iter(&self) -> impl Iterator<Item = Move> + '_ {
        self.grouped(self.metric)
    }

    /// Adds a move. If it names no blank and the last one does, it goes on with that blank.
    pub fn push(&mut self, next: Move) {
        let last = self.steps().next_back().and_then(|last| last.opposite().blank);
        for step in (Move { blank: next.blank.or(last), ..next }).steps() {
            if step.blank.is_some() {
                self.blanks.resize(self.directions.len(), None);
                self.blanks.push(step.blank);
            }
            self.directions.push(step.direction);
        }
    }

    /// The moves that take these back.
    #[must_use]
    pub fn reversed(&self) -> Self {
        Self::from_iter(self.steps().rev().map(Move::opposite)).with_metric(self.metric)
    }

    /// The slide of each single tile, whatever the metric.
    pub(crate) fn steps(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator {
        let blank = |index: usize| self.blanks.get(index).copied().flatten();
        (self.directions.iter().enumerate()).map(move |(index, &to)| Move::step(blank(index), to))
    }

    /// The moves as `metric` counts them.
    pub(crate) fn grouped(&self, metric: Metric) -> impl Iterator<Item = Move> + '_ {
        let mut steps = self.steps().peekable();
        std::iter::from_fn(move || {
            let mut slide = steps.next()?;
            while metric == Metric::MultiTile
                && slide.tiles < u8::MAX
                && steps.next_if_eq(&Move::step(slide.opposite().blank, slide.direction)).is_some()
            {
                slide.tiles += 1;
            }
            Some(slide)
        })
    }

    pub(crate) fn directions(&self) -> &[Direction] {
        &self.directions
    }

    pub(crate) fn names_blanks(&self) -> bool {
        !self.blanks.is_empty()
    }

    /// Adds the slide of one tile, or takes back the last one if this undoes it.
    pub(crate) fn push_or_undo(&mut self, step: Move) {
        if self.steps().next_back() != Some(step.opposite()) {
            return self.push(step);
        }
        self.directions.pop();
        self.blanks.truncate(self.directions.len());
    }

    /// The error for the move in which the step with this index meets `obstacle`.
    pub(super) fn illegal_at(&self, step: usize, obstacle: Obstacle) -> IllegalMove {
        let mut steps = 0;
        let is_before = |played: &Move| {
            steps += played.tiles();
            steps <= step
        };
        IllegalMove { index: self.iter().take_while(is_before).count(), obstacle }
    }
}

impl From<Vec<Direction>> for Solution {
    /// The single-tile moves of the only blank.
    fn from(directions: Vec<Direction>) -> Self {
        Self { directions, ..Self::default() }
    }
}

impl FromIterator<Move> for Solution {
    /// Counts multi-tile moves if any of these is one.
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        let mut solution = Self::default();
        for next in moves {
            solution.push(next);
            if next.tiles > 1 {
                solution.metric = Metric::MultiTile;
            }
        }
        solution
    }
}

impl<'a> IntoIterator for &'a Solution {
    type Item = Move;
    type IntoIter = Box<dyn Iterator<Item = Move> + 'a>;

    fn into_iter(self) -> Self::IntoIter {
        Box::new(self.iter())
    }
}

/// Two solutions are equal if they have the same moves.
impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other)
    }
}

impl Eq for Solution {}

/// The order in which the solver lists solutions: by their first move that differs.
impl Ord for Solution {
    fn cmp(&self, other: &Self) -> Ordering {
        self.iter().cmp(other)
    }
}

impl PartialOrd for Solution {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_moves(f, self.iter())
    }
}

/// Writes moves one after another, with a space before each later one that names its blank.
pub(crate) fn write_moves(
    f: &mut fmt::Formatter<'_>,
    moves: impl Iterator<Item = Move>,
) -> fmt::Result {
    /// One write for many letters is several times as fast as one for each, which batches feel.
    const PIECE: usize = 4096;

    let mut text = String::with_capacity(64);
    for (index, next) in moves.enumerate() {
        match next {
            Move { blank: None, tiles: 1, direction } => text.push(direction.letter()),
            Move { blank: Some(_), .. } if index > 0 => text += &format!(" {next}"),
            _ => text += &next.to_string(),
        }
        if text.len() >= PIECE {
            f.write_str(&std::mem::take(&mut text))?;
        }
    }
    f.write_str(&text)
}
