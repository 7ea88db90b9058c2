//! All that a backtracking search remembers: the moves to the node that it is at, and a stack
//! of the siblings left along the way.
//!
//! It is the textbook's recursion, moved to the heap so that no depth overflows it. Each waiting
//! node has its own packed board, so backtracking has nothing to undo.

use super::Run;
use super::memory::Reservation;
use super::packing::Packing;
use super::steps::{Blank, Steps};
use super::successors::{Child, NodeState, Successors};
use crate::budget::Limit;
use crate::engine::classic::heuristic::IncrementalHeuristic;
use crate::puzzle::Direction;

pub struct DfsStack<'a, P: Packing, E: IncrementalHeuristic> {
    successors: Successors<'a, P, E>,
    /// For each depth, the blank of the last node expanded there.
    path: Vec<Blank>,
    /// The stack is the first `len` of these, with their boards in `keys`.
    states: Vec<NodeState<E::State>>,
    keys: Vec<u64>,
    len: usize,
    reservation: Reservation,
}

impl<'a, P: Packing, E: IncrementalHeuristic> DfsStack<'a, P, E> {
    /// A stack of the start alone.
    #[inline(always)]
    pub fn new(run: &'a Run<'a>, packing: P, heuristic: &'a E) -> Result<Self, Limit> {
        let (successors, reservation) =
            (Successors::new(run, packing, heuristic), run.memory.reservation());
        let mut stack =
            Self { successors, path: vec![], states: vec![], keys: vec![], len: 0, reservation };
        stack.place(stack.successors.parent)?;
        stack.len = 1;
        Ok(stack)
    }

    /// Takes the newest node off the stack, and gives its c.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<u64> {
        self.successors.run.note_frontier(self.len);
        self.len = self.len.checked_sub(1)?;
        let node = self.states[self.len];
        Some(u64::from(node.g) + self.successors.h(node))
    }

    /// Expands the node just popped. Its moves come in reverse, so that the child whose move is
    /// alphabetically first ends on top.
    #[inline(always)]
    pub fn expand(&mut self) -> Result<std::iter::Rev<Steps>, Limit> {
        let node = self.states[self.len];
        match self.path.get_mut(node.g as usize) {
            Some(blank) => *blank = node.blank,
            // The children's depth must fit, too.
            None if node.g == u32::MAX => return Err(Limit::Memory),
            None => self.reservation.push(&mut self.path, node.blank)?,
        }
        let width = self.successors.goal().len();
        let key = &self.keys[self.len * width..][..width];
        Ok(self.successors.expand(node, key, node.g, || node.g - 1)?.rev())
    }

    /// Generates a child of the node being expanded.
    #[inline(always)]
    pub fn child(&mut self, step: Direction) -> Result<Child<E::State>, Limit> {
        self.successors.child(step)
    }

    /// Stacks the child just generated if it is `wanted`. That is close to a coin toss, which a
    /// processor cannot predict, so the child is written either way and only the count depends.
    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, child: Child<E::State>) -> Result<(), Limit> {
        self.place(child.state)?;
        self.len += usize::from(wanted);
        Ok(())
    }

    #[inline(always)]
    fn place(&mut self, state: NodeState<E::State>) -> Result<(), Limit> {
        if self.len >= self.states.len() {
            self.grow()?;
        }
        let key = self.successors.child_key();
        self.states[self.len] = state;
        self.keys[self.len * key.len()..][..key.len()].copy_from_slice(key);
        Ok(())
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Limit> {
        let (room, width) = ((2 * self.len).max(8), self.successors.goal().len());
        self.reservation.grow(&mut self.states, room)?;
        self.reservation.grow(&mut self.keys, room * width)?;
        self.states.resize(room, self.successors.parent);
        self.keys.resize(room * width, 0);
        Ok(())
    }

    /// The moves from the start to the child just generated.
    #[inline(always)]
    pub fn moves_to(&self, child: Child<E::State>) -> Vec<Direction> {
        let blanks = self.path[..child.g as usize].iter().copied().chain([child.state.blank]);
        blanks.filter_map(Blank::step).collect()
    }
}
