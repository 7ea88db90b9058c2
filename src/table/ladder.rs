//! The levels of tables that a goal can have, from the cheapest to the strongest.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::guide::{Guide, MAX_PARTS, MAX_VIEWS};
use super::partitions::{self, Partition};
use super::pattern::{Pattern, Size};
use super::store::{Need, Store, build_seconds};
use super::symmetry::{canonical_goal, to_canonical};
use super::{MAX_CELLS, Pruner};
use crate::budget::{Limit, Meter};
use crate::puzzle::{BLANK, Label, Shape};

/// The seconds of one core that a single table may take at each level made by rule.
const STEPS: [f64; 5] = [0.02, 0.15, 2.0, 15.0, 60.0];
/// The most sets of cells that a pattern may have: they are indexed afresh on every load.
const MAX_SETS: f64 = 1.2e6;
/// The most orders of a pattern that a search carries along, in sixteen bits.
const MAX_ORDERS: f64 = 65_536.0;
/// The most entries in an exact table: 3×4 has 12!, half of them unreachable.
const MAX_EXACT: f64 = 5e8;

/// One set of tables.
#[derive(Clone, Debug)]
pub(crate) struct Level {
    /// Partitions of the canonical goal's cells.
    pub(super) views: Vec<Partition>,
    patterns: Vec<Pattern>,
    /// How many moves long the pruned sequences are; an exact table needs no search.
    pruning: Option<usize>,
}

/// The levels for a canonical goal, weakest first. Large boards have none.
pub(crate) struct Ladder(pub Vec<Level>);

impl Ladder {
    /// The ladder of the canonical form of `goal`.
    pub fn for_goal(shape: Shape, goal: &[Label]) -> Self {
        if !(2..=MAX_CELLS).contains(&shape.cells()) {
            return Self(Vec::new());
        }
        let (shape, ref goal) = canonical_goal(shape, goal);
        let every_tile =
            (0..).zip(goal).map(|(cell, &label)| u64::from(label != BLANK) << cell).sum();
        let exact = Level::new(shape, goal, vec![vec![every_tile]], None);
        let size = exact.patterns[0].size();
        let exact = (size.sets * size.orders <= MAX_EXACT).then_some(exact);

        let tuned = partitions::tuned(shape, goal).into_iter();
        let mut levels: Vec<_> =
            tuned.map(|(views, depth)| Level::new(shape, goal, views, Some(depth))).collect();
        if levels.is_empty() && !shape.is_line() {
            levels.extend(STEPS.iter().filter_map(|&seconds| Level::by_rule(shape, goal, seconds)));
            levels.dedup_by(|later, earlier| later.views == earlier.views);
        }
        if let Some(exact) = exact {
            levels.retain(|level| 4.0 * level.build_seconds() < exact.build_seconds());
            levels.push(exact);
        }
        Self(levels)
    }
}

impl Level {
    /// The tables for `views` of a canonical goal, and for their mirrors where those fit.
    pub fn new(
        shape: Shape,
        goal: &[Label],
        mut views: Vec<Partition>,
        pruning: Option<usize>,
    ) -> Self {
        let mirrors: Vec<_> =
            views.iter().filter_map(|v| partitions::mirrored(shape, goal, v)).collect();
        views.extend(mirrors);
        let parts = |views: &[Partition]| views.iter().flatten().collect::<BTreeSet<_>>().len();
        while views.len() > MAX_VIEWS || parts(&views) > MAX_PARTS {
            views.pop();
        }
        let pattern = |&cells| Pattern::new(shape, goal, cells).0;
        let mut patterns: Vec<_> = views.iter().flatten().map(pattern).collect();
        // The largest first, while there is most room for its scratch space.
        patterns.sort_by(|a, b| b.size().payload().total_cmp(&a.size().payload()).then(a.cmp(b)));
        patterns.dedup();
        Self { views, patterns, pruning }
    }

    fn by_rule(shape: Shape, goal: &[Label], seconds: f64) -> Option<Self> {
        let fits = |size: Size| {
            size.sets <= MAX_SETS && size.orders <= MAX_ORDERS && build_seconds(size) <= seconds
        };
        let partition = partitions::by_rule(shape, goal, fits);
        if partition.is_empty() || partition.len() > MAX_PARTS {
            return None;
        }
        let mut level = Self::new(shape, goal, vec![partition], None);
        if !level.is_exact() {
            let share = level.build_seconds().min(5.0) / 4.0;
            let is_cheap = |&depth: &usize| Need::Pruner(shape, depth).build_seconds() <= share;
            level.pruning = (4..=24).take_while(is_cheap).last().or(Some(2));
        }
        Some(level)
    }

    pub fn views(&self) -> usize {
        self.views.len()
    }

    pub fn is_exact(&self) -> bool {
        self.patterns.iter().all(Pattern::is_exact)
    }

    /// The files that the level needs for a board of `shape`, in the order of building.
    pub fn needs(&self, shape: Shape) -> impl Iterator<Item = Need> {
        let pruner = self.pruning.map(|depth| Need::Pruner(shape, depth));
        pruner.into_iter().chain(self.patterns.iter().cloned().map(Need::Table))
    }

    /// The seconds that one core would take to build all its tables.
    pub fn build_seconds(&self) -> f64 {
        self.patterns.iter().map(|pattern| build_seconds(pattern.size())).sum()
    }

    /// The most memory that it takes to make from nothing, on one thread.
    pub fn build_bytes(&self, shape: Shape) -> u64 {
        Store::default().price(self.needs(shape)).bytes
    }

    /// Loads or builds the level, and fits it to `goal`, whose canonical form it was made for.
    pub fn equip(
        &self,
        shape: Shape,
        goal: &[Label],
        store: &mut Store,
        meter: &Meter<'_>,
    ) -> Result<(Guide, Option<Arc<Pruner>>), Limit> {
        let pruner = self.pruning.map(|depth| store.pruner(shape, depth, meter)).transpose()?;
        let in_order = self.patterns.iter().map(|pattern| store.table(pattern, meter));
        let _held = in_order.collect::<Result<Vec<_>, _>>()?;
        let (_, symmetry) = to_canonical(shape, goal);
        let turn_back =
            |view: &Partition| view.iter().map(|&cells| symmetry.preimage(cells)).collect();
        let views: Vec<Partition> = self.views.iter().map(turn_back).collect();
        Ok((Guide::new(shape, goal, &views, |pattern| store.table(&pattern, meter))?, pruner))
    }
}
