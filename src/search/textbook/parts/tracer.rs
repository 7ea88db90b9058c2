//! Turns what a search does into [`Event`]s, for whoever watches it.

use std::cell::RefCell;
use std::ops::ControlFlow;

use super::Run;
use super::memory::Memory;
use super::pile::Pile;
use super::steps::Blank;
use crate::budget::Limit;
use crate::heuristic::Estimator;
use crate::puzzle::{Label, Labels, Move, Puzzle, Shape, Tile};
use crate::search::{Event, Node};

/// A receiver of events, which may break off the search.
pub type Watch<'a> = dyn Fn(Event<'_>) -> ControlFlow<()> + 'a;

/// A receiver of events, and the tiles that it knows the labels by.
pub struct Watcher<'a> {
    shape: Shape,
    tiles: Vec<Tile>,
    receive: &'a Watch<'a>,
}

impl<'a> Watcher<'a> {
    pub fn new(puzzle: &Puzzle, labels: &Labels, receive: &'a Watch<'a>) -> Self {
        let mut tiles = vec![Tile::Blank; labels.kinds()];
        for (&label, &tile) in labels.goal.iter().zip(puzzle.goal().tiles()) {
            tiles[usize::from(label)] = tile;
        }
        Self { shape: labels.shape, tiles, receive }
    }
}

/// Where a search holds a node: its place in the store, or its depth on the trail.
pub type Slot = u32;

pub struct Tracer<'a> {
    watcher: &'a Watcher<'a>,
    /// For each slot, the number of the last node expanded there.
    numbers: RefCell<Pile<u64>>,
}

impl<'a> Tracer<'a> {
    pub fn new(watcher: &'a Watcher<'a>, memory: &Memory) -> Self {
        Self { watcher, numbers: RefCell::new(Pile::new(memory)) }
    }

    pub fn announce(&self, event: Event<'_>) -> Result<(), Limit> {
        (self.watcher.receive)(event).continue_value().ok_or(Limit::Cancelled)
    }

    #[cold]
    pub fn expanded(
        &self,
        number: u64,
        slot: Slot,
        from: Option<(Slot, Move)>,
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
        step: Move,
        (g, h): (u64, u64),
        cells: &[Label],
    ) -> Result<(), Limit> {
        let node = self.node(Some(step), g, h, cells);
        self.announce(Event::Generated { parent: self.numbers.borrow()[parent], node })
    }

    fn node<'b>(&'b self, step: Option<Move>, g: u64, h: u64, cells: &'b [Label]) -> Node<'b> {
        Node { step, g, h, cells, shape: self.watcher.shape, tiles: &self.watcher.tiles }
    }
}

impl Run<'_> {
    /// Shows the watcher each node of a solution, for as long as it wants them.
    pub fn replay(&self, estimator: &impl Estimator, moves: &[Move]) {
        let Some(tracer) = &self.tracer else { return };
        let (mut cells, mut blank) =
            (self.labels.start.clone(), Blank::at_start(self.labels.start_blank()));
        let mut memo = estimator.start(&cells);
        for (g, step) in (0..).zip([None].into_iter().chain(moves.iter().copied().map(Some))) {
            if let Some(step) = step {
                let to = blank.cell();
                blank = self.grid.after(blank, step);
                cells.swap(blank.cell(), to);
                memo = estimator.after(memo, &cells, blank.cell(), to);
            }
            let node = tracer.node(step, g, estimator.bound(memo).into(), &cells);
            if tracer.announce(Event::OnSolution { node }).is_err() {
                return;
            }
        }
    }
}
