//! Expands a node: makes its children one at a time, estimates them, and counts and traces both.

use super::Run;
use super::packing::Packing;
use super::steps::{Blank, Steps};
use super::tracer::Slot;
use crate::budget::Limit;
use crate::engine::classic::heuristic::IncrementalHeuristic;
use crate::puzzle::{BLANK, Direction, Label};

/// What a node needs, beside its board, to be expanded.
#[derive(Clone, Copy)]
pub struct NodeState<State> {
    pub g: u32,
    pub blank: Blank,
    h_state: State,
}

/// A node just generated, which its search may keep or drop.
#[derive(Clone, Copy)]
pub struct Child<State> {
    /// The moves from the start.
    pub g: u64,
    /// The heuristic's bound on the moves left.
    pub h: u64,
    /// The same in parts of a move, for a heuristic that gives fractions.
    pub h_parts: u64,
    pub is_goal: bool,
    pub(super) state: NodeState<State>,
}

impl<State> Child<State> {
    /// No solution through this node is shorter.
    pub fn c(&self) -> u64 {
        self.g + self.h
    }
}

pub struct Successors<'a, P: Packing, E: IncrementalHeuristic> {
    pub run: &'a Run<'a>,
    packing: P,
    heuristic: &'a E,
    goal: P::Key,
    /// The node being expanded; at first, the start.
    pub parent: NodeState<E::State>,
    pub parent_slot: Slot,
    parent_key: P::Key,
    /// The parent's board unpacked, if the heuristic needs all of it.
    cells: Vec<Label>,
    child_key: P::Key,
}

impl<'a, P: Packing, E: IncrementalHeuristic> Successors<'a, P, E> {
    #[inline(always)]
    pub fn new(run: &'a Run<'a>, packing: P, heuristic: &'a E) -> Self {
        let (cells, blank) = (run.labels.start.clone(), Blank::at_start(run.labels.start_blank()));
        let (key, goal) = (packing.pack(&cells), packing.pack(&run.labels.goal));
        let parent = NodeState { g: 0, blank, h_state: heuristic.start(&cells) };
        let (parent_key, child_key) = (key.clone(), key);
        Self { run, packing, heuristic, goal, parent, parent_slot: 0, parent_key, cells, child_key }
    }

    #[inline(always)]
    pub fn goal(&self) -> &[u64] {
        self.goal.as_ref()
    }

    /// The board of the child just generated; at first, of the start.
    #[inline(always)]
    pub fn child_key(&self) -> &[u64] {
        self.child_key.as_ref()
    }

    #[inline(always)]
    pub fn h(&self, node: NodeState<E::State>) -> u64 {
        self.heuristic.bound(node.h_state).into()
    }

    /// Makes `node` the parent of the children to come, and gives the moves to them.
    /// A tracer is told that it is at `slot`, and that its own parent is at `above`.
    #[inline(always)]
    pub fn expand(
        &mut self,
        node: NodeState<E::State>,
        key: &[u64],
        slot: Slot,
        above: impl FnOnce() -> Slot,
    ) -> Result<Steps, Limit> {
        (self.parent, self.parent_slot) = (node, slot);
        self.parent_key.as_mut().copy_from_slice(key);
        if E::READS_BOARD {
            self.packing.unpack(&self.parent_key, &mut self.cells);
        }
        let number = self.run.count_expanded();
        if let Some(tracer) = &self.run.tracer {
            let from = node.blank.step().map(|step| (above(), step));
            tracer.expanded(
                number,
                slot,
                from,
                (node.g.into(), self.h(node)),
                &self.unpacked(&self.parent_key),
            )?;
        }
        Ok(self.run.move_table.steps(node.blank))
    }

    #[inline(always)]
    pub fn child(&mut self, step: Direction) -> Result<Child<E::State>, Limit> {
        self.run.count_generated()?;
        let parent = self.parent;
        let blank = self.run.move_table.after(parent.blank, step);
        let (from, to) = (blank.cell(), parent.blank.cell());
        self.child_key.as_mut().copy_from_slice(self.parent_key.as_ref());
        let tile = self.packing.slide(&mut self.child_key, from, to);
        if E::READS_BOARD {
            self.cells[from] = BLANK;
        }
        self.cells[to] = tile;
        let h_state = self.heuristic.after(parent.h_state, &self.cells, from, to);
        let state = NodeState { g: parent.g + 1, blank, h_state };
        let (g, h) = (state.g.into(), self.h(state));
        if let Some(tracer) = &self.run.tracer {
            tracer.generated(self.parent_slot, step, (g, h), &self.unpacked(&self.child_key))?;
        }
        if E::READS_BOARD {
            (self.cells[from], self.cells[to]) = (tile, BLANK);
        }
        let h_parts = self.heuristic.in_parts(h_state);
        Ok(Child { g, h, h_parts, is_goal: self.child_key == self.goal, state })
    }

    #[inline(always)]
    fn unpacked(&self, key: &P::Key) -> Vec<Label> {
        let mut cells = vec![BLANK; self.cells.len()];
        self.packing.unpack(key, &mut cells);
        cells
    }
}
