//! Turns what a search does into [`Event`]s, for whoever watches it.

use std::cell::RefCell;
use std::ops::ControlFlow;

use super::Run;
use super::chunked::ChunkedVec;
use super::memory::Memory;
use super::steps::Blank;
use crate::budget::Limit;
use crate::engine::classic::heuristic::IncrementalHeuristic;
use crate::puzzle::{Board, Direction, Label, Labels, Shape, Tile};
use crate::textbook::{Event, Node};

/// A receiver of events, which may break off the search.
pub type EventSink<'a> = dyn Fn(Event<'_>) -> ControlFlow<()> + 'a;

/// Where a search holds a node: its place in the store, or its depth on the stack.
pub type Slot = u32;

pub struct Tracer<'a> {
    receive: &'a EventSink<'a>,
    shape: Shape,
    /// The tile that each label stands for.
    tiles: Vec<Tile>,
    /// For each slot, the number of the last node expanded there.
    numbers: RefCell<ChunkedVec<u64>>,
}

impl<'a> Tracer<'a> {
    pub fn new(receive: &'a EventSink<'a>, labels: &Labels, goal: &Board, memory: &Memory) -> Self {
        let numbers = RefCell::new(ChunkedVec::new(memory));
        Self { receive, shape: labels.shape, tiles: labels.tiles(goal), numbers }
    }

    pub fn announce(&self, event: Event<'_>) -> Result<(), Limit> {
        (self.receive)(event).continue_value().ok_or(Limit::Cancelled)
    }

    #[cold]
    pub fn expanded(
        &self,
        number: u64,
        slot: Slot,
        from: Option<(Slot, Direction)>,
        (g, h): (u64, u64),
        cells: &[Label],
    ) -> Result<(), Limit> {
        let mut numbers = self.numbers.borrow_mut();
        while numbers.len() <= slot {
            numbers.push(0)?;
        }
        numbers[slot] = number;
        let (parent, step) = from.map(|(slot, step)| (numbers[slot], step)).unzip();
        self.announce(Event::Expanded { number, parent, node: self.node(step, g, h, cells) })
    }

    #[cold]
    pub fn generated(
        &self,
        parent: Slot,
        step: Direction,
        (g, h): (u64, u64),
        cells: &[Label],
    ) -> Result<(), Limit> {
        let node = self.node(Some(step), g, h, cells);
        self.announce(Event::Generated { parent: self.numbers.borrow()[parent], node })
    }

    fn node<'b>(&'b self, step: Option<Direction>, g: u64, h: u64, cells: &'b [Label]) -> Node<'b> {
        Node { step: step.map(Into::into), g, h, cells, shape: self.shape, tiles: &self.tiles }
    }
}

impl Run<'_> {
    /// Shows the receiver each node of a solution, for as long as it wants them.
    pub fn replay(&self, heuristic: &impl IncrementalHeuristic, moves: &[Direction]) {
        let Some(tracer) = &self.tracer else { return };
        let (mut cells, mut blank) =
            (self.labels.start.clone(), Blank::at_start(self.labels.start_blank()));
        let mut state = heuristic.start(&cells);
        for (g, step) in (0..).zip([None].into_iter().chain(moves.iter().copied().map(Some))) {
            if let Some(step) = step {
                let to = blank.cell();
                blank = self.move_table.after(blank, step);
                cells.swap(blank.cell(), to);
                state = heuristic.after(state, &cells, blank.cell(), to);
            }
            let node = tracer.node(step, g, heuristic.bound(state).into(), &cells);
            if tracer.announce(Event::OnSolution { node }).is_err() {
                return;
            }
        }
    }
}
