//! Slides a window along the moves, and has IDA* look for a shorter way across it.
//!
//! On a large board, only the cells around the blank's path are searched.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Step;
use crate::budget::{Limit, Meter};
use crate::engine::classic::ida::{Heuristics, IdleWorkers, Interrupt, Iteration};
use crate::puzzle::{Label, Labels, Move, Shape};

/// A board with more cells is cropped, to this many cells beyond the blank's path.
const MOST_WHOLE: usize = 36;
const MARGIN: usize = 1;

/// One pass of the window over all the moves.
#[derive(Clone, Copy)]
pub(crate) struct Pass {
    pub window: usize,
    /// How far the window goes on when it finds nothing.
    pub stride: usize,
    /// A window that takes more nodes is left as it is.
    pub nodes: u64,
}

/// Shortens `steps`, as far as it gets. Gives a lower bound for the whole, if one window held it.
pub(crate) fn shorten_windows(
    labels: &Labels,
    steps: &mut Vec<Step>,
    pass: Pass,
    meter: &Meter<'_>,
) -> Result<u64, Limit> {
    // The board is between the moves behind, in `steps`, and those ahead, the next one last.
    let mut ahead: Vec<Step> = steps.drain(..).rev().collect();
    let mut board =
        Board { shape: labels.shape, cells: labels.start.clone(), blank: labels.start_blank() };
    let mut slide_along = || loop {
        let window: Vec<Move> =
            ahead.iter().rev().take(pass.window).map(|step| step.step).collect();
        let (is_last, puzzle) = (window.len() == ahead.len(), board.across(&window));
        let (bound, found) = search(&puzzle, window.len() as u64, pass.nodes, meter)?;
        let Some(shorter) = found else {
            if is_last {
                return Ok(if steps.is_empty() && puzzle.shape == labels.shape {
                    bound
                } else {
                    0
                });
            }
            for step in ahead.drain(ahead.len() - pass.stride..).rev() {
                board.slide(step.step);
                steps.push(step);
            }
            continue;
        };
        // What the two ways have in common at either end stays the user's.
        let same = |pair: &(&Move, &Move)| pair.0 == pair.1;
        let head = shorter.iter().zip(&window).take_while(same).count();
        let tail = shorter[head..].iter().rev().zip(window.iter().rev()).take_while(same).count();
        let new = shorter[head..shorter.len() - tail]
            .iter()
            .map(|&step| Step { step, origin: Step::NEW });
        ahead.splice(ahead.len() - window.len() + tail..ahead.len() - head, new.rev());
        // The windows that overlap this one may now be shortened too.
        for step in steps.drain(steps.len().saturating_sub(pass.window - 1)..).rev() {
            board.slide(step.step.opposite());
            ahead.push(step);
        }
    };
    let outcome = slide_along();
    steps.extend(ahead.into_iter().rev());
    outcome
}

/// A lower bound, and a shortest solution if it has fewer than `length` moves and is found in time.
fn search(
    labels: &Labels,
    length: u64,
    most_nodes: u64,
    meter: &Meter<'_>,
) -> Result<(u64, Option<Vec<Move>>), Limit> {
    meter.spend(0)?;
    let (heuristics, nodes) = (&Heuristics::without_tables(labels), AtomicU64::new(0));
    let mut bound = heuristics.lower_bound(labels);
    while bound < length {
        let iteration = Iteration {
            labels,
            heuristics,
            bound,
            shard: None,
            expected_nodes: 0,
            cache_bytes: 0,
            idle_workers: &IdleWorkers::new(1, 1),
            meter,
            count: &|more| _ = nodes.fetch_add(more, Relaxed),
            check: &|| {
                if nodes.load(Relaxed) < most_nodes { Ok(()) } else { Err(Interrupt::Paused) }
            },
        };
        match iteration.run() {
            Ok(None) => bound += 2,
            Ok(found) => return Ok((bound, found)),
            Err(Interrupt::Paused) => break,
            Err(Interrupt::Limit(limit)) => return Err(limit),
        }
    }
    Ok((bound, None))
}

struct Board {
    shape: Shape,
    cells: Vec<Label>,
    blank: usize,
}

impl Board {
    fn slide(&mut self, step: Move) {
        let to = self.shape.neighbour(self.blank, step).expect("the moves are legal");
        self.cells.swap(self.blank, to);
        self.blank = to;
    }

    /// The puzzle of getting from here to where `moves` lead.
    fn across(&mut self, moves: &[Move]) -> Labels {
        let (shape, mut path) = (self.shape, vec![self.blank]);
        for &step in moves {
            self.slide(step);
            path.push(self.blank);
        }
        let margin = if shape.cells() <= MOST_WHOLE { MOST_WHOLE } else { MARGIN };
        let [rows, cols] = [(0, shape.rows()), (1, shape.cols())].map(|(axis, len)| {
            let lines = path.iter().map(|&cell| shape.displacement(0, cell)[axis] as usize);
            let (first, last) =
                lines.fold((len, 0), |(first, last), line| (line.min(first), line.max(last)));
            first.saturating_sub(margin)..len.min(last + 1 + margin)
        });
        let cropped = |cells: &[Label]| -> Vec<Label> {
            rows.clone()
                .flat_map(|row| &cells[row * shape.cols()..][cols.clone()])
                .copied()
                .collect()
        };
        let goal = cropped(&self.cells);
        moves.iter().rev().for_each(|step| self.slide(step.opposite()));
        let part = Shape::new(rows.len(), cols.len()).expect("it is part of a board");
        Labels::relabelled(part, &cropped(&self.cells), &goal)
    }
}
