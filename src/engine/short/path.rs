//! A solution that grows step by step.

use crate::engine::construction::Step;
use crate::puzzle::{BLANK, Direction, Label, Solution, Space, Variant};

/// The steps from a start up to the first goal. It leaves out the steps that undo each other, and
/// those that only exchange two blanks.
pub(super) struct Path<'a> {
    pub space: &'a Space,
    /// The board that the steps lead to.
    pub cells: Vec<Label>,
    /// How many of its cells do not meet the goal.
    wrong: usize,
    solution: Solution,
}

impl<'a> Path<'a> {
    pub fn new(Variant { space, start, .. }: &'a Variant) -> Self {
        let solution = Solution::default().with_metric(space.metric);
        let mut path = Self { space, cells: start.clone(), wrong: 0, solution };
        path.wrong = path.wrong_among(space.cells());
        path
    }

    pub fn is_at_goal(&self) -> bool {
        self.wrong == 0
    }

    pub fn push(&mut self, step @ [from, to]: Step) {
        if !self.is_at_goal() && self.cells[usize::from(to)] != BLANK {
            self.wrong -= self.wrong_among(step);
            self.cells.swap(from.into(), to.into());
            self.wrong += self.wrong_among(step);
            self.solution.push_or_undo(self.space.to_move(self.space.step(from, to)));
        }
    }

    /// Takes the blank in the cell `blank` along `moves`.
    pub fn play(&mut self, mut blank: usize, moves: &[Direction]) {
        for &direction in moves {
            let to = self.space.neighbours[blank][direction as usize].expect("the move is legal");
            self.push([blank as u16, to]);
            blank = to.into();
        }
    }

    /// The solution, if the steps have reached the goal.
    pub fn into_solution(self) -> Option<Solution> {
        self.is_at_goal().then_some(self.solution)
    }

    fn wrong_among(&self, cells: impl IntoIterator<Item = u16>) -> usize {
        let is_wrong =
            |&cell: &usize| self.space.goal[cell].is_some_and(|it| it != self.cells[cell]);
        cells.into_iter().map(usize::from).filter(is_wrong).count()
    }
}
