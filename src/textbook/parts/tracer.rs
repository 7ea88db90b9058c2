//! Turns what a search does into [`Event`]s, for whoever watches it.

use std::cell::RefCell;
use std::ops::ControlFlow;

use super::Run;
use super::chunked::ChunkedVec;
use super::memory::Memory;
use super::steps::Blank;
use crate::budget::Limit;
use crate::engine::classic::heuristic::IncrementalHeuristic;
use crate::puzzle::{Direction, Label, Labels, Puzzle, Shape, Tile};
use crate::textbook::{Event, Node};

/// A receiver of events, which may break off the search.
pub type EventSink<'a> = dyn Fn(Event<'_>) -> ControlFlow<()> + 'a;

/// A receiver of events, and the tiles that it knows the labels by.
pub struct Listener<'a> {
    shape: Shape,
    tiles: Vec<Tile>,
    receive: &'a EventSink<'a>,
}

impl<'a> Listener<'a> {
    pub fn new(puzzle: &Puzzle, labels: &Labels, receive: &'a EventSink<'a>) -> Self {
        Self { shape: labels.shape, tiles: labels.tiles(puzzle.goal()), receive }
    }
}

/// Where a search holds a node: its place in the store, or its depth on the stack.
pub type Slot = u32;

pub struct Tracer<'a> {
    listener: &'a Listener<'a>,
    /// For each slot, the number of the last node expanded there.
    numbers: RefCell<ChunkedVec<u64>>,
}

impl<'a> Tracer<'a> {
    pub fn new(listener: &'a Listener<'a>, memory: &Memory) -> Self {
        Self { listener, numbers: RefCell::new(ChunkedVec::new(memory)) }
    }

    pub fn announce(&self, event: Event<'_>) -> Result<(), Limit> {
        (self.listener.receive)(event).continue_value().ok_or(Limit::Cancelled)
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
        Node {
            step: step.map(Into::into),
            g,
            h,
            cells,
            shape: self.listener.shape,
            tiles: &self.listener.tiles,
        }
    }
}

impl Run<'_> {
    /// Shows the listener each node of a solution, for as long as it wants them.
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
