//! One iteration of IDA\* (Korf, 1985), depth-first over batches of nodes.
//!
//! Batches keep their order, so solutions come in the order of their moves.

use std::ops::ControlFlow;

use super::Bound;
use super::layer::{Layer, trace};
use super::maximum::Maximum;
use super::transpositions::Transpositions;
use crate::budget::Limit;
use crate::puzzle::{Label, Slide, Space};

/// The cells of the nodes that are expanded together.
const BATCH_CELLS: usize = 768;

pub(crate) struct Iteration<'a> {
    pub space: &'a Space,
    pub bound: &'a Bound,
    pub start: &'a [Label],
    /// The length of the solutions to find. There must be no shorter one.
    pub length: u64,
    /// Whether every solution is wanted, or only the first.
    pub lists_all: bool,
    /// The bytes that it may hold.
    pub memory: u64,
}

impl Iteration<'_> {
    /// Gives each solution to `receive` until that breaks, and tells `spend` of the nodes.
    pub fn run<E: From<Limit>>(
        &self,
        mut spend: impl FnMut(u64) -> Result<(), E>,
        mut receive: impl FnMut(Vec<Slide>) -> ControlFlow<()>,
    ) -> Result<(), E> {
        let Self { space, bound, length, .. } = *self;
        // With true distances, every live node leads to a solution.
        let batch =
            if bound.is_exact { 1 } else { BATCH_CELLS.div_ceil(space.len() * space.blanks()) };
        let mut pruner = bound.maximum.as_ref().map(Maximum::pruner);
        let mut transpositions = Transpositions::new(space, self.lists_all, self.memory / 2);
        let memory = if transpositions.is_some() { self.memory / 2 } else { self.memory };
        // Each depth's layer, and how many of its live nodes have been expanded.
        let mut stack = vec![(
            pruner.as_mut().map_or_else(|| bound.root(self.start), |it| it.root(self.start)),
            0,
        )];
        let (mut depth, mut pending, mut held) = (0, Vec::new(), 0);
        loop {
            if depth as u64 == length {
                let leaves = &stack[depth].0;
                for &place in
                    leaves.live.iter().filter(|&&place| space.is_goal(leaves.node(place).0))
                {
                    if receive(trace(stack[..=depth].iter().map(|it| &it.0.edges[..]), place))
                        .is_break()
                    {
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
            let room = children.edges.capacity();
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
            held += (children.edges.capacity() - room) as u64 * children.node_bytes();
            if held > memory {
                return Err(Limit::Memory.into());
            }
            spend(nodes)?;
        }
    }
}

/// Moves of two blanks that share no cell commute, so only one order of them need be tried.
#[inline(always)]
fn is_in_order(last: Slide, next: Slide) -> bool {
    next.from == last.to || next.to == last.from || last < next
}
