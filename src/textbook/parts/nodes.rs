//! The search tree, for the searches that keep it: each node's packed board and parent.

use super::Run;
use super::chunked::ChunkedVec;
use super::packing::Packing;
use super::steps::Steps;
use super::successors::{Child, NodeState, Successors};
use crate::budget::Limit;
use crate::engine::classic::heuristic::IncrementalHeuristic;
use crate::puzzle::Direction;

/// A stored node that is not yet expanded, as a frontier holds it.
#[derive(Clone, Copy)]
pub struct OpenNode<State> {
    pub(super) id: u32,
    state: NodeState<State>,
}

impl<State> OpenNode<State> {
    /// The moves from the start.
    pub fn g(&self) -> u64 {
        self.state.g.into()
    }
}

/// A node's place in the tree.
#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    step: Option<Direction>,
    is_expanded: bool,
}

pub struct Nodes<'a, P: Packing, E: IncrementalHeuristic> {
    pub(super) successors: Successors<'a, P, E>,
    keys: ChunkedVec<u64>,
    links: ChunkedVec<Link>,
}

impl<'a, P: Packing, E: IncrementalHeuristic> Nodes<'a, P, E> {
    /// A tree of the start alone, and that node.
    pub fn new(
        run: &'a Run<'a>,
        packing: P,
        heuristic: &'a E,
    ) -> Result<(Self, OpenNode<E::State>), Limit> {
        let successors = Successors::new(run, packing, heuristic);
        let keys = ChunkedVec::of_rows(&run.memory, successors.goal().len());
        let mut nodes = Self { successors, keys, links: ChunkedVec::new(&run.memory) };
        let start = nodes.push(nodes.successors.parent)?;
        Ok((nodes, start))
    }

    /// The heuristic's bound on the moves left.
    pub fn h(&self, node: OpenNode<E::State>) -> u64 {
        self.successors.h(node.state)
    }

    #[inline(always)]
    pub fn is_goal(&self, node: OpenNode<E::State>) -> bool {
        self.key(node.id) == self.successors.goal()
    }

    /// Makes `node` the parent of the children to come, and gives the moves to them.
    #[inline(always)]
    pub fn expand(&mut self, node: OpenNode<E::State>) -> Result<Steps, Limit> {
        let link = &mut self.links[node.id];
        link.is_expanded = true;
        let key = self.keys.row(node.id, self.successors.goal().len());
        self.successors.expand(node.state, key, node.id, || link.parent)
    }

    /// Generates a child of the node being expanded.
    #[inline(always)]
    pub fn child(&mut self, step: Direction) -> Result<Child<E::State>, Limit> {
        self.successors.child(step)
    }

    /// Stores the child just generated.
    #[inline(always)]
    pub fn store(&mut self, child: Child<E::State>) -> Result<OpenNode<E::State>, Limit> {
        self.push(child.state)
    }

    #[inline(always)]
    fn push(&mut self, state: NodeState<E::State>) -> Result<OpenNode<E::State>, Limit> {
        self.keys.push_row(self.successors.child_key())?;
        let link = Link {
            parent: self.successors.parent_slot,
            step: state.blank.step(),
            is_expanded: false,
        };
        Ok(OpenNode { id: self.links.push(link)?, state })
    }

    /// The moves from the start to a stored node.
    pub fn moves_to(&self, node: OpenNode<E::State>) -> Vec<Direction> {
        self.moves_from(self.links[node.id])
    }

    /// The moves from the start to the child just generated.
    pub fn moves_to_child(&self, child: Child<E::State>) -> Vec<Direction> {
        let parent = self.successors.parent_slot;
        self.moves_from(Link { parent, step: child.state.blank.step(), is_expanded: false })
    }

    fn moves_from(&self, last: Link) -> Vec<Direction> {
        let links = std::iter::successors(Some(last), |link| Some(self.links[link.parent]));
        let mut moves: Vec<Direction> = links.map_while(|link| link.step).collect();
        moves.reverse();
        moves
    }

    pub(super) fn expanded(&self) -> impl Iterator<Item = u32> {
        (0..self.links.len()).filter(|&id| self.links[id].is_expanded)
    }

    #[inline(always)]
    pub(super) fn key(&self, id: u32) -> &[u64] {
        self.keys.row(id, self.successors.goal().len())
    }
}

impl<P: Packing, E: IncrementalHeuristic> Drop for Nodes<'_, P, E> {
    fn drop(&mut self) {
        self.successors.run.note_stored(self.links.len().into());
    }
}
