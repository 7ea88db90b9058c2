//! The best known way to the goal, kept up to date as the player follows it or strays.

use slidetab::{Metric, Move};

use crate::moves;

pub struct Plan {
    /// Moves of one tile each, the next one last.
    steps: Vec<Move>,
    metric: Metric,
    is_shortest: bool,
    /// How many of the next steps only lead back to the solver's solution.
    detour: usize,
    /// Whether the player has made only a part of a multi-tile move of that solution.
    is_within_move: bool,
}

impl Plan {
    pub fn new(mut steps: Vec<Move>, metric: Metric, is_shortest: bool) -> Self {
        steps.reverse();
        Self { steps, metric, is_shortest, detour: 0, is_within_move: false }
    }

    /// The solver's plan, but with the steps of `older` if they make fewer moves.
    pub fn or_shorter(self, older: Option<Self>) -> Self {
        match older.filter(|older| older.moves() < self.moves()) {
            Some(older) => Self { steps: older.steps, ..self },
            None => self,
        }
    }

    /// Hears that the player has made `step`.
    pub fn follow(&mut self, step: Move) {
        if self.steps.pop_if(|next| *next == step).is_none() {
            self.steps.push(step.opposite());
            self.detour += 1;
        } else if self.detour > 0 {
            self.detour -= 1;
        } else {
            let goes_on =
                self.steps.last().is_some_and(|next| next.direction() == step.direction());
            self.is_within_move = goes_on && self.metric == Metric::MultiTile;
        }
    }

    pub fn moves(&self) -> u64 {
        moves::count(&Vec::from_iter(self.steps.iter().rev().copied()), self.metric)
    }

    /// Whether the solver might find a better one now.
    pub fn is_stale(&self) -> bool {
        self.detour > 0 || self.is_within_move
    }

    /// What is left of a shortest solution after whole moves is a shortest solution.
    pub fn is_shortest(&self) -> bool {
        self.is_shortest && !self.is_stale()
    }

    pub fn next_move(&self) -> Option<Move> {
        let first = *self.steps.last()?;
        let in_line =
            self.steps.iter().rev().take_while(|step| step.direction() == first.direction());
        let count = if self.metric == Metric::MultiTile { in_line.count() } else { 1 };
        Move::new(first.blank(), first.direction(), count)
    }
}
