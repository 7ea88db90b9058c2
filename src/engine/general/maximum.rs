//! IDA\*'s quicker way to prune, where the bound is the greatest of some lookups.
//!
//! A move along a table's rows leads to an entry in the same row, which has just been fetched. So a
//! node holds its row in each table, and those lookups rule out many children before they are made.
//! Multi-tile moves go along rows and columns in turn, so there a new row also judges the next move.

use super::layer::Layer;
use super::lookup::Lookup;
use crate::engine::classic::pdb::prefetch;
use crate::puzzle::{Direction, Label, Metric, Slide, Space};

pub(super) struct Maximum {
    lookups: Vec<Lookup>,
    /// For each direction, a bit is set for each lookup whose row such a move does not change.
    kept: [u32; 4],
    /// For multi-tile moves without walls, the cells in a line along each lookup's rows.
    lines: Vec<usize>,
}

/// A [`Maximum`] with its tables' entries at hand. An entry is one more than its distance.
pub(super) struct Pruner<'a> {
    lookups: Vec<(&'a Lookup, &'a [u8])>,
    kept: [u32; 4],
    lines: &'a [usize],
    pending: Vec<(u32, u32)>,
}

impl Maximum {
    pub fn new<'a>(space: &Space, lookups: impl Iterator<Item = &'a Lookup>) -> Self {
        let lookups: Vec<Lookup> = lookups.cloned().collect();
        let keeps_row = |Lookup { images, .. }: &Lookup, way: Direction| {
            let mut pairs = images.iter().zip(&space.neighbours);
            pairs.all(|(from, around)| {
                around[way as usize].is_none_or(|to| from.abs_diff(images[usize::from(to)]) == 1)
            })
        };
        let bits = |way| {
            (0..).zip(&lookups).map(|(bit, lookup)| u32::from(keeps_row(lookup, way)) << bit).sum()
        };
        let (rows, cols) = (space.shape.rows(), space.shape.cols());
        let line = |lookup| if keeps_row(lookup, Direction::Left) { cols } else { rows };
        let has_lines = space.metric == Metric::MultiTile && !space.has_walls();
        let lines = lookups.iter().filter(|_| has_lines).map(line).collect();
        Self { kept: Direction::ALL.map(bits), lines, lookups }
    }

    pub fn pruner(&self) -> Pruner<'_> {
        let lookups =
            self.lookups.iter().map(|lookup| (lookup, lookup.table.file.payload())).collect();
        Pruner { lookups, kept: self.kept, lines: &self.lines, pending: Vec::new() }
    }
}

impl Pruner<'_> {
    /// The layer of one board. Its terms hold the first entry of each of its rows, in two halves.
    pub fn root(&mut self, start: &[Label]) -> Layer {
        let mut layer = Layer::root(start, 2 * self.lookups.len());
        self.prune(&mut layer, u32::MAX);
        layer
    }

    /// Whether the rows that `slide` keeps allow it a bound of at most `most`.
    #[inline(always)]
    pub fn allows(&self, rows: &[u16], slide: Slide, most: u32) -> bool {
        let (mut kept, mut greatest) = (self.kept[slide.way as usize], 0);
        while kept != 0 {
            let number = kept.trailing_zeros() as usize;
            let (lookup, entries) = self.lookups[number];
            let first = usize::from(rows[2 * number]) | usize::from(rows[2 * number + 1]) << 16;
            greatest =
                greatest.max(entries[first + usize::from(lookup.images[usize::from(slide.to)])]);
            kept &= kept - 1;
        }
        u32::from(greatest) <= most.saturating_add(1)
    }

    /// Looks up the rows that have changed, and drops the nodes whose bound is over `most`.
    pub fn prune(&mut self, layer: &mut Layer, most: u32) {
        let (mut live, edges) = (std::mem::take(&mut layer.live), std::mem::take(&mut layer.edges));
        let kept = |place: u32| {
            edges[place as usize].slide.map_or(0, |slide| self.kept[slide.way as usize])
        };
        let kept_by_all = live.iter().fold(u32::MAX, |all, &place| all & kept(place));
        for (number, &(lookup, entries)) in
            self.lookups.iter().enumerate().filter(|it| kept_by_all >> it.0 & 1 == 0)
        {
            self.pending.clear();
            for &place in &live {
                let (cells, blanks, _) = layer.node(place);
                let first = lookup.row_start(cells);
                let entry = first + usize::from(lookup.images[usize::from(blanks[0])]);
                layer.set_term(place, 2 * number, first as u16);
                layer.set_term(place, 2 * number + 1, (first >> 16) as u16);
                self.pending.push((place, entry as u32));
            }
            // In a loop of their own, more of the misses overlap.
            self.pending.iter().for_each(|&(_, entry)| prefetch(&entries[entry as usize]));
            let (line, mut len) = (self.lines.get(number).filter(|_| most > 0), 0);
            for &(place, entry) in &self.pending {
                let mut least = u32::from(entries[entry as usize]);
                // After a move across the rows, the next one stays in the blank's line.
                if let Some(&line) = line.filter(|_| kept(place) >> number & 1 == 0) {
                    let onward = &entries[(entry - entry % line as u32) as usize..][..line];
                    least = 1 + u32::from(onward.iter().copied().fold(u8::MAX, u8::min));
                }
                live[len] = place;
                len += usize::from(least <= most.saturating_add(1));
            }
            live.truncate(len);
        }
        (layer.live, layer.edges) = (live, edges);
    }
}
