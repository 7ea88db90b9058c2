//! PDB tiers: the collections that a goal can have, from the cheapest to the strongest.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::choice::{self, Partition};
use crate::budget::Limit;
use crate::engine::classic::pdb::index::{Cells, Pattern, Size, canonical_goal, to_canonical};
use crate::engine::classic::pdb::{
    MAX_CELLS, MAX_PARTITIONS, MAX_PDBS, Pdb, PdbCollection, build_seconds,
};
use crate::engine::classic::pruning::{self, Pruner};
use crate::puzzle::{BLANK, Label, Labels, Shape};
use crate::tables::Store;

/// The seconds of one core that a single table may take at each tier made by rule.
const SECONDS_A_PDB: [f64; 5] = [0.02, 0.15, 2.0, 15.0, 60.0];
/// The most cell combinations that a pattern may have: they are indexed afresh on every load.
const MAX_COMBINATIONS: f64 = 1.2e6;
/// The most permutations of a pattern that a search carries along, in sixteen bits.
const MAX_PERMUTATIONS: f64 = 65_536.0;
/// The most entries in an exact table: 3×4 has 12!, half of them unreachable.
const MAX_EXACT: f64 = 5e8;

/// The last tiers of the 24-puzzle add all [compact](choice::compact) patterns of these spreads.
const POOL_SPREADS: [usize; 2] = [30, 33];

/// One collection of PDBs, and the pruner that goes with it.
#[derive(Clone, Debug)]
pub struct Tier {
    /// Partitions of the canonical goal's cells.
    pub partitions: Vec<Partition>,
    /// The different patterns among them and any more for a pool, in the order of building.
    pub patterns: Vec<Pattern>,
    /// How many moves long the pruned sequences are; an exact table needs no search.
    pub pruning: Option<usize>,
}

/// The tiers for a canonical goal, weakest first. Large boards have none.
pub struct Tiers(pub Vec<Tier>);

impl Tiers {
    /// The tiers of the canonical form of `goal`.
    pub fn for_goal(shape: Shape, goal: &[Label]) -> Self {
        if !(2..=MAX_CELLS).contains(&shape.cells()) {
            return Self(Vec::new());
        }
        let (shape, ref goal) = canonical_goal(shape, goal);
        let every_tile =
            (0..).zip(goal).map(|(cell, &label)| u64::from(label != BLANK) << cell).sum();
        let exact = Tier::new(shape, goal, vec![vec![every_tile]], None);
        let size = exact.patterns[0].size();
        let exact = (size.combinations * size.permutations <= MAX_EXACT).then_some(exact);

        let tuned = choice::tuned(shape, goal).into_iter();
        let mut tiers: Vec<_> = tuned
            .map(|(partitions, depth)| Tier::new(shape, goal, partitions, Some(depth)))
            .collect();
        if let Some(strongest) = tiers.last().filter(|_| shape.cells() == 25).cloned() {
            let pooled = |spread| strongest.with(shape, goal, choice::compact(shape, goal, spread));
            tiers.extend(POOL_SPREADS.map(pooled));
        }
        if tiers.is_empty() && !shape.is_line() {
            tiers.extend(
                SECONDS_A_PDB.iter().filter_map(|&seconds| Tier::by_rule(shape, goal, seconds)),
            );
            tiers.dedup_by(|later, earlier| later.partitions == earlier.partitions);
        }
        if let Some(exact) = exact {
            tiers.retain(|tier| 4.0 * tier.build_seconds() < exact.build_seconds());
            tiers.push(exact);
        }
        Self(tiers)
    }
}

impl Tier {
    /// The tables for `partitions` of a canonical goal, and for their mirrors where those fit.
    pub fn new(
        shape: Shape,
        goal: &[Label],
        mut partitions: Vec<Partition>,
        pruning: Option<usize>,
    ) -> Self {
        let mirrors: Vec<_> =
            partitions.iter().filter_map(|v| choice::mirrored(shape, goal, v)).collect();
        partitions.extend(mirrors);
        let pdbs = |partitions: &[Partition]| {
            partitions.iter().flatten().copied().collect::<BTreeSet<_>>().len()
        };
        while partitions.len() > MAX_PARTITIONS || pdbs(&partitions) > MAX_PDBS {
            partitions.pop();
        }
        let cells = partitions.iter().flatten().copied().collect();
        Self { partitions, patterns: Vec::new(), pruning }.with(shape, goal, cells)
    }

