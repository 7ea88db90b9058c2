//! A variant's short solutions: beams of rising width, and two ways that cannot stall.
//!
//! Without walls, the tuned engine solves the classic puzzle that ends in the variant's [`Plan`].
//! With walls, a construction gives the first solution. It also finishes each beam that stalls.

use super::construct;
use crate::budget::{Limit, Meter};
use crate::engine::beam::{self, Beam};
use crate::engine::round::{FALLBACK_ROUNDS, Round, USUAL_ROUNDS, try_each};
use crate::engine::short::{self, Attempt, by_reduction};
use crate::puzzle::{
    BLANK, Direction, Label, Labels, Metric, Plan, Slide, Solution, Space, Variant,
};
use crate::tables::OVERHEAD;

/// The most bytes for a construction that no time limit stops: four million moves, or a second.
const QUICK_CONSTRUCTION: u64 = 32 << 20;
/// A beam gives up after this many moves for each cell.
const MOST_MOVES: usize = 50;
/// A board with walls and fewer cells than this gets fewer nodes, for more seldom gain a move.
const FULL_EFFORT: usize = 48;
/// In these first rounds the methods share the nodes; after them, the best so far has them all.
const TRIAL_ROUNDS: u32 = USUAL_ROUNDS - 3;

#[derive(Default)]
pub(crate) struct Rounds(Vec<Method>);

enum Method {
    /// A beam in which equal tiles may end in each other's places.
    Colours,
    /// A beam in which each tile has a home of its own.
    Matched,
    Classic(Completion),
}

/// A variant without walls as a classic puzzle, in which all blanks but one pass for tiles.
struct Completion {
    /// A move of another blank, if the parity needs one.
    opening: Option<Slide>,
    labels: Labels,
    /// The fewest steps so far that solve it.
    best: Vec<Direction>,
}

impl Rounds {
    pub fn start(variant: &Variant, meter: &Meter<'_>) -> Result<(Option<Solution>, Self), Limit> {
        let (space, completion) = (&variant.space, Completion::new(variant, meter)?);
        let first = match &completion {
            Some(completion) => Some(completion.solution(variant, &completion.best)),
            None => finish_quickly(variant, &[], meter)?,
        };
        let fits = space.len() <= beam::MAX_CELLS;
        // A beam is at its best with one blank, on a board of a size that it was fitted to.
        let has_rival = space.blanks() > 1 || !beam::suits(space.shape);
        let methods = [
            (fits && space.has_equal_tiles()).then_some(Method::Colours),
            fits.then_some(Method::Matched),
            completion.filter(|_| has_rival).map(Method::Classic),
        ];
        Ok((first, Self(methods.into_iter().flatten().collect())))
    }

    pub fn run(
        &mut self,
        variant: &Variant,
        mut round: Round<'_>,
        best: &mut Option<Solution>,
    ) -> Result<u64, Limit> {
        let Self(methods) = self;
        if best.is_none() && round.number == FALLBACK_ROUNDS + 1 {
            // It was too long for a fallback, so it has waited for a round that the limits can stop.
            *best = finish(variant, &[], spare_memory(round.meter), round.meter)?;
        } else if round.number > TRIAL_ROUNDS {
            methods.truncate(1);
        }
        if variant.space.has_walls() {
            // A narrow board has the long solutions of a larger one, and is as hard.
            let as_long = best.as_ref().map_or(FULL_EFFORT, |best| best.len() / 3);
            let cells = variant.space.len().max(as_long).min(FULL_EFFORT) as u64;
            round.nodes = round.nodes * cells.pow(2) / FULL_EFFORT.pow(2) as u64;
        }
        round.nodes /= methods.len().max(1) as u64;
        try_each(methods, best, |method, best| {
            let puzzle = match (method, best) {
                (Method::Classic(completion), _) => return completion.round(variant, round),
                (Method::Matched, Some(best)) => &matched(variant, best),
                _ => variant,
            };
            let longest = best.map_or(usize::MAX, |best| best.len().saturating_sub(1));
            by_beam(puzzle, longest, round)
        })
    }
}

/// What one beam finds, if it may have at most `longest` moves, and the nodes that it took.
fn by_beam(
    puzzle: &Variant,
    longest: usize,
    round: Round<'_>,
) -> Result<(Option<Solution>, u64), Limit> {
    let is_backward = round.is_backward() && !puzzle.space.goal.contains(&None);
    let puzzle = if is_backward { &reversed(puzzle) } else { puzzle };
    let (Variant { space, start, .. }, Round { nodes, memory, meter, .. }) = (puzzle, round);
    let longest = longest.min(MOST_MOVES * space.len());
    // About how many children a board has.
    let children = match space.metric {
        Metric::MultiTile => (space.shape.rows() + space.shape.cols() - 2) / 2,
        _ => 2 * space.blanks(),
    };
    let width = (nodes / (children * longest + 1) as u64) as usize;
    let reached = Beam { space, start, width, longest, memory }.run(meter)?;
    let found = match reached.is_goal {
        true => Some(space.solution(reached.slides)),
        false => finish_quickly(puzzle, &reached.slides, meter)?,
    };
    Ok((found.map(|found| if is_backward { found.reversed() } else { found }), reached.nodes))
}

