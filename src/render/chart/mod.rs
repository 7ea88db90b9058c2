//! The nodes that searches generate, on a logarithmic scale.

mod bars;
mod lines;
mod scale;

use super::card::Card;
use crate::compare::{Mean, Row};

/// Mid tones, which show on both themes.
const HUES: [&str; 6] = ["#2f7fd1", "#d9622b", "#1a9a72", "#a666cf", "#b58900", "#d6548e"];

/// Plots a [`Comparison`](crate::compare::Comparison). Searches that did not finish are marked.
///
/// ```
/// use slidetab::search::{Algorithm, Heuristic};
/// use slidetab::{Goal, Puzzle, Solver, compare::Comparison, render::Chart};
///
/// let puzzle = Puzzle::with_goal("4 1 3/7 2 6/5 8 0".parse()?, Goal::Standard)?;
/// let solver = Solver::in_memory();
/// let comparison = Comparison::new(&solver, Algorithm::ALL, &[Heuristic::Manhattan]);
/// let rows: Vec<_> = comparison.rows(&puzzle).collect();
/// assert!(Chart::by_search(&rows).svg().contains("astar manhattan"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Chart<'a> {
    data: Data<'a>,
    caption: String,
}

#[derive(Clone, Copy, Debug)]
enum Data<'a> {
    BySearch(&'a [Row<'a>]),
    ByDepth(&'a [Mean<'a>]),
}

impl<'a> Chart<'a> {
    /// A bar for each search: the mean of its rows, apart from those of unsolvable puzzles.
    pub fn by_search(rows: &'a [Row<'a>]) -> Self {
        Self { data: Data::BySearch(rows), caption: "Cost by search".into() }
    }

    /// A line for each search, over the length of the solution.
    pub fn by_depth(means: &'a [Mean<'a>]) -> Self {
        Self { data: Data::ByDepth(means), caption: "Cost by solution depth".into() }
    }

    /// Puts this line of plain text at the top, in place of the usual one.
    #[must_use]
    pub fn caption(mut self, text: impl Into<String>) -> Self {
        self.caption = text.into();
        self
    }

    /// The picture.
    pub fn svg(&self) -> String {
        let (description, heading) = (self.caption.clone(), Some(&*self.caption));
        let card = Card { description, heading, ..Card::default() };
        match self.data {
            Data::BySearch(rows) => bars::draw(card, rows),
            Data::ByDepth(means) => lines::draw(card, means),
        }
    }
}

/// The items that have each key, with the keys in order of first appearance.
fn grouped<T, K: PartialEq>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<(K, Vec<T>)> {
    let mut groups: Vec<(K, Vec<T>)> = Vec::new();
    for item in items {
        match groups.iter_mut().find(|group| group.0 == key(&item)) {
            Some(group) => group.1.push(item),
            None => groups.push((key(&item), vec![item])),
        }
    }
    groups
}
