//! The tuned engine, for the classic puzzle and whatever a relabelling makes into one.
//!
//! `ida` searches, steered by a `heuristic` or by the pattern databases of `pdb`, and `pruning`
//! spares it the move sequences that only repeat others.

pub(crate) mod heuristic;
pub(crate) mod ida;
pub(crate) mod pdb;
pub(crate) mod pruning;

use std::borrow::Cow;
use std::sync::Arc;

use super::{Engine, ExactTable, Interrupt, Pass, Receiver, Refinement};
use crate::binary::{self, State};
use crate::budget::{Limit, Meter};
use crate::puzzle::{Direction, Label, Labels, Metric, Move, Shape, Solution, Variant, blank_of};
use crate::tables::{Store, TableSpec, Tiered};
use heuristic::{IncrementalHeuristic, SparseDistances};
use ida::Heuristics;
use pdb::{LookupCache, Pdb, Pool, Tier, Tiers};
use pruning::Pruner;

/// Roughly what a node of [`SparseDistances`] takes.
const SPARSE_NANOSECONDS: u64 = 40;

impl Engine for Labels {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn start(&self) -> &[Label] {
        &self.start
    }

    fn is_provable(&self) -> bool {
        self.shape.cells() <= 16
            || (self.kinds() <= 8 && SparseDistances::suit(self) && self.arrangements() <= 2e6)
    }

    fn for_each_child(&self, mut visit: impl FnMut(Move, &Self)) {
        let (mut child, blank) = (self.clone(), self.start_blank());
        for direction in Direction::ALL {
            let Some(tile) = self.shape.neighbour(blank, direction) else { continue };
            child.start.swap(blank, tile);
            visit(direction.into(), &child);
            child.start.swap(blank, tile);
        }
    }

    fn round_to_parity(&self, bound: u64) -> u64 {
        Labels::round_to_parity(self, bound)
    }

    fn lower_bound(&self, heuristics: &Heuristics) -> u64 {
        heuristics.lower_bound(self)
    }

    fn nanoseconds_a_node(&self, heuristics: &Heuristics) -> u64 {
        let without_pdbs = 50 + heuristics.transport.cells_read() as u64 / 6;
        heuristics.tables().map_or(without_pdbs, |(pdbs, _)| {
            // Through a lookup cache, many lookups cost no more than two in the tables.
            let lookups =
                if LookupCache::suits(pdbs) { pdbs.layers().min(2) } else { pdbs.layers() };
            20 + 25 * lookups as u64
        })
    }

    fn exact_table(&self, heuristics: &Heuristics) -> Option<ExactTable> {
        let pdbs = heuristics.collection.clone().filter(|pdbs| pdbs.exact().is_some())?;
        let (shape, goal, is_distinct) = (self.shape, self.goal.clone(), self.is_distinct());
        Some(ExactTable::Classic { pdbs, shape, goal, is_distinct })
    }

    fn first_solution(&self, pass: Pass<'_, Self>) -> Result<Option<Solution>, Interrupt> {
        ida::first_solution(self, pass, None)
    }

    fn all_solutions(
        &self,
        pass: Pass<'_, Self>,
        receive: &mut Receiver<'_>,
    ) -> Result<(), Interrupt> {
        ida::all_solutions(self, pass, receive)
    }

