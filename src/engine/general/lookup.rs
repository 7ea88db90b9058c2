//! A table, read through a symmetry of the goal.

use std::sync::Arc;

use super::Table;
use super::index::Symbol;
use crate::engine::classic::pdb::Symmetry;
use crate::puzzle::{BLANK, Label, Space};

#[derive(Clone)]
pub(super) struct Lookup {
    pub table: Arc<Table>,
    /// The symbol of each label. A board with tables has fewer than 256 labels.
    symbols: Box<[Symbol; 256]>,
    /// The board's cell for each of the table's, and the reverse.
    cells: Vec<u16>,
    pub images: Vec<u16>,
}

impl Lookup {
    /// Reads `table` with each label as its class, and each cell as its image.
    pub fn new(space: &Space, table: Arc<Table>, classes: &[Label], images: &[u16]) -> Self {
        let mut cells: Vec<u16> = (0..space.len() as u16).collect();
        cells.sort_by_cached_key(|&cell| usize::from(images[usize::from(cell)]));
        let symbol =
            |label: usize| table.index.symbols[classes.get(label).map_or(0, |&class| class.into())];
        Self {
            symbols: Box::new(std::array::from_fn(symbol)),
            table,
            cells,
            images: images.to_vec(),
        }
    }

    /// The first entry in a board's row.
    #[inline(always)]
    pub fn row_start(&self, cells: &[Label]) -> usize {
        let (index, symbols) = (&self.table.index, &*self.symbols);
        let symbol = |&cell: &u16| symbols[usize::from(cells[usize::from(cell)] as u8)];
        index.rank(0, self.cells.iter().map(symbol)) as usize * index.columns
    }

    #[inline(always)]
    pub fn entry(&self, cells: &[Label], blanks: &[u16]) -> usize {
        let column = match *blanks {
            [blank] => self.images[usize::from(blank)].into(),
            _ => {
                let blanks = (0..).zip(&self.cells).filter(|it| cells[usize::from(*it.1)] == BLANK);
                self.table.index.column(blanks.map(|it| it.0))
            }
        };
        self.row_start(cells) + column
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

/// The class of each label, once a symmetry has taken it to its place in `labels`.
pub(super) fn turned(classes: &[Label], labels: &[Label]) -> Vec<Label> {
    labels.iter().map(|&label| classes[usize::from(label)]).collect()
}
