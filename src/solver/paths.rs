//! Walks the paths to the goal, and only those: a move is followed if the board after it is
//! within the moves that are left. An exact table says so at once, and otherwise a proof does.

use hashbrown::{HashMap, HashSet};
use num_bigint::BigUint;

use super::Job;
use crate::budget::Limit;
use crate::engine::{Engine, Interrupt, Refinement};
use crate::puzzle::{Label, Move, Puzzle, Solution};

/// About what a counted board takes beside its cells, in a table that may just have doubled.
const BYTES_AN_ENTRY: u64 = 192;
/// About what each cell takes in a puzzle that waits to be walked.
const BYTES_A_WAITING_CELL: u64 = 32;

pub(super) struct Paths<'a, E: Engine> {
    job: Job<'a, E>,
    pub heuristics: E::Heuristics,
    memory: u64,
}

/// One step of a depth-first walk, which keeps its own stack because a path may be long.
enum Step<E> {
    Enter(Move, E),
    Leave(Vec<Label>),
}

impl<'a, E: Engine + Clone> Paths<'a, E> {
    /// The paths of at most `longest` moves from a start that is `distance` moves from the goal.
    pub fn new(job: Job<'a, E>, distance: u64, longest: u64) -> Result<Self, Interrupt> {
        let (Job { puzzle, meter, .. }, tables) = (job, &job.solver.tables);
        let mut heuristics = tables.goal(puzzle).current().0;
        let (margin, poll) = ((longest - distance).min(u32::MAX.into()), &mut |_, _| Ok(()));
        puzzle
            .refine(&mut heuristics, Refinement { margin, most: longest, tables, meter, poll })?;
        Ok(Self { job, heuristics, memory: tables.search_memory(meter)? })
    }

    /// The number of shortest solutions. A board's number is the sum of its children's, and is
    /// worked out once.
    pub fn count_shortest(&self, distance: u64) -> Result<BigUint, Limit> {
        if distance == 0 {
            return Ok(1u32.into());
        }
        let (mut steps, mut counts) = (Vec::new(), HashMap::new());
        push_children(&mut steps, self.job.puzzle);
        // The sum so far for each board of the path.
        let mut sums = vec![BigUint::ZERO];
        while let Some(step) = steps.pop() {
            self.spend(steps.len(), counts.len())?;
            let count = match step {
                Step::Enter(_, child) => {
                    let left = distance - sums.len() as u64;
                    let key = (child.start().to_vec(), left);
                    match counts.get(&key) {
                        Some(count) => BigUint::clone(count),
                        None if !self.is_within(&child, left)? => continue,
                        None if left == 0 => 1u32.into(),
                        None => {
                            steps.push(Step::Leave(key.0));
                            push_children(&mut steps, &child);
                            sums.push(BigUint::ZERO);
                            continue;
                        }
                    }
                }
                Step::Leave(cells) => {
                    let count = sums.pop().expect("the board was entered");
                    counts.insert((cells, distance - sums.len() as u64), count.clone());
                    count
                }
            };
            *sums.last_mut().expect("the start is never left") += count;
        }
        Ok(sums.swap_remove(0))
    }

    /// Gives `receive` the solutions of `posed` that have `length` moves and repeat no board, in
    /// order. It says whether there may be longer ones.
    pub fn list(
        &self,
        posed: &Puzzle,
        length: u64,
        receive: &mut dyn FnMut(Solution) -> Result<(), Interrupt>,
    ) -> Result<bool, Interrupt> {
        // Labels do not tell apart the tiles that a goal leaves free, so boards are compared.
        let (mut board, mut moves) = (posed.start().clone(), Vec::<Move>::new());
        let (mut passed, mut steps) = (HashSet::<_>::from([board.clone()]), Vec::new());
        push_children(&mut steps, self.job.puzzle);
        let mut may_be_longer = false;
        while let Some(step) = steps.pop() {
            self.spend(steps.len(), 0)?;
            let Step::Enter(next, child) = step else {
                passed.remove(&board);
                board.slide(moves.pop().expect("the board was entered").opposite());
                continue;
            };
            let mut after = board.clone();
            after.slide(next);
            // Two multi-tile moves in one direction are one move.
            let continues = posed.metric() == crate::Metric::MultiTile
                && moves.last().is_some_and(|last| last.direction() == next.direction());
            if continues || passed.contains(&after) {
                continue;
            }
            let left = length - 1 - moves.len() as u64;
            if posed.is_goal(&after) {
                if left == 0 {
                    receive(posed.counted(&moves.iter().copied().chain([next]).collect()))?;
                }
            } else if self.is_within(&child, left)? {
                passed.insert(after.clone());
                board = after;
                moves.push(next);
                steps.push(Step::Leave(Vec::new()));
                push_children(&mut steps, &child);
            } else {
                may_be_longer = true;
            }
        }
        Ok(may_be_longer)
    }

    fn is_within(&self, puzzle: &E, most: u64) -> Result<bool, Limit> {
        if puzzle.lower_bound(&self.heuristics) > most {
            return Ok(false);
        }
        let mut shortest = puzzle.look_up(&self.heuristics, self.job.meter);
        if shortest.is_none() {
            shortest = self.job.on(puzzle).prove(&mut 0, most, None)?;
        }
        Ok(shortest.is_some_and(|moves| moves.len() as u64 <= most))
    }

    /// Counts a node, and holds the steps that wait and the boards that are counted to the budget.
    fn spend(&self, waiting: usize, counted: usize) -> Result<(), Limit> {
        let cells = self.job.puzzle.start();
        let bytes = waiting as u64 * cells.len() as u64 * BYTES_A_WAITING_CELL
            + counted as u64 * (size_of_val(cells) as u64 + BYTES_AN_ENTRY);
        if bytes > self.memory { Err(Limit::Memory) } else { self.job.meter.spend(1) }
    }
}

/// Adds the steps into a puzzle's children, so that the first move is taken first.
fn push_children<E: Engine + Clone>(steps: &mut Vec<Step<E>>, puzzle: &E) {
    let first = steps.len();
    puzzle.for_each_child(|next, child| steps.push(Step::Enter(next, child.clone())));
    steps[first..].reverse();
}
