//! A lower bound: the greatest of some sums, whose terms are table lookups and tiles' distances.

use std::ops::Range;
use std::sync::Arc;

use super::Table;
use super::abstraction::{Abstraction, UNCOUNTED};
use super::distances::Distances;
use super::layer::Layer;
use super::lookup::{Lookup, symmetries, turned};
use super::maximum::Maximum;
use super::tiers::Tier;
use crate::engine::classic::pdb::prefetch;
use crate::puzzle::{FAR, Label, Metric, Slide, Space};

pub(crate) struct Bound {
    terms: Vec<Term>,
    sums: Vec<Range<usize>>,
    /// Its lookups, if each sum is a single one and the board has one blank.
    pub(super) maximum: Option<Maximum>,
    /// Whether it is the true distance, as far as a byte holds that.
    pub is_exact: bool,
}

struct Term {
    /// By label, whether a move of such a tile can change the term.
    counts: Vec<bool>,
    source: Source,
}

enum Source {
    Lookup(Lookup),
    /// The tiles' distances, and the most tiles that one move slides.
    Distances(Distances, u32),
}

impl Bound {
    /// The sum of the tiles' distances, round walls, to cells in which they may end.
    pub fn without_tables(space: &Space) -> Self {
        let terms = vec![Term::distances(space, vec![true; space.counts.len()])];
        Self { terms, sums: std::iter::once(0..1).collect(), maximum: None, is_exact: false }
    }

    /// The bound of a tier, with tables from `table_for`.
    pub fn new<E>(
        space: &Space,
        tier: &Tier,
        mut table_for: impl FnMut(&Abstraction) -> Result<Arc<Table>, E>,
    ) -> Result<Self, E> {
        let mut bound =
            Self { terms: Vec::new(), sums: Vec::new(), maximum: None, is_exact: tier.is_exact };
        let mut seen = Vec::new();
        for sum in &tier.sums {
            let tables = sum
                .iter()
                .map(|classes| table_for(&Abstraction::new(space, classes, tier.is_additive)));
            let tables = tables.collect::<Result<Vec<_>, E>>()?;
            for (images, labels) in symmetries(space) {
                let sum: Vec<_> = sum.iter().map(|classes| turned(classes, &labels)).collect();
                let key = Tier::canonical(&sum, tier.is_additive);
                if !seen.contains(&key) {
                    seen.push(key);
                    bound.add_sum(space, sum.iter().zip(&tables), &images, tier.is_additive);
                }
            }
        }
        if !tier.is_additive && space.blanks() == 1 {
            bound.maximum = Some(Maximum::new(space, bound.terms.iter().filter_map(Term::lookup)));
        }
        Ok(bound)
    }

    fn add_sum<'a>(
        &mut self,
        space: &Space,
        tables: impl Iterator<Item = (&'a Vec<Label>, &'a Arc<Table>)>,
        images: &[u16],
        is_additive: bool,
    ) {
        let (first, mut is_left) = (self.terms.len(), vec![true; space.counts.len()]);
        for (classes, table) in tables {
            let counts: Vec<_> =
                classes.iter().map(|&class| !is_additive || class != UNCOUNTED).collect();
            is_left.iter_mut().zip(&counts).for_each(|(is_left, counts)| *is_left &= !counts);
            let lookup = Lookup::new(space, table.clone(), classes, images);
            self.terms.push(Term { counts, source: Source::Lookup(lookup) });
        }
        if is_left.contains(&true) {
            self.terms.push(Term::distances(space, is_left));
        }
        self.sums.push(first..self.terms.len());
    }

    /// The bound for a board; `None` if a table shows that it cannot reach the goal.
    pub fn value(&self, cells: &[Label]) -> Option<u64> {
        // A node's terms have sixteen bits, which a large board's distances outgrow.
        if let [Term { source: Source::Distances(distances, most_tiles), .. }] = &self.terms[..] {
            return Some(distances.total(cells).div_ceil(*most_tiles).into());
        }
        let root = self.root(cells);
        let terms = root.node(0).2;
        let sums = self.sums.iter().map(|sum| total(&terms[sum.clone()]));
        sums.max().filter(|_| !terms.contains(&FAR)).map(u64::from)
    }

    /// Its table, if that is exact.
    pub fn exact_table(&self) -> Option<Arc<Table>> {
        self.terms[0].lookup().filter(|_| self.is_exact).map(|lookup| lookup.table.clone())
    }

    /// Roughly what a node takes.
    pub fn nanoseconds_a_node(&self, space: &Space) -> u64 {
        20 + space.len() as u64 * if self.sums.len() > 1 { 2 } else { 1 }
    }

    pub(super) fn root(&self, start: &[Label]) -> Layer {
        let mut layer = Layer::root(start, self.terms.len());
        self.prune(&mut layer, u32::MAX, &mut Vec::new());
        layer
    }

    /// Brings the live nodes' terms up to date, and drops those whose bound is over `most`.
    pub(super) fn prune(&self, layer: &mut Layer, most: u32, pending: &mut Vec<(u32, usize)>) {
        let mut live = std::mem::take(&mut layer.live);
        for sum in &self.sums {
            for number in sum.clone() {
                self.terms[number].update(number, layer, &live, pending);
            }
            let mut kept = 0;
            for index in 0..live.len() {
                live[kept] = live[index];
                kept += usize::from(total(&layer.node(live[index]).2[sum.clone()]) <= most);
            }
            live.truncate(kept);
        }
        layer.live = live;
    }
}

#[inline(always)]
fn total(terms: &[u16]) -> u32 {
    terms.iter().copied().map(u32::from).sum()
}

impl Term {
    fn lookup(&self) -> Option<&Lookup> {
        if let Source::Lookup(lookup) = &self.source { Some(lookup) } else { None }
    }

    fn distances(space: &Space, counts: Vec<bool>) -> Self {
        let distances = Distances::new(space, &counts);
        let longest = space.shape.rows().max(space.shape.cols()).max(2) as u32 - 1;
        let most_tiles = if space.metric == Metric::MultiTile { longest } else { 1 };
        Self { counts, source: Source::Distances(distances, most_tiles) }
    }

    #[inline]
    fn update(
        &self,
        number: usize,
        layer: &mut Layer,
        live: &[u32],
        pending: &mut Vec<(u32, usize)>,
    ) {
        // Branching on each node would be mispredicted, so those that change are listed first.
        pending.resize(live.len(), (0, 0));
        let mut len = 0;
        for &place in live {
            let moved = |slide: Slide| layer.node(place).0[usize::from(slide.from)];
            pending[len].0 = place;
            len += usize::from(
                layer.edges[place as usize]
                    .slide
                    .is_none_or(|slide| self.counts[usize::from(moved(slide))]),
            );
        }
        match &self.source {
            Source::Lookup(lookup) => {
                let entries = lookup.table.file.payload();
                for (place, entry) in &mut pending[..len] {
                    let (cells, blanks, _) = layer.node(*place);
                    *entry = lookup.entry(cells, blanks);
                    prefetch(&entries[*entry]);
                }
                for &(place, entry) in &pending[..len] {
                    layer.set_term(
                        place,
                        number,
                        Table::decode(entries[entry]).map_or(FAR, u16::from),
                    );
                }
            }
            Source::Distances(distances, most_tiles) => {
                for &(place, _) in &pending[..len] {
                    let moves = distances.total(layer.node(place).0).div_ceil(*most_tiles);
                    layer.set_term(place, number, moves.min(u32::from(FAR) - 1) as u16);
                }
            }
        }
    }
}
