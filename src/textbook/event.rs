//! What a textbook search does, step by step.

use crate::puzzle::{Board, Label, Move, Shape, Tile, board_of};

/// One step of a search, as [`Solver::trace`](crate::Solver::trace) reports it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A pass begins from the start: an iteration of DFID or IDA*, or branch and bound proper.
    #[non_exhaustive]
    Iteration {
        /// The pass looks for a solution of at most this many moves.
        limit: u64,
    },
    /// Weighted A* begins, to find branch and bound its first upper bound.
    #[non_exhaustive]
    Weighted {
        /// Nodes are expanded in the order of g + `weight` × h.
        weight: u64,
    },
    /// A node is expanded.
    #[non_exhaustive]
    Expanded {
        /// Expansions are numbered from 1.
        number: u64,
        /// The number of its parent's expansion; `None` for the start.
        parent: Option<u64>,
        /// The node.
        node: Node<'a>,
    },
    /// A node is generated. The search may yet drop it as a duplicate, or as too costly.
    #[non_exhaustive]
    Generated {
        /// The number of its parent's expansion.
        parent: u64,
        /// The node.
        node: Node<'a>,
    },
    /// Branch and bound has a new upper bound, and goes on to look for a shorter solution.
    #[non_exhaustive]
    Found {
        /// The moves in the solution found.
        length: u64,
    },
    /// The search is over, and this is the next node of its solution, from the start on.
    #[non_exhaustive]
    OnSolution {
        /// The node.
        node: Node<'a>,
    },
}

/// A node of the search tree.
#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    /// The move from its parent; `None` for the start.
    pub step: Option<Move>,
    /// The moves from the start.
    pub g: u64,
    /// The heuristic's bound on the moves left; 0 in a blind search.
    pub h: u64,
    pub(in crate::textbook) shape: Shape,
    pub(in crate::textbook) cells: &'a [Label],
    /// The tile that each label stands for.
    pub(in crate::textbook) tiles: &'a [Tile],
}

impl Node<'_> {
    /// g + h, which books also call f: no solution through this node is shorter.
    #[doc(alias = "f")]
    pub fn c(&self) -> u64 {
        self.g + self.h
    }

    pub(crate) fn cells(&self) -> usize {
        self.shape.cells()
    }

    /// The node's board.
    pub fn board(&self) -> Board {
        board_of(self.shape, self.cells, self.tiles)
    }
}