    fn variant(&self) -> Cow<'_, Variant> {
        Cow::Owned(Variant::of_labels(self, Metric::SingleTile))
    }

    /// The built-in table has some puzzles, and a single line leaves no choice.
    fn without_search(&self) -> Option<Solution> {
        let shape = self.shape;
        if shape.is_line() {
            let (from, to) = (self.start_blank(), self.goal_blank());
            let on = if shape.rows() == 1 { Direction::Right } else { Direction::Down };
            let direction = if to < from { on.opposite() } else { on };
            return Some(vec![direction; from.abs_diff(to)].into());
        }
        if shape.rows() != 3 || shape.cols() != 3 || self.kinds() > 3 {
            return None;
        }
        let state = |cells: &[Label]| {
            let ones = (0..).zip(cells).map(|(cell, &label)| u32::from(label == 2) << cell).sum();
            State::new(blank_of(cells) as u32, ones)
        };
        binary::moves(state(&self.start), state(&self.goal))
    }

    fn look_up(&self, heuristics: &Heuristics, meter: &Meter<'_>) -> Option<Solution> {
        let (moves, reads) = heuristics.collection.as_ref()?.descend(&self.start)?;
        meter.record(reads);
        Some(moves.into())
    }

    /// Lists the true distances, if the tiles have few enough arrangements.
    fn refine(&self, heuristics: &mut Heuristics, terms: Refinement<'_>) -> Result<(), Interrupt> {
        let Refinement { margin, most, tables, meter, poll } = terms;
        if SparseDistances::suit(self) {
            let (least, memory) = (heuristics.lower_bound(self), tables.search_memory(meter)?);
            poll(least, 0)?;
            let distances = SparseDistances::new(self, (margin, most), memory, |proven, nodes| {
                let polled = poll(self.round_to_parity(proven), nodes * SPARSE_NANOSECONDS);
                meter.spend(nodes).map_err(Interrupt::from).and(polled)
            })?;
            heuristics.sparse = Some(Arc::new(distances));
        }
        Ok(())
    }

    /// Only the tables of distinct tiles serve other goals, and other partitions.
    fn backward(&self) -> Option<Self> {
        let has_tables = self.shape.cells() <= pdb::MAX_CELLS;
        (has_tables && self.is_distinct() && !self.is_provable()).then(|| self.reversed())
    }

    fn tailored(&self, sources: &[Heuristics], bound: u64, nodes: u64) -> Option<Heuristics> {
        let pruner = sources[0].pruner.clone()?;
        let tables = sources.iter().filter_map(Heuristics::tables);
        let pool = Pool::new(self, tables.flat_map(|(pdbs, _)| &pdbs.pool));
        let collection = Some(Arc::new(ida::tailored(self, &pool, &pruner, bound, nodes)?));
        Some(Heuristics { collection, pruner: Some(pruner), ..self.without_tables() })
    }

    /// Every 24-puzzle is within reach of a patient user. Larger random boards take about a
    /// quarter more moves than linear conflict sees.
    fn likely_length(&self, heuristics: &Heuristics) -> Option<f64> {
        (self.shape.cells() > 25).then(|| 1.25 * f64::from(heuristics.transport.value(&self.start)))
    }
}

impl Tiered for Labels {
    type Tier = Tier;
    type Heuristics = Heuristics;

    fn goal_key(&self) -> Option<(Shape, Cow<'_, [u16]>)> {
        (self.shape.cells() <= pdb::MAX_CELLS).then(|| (self.shape, self.goal.as_slice().into()))
    }

    fn tables_key(&self) -> Option<(Shape, Vec<u16>)> {
        Some(pdb::canonical_goal(self.shape, &self.goal))
    }

    fn without_tables(&self) -> Heuristics {
        Heuristics::without_tables(self)
    }

    fn tiers(&self) -> Vec<Tier> {
        Tiers::for_goal(self.shape, &self.goal).0
    }

    fn is_exact(tier: &Tier) -> bool {
        tier.is_exact()
    }

    fn specs(&self, tier: &Tier, threads: usize) -> Vec<TableSpec> {
        let pruner = tier.pruning.map(|depth| Pruner::spec(self.shape, depth, threads));
        pruner.into_iter().chain(tier.patterns.iter().map(Pdb::spec)).collect()
    }

    fn load(
        &self,
        tier: &Tier,
        old: Heuristics,
        store: &mut Store<'_>,
    ) -> Result<Heuristics, Limit> {
        let (collection, pruner) = tier.load(self, store)?;
        Ok(Heuristics { collection: Some(Arc::new(collection)), pruner, ..old })
    }
}
