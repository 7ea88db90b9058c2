//! One iteration of IDA\* (Korf, 1985), depth-first over batches of nodes.
//!
//! Batches keep their order, so solutions come in the order of their moves.

use super::layer::{Layer, trace};
use super::maximum::Maximum;
use super::transpositions::Transpositions;
use crate::budget::Limit;
use crate::engine::{Interrupt, Pass, Receiver};
use crate::puzzle::{Metric, Slide, Variant};

/// The cells of the nodes that are expanded together.
const BATCH_CELLS: usize = 768;
/// The most nodes, and the most cells in them, between two looks at the clock.
const STRIDE: usize = 2048;
const STRIDE_CELLS: usize = 1 << 22;

pub(super) struct Iteration<'a> {
    pub puzzle: &'a Variant,
    pub pass: Pass<'a, Variant>,
    /// Whether every solution is wanted, or only the first.
    pub lists_all: bool,
}

impl Iteration<'_> {
    /// Gives each solution to `receive`, until that breaks.
    pub fn run(&self, receive: &mut Receiver<'_>) -> Result<(), Interrupt> {
        let Pass { expected_nodes, meter, count, check, .. } = self.pass;
        // The last iteration may have been too short to look at the budget.
        if expected_nodes > 0 {
            meter.spend(0)?;
        }
        let stride = STRIDE.min(STRIDE_CELLS / self.puzzle.space.len()) as u64;
        let mut uncounted = 0;
        let ended = self.search(receive, |nodes| {
            uncounted += nodes;
            if uncounted < stride {
                return Ok(());
            }
            count(uncounted);
            meter.spend(std::mem::take(&mut uncounted))?;
            check()
        });
        meter.record(uncounted);
        count(uncounted);
        ended
    }

    fn search(
        &self,
        receive: &mut Receiver<'_>,
        mut spend: impl FnMut(u64) -> Result<(), Interrupt>,
    ) -> Result<(), Interrupt> {
        let Pass { heuristics: bound, bound: length, tables, meter, .. } = self.pass;
        let (Variant { space, start, .. }, memory) = (self.puzzle, tables.search_memory(meter)?);
        // With true distances, every live node leads to a solution.
        let batch =
            if bound.is_exact { 1 } else { BATCH_CELLS.div_ceil(space.len() * space.blanks()) };
        let most_children = match space.metric {
            Metric::SingleTile => 4 * space.blanks(),
            Metric::MultiTile => space.shape.rows() + space.shape.cols(),
        };
        let mut pruner = bound.maximum.as_ref().map(Maximum::pruner);
        let mut transpositions = Transpositions::new(space, self.lists_all, memory / 2);
        let memory = if transpositions.is_some() { memory / 2 } else { memory };
        // Each depth's layer, and how many of its live nodes have been expanded.
        let mut stack =
            vec![(pruner.as_mut().map_or_else(|| bound.root(start), |it| it.root(start)), 0)];
        let (mut depth, mut pending, mut held) = (0, Vec::new(), 0);
        loop {
            if depth as u64 == length {
                let leaves = &stack[depth].0;
                for &place in
                    leaves.live.iter().filter(|&&place| space.is_goal(leaves.node(place).0))
                {
                    let slides = trace(stack[..=depth].iter().map(|it| &it.0.edges[..]), place);
                    if receive(space.solution(slides)).is_break() {
                        return Ok(());
                    }
                }
            }
            while depth as u64 == length || stack[depth].1 == stack[depth].0.live.len() {
                let Some(above) = depth.checked_sub(1) else { return Ok(()) };
                depth = above;
            }
            if stack.len() == depth + 1 {
                stack.push((Layer::default(), 0));
            }
            let [(parents, done), (children, expanded)] = &mut stack[depth..depth + 2] else {
                unreachable!()
            };
            let places = &parents.live[*done..parents.live.len().min(*done + batch)];
            // One node of a large board can have more children than the memory has room for.
            let (room, node_bytes) = (children.edges.capacity(), parents.node_bytes());
            let more = (places.len() * most_children).saturating_sub(room) as u64;
            if held + more * node_bytes > memory {
                return Err(Limit::Memory.into());
            }
            let most = u32::try_from(length - depth as u64 - 1).unwrap_or(u32::MAX);
            let nodes = children.expand(space, parents, places, |terms, last, next| {
                (self.lists_all || last.is_none_or(|last| is_in_order(last, next)))
                    && pruner.as_ref().is_none_or(|pruner| pruner.allows(terms, next, most))
            });
            (*done, *expanded, depth) = (*done + places.len(), 0, depth + 1);
            match &mut pruner {
                Some(pruner) => pruner.prune(children, most),
                None => bound.prune(children, most, &mut pending),
            }
            if let Some(transpositions) = &mut transpositions {
                transpositions.prune(children, depth);
            }
            held += (children.edges.capacity() - room) as u64 * node_bytes;
            spend(nodes)?;
        }
    }
}

/// Moves of two blanks that share no cell commute, so only one order of them need be tried.
#[inline(always)]
fn is_in_order(last: Slide, next: Slide) -> bool {
    next.from == last.to || next.to == last.from || last < next
}
