//! The general engine, for every [`Space`](crate::puzzle::Space): walls, free cells, several blanks
//! and multi-tile moves, in any combination.
//!
//! An *abstraction* is the same puzzle with some labels merged. Its exact table is a pattern
//! database for the puzzle, and with nothing merged it is the puzzle's own exact table.
//!
//! | file | job |
//! |---|---|
//! | `abstraction`, `index` | say which table is meant, and number its entries |
//! | `table`, `build` | hold them, and fill them by breadth-first search |
//! | `tiers` | chooses the abstractions, in tiers of rising cost |
//! | `lookup`, `distances` | read a table through a symmetry; bound the tiles that are in none |
//! | `bound` | adds those up to a lower bound |
//! | `layer` | a batch of nodes, and their children |
//! | `ida`, `maximum`, `transpositions` | prove |

mod abstraction;
mod bound;
mod build;
mod distances;
mod ida;
mod index;
mod layer;
mod lookup;
mod maximum;
mod table;
mod tiers;
mod transpositions;

pub(crate) use table::Table;

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Engine, ExactTable, Interrupt, Pass, Receiver, UNREACHABLE};
use crate::budget::Limit;
use crate::puzzle::{Label, Move, Shape, Solution, Space, Variant};
use crate::tables::{Store, TableSpec, Tiered};
use abstraction::Abstraction;
use bound::Bound;
use ida::Iteration;
use tiers::Tier;

impl Engine for Variant {
    fn shape(&self) -> Shape {
        self.space.shape
    }

    fn start(&self) -> &[Label] {
        &self.start
    }

    fn is_provable(&self) -> bool {
        self.space.len() <= 16 && Abstraction::entries_of(&self.space.counts, false) <= 1e10
    }

    fn for_each_child(&self, mut visit: impl FnMut(Move, &Self)) {
        let mut child = self.clone();
        for slide in self.space.slides(&self.start) {
            self.space.slide(&mut child.start, slide);
            visit(self.space.to_move(slide), &child);
            self.space.slide(&mut child.start, slide.reversed());
        }
    }

    fn round_to_parity(&self, bound: u64) -> u64 {
        self.space.round_to_parity(&self.start, bound)
    }

    fn lower_bound(&self, bound: &Arc<Bound>) -> u64 {
        bound.value(&self.start).map_or(UNREACHABLE, |value| self.round_to_parity(value))
    }

    fn nanoseconds_a_node(&self, bound: &Arc<Bound>) -> u64 {
        bound.nanoseconds_a_node(&self.space)
    }

    fn exact_table(&self, bound: &Arc<Bound>) -> Option<ExactTable> {
        bound.exact_table().map(ExactTable::General)
    }

    fn first_solution(&self, pass: Pass<'_, Self>) -> Result<Option<Solution>, Interrupt> {
        let mut found = None;
        Iteration { puzzle: self, pass, lists_all: false }.run(&mut |solution| {
            found = Some(solution);
            ControlFlow::Break(())
        })?;
        Ok(found)
    }

    fn all_solutions(
        &self,
        pass: Pass<'_, Self>,
        receive: &mut Receiver<'_>,
    ) -> Result<(), Interrupt> {
        Iteration { puzzle: self, pass, lists_all: true }.run(receive)
    }

    fn variant(&self) -> Cow<'_, Variant> {
        Cow::Borrowed(self)
    }
}

impl Tiered for Variant {
    type Tier = Tier;
    type Heuristics = Arc<Bound>;

    fn goal_key(&self) -> Option<(Shape, Cow<'_, [u16]>)> {
        let Space { shape, metric, places, goal, counts, .. } = &self.space;
        let head = [*metric as u16, places.len() as u16];
        let wanted = goal.iter().map(|wanted| wanted.unwrap_or(u16::MAX));
        let counts = counts.iter().map(|&count| count as u16);
        let key = head.into_iter().chain(places.iter().copied()).chain(wanted).chain(counts);
        tiers::may_have_tables(&self.space).then(|| (*shape, key.collect()))
    }

    fn without_tables(&self) -> Arc<Bound> {
        Arc::new(Bound::without_tables(&self.space))
    }

    fn tiers(&self) -> Vec<Tier> {
        Tier::all(&self.space)
    }

    fn is_exact(tier: &Tier) -> bool {
        tier.is_exact
    }

    fn specs(&self, tier: &Tier, _: usize) -> Vec<TableSpec> {
        tier.abstractions(&self.space).iter().map(Table::spec).collect()
    }

    fn load(&self, tier: &Tier, _: Arc<Bound>, store: &mut Store<'_>) -> Result<Arc<Bound>, Limit> {
        Bound::new(&self.space, tier, |abstraction| Table::load(abstraction, store)).map(Arc::new)
    }
}
