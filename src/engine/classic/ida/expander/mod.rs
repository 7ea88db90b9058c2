//! Generates the successors of many boards at once, with their h from a PDB collection.
//!
//! A lookup waits on main memory, and whether a successor survives is unpredictable. One board at
//! a time, the processor would stall on both. So each stage of the work runs over the whole batch
//! in a loop that does not branch on the data, and the waits overlap.
//!
//! There are two batch evaluators. `direct` suits any collection; `cached` is faster where a move
//! takes many lookups. The `evaluators` benchmark shows what each gains.

mod cached;
mod direct;
mod node;

use std::hint::select_unpredictable;

use crate::engine::classic::pruning::Pruner;
use crate::puzzle::{BLANK, Direction, Label, Shape};
pub(super) use cached::CachedEvaluator;
pub(super) use direct::{WithEvaluator, with_direct};
use node::Candidate;
pub(super) use node::{MAX_BOUND, Node, PATH_LEN};

const MOST_PARENTS: usize = 128;
/// Room for all their successors.
const ROOM: usize = 4 * MOST_PARENTS;

type Parents<const CELLS: usize, PdbStates> = [Node<CELLS, PdbStates>; MOST_PARENTS];

/// A way of reading a collection's tables for many successors at once.
pub(crate) trait BatchEvaluator<const CELLS: usize> {
    /// What a node carries for it.
    type PdbStates: Copy + 'static;
    /// The most boards to expand at once.
    const BATCH: usize;

    /// The node for a board, or `None` if the tables are unsound or its bound too large.
    fn root(&self, labels: &[Label]) -> Option<Node<CELLS, Self::PdbStates>>;

    /// Moves those of the first `count` candidates that are within their limit to the front,
    /// in order, and gives their number.
    fn prune(
        &mut self,
        parents: &Parents<CELLS, Self::PdbStates>,
        live: &mut [Candidate; ROOM],
        count: usize,
    ) -> usize;

    /// Gives a copy of a surviving candidate's parent the candidate's own PDB states and bounds.
    fn apply(&self, candidate: Candidate, node: &mut Node<CELLS, Self::PdbStates>);
}

pub(super) struct Expander<'a, const CELLS: usize, B: BatchEvaluator<CELLS>> {
    evaluator: B,
    transitions: &'a [[u32; 4]],
    /// What each move adds to the blank's cell.
    offsets: [u8; 4],
    parents: Box<Parents<CELLS, B::PdbStates>>,
    pruner_states: [[u32; 4]; MOST_PARENTS],
    live: [Candidate; ROOM],
}

impl<'a, const CELLS: usize, B: BatchEvaluator<CELLS>> Expander<'a, CELLS, B> {
    /// An expander and the node for `start`, unless [`BatchEvaluator::root`] has none.
    pub fn new(
        evaluator: B,
        pruner: &'a Pruner,
        shape: Shape,
        start: &[Label],
    ) -> Option<(Self, Node<CELLS, B::PdbStates>)> {
        let root = evaluator.root(start)?;
        let expander = Self {
            evaluator,
            transitions: pruner.transitions(),
            offsets: shape.offsets().map(|offset| offset as u8),
            parents: Box::new([root; MOST_PARENTS]),
            pruner_states: [[0; 4]; MOST_PARENTS],
            live: [Candidate::default(); ROOM],
        };
        Some((expander, root))
    }

    /// Takes a batch of at most [`BatchEvaluator::BATCH`] parents, for [`Expander::expand`].
    #[inline]
    pub fn load(&mut self, parents: &[Node<CELLS, B::PdbStates>]) -> Loaded {
        self.parents[..parents.len()].copy_from_slice(parents);
        Loaded(parents.len())
    }

    /// Pushes those successors of the batch whose depth and bound add up to at most `limit`,
    /// each parent's in reverse alphabetical order. Gives the number generated.
    /// The parents must be within the limit themselves.
    pub fn expand(
        &mut self,
        Loaded(parents): Loaded,
        limit: u16,
        successors: &mut Vec<Node<CELLS, B::PdbStates>>,
    ) -> u64 {
        let generated = self.list_candidates(parents.min(MOST_PARENTS), limit).min(ROOM);
        let count = self.evaluator.prune(&self.parents, &mut self.live, generated);
        let (live, first) = (&self.live[..count], successors.len());
        successors.extend(live.iter().map(|candidate| self.parents[candidate.id() / 4]));
        for (node, &candidate) in successors[first..].iter_mut().zip(live) {
            self.apply(candidate, node);
        }
        generated as u64
    }

    #[inline(always)]
    fn list_candidates(&mut self, parents: usize, limit: u16) -> usize {
        for (states, node) in self.pruner_states.iter_mut().zip(&self.parents[..parents]) {
            *states = self.transitions[node.pruner_state as usize].map(u32::from_le);
        }
        let mut count = 0;
        for (parent, node) in self.parents[..parents].iter().enumerate() {
            let limit = (limit - node.depth).min(MAX_BOUND.into()) as u8;
            for step in (0..4).rev() {
                let to = node.blank.wrapping_add(self.offsets[step]) % CELLS as u8;
                let (id, slide) = ((4 * parent + step) as u16, 4 * node.blank + step as u8);
                let label = node.cells[usize::from(to)];
                self.live[count % ROOM] = Candidate { id, slide, to, label, limit };
                count += usize::from(self.pruner_states[parent][step] != Pruner::REJECT);
            }
        }
        count
    }

    /// Turns a copy of a candidate's parent into the successor.
    #[inline(always)]
    fn apply(&self, candidate: Candidate, node: &mut Node<CELLS, B::PdbStates>) {
        let id = candidate.id();
        self.evaluator.apply(candidate, node);
        node.cells[usize::from(node.blank) % CELLS] = candidate.label;
        node.cells[usize::from(candidate.to) % CELLS] = BLANK as u8;
        let path = node.path.then(Direction::from_bits(id));
        node.path = select_unpredictable(node.depth < PATH_LEN, path, node.path);
        node.pruner_state = self.pruner_states[id / 4][id % 4];
        (node.depth, node.blank) = (node.depth + 1, candidate.to);
    }
}

/// How many parents an expander holds.
pub(super) struct Loaded(usize);

/// Moves the items that `keep` marks to the front, without a branch on each, and counts them.
#[inline(always)]
fn retain<T: Copy>(items: &mut [T; ROOM], keep: &[bool]) -> usize {
    let mut kept = 0;
    for (index, &keep) in keep.iter().enumerate() {
        items[kept % ROOM] = items[index % ROOM];
        kept += usize::from(keep);
    }
    kept
}
