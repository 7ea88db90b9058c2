//! Cuts the search tree into subtrees, each named by its first moves, for threads and shards.
//!
//! Subtrees at one depth differ in size a millionfold, so for threads the cut follows the
//! frontier of a much smaller iteration instead: all its subtrees have the same slack.

use super::{Iteration, Pass, Shard};
use crate::engine::classic::heuristic::{IncrementalHeuristic, Transport};
use crate::engine::classic::pruning::Pruner;
use crate::puzzle::{Direction, Label, PackedMoves, Shape};

/// A subtree keeps batches full, and dwarfs the cost of cutting it out, from about this size.
const NODES_A_SUBTREE: u64 = 30_000;
const SUBTREES: std::ops::Range<u64> = 4..4_000;
/// A prefix is held in 128 bits.
const LONGEST: u64 = 63;

/// The first moves of a subtree.
#[derive(Clone, Copy)]
pub(super) struct Prefix {
    moves: PackedMoves<u128>,
    blank: usize,
    pruner_state: u32,
}

impl Prefix {
    pub fn moves(self) -> impl DoubleEndedIterator<Item = Direction> {
        self.moves.moves()
    }

    fn len(self) -> u64 {
        self.moves.len().into()
    }

    /// The prefixes that are one move longer, in alphabetical order.
    fn longer(self, shape: Shape, pruner: Option<&Pruner>) -> impl Iterator<Item = Self> {
        let undoes = move |step: Direction| self.moves.is_undone_by(step);
        Direction::ALL.into_iter().filter(move |&step| !undoes(step)).filter_map(move |step| {
            Some(Self {
                moves: self.moves.then(step),
                blank: shape.neighbour(self.blank, step)?,
                pruner_state: pruner.map_or(Some(0), |p| p.after(self.pruner_state, step))?,
            })
        })
    }

    /// Visits the prefixes that are `more` moves longer, in alphabetical order.
    fn descend(
        self,
        more: u64,
        shape: Shape,
        pruner: Option<&Pruner>,
        visit: &mut dyn FnMut(Self),
    ) {
        if more == 0 {
            return visit(self);
        }
        self.longer(shape, pruner).for_each(|next| next.descend(more - 1, shape, pruner, visit));
    }
}

/// The subtrees that make up an iteration, or its shard, in alphabetical order.
pub(super) fn for_iteration(iteration: &Iteration<'_>) -> Vec<Prefix> {
    let Iteration { labels, pass: Pass { heuristics, bound, .. }, .. } = *iteration;
    let blank = labels.start_blank();
    let root = Prefix { moves: PackedMoves::empty(), blank, pruner_state: blank as u32 };
    let roots = iteration.shard.map_or_else(|| vec![root], |shard| share(iteration, root, shard));
    let wanted = (iteration.pass.expected_nodes / NODES_A_SUBTREE).min(SUBTREES.end);
    if wanted < SUBTREES.start || iteration.pass.idle_workers.is_one_thread() {
        return roots;
    }
    let mut splitter = FrontierSplitter {
        iteration,
        cells: labels.start.clone(),
        threshold: 0,
        frontier: Vec::new(),
    };
    let estimate = heuristics.transport.start(&labels.start);
    let h = u64::from(heuristics.transport.bound(estimate));
    for threshold in (h..=bound.max(h)).step_by(2) {
        splitter.threshold = threshold;
        splitter.frontier.clear();
        roots.iter().for_each(|&share| splitter.follow(root, share, estimate));
        if splitter.frontier.len() >= roots.len() + wanted as usize {
            break;
        }
    }
    splitter.frontier
}

/// A shard's prefixes. Their length depends on nothing but the shape, the blank and the count.
fn share(iteration: &Iteration<'_>, root: Prefix, shard: Shard) -> Vec<Prefix> {
    let (shape, pruner) = (iteration.labels.shape, iteration.pass.heuristics.pruner.as_deref());
    let are_enough = |&len: &u64| {
        let mut count = 0;
        root.descend(len, shape, None, &mut |_| count += 1);
        count >= shard.prefixes_wanted()
    };
    let longest = iteration.pass.bound.min(LONGEST);
    let len = (0..longest).find(are_enough).unwrap_or(longest);
    let mut kept = Vec::new();
    root.descend(len, shape, pruner, &mut |prefix| {
        kept.extend(shard.owns(prefix.moves.0).then_some(prefix));
    });
    kept
}

/// Lists the nodes at which a search without tables and with a low threshold turns back.
struct FrontierSplitter<'a> {
    iteration: &'a Iteration<'a>,
    cells: Vec<Label>,
    threshold: u64,
    frontier: Vec<Prefix>,
}

impl FrontierSplitter<'_> {
    /// Splits the part of the tree below `prefix` that is also below `share`.
    fn follow(
        &mut self,
        prefix: Prefix,
        share: Prefix,
        estimate: <Transport as IncrementalHeuristic>::State,
    ) {
        let Iteration { labels, pass: Pass { heuristics, bound, .. }, .. } = *self.iteration;
        let h = u64::from(heuristics.transport.bound(estimate));
        let (len, cost) = (prefix.len(), prefix.len() + h);
        if cost > bound {
            return;
        }
        if len >= share.len() && (cost > self.threshold || h == 0 || len == LONGEST) {
            return self.frontier.push(prefix);
        }
        for next in prefix.longer(labels.shape, heuristics.pruner.as_deref()) {
            if len < share.len() && next.moves().next_back() != share.moves().nth(len as usize) {
                continue;
            }
            self.cells.swap(prefix.blank, next.blank);
            let estimate =
                heuristics.transport.after(estimate, &self.cells, next.blank, prefix.blank);
            self.follow(next, share, estimate);
            self.cells.swap(prefix.blank, next.blank);
        }
    }
}