    /// This tier, with tables for more patterns.
    fn with(&self, shape: Shape, goal: &[Label], more: BTreeSet<Cells>) -> Self {
        let mut patterns = self.patterns.clone();
        patterns.extend(more.into_iter().map(|cells| Pattern::new(shape, goal, cells).0));
        // The largest first, while there is most room for its scratch space.
        patterns.sort_by(|a, b| b.size().payload().total_cmp(&a.size().payload()).then(a.cmp(b)));
        patterns.dedup();
        Self { patterns, ..self.clone() }
    }

    /// The one table for the tiles that the goal `has` in some cells, if there can be one.
    pub fn of_pattern(
        Labels { shape, goal, .. }: &Labels,
        has: impl Fn(usize) -> bool,
    ) -> Option<Self> {
        (shape.cells() <= MAX_CELLS && !shape.is_line()).then_some(())?;
        let (goal_image, symmetry) = to_canonical(*shape, goal);
        let cells = (0..goal.len()).filter(|&cell| goal[cell] != BLANK && has(cell));
        let cells: Cells = cells.map(|cell| 1 << symmetry.map(cell)).sum();
        let tier = Self { partitions: vec![vec![cells]], patterns: Vec::new(), pruning: None };
        let tier = tier.with(symmetry.image(), &goal_image, [cells].into());
        (cells != 0 && is_indexable(tier.patterns[0].size())).then_some(tier)
    }

    fn by_rule(shape: Shape, goal: &[Label], seconds: f64) -> Option<Self> {
        let fits = |size| is_indexable(size) && build_seconds(size) <= seconds;
        let partition = choice::by_rule(shape, goal, fits);
        if partition.is_empty() || partition.len() > MAX_PDBS {
            return None;
        }
        let mut tier = Self::new(shape, goal, vec![partition], None);
        if !tier.is_exact() {
            let share = tier.build_seconds().min(5.0) / 4.0;
            let is_cheap = |&depth: &usize| pruning::build_seconds(shape, depth) <= share;
            tier.pruning = (4..=24).take_while(is_cheap).last().or(Some(2));
        }
        Some(tier)
    }

    pub fn is_exact(&self) -> bool {
        self.patterns.iter().all(Pattern::is_exact)
    }

    /// The seconds that one core would take to build all its tables.
    pub fn build_seconds(&self) -> f64 {
        self.patterns.iter().map(|pattern| build_seconds(pattern.size())).sum()
    }

    /// Loads or builds its tables, and fits them to `goal`, whose canonical form it was made for.
    pub fn load(
        &self,
        Labels { shape, goal, .. }: &Labels,
        store: &mut Store<'_>,
    ) -> Result<(PdbCollection, Option<Arc<Pruner>>), Limit> {
        let pruner = self.pruning.map(|depth| Pruner::load(*shape, depth, store)).transpose()?;
        let in_order = self.patterns.iter().map(|pattern| Pdb::load(pattern, store));
        let pool = in_order.collect::<Result<Vec<_>, _>>()?;
        let (_, symmetry) = to_canonical(*shape, goal);
        let turn_back = |partition: &Partition| {
            partition.iter().map(|&cells| symmetry.preimage(cells)).collect()
        };
        let partitions: Vec<Partition> = self.partitions.iter().map(turn_back).collect();
        let mut pdbs = PdbCollection::new(*shape, goal, &partitions, |it| Pdb::load(&it, store))?;
        pdbs.pool = pool;
        Ok((pdbs, pruner))
    }
}

fn is_indexable(size: Size) -> bool {
    size.combinations <= MAX_COMBINATIONS && size.permutations <= MAX_PERMUTATIONS
}