/// The puzzle of going from a goal without free cells to the start.
fn reversed(puzzle: &Variant) -> Variant {
    let goal = puzzle.start.iter().copied().map(Some).collect();
    let start = puzzle.space.filled_goal(|_| ());
    Variant { space: Space { goal, ..puzzle.space.clone() }, start, ..*puzzle }
}

/// The puzzle in which each tile's home is the cell that `solution` takes it to, unless that is
/// free. It is certain to be solvable.
fn matched(puzzle @ Variant { space, start, .. }: &Variant, solution: &Solution) -> Variant {
    let mut origins: Vec<usize> = (0..space.len()).collect();
    let mut blank = Space::blanks_of(start).next().expect("a board has a blank");
    for step in solution.steps() {
        let named = |cell| space.cells().find(|&open| space.cell(open) == cell);
        let from = usize::from(step.blank.and_then(named).unwrap_or(blank));
        blank = space.neighbours[from][step.direction as usize].expect("the moves are legal");
        origins.swap(from, blank.into());
    }
    // The tiles that end in free cells share the label 1.
    let (mut start, mut goal, mut counts) = (start.clone(), space.goal.clone(), vec![0; 2]);
    for (origin, wanted) in origins.into_iter().zip(&mut goal) {
        start[origin] = match wanted {
            _ if start[origin] == BLANK => BLANK,
            None => 1,
            Some(label) => {
                *label = counts.len() as Label;
                counts.push(0);
                *label
            }
        };
        counts[usize::from(start[origin])] += 1;
    }
    Variant { space: Space { goal, counts, ..space.clone() }, start, ..*puzzle }
}

/// `opening`, and then a construction, unless it is undecided whether there is a solution.
fn finish(
    Variant { space, start, .. }: &Variant,
    opening: &[Slide],
    memory: u64,
    meter: &Meter<'_>,
) -> Result<Option<Solution>, Limit> {
    let mut cells = start.clone();
    opening.iter().for_each(|&slide| space.slide(&mut cells, slide));
    let Ok(plan) = Plan::new(space, &cells) else { return Ok(None) };
    let steps = opening
        .iter()
        .flat_map(|&slide| space.steps(slide))
        .map(|(from, to)| space.step(from as u16, to as u16));
    let rest = construct(space, &cells, &plan, memory, meter)?;
    Ok(Some(space.follow(start, steps.chain(rest))))
}

fn finish_quickly(
    variant: &Variant,
    opening: &[Slide],
    meter: &Meter<'_>,
) -> Result<Option<Solution>, Limit> {
    match finish(variant, opening, spare_memory(meter).min(QUICK_CONSTRUCTION), meter) {
        Err(Limit::Memory) => Ok(None),
        outcome => outcome,
    }
}

fn spare_memory(meter: &Meter<'_>) -> u64 {
    meter.budget().memory_limit().saturating_sub(OVERHEAD).max(OVERHEAD / 4)
}

impl Completion {
    fn new(
        Variant { space, start, .. }: &Variant,
        meter: &Meter<'_>,
    ) -> Result<Option<Self>, Limit> {
        if space.has_walls() || !space.cells().any(|cell| space.is_junction(cell)) {
            return Ok(None);
        }
        let Ok(plan) = Plan::new(space, start) else { return Ok(None) };
        let (goal, other_blank) = (plan.goal(start), space.counts.len() as Label);
        let one_blank = |cells: &[Label]| {
            let mut labels = cells.to_vec();
            Space::blanks_of(cells).skip(1).for_each(|it| labels[usize::from(it)] = other_blank);
            labels
        };
        let mut labels = Labels::relabelled(space.shape, &one_blank(start), &one_blank(&goal));
        let mut opening = None;
        if labels.is_distinct() && !labels.has_right_parity() {
            let blank = labels.start_blank() as u16;
            opening = space.slides(start).into_iter().find(|slide| slide.from != blank);
            space.slide(&mut labels.start, opening.expect("a second blank can move"));
        }
        Ok(by_reduction(&labels, meter)?.map(|best| Self { opening, labels, best }))
    }

    fn round(
        &mut self,
        variant: &Variant,
        round: Round<'_>,
    ) -> Result<(Option<Solution>, u64), Limit> {
        let attempt = Attempt::new(variant.space.metric, round);
        let (steps, nodes) = attempt.run(short::Method::Matched, &self.labels, Some(&self.best))?;
        let found = steps.as_ref().map(|steps| self.solution(variant, steps));
        if let Some(steps) = steps.filter(|steps| steps.len() < self.best.len()) {
            self.best = steps;
        }
        Ok((found, nodes))
    }

    fn solution(&self, Variant { space, start, .. }: &Variant, steps: &[Direction]) -> Solution {
        let mut blank = self.labels.start_blank() as u16;
        let steps = steps.iter().map(|&way| {
            let to =
                space.neighbours[usize::from(blank)][way as usize].expect("the moves are legal");
            Slide { from: std::mem::replace(&mut blank, to), way, tiles: 1, to }
        });
        space.follow(start, self.opening.into_iter().chain(steps))
    }
}
