//! Searches a subtree with pattern tables, a batch of nodes at a time.
//!
//! The stack holds whole nodes, the alphabetically first on top. Replacing the top few by their
//! successors keeps that order, so this is depth-first search with a wide front.

use super::prefixes::unpack;
use super::{Explored, Explorer, Halt, Iteration, Watch};
use crate::puzzle::Move;
use crate::search::expander::{
    Bounder, Expander, MAX_BOUND, Node, PATH_LEN, Recalled, WithBounder, with_direct,
};
use crate::table::{Guide, Pruner};

/// `None` if the tables are unsound, or the bound is past what a node counts to.
pub(super) fn explorer<'a>(
    iteration: &'a Iteration<'a>,
    (guide, pruner): (&'a Guide, &'a Pruner),
) -> Option<Box<dyn Explorer + 'a>> {
    struct New<'a>(&'a Iteration<'a>, &'a Pruner);

    impl<'a> WithBounder<'a> for New<'a> {
        type Output = Option<Box<dyn Explorer + 'a>>;

        fn run<const CELLS: usize, B: Bounder<CELLS> + 'a>(self, bounder: B) -> Self::Output {
            let Self(Iteration { labels, bound, .. }, pruner) = self;
            let bound = u8::try_from(*bound).ok().filter(|&bound| bound <= MAX_BOUND)?.into();
            let (expander, root) = Expander::new(bounder, pruner, labels.shape, &labels.start)?;
            let (trail, moves, stack) = (vec![root], Vec::new(), Vec::new());
            Some(Box::new(Batched { expander, bound, trail, moves, stack }))
        }
    }
    match Recalled::new(guide, iteration.recall_bytes) {
        Some(recalled) => New(iteration, pruner).run(recalled),
        None => with_direct(guide, New(iteration, pruner)),
    }
}

struct Batched<'a, const CELLS: usize, B: Bounder<CELLS>> {
    expander: Expander<'a, CELLS, B>,
    bound: u16,
    /// The root and the nodes after each of `moves`. The next subtree shares most of them.
    trail: Vec<Node<CELLS, B::Parts>>,
    moves: Vec<Move>,
    stack: Vec<Node<CELLS, B::Parts>>,
}

impl<const CELLS: usize, B: Bounder<CELLS>> Explorer for Batched<'_, CELLS, B> {
    fn explore(&mut self, prefix: &[Move], watch: &mut Watch<'_>) -> Explored {
        let mut moves = prefix.to_vec();
        // A node holds only its first moves, so a long solution is found again from there on.
        loop {
            let Some(top) = self.follow(&moves, watch)? else { return Ok(None) };
            let Some(goal) = self.search(top, watch)? else { return Ok(None) };
            moves.extend(unpack(goal.path.into(), goal.depth.min(PATH_LEN).into()));
            if goal.depth <= PATH_LEN {
                return Ok(Some(moves));
            }
        }
    }
}

impl<const CELLS: usize, B: Bounder<CELLS>> Batched<'_, CELLS, B> {
    /// The node that `moves` lead to, with its depth counted afresh, unless it is cut off.
    fn follow(
        &mut self,
        moves: &[Move],
        watch: &mut Watch<'_>,
    ) -> Result<Option<Node<CELLS, B::Parts>>, Halt> {
        let shared = self.moves.iter().zip(moves).take_while(|(old, new)| old == new).count();
        self.moves.truncate(shared);
        self.trail.truncate(shared + 1);
        for &step in &moves[shared..] {
            self.stack.clear();
            let parent = self.expander.load(&self.trail[self.moves.len()..]);
            watch.count(self.expander.expand(parent, self.moves_left(), &mut self.stack))?;
            let Some(&(mut node)) = self.stack.iter().find(|node| node.path == step as u64) else {
                return Ok(None);
            };
            (node.path, node.depth) = (0, 0);
            self.trail.push(node);
            self.moves.push(step);
        }
        Ok(self.trail.last().copied())
    }

    fn moves_left(&self) -> u16 {
        self.bound - self.moves.len() as u16
    }

    /// The alphabetically first goal below `top`.
    fn search(
        &mut self,
        top: Node<CELLS, B::Parts>,
        watch: &mut Watch<'_>,
    ) -> Result<Option<Node<CELLS, B::Parts>>, Halt> {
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
            let take = B::BATCH.min(watch.room() as usize / 2 + 1);
            fresh = self.stack.len().saturating_sub(take);
            let batch = self.expander.load(&self.stack[fresh..]);
            self.stack.truncate(fresh);
            watch.count(self.expander.expand(batch, limit, &mut self.stack))?;
        }
    }
}
