//! One share of a classic puzzle's search.

use std::sync::Arc;

use super::Job;
use crate::answer::{Answer, Status};
use crate::budget::Limit;
use crate::engine::Pass;
use crate::engine::classic::ida::{self, Heuristics, Shard};
use crate::engine::classic::pruning::Pruner;
use crate::puzzle::Labels;
use crate::tables::OVERHEAD;

impl Job<'_, Labels> {
    /// The best solution in one shard. What a shard proves of its share bounds nothing else.
    pub(super) fn in_shard(self, most: u64, shard: Shard) -> Answer {
        let labels = self.puzzle;
        // No shortest solution is this long, and a share of a tiny board may hold no solution.
        let most = most.min(labels.shape.diameter_bound());
        let found = self.shard_pruner().and_then(|pruner| {
            let share_of = |pass: Pass<'_, Labels>| {
                let heuristics = &Heuristics { pruner: pruner.clone(), ..pass.heuristics.clone() };
                ida::first_solution(labels, Pass { heuristics, ..pass }, Some(shard))
            };
            self.deepen(&mut 0, most, None, Some(&share_of))
        });
        let (status, moves) = match found {
            Ok(None) => (Status::NotInShard, None),
            Ok(moves) => (Status::Solved, moves),
            Err(limit) => (Status::Limit(limit), None),
        };
        self.reply(status, moves, Heuristics::without_tables(labels).lower_bound(labels))
    }

    fn shard_pruner(self) -> Result<Option<Arc<Pruner>>, Limit> {
        let shape = self.puzzle.shape;
        let Some(depth) = Shard::pruning(shape) else { return Ok(None) };
        let mut store = self.solver.tables.store(self.meter)?;
        let needed = store.cost(vec![Pruner::spec(shape, depth, store.threads())]).bytes
            + store.bytes_in_use();
        if needed > self.meter.budget().memory_limit().max(OVERHEAD) {
            return Err(self.meter.refuse_memory(needed));
        }
        Pruner::load(shape, depth, &mut store).map(Some)
    }
}
