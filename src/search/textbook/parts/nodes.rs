//! The search tree, for the searches that keep it: each node's packed board and parent.

use super::Run;
use super::packing::Packing;
use super::pile::Pile;
use super::steps::Steps;
use super::successors::{Child, Seed, Successors};
use crate::budget::Limit;
use crate::heuristic::Estimator;
use crate::puzzle::Move;

/// A stored node that is not yet expanded, as a frontier holds it.
#[derive(Clone, Copy)]
pub struct Live<Memo> {
    pub(super) id: u32,
    seed: Seed<Memo>,
}

impl<Memo> Live<Memo> {
    /// The moves from the start.
    pub fn g(&self) -> u64 {
        self.seed.g.into()
    }
}

/// A node's place in the tree.
#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    step: Option<Move>,
    is_expanded: bool,
}

pub struct Nodes<'a, P: Packing, E: Estimator> {
    pub(super) successors: Successors<'a, P, E>,
    keys: Pile<u64>,
    links: Pile<Link>,
}

impl<'a, P: Packing, E: Estimator> Nodes<'a, P, E> {
    /// A tree of the start alone, and that node.
    pub fn new(
        run: &'a Run<'a>,
        packing: P,
        estimator: &'a E,
    ) -> Result<(Self, Live<E::Memo>), Limit> {
        let successors = Successors::new(run, packing, estimator);
        let keys = Pile::of_rows(&run.memory, successors.goal().len());
        let mut nodes = Self { successors, keys, links: Pile::new(&run.memory) };
        let start = nodes.push(nodes.successors.parent)?;
        Ok((nodes, start))
    }

    /// The heuristic's bound on the moves left.
    pub fn h(&self, node: Live<E::Memo>) -> u64 {
        self.successors.h(node.seed)
    }

    #[inline(always)]
    pub fn is_goal(&self, node: Live<E::Memo>) -> bool {
        self.key(node.id) == self.successors.goal()
    }

    /// Makes `node` the parent of the children to come, and gives the moves to them.
    #[inline(always)]
    pub fn expand(&mut self, node: Live<E::Memo>) -> Result<Steps, Limit> {
        let link = &mut self.links[node.id];
        link.is_expanded = true;
        let key = self.keys.row(node.id, self.successors.goal().len());
        self.successors.expand(node.seed, key, node.id, || link.parent)
    }

    /// Generates a child of the node being expanded.
    #[inline(always)]
    pub fn child(&mut self, step: Move) -> Result<Child<E::Memo>, Limit> {
        self.successors.child(step)
    }

    /// Stores the child just generated.
    #[inline(always)]
    pub fn store(&mut self, child: Child<E::Memo>) -> Result<Live<E::Memo>, Limit> {
        self.push(child.seed)
    }

    #[inline(always)]
    fn push(&mut self, seed: Seed<E::Memo>) -> Result<Live<E::Memo>, Limit> {
        self.keys.push_row(self.successors.child_key())?;
        let link = Link {
            parent: self.successors.parent_slot,
            step: seed.blank.step(),
            is_expanded: false,
        };
        Ok(Live { id: self.links.push(link)?, seed })
    }

    /// The moves from the start to a stored node.
    pub fn moves_to(&self, node: Live<E::Memo>) -> Vec<Move> {
        self.moves_from(self.links[node.id])
    }

    /// The moves from the start to the child just generated.
    pub fn moves_to_child(&self, child: Child<E::Memo>) -> Vec<Move> {
        let parent = self.successors.parent_slot;
        self.moves_from(Link { parent, step: child.seed.blank.step(), is_expanded: false })
    }

    fn moves_from(&self, last: Link) -> Vec<Move> {
        let links = std::iter::successors(Some(last), |link| Some(self.links[link.parent]));
        let mut moves: Vec<Move> = links.map_while(|link| link.step).collect();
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

impl<P: Packing, E: Estimator> Drop for Nodes<'_, P, E> {
    fn drop(&mut self) {
        self.successors.run.note_stored(self.links.len().into());
    }
}
