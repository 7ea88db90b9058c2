//! Searches a subtree with pattern tables, a batch of nodes at a time.
//!
//! The stack holds whole nodes, the alphabetically first on top. Replacing the top few by their
//! successors keeps that order, so this is depth-first search with a wide front.

use super::prefixes::unpack;
use super::{Explored, Explorer, Halt, Iteration, Watch};
use crate::puzzle::Move;
use crate::search::expander::{BATCH, Expander, MAX_BOUND, Node, PATH_LEN, WithNodes, with_nodes};
use crate::table::{Guide, Pruner};

/// `None` if the tables are unsound, or the bound is past what a node counts to.
pub(super) fn explorer<'a>(
    iteration: &'a Iteration<'a>,
    (guide, pruner): (&'a Guide, &'a Pruner),
) -> Option<Box<dyn Explorer + 'a>> {
    struct New<'a>(&'a Iteration<'a>, &'a Guide, &'a Pruner);

    impl<'a> WithNodes for New<'a> {
        type Output = Option<Box<dyn Explorer + 'a>>;

        fn run<const CELLS: usize, const PARTS: usize, const PASSED: usize>(self) -> Self::Output {
            let Self(iteration, guide, pruner) = self;
            let root = Node::root(guide, &iteration.labels.start)?;
            Some(Box::new(Batched::<CELLS, PARTS, PASSED> {
                expander: Expander::new(guide, pruner, root),
                trail: vec![root],
                bound: u8::try_from(iteration.bound)
                    .ok()
                    .filter(|&bound| bound <= MAX_BOUND)?
                    .into(),
                moves: Vec::new(),
                stack: Vec::new(),
            }))
        }
    }
    with_nodes(guide, New(iteration, guide, pruner))
}

struct Batched<'a, const CELLS: usize, const PARTS: usize, const PASSED: usize> {
    expander: Expander<'a, CELLS, PARTS, PASSED>,
    bound: u16,
    /// The root and the nodes after each of `moves`. The next subtree shares most of them.
    trail: Vec<Node<CELLS, PARTS>>,
    moves: Vec<Move>,
    stack: Vec<Node<CELLS, PARTS>>,
}

impl<const CELLS: usize, const PARTS: usize, const PASSED: usize> Explorer
    for Batched<'_, CELLS, PARTS, PASSED>
{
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

impl<const CELLS: usize, const PARTS: usize, const PASSED: usize>
    Batched<'_, CELLS, PARTS, PASSED>
{
    /// The node that `moves` lead to, with its depth counted afresh, unless it is cut off.
    fn follow(
        &mut self,
        moves: &[Move],
        watch: &mut Watch<'_>,
    ) -> Result<Option<Node<CELLS, PARTS>>, Halt> {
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
        top: Node<CELLS, PARTS>,
        watch: &mut Watch<'_>,
    ) -> Result<Option<Node<CELLS, PARTS>>, Halt> {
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
            let take = BATCH.min(watch.room() as usize / 2 + 1);
            fresh = self.stack.len().saturating_sub(take);
            let batch = self.expander.load(&self.stack[fresh..]);
            self.stack.truncate(fresh);
            watch.count(self.expander.expand(batch, limit, &mut self.stack))?;
        }
    }
}
