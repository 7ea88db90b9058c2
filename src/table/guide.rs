//! Tables fitted to one goal, as the user wrote it.
//!
//! A guide has several *views*: partitions of the tiles into *parts*, each with a table. A
//! view's parts add up to a lower bound, and the best view counts. Views may share parts, and
//! one lookup then serves them all. Searches keep the user's orientation, so that ties break
//! alike whatever is cached; only the lookups are turned.

use std::sync::Arc;

use super::part::{Part, Spot};
use super::pattern::Pattern;
use super::pattern_table::PatternTable;
use super::probe::Probe;
use super::{Cells, cells_in};
use crate::puzzle::{Label, Shape, blank_of};

pub(crate) const MAX_VIEWS: usize = 16;
pub(crate) const MAX_PARTS: usize = 32;

/// Each view's lower bound, then zeros.
type Bounds = [u16; MAX_VIEWS];

pub(crate) struct Guide {
    pub shape: Shape,
    parts: Vec<Part>,
    views: usize,
    /// For each label, the parts that have the tile. Between them they are in every view once.
    owners: Vec<Vec<usize>>,
    /// For each label, the steps from each cell to its nearest home. They stand in for a table
    /// where there are too many equal tiles for one.
    steps_home: Vec<Vec<u16>>,
}

impl Guide {
    /// A guide to `goal` from partitions of its cells, with `table_for` to supply the tables.
    pub(super) fn new<E>(
        shape: Shape,
        goal: &[Label],
        views: &[Vec<Cells>],
        mut table_for: impl FnMut(Pattern) -> Result<Arc<PatternTable>, E>,
    ) -> Result<Self, E> {
        let kinds = goal.iter().max().map_or(0, |&last| last + 1);
        let (mut parts, mut owners) = (Vec::<Part>::new(), vec![Vec::new(); kinds.into()]);
        let mut known = Vec::new();
        for &cells in views.iter().flatten() {
            if known.contains(&cells) {
                continue;
            }
            known.push(cells);
            cells_in(cells).for_each(|cell| owners[usize::from(goal[cell])].push(parts.len()));
            let in_views =
                (0..).zip(views).map(|(bit, view)| u16::from(view.contains(&cells)) << bit).sum();
            let (pattern, symmetry) = Pattern::new(shape, goal, cells);
            let mut part = Part::new(in_views, table_for(pattern)?, symmetry, shape, goal);
            // Parts that are turned alike share their slides, so that fewer need to stay cached.
            if let Some(twin) = parts.iter().find(|twin| twin.table_cells == part.table_cells) {
                part.slides = twin.slides.clone();
            }
            parts.push(part);
        }
        owners.iter_mut().for_each(Vec::dedup);
        let homes = |label| (0..goal.len()).filter(move |&cell| goal[cell] == label);
        let steps_home = (0..kinds).map(|label| shape.steps_to_nearest(homes(label))).collect();
        Ok(Self { shape, parts, views: views.len(), owners, steps_home })
    }

    pub fn views(&self) -> usize {
        self.views
    }

    /// The most lookups that one move takes.
    pub fn layers(&self) -> usize {
        self.owners.iter().map(Vec::len).fold(1, usize::max)
    }

    /// The views that `part` is in.
    pub fn views_of(&self, part: usize) -> impl Iterator<Item = usize> {
        cells_in(self.parts[part].views.into())
    }

    /// The number of labels, the blank's included.
    pub fn kinds(&self) -> usize {
        self.steps_home.len()
    }

    pub fn parts(&self) -> usize {
        self.parts.len()
    }

    pub(super) fn part(&self, part: usize) -> &Part {
        &self.parts[part]
    }

    /// The table with every tile, if that is what this guide is.
    pub fn exact(&self) -> Option<&PatternTable> {
        self.exact_part().map(|part| &*part.table)
    }

    pub(super) fn exact_part(&self) -> Option<&Part> {
        self.parts.first().filter(|part| part.table.pattern.is_exact())
    }

    /// Each part's spot and distance, and each view's bound. `None` if a table is unsound.
    pub fn measure(&self, cells: &[Label]) -> Option<(Vec<(Spot, u32)>, Bounds)> {
        let blank = blank_of(cells);
        let (mut parts, mut bounds) = (Vec::new(), [0; MAX_VIEWS]);
        for part in &self.parts {
            let (tiles, order) = part.read(|cell| cells[cell].into());
            let order = &order[..tiles.count_ones() as usize];
            let distance = part.table.distance(tiles, part.table_cells[blank].into(), order)?;
            parts.push((Spot { cells: tiles, rank: part.table.orders.rank(order) }, distance));
            cells_in(part.views.into()).for_each(|view| bounds[view] += distance as u16);
        }
        let unowned = cells
            .iter()
            .enumerate()
            .filter(|&(cell, &label)| cell != blank && self.owners(label).is_empty());
        let steps: u16 = unowned.map(|(cell, &label)| self.steps_home(label)[cell]).sum();
        bounds[..self.views].iter_mut().for_each(|bound| *bound += steps);
        Some((parts, bounds))
    }

    /// The parts that have the tile `label`. If none has, [`Guide::steps_home`] bounds it.
    pub fn owners(&self, label: Label) -> &[usize] {
        &self.owners[usize::from(label)]
    }

    /// The steps from each cell to the nearest home of the tile `label`.
    pub fn steps_home(&self, label: Label) -> &[u16] {
        &self.steps_home[usize::from(label)]
    }

    /// A part's distance modulo 4, read from the whole board.
    pub fn residue(&self, part: usize, cells: &[Label], blank: usize) -> u32 {
        let part = &self.parts[part];
        let spot = part.locate(|cell| cells[cell].into());
        part.table.residue(spot.cells, part.table_cells[blank].into(), spot.rank)
    }

    /// The means to follow the tile `label` through the table of `part`.
    pub fn probe(&self, part: usize, label: Label) -> Probe<'_> {
        Probe::new(&self.parts[part], label)
    }
}
