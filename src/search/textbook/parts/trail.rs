//! All that a backtracking search remembers: the moves to the node that it is at, and a stack
//! of the siblings left along the way.
//!
//! It is the textbook's recursion, moved to the heap so that no depth overflows it. Each waiting
//! node has its own packed board, so backtracking has nothing to undo.

use super::Run;
use super::memory::Loan;
use super::packing::Packing;
use super::steps::{Blank, Steps};
use super::successors::{Child, Seed, Successors};
use crate::budget::Limit;
use crate::heuristic::Estimator;
use crate::puzzle::Move;

pub struct Trail<'a, P: Packing, E: Estimator> {
    successors: Successors<'a, P, E>,
    /// For each depth, the blank of the last node expanded there.
    path: Vec<Blank>,
    /// The stack is the first `len` of these, with their boards in `keys`.
    seeds: Vec<Seed<E::Memo>>,
    keys: Vec<u64>,
    len: usize,
    loan: Loan,
}

impl<'a, P: Packing, E: Estimator> Trail<'a, P, E> {
    /// A stack of the start alone.
    #[inline(always)]
    pub fn new(run: &'a Run<'a>, packing: P, estimator: &'a E) -> Result<Self, Limit> {
        let (successors, loan) = (Successors::new(run, packing, estimator), run.memory.loan());
        let mut trail =
            Self { successors, path: vec![], seeds: vec![], keys: vec![], len: 0, loan };
        trail.place(trail.successors.parent)?;
        trail.len = 1;
        Ok(trail)
    }

    /// Takes the newest node off the stack, and gives its c.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<u64> {
        self.successors.run.note_frontier(self.len);
        self.len = self.len.checked_sub(1)?;
        let node = self.seeds[self.len];
        Some(u64::from(node.g) + self.successors.h(node))
    }

    /// Expands the node just popped. Its moves come in reverse, so that the child whose move is
    /// alphabetically first ends on top.
    #[inline(always)]
    pub fn expand(&mut self) -> Result<std::iter::Rev<Steps>, Limit> {
        let node = self.seeds[self.len];
        match self.path.get_mut(node.g as usize) {
            Some(blank) => *blank = node.blank,
            // The children's depth must fit, too.
            None if node.g == u32::MAX => return Err(Limit::Memory),
            None => self.loan.push(&mut self.path, node.blank)?,
        }
        let width = self.successors.goal().len();
        let key = &self.keys[self.len * width..][..width];
        Ok(self.successors.expand(node, key, node.g, || node.g - 1)?.rev())
    }

    /// Generates a child of the node being expanded.
    #[inline(always)]
    pub fn child(&mut self, step: Move) -> Result<Child<E::Memo>, Limit> {
        self.successors.child(step)
    }

    /// Stacks the child just generated if it is `wanted`. That is close to a coin toss, which a
    /// processor cannot predict, so the child is written either way and only the count depends.
    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, child: Child<E::Memo>) -> Result<(), Limit> {
        self.place(child.seed)?;
        self.len += usize::from(wanted);
        Ok(())
    }

    #[inline(always)]
    fn place(&mut self, seed: Seed<E::Memo>) -> Result<(), Limit> {
        if self.len >= self.seeds.len() {
            self.grow()?;
        }
        let key = self.successors.child_key();
        self.seeds[self.len] = seed;
        self.keys[self.len * key.len()..][..key.len()].copy_from_slice(key);
        Ok(())
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Limit> {
        let (room, width) = ((2 * self.len).max(8), self.successors.goal().len());
        self.loan.grow(&mut self.seeds, room)?;
        self.loan.grow(&mut self.keys, room * width)?;
        self.seeds.resize(room, self.successors.parent);
        self.keys.resize(room * width, 0);
        Ok(())
    }

    /// The moves from the start to the child just generated.
    #[inline(always)]
    pub fn moves_to(&self, child: Child<E::Memo>) -> Vec<Move> {
        let blanks = self.path[..child.g as usize].iter().copied().chain([child.seed.blank]);
        blanks.filter_map(Blank::step).collect()
    }
}
