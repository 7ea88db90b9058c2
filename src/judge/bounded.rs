//! IDA\* for a task with a small K. It needs no tables, and reuses its buffers from task to task.
//!
//! It has two lower bounds. One is the number of misplaced tiles. The other is the earth mover's
//! distance, over rows plus over columns: at each cut between two lines of the board, a label's
//! surplus on one side must cross, and a move takes one tile across one cut. For distinct tiles
//! that is the Manhattan distance.
//!
//! ```text
//! start  1 1 | 2      goal  2 1 | 1      left of the cut, the start has
//!        2 _ | 2            2 _ | 2      one 1 too many and one 2 too few
//! ```

use crate::puzzle::{BLANK, Direction, Label, Labels, Shape};

/// The surpluses of more labels than this take too long to set up.
const MOST_KINDS: usize = 64;
/// The search recurses, and a deeper one would rarely end.
const DEEPEST: u64 = 255;

/// The search gave up.
pub(super) struct GaveUp;

#[derive(Default)]
pub(super) struct BoundedSearch {
    shape: Option<Shape>,
    /// The legal moves from each of the blank's cells.
    slides: Vec<Vec<Slide>>,
    cells: Vec<Label>,
    goal: Vec<Label>,
    /// By label and then by cut: how many more such tiles than in the goal lie before the cut.
    surplus: Vec<i32>,
    /// A cut follows each row and each column.
    cuts: usize,
    /// The nodes that the last search generated.
    pub nodes: u64,
}

#[derive(Clone, Copy)]
struct Slide {
    /// The cell of the tile that moves.
    tile: usize,
    cut: usize,
    /// What its crossing adds to the surplus.
    gain: i32,
}

#[derive(Clone, Copy)]
struct Node {
    blank: usize,
    last_blank: usize,
    misplaced: i32,
    crossings: i32,
}

impl BoundedSearch {
    /// The distance, if it is at most `most`. Gives up after `most_nodes` nodes.
    pub fn distance(
        &mut self,
        labels: &Labels,
        most: u64,
        most_nodes: u64,
    ) -> Result<Option<u64>, GaveUp> {
        self.nodes = 0;
        let root = self.set_up(labels)?;
        let mut bound = labels.round_to_parity(root.misplaced.max(root.crossings) as u64);
        while bound <= most {
            if bound > DEEPEST {
                return Err(GaveUp);
            }
            if self.reaches(root, bound as i32, most_nodes) {
                return if self.nodes > most_nodes { Err(GaveUp) } else { Ok(Some(bound)) };
            }
            bound += 2;
        }
        Ok(None)
    }

    fn set_up(&mut self, labels: &Labels) -> Result<Node, GaveUp> {
        let (shape, kinds) = (labels.shape, labels.kinds());
        if kinds > MOST_KINDS {
            return Err(GaveUp);
        }
        if self.shape.replace(shape) != Some(shape) {
            self.slides = (0..shape.cells()).map(|blank| slides(shape, blank)).collect();
            self.cuts = shape.rows() + shape.cols();
        }
        self.cells.clone_from(&labels.start);
        self.goal.clone_from(&labels.goal);
        self.surplus.clear();
        self.surplus.resize(kinds * self.cuts, 0);

        let mut misplaced = 0;
        let rows = labels.start.chunks(shape.cols()).zip(labels.goal.chunks(shape.cols()));
        for (row, (start, goal)) in rows.enumerate() {
            for (col, (&here, &wanted)) in start.iter().zip(goal).enumerate() {
                misplaced += i32::from(here != wanted && here != BLANK);
                for cut in [row, shape.rows() + col] {
                    self.surplus[usize::from(here) * self.cuts + cut] += 1;
                    self.surplus[usize::from(wanted) * self.cuts + cut] -= 1;
                }
            }
        }
        // The rows' counts add up to 0, so one running sum serves the columns too.
        let (mut sum, mut crossings) = (0, 0);
        for surplus in &mut self.surplus[self.cuts..] {
            sum += *surplus;
            *surplus = sum;
            crossings += sum.abs();
        }
        Ok(Node { blank: labels.start_blank(), last_blank: usize::MAX, misplaced, crossings })
    }

    /// Whether the goal is at most `left` moves on, or the nodes have run out.
    /// If so, the board is not restored.
    fn reaches(&mut self, node: Node, left: i32, most_nodes: u64) -> bool {
        if node.misplaced == 0 || self.nodes > most_nodes {
            return true;
        }
        for index in 0..self.slides[node.blank].len() {
            let Slide { tile, cut, gain } = self.slides[node.blank][index];
            if tile == node.last_blank {
                continue;
            }
            self.nodes += 1;
            let label = self.cells[tile];
            let entry = usize::from(label) * self.cuts + cut;
            let surplus = self.surplus[entry];
            let crossings = node.crossings + (surplus + gain).abs() - surplus.abs();
            let misplaced = node.misplaced + i32::from(self.goal[tile] == label)
                - i32::from(self.goal[node.blank] == label);
            if crossings.max(misplaced) >= left {
                continue;
            }
            // The blank's cell is never read, so it need not be cleared.
            (self.cells[node.blank], self.surplus[entry]) = (label, surplus + gain);
            let child = Node { blank: tile, last_blank: node.blank, misplaced, crossings };
            if self.reaches(child, left - 1, most_nodes) {
                return true;
            }
            (self.cells[tile], self.surplus[entry]) = (label, surplus);
        }
        false
    }
}

fn slides(shape: Shape, blank: usize) -> Vec<Slide> {
    let slide = |step| {
        let tile = shape.neighbour(blank, step)?;
        let (row, col) = shape.row_col(tile.min(blank));
        let cut =
            if matches!(step, Direction::Up | Direction::Down) { row } else { shape.rows() + col };
        Some(Slide { tile, cut, gain: if blank < tile { 1 } else { -1 } })
    };
    Direction::ALL.into_iter().filter_map(slide).collect()
}
