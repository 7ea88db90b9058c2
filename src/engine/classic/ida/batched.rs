//! Searches a subtree with pattern databases, a batch of nodes at a time.
//!
//! The stack holds whole nodes, the alphabetically first on top. Replacing the top few by their
//! successors keeps that order, so this is depth-first search with a wide front.

use super::expander::{
    BatchEvaluator, CachedEvaluator, Expander, MAX_BOUND, Node, PATH_LEN, WithEvaluator,
    with_direct,
};
use super::{Interrupt, Iteration, NodeCounter, SubtreeResult, SubtreeSearch};
use crate::engine::classic::pdb::PdbCollection;
use crate::engine::classic::pruning::Pruner;
use crate::puzzle::{Direction, PackedMoves};

/// `None` if the tables are unsound, or the bound is past what a node counts to.
pub(super) fn subtree_search<'a>(
    iteration: &'a Iteration<'a>,
    (collection, pruner): (&'a PdbCollection, &'a Pruner),
) -> Option<Box<dyn SubtreeSearch + 'a>> {
    struct New<'a>(&'a Iteration<'a>, &'a Pruner);

    impl<'a> WithEvaluator<'a> for New<'a> {
        type Output = Option<Box<dyn SubtreeSearch + 'a>>;

        fn run<const CELLS: usize, B: BatchEvaluator<CELLS> + 'a>(
            self,
            evaluator: B,
        ) -> Self::Output {
            let Self(Iteration { labels, pass, .. }, pruner) = self;
            let bound = u8::try_from(pass.bound).ok().filter(|&bound| bound <= MAX_BOUND)?.into();
            let (expander, root) = Expander::new(evaluator, pruner, labels.shape, &labels.start)?;
            let (path, moves, stack) = (vec![root], Vec::new(), Vec::new());
            Some(Box::new(Batched { expander, bound, path, moves, stack }))
        }
    }
    match CachedEvaluator::new(collection, iteration.cache_bytes) {
        Some(cached) => New(iteration, pruner).run(cached),
        None => with_direct(collection, New(iteration, pruner)),
    }
}

struct Batched<'a, const CELLS: usize, B: BatchEvaluator<CELLS>> {
    expander: Expander<'a, CELLS, B>,
    bound: u16,
    /// The root and the nodes after each of `moves`. The next subtree shares most of them.
    path: Vec<Node<CELLS, B::PdbStates>>,
    moves: Vec<Direction>,
    stack: Vec<Node<CELLS, B::PdbStates>>,
}

impl<const CELLS: usize, B: BatchEvaluator<CELLS>> SubtreeSearch for Batched<'_, CELLS, B> {
    fn search_subtree(
        &mut self,
        prefix: &[Direction],
        counter: &mut NodeCounter<'_>,
    ) -> SubtreeResult {
        // Partitions that were chosen for this board may see farther than the bound.
        if self.path[0].bounds.iter().any(|&bound| u16::from(bound) > self.bound) {
            return Ok(None);
        }
        let mut moves = prefix.to_vec();
        // A node holds only its first moves, so a long solution is found again from there on.
        loop {
            let Some(top) = self.follow(&moves, counter)? else { return Ok(None) };
            let Some(goal) = self.search(top, counter)? else { return Ok(None) };
            moves.extend(goal.path.last(goal.depth.min(PATH_LEN).into()));
            if goal.depth <= PATH_LEN {
                return Ok(Some(moves));
            }
        }
    }
}

impl<const CELLS: usize, B: BatchEvaluator<CELLS>> Batched<'_, CELLS, B> {
    /// The node that `moves` lead to, with its depth counted afresh, unless it is cut off.
    fn follow(
        &mut self,
        moves: &[Direction],
        counter: &mut NodeCounter<'_>,
    ) -> Result<Option<Node<CELLS, B::PdbStates>>, Interrupt> {
        let shared = self.moves.iter().zip(moves).take_while(|(old, new)| old == new).count();
        self.moves.truncate(shared);
        self.path.truncate(shared + 1);
        for &step in &moves[shared..] {
            self.stack.clear();
            let parent = self.expander.load(&self.path[self.moves.len()..]);
            counter.count(self.expander.expand(parent, self.moves_left(), &mut self.stack))?;
            let Some(&(mut node)) = self.stack.iter().find(|node| node.path.moves().eq([step]))
            else {
                return Ok(None);
            };
            (node.path, node.depth) = (PackedMoves::empty(), 0);
            self.path.push(node);
            self.moves.push(step);
        }
        Ok(self.path.last().copied())
    }

    fn moves_left(&self) -> u16 {
        self.bound - self.moves.len() as u16
    }

    /// The alphabetically first goal below `top`.
    fn search(
        &mut self,
        top: Node<CELLS, B::PdbStates>,
        counter: &mut NodeCounter<'_>,
    ) -> Result<Option<Node<CELLS, B::PdbStates>>, Interrupt> {
        let limit = self.moves_left();
        let mut found = None;
        self.stack.clear();
        self.stack.push(top);
        let mut fresh = 0;
        loop {
            // All that lies under a goal on the stack comes after it; what lies above may beat it.
            if let Some(index) = self.stack[fresh..].iter().rposition(Node::is_goal) {
                found = self.stack.drain(..=fresh + index).next_back();
            }
            if self.stack.is_empty() {
                return Ok(found);
            }
            let take = B::BATCH.min(counter.room() as usize / 2 + 1);
            fresh = self.stack.len().saturating_sub(take);
            let batch = self.expander.load(&self.stack[fresh..]);
            self.stack.truncate(fresh);
            counter.count(self.expander.expand(batch, limit, &mut self.stack))?;
        }
    }
}
