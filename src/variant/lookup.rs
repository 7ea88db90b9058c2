//! A table, read through a symmetry of the goal.

use std::sync::Arc;

use super::Table;
use super::index::Symbol;
use crate::pdb::Symmetry;
use crate::puzzle::{BLANK, Label, Move, Slide, Space};

pub(super) struct Lookup {
    pub table: Arc<Table>,
    /// By label.
    symbols: Vec<Symbol>,
    /// The board's cell for each of the table's, and the reverse.
    cells: Vec<u16>,
    images: Vec<u16>,
    /// By way, whether such a move keeps the table's row.
    keeps_row: [bool; 4],
}

impl Lookup {
    /// Reads `table` with each label as its class, and each cell as its image.
    pub fn new(
        space: &Space,
        table: Arc<Table>,
        classes: &[Label],
        images: &[u16],
        is_additive: bool,
    ) -> Self {
        let mut cells: Vec<u16> = (0..space.len() as u16).collect();
        cells.sort_unstable_by_key(|&cell| images[usize::from(cell)]);
        let stays_adjacent = |way: Move| {
            let mut pairs = images
                .iter()
                .zip(&space.neighbours)
                .filter_map(|(&from, to)| Some((from, to[way as usize]?)));
            !is_additive
                && space.blanks() == 1
                && pairs.all(|(from, to)| from.abs_diff(images[usize::from(to)]) == 1)
        };
        let symbols =
            classes.iter().map(|&class| table.index.symbols[usize::from(class)]).collect();
        Self {
            table,
            symbols,
            cells,
            images: images.to_vec(),
            keeps_row: Move::ALL.map(stays_adjacent),
        }
    }

    /// The entry after `slide`, if it is in the same `row` as the one before.
    #[inline(always)]
    pub fn entry_in(&self, row: u32, slide: Slide) -> Option<usize> {
        let column = || usize::from(self.images[usize::from(slide.to)]);
        self.keeps_row[slide.way as usize]
            .then(|| row as usize * self.table.index.columns + column())
    }

    /// A board's row and entry.
    #[inline(always)]
    pub fn entry(&self, cells: &[Label], blanks: &[u16]) -> (u32, usize) {
        let (index, labels) =
            (&self.table.index, self.cells.iter().map(|&cell| cells[usize::from(cell)]));
        let column = match *blanks {
            [blank] => self.images[usize::from(blank)].into(),
            _ => index.column((0..).zip(labels.clone()).filter(|it| it.1 == BLANK).map(|it| it.0)),
        };
        let row = index.rank(0, labels.map(|label| self.symbols[usize::from(label)]));
        (row, row as usize * index.columns + column)
    }
}

/// The flips and turns that keep the walls and the goal: where each takes the cells and labels.
pub(super) fn symmetries(space: &Space) -> impl Iterator<Item = (Vec<u16>, Vec<Label>)> {
    Symmetry::all(space.shape).filter(|it| it.image() == space.shape).filter_map(|symmetry| {
        let image =
            |&place: &u16| space.places.binary_search(&(symmetry.map(place.into()) as u16)).ok();
        let images: Vec<usize> = space.places.iter().map(image).collect::<Option<_>>()?;
        let mut labels: Vec<Label> = (0..space.counts.len() as Label).collect();
        let pairs =
            || space.goal.iter().zip(&images).map(|(&wanted, &image)| (wanted, space.goal[image]));
        pairs()
            .filter_map(|(from, to)| from.zip(to))
            .for_each(|(from, to)| labels[usize::from(from)] = to);
        let keeps_goal =
            pairs().all(|(from, to)| from.map(|label| labels[usize::from(label)]) == to);
        let keeps_counts = labels
            .iter()
            .zip(&space.counts)
            .all(|(&to, &count)| space.counts[usize::from(to)] == count);
        (keeps_goal && keeps_counts && labels[usize::from(BLANK)] == BLANK)
            .then(|| (images.into_iter().map(|cell| cell as u16).collect(), labels))
    })
}
