//! Short solutions without proof, under any rules.
//!
//! A construction gives the first solution. Then beams look for shorter ones, in rounds that each
//! take twice the work of the last. Wherever a beam stalls, the construction finishes from the best
//! board that it met.
//!
//! | file | job |
//! |---|---|
//! | `path` | collects the steps of several methods into one solution |
//! | `open` | solves a board without walls, of any size, as a classic puzzle |
//! | `matching` | gives each of its equal tiles a home |
//! | `sweep` | finishes a large one with small beams |

mod matching;
mod open;
mod path;
mod sweep;

use super::beam::{self, Beam};
use super::construction::construct;
use crate::budget::{Limit, Meter};
use crate::puzzle::{BLANK, Label, Metric, Solution, Space, Variant};
use crate::tables::OVERHEAD;
use path::Path;

/// The rounds of the usual effort.
pub(crate) const USUAL_ROUNDS: u32 = 11;
/// The rounds of the solution that stands in when a proof hits a limit.
pub(crate) const FALLBACK_ROUNDS: u32 = 4;
/// In these first rounds the methods share the nodes; after them, the best so far has them all.
pub(crate) const TRIAL_ROUNDS: u32 = USUAL_ROUNDS - 3;
/// Roughly what a beam's node takes, and a move of a construction.
pub(crate) const NANOSECONDS_A_NODE: u64 = 60;

/// The most bytes for a construction among walls that no time limit stops: four million moves,
/// which take about a second.
const QUICK_CONSTRUCTION: u64 = 32 << 20;
/// A beam gives up after this many moves for each cell.
const MOST_MOVES: usize = 50;
/// A board with walls and fewer cells than this gets fewer nodes, because more seldom gain a move.
const FULL_EFFORT: usize = 48;

/// A solution, if one was found, and the nodes that it took.
type Found = (Option<Solution>, u64);

/// The terms of one round.
#[derive(Clone, Copy)]
pub(crate) struct Round<'a> {
    pub number: u32,
    pub nodes: u64,
    pub memory: u64,
    pub meter: &'a Meter<'a>,
}

/// The best solution so far, and the methods that may still improve on it.
pub(crate) struct Rounds {
    pub best: Option<Solution>,
    /// The one that found the best solution comes first.
    methods: Vec<Method>,
}

#[derive(Clone, Copy, PartialEq)]
enum Method {
    /// A beam in which equal tiles may end in each other's places.
    Colours,
    /// A beam in which each tile has a home of its own.
    Matched,
    /// The beams for a board without walls, which move only one blank.
    Open,
}

impl Rounds {
    pub fn new(best: Option<Solution>) -> Self {
        Self { best, methods: Vec::new() }
    }

    /// Chooses the methods, and constructs a long solution if one is to be had at once.
    pub fn start(&mut self, puzzle: &Variant, meter: &Meter<'_>) -> Result<(), Limit> {
        let (space, fits) = (&puzzle.space, puzzle.space.len() <= beam::MAX_CELLS);
        // A beam is at its best with one blank, on a board of a size that it was fitted to.
        let has_rival = space.blanks() > 1 || !beam::suits(space.shape);
        let methods = [
            (fits && space.has_equal_tiles()).then_some(Method::Colours),
            fits.then_some(Method::Matched),
            (has_rival && open::suits(space)).then_some(Method::Open),
        ];
        self.methods = methods.into_iter().flatten().collect();
        self.keep_shorter(match !fits && open::suits(space) {
            true => open::by_construction(puzzle, meter)?,
            false => finish_quickly(Path::new(puzzle), meter)?,
        });
        Ok(())
    }

    /// Runs one round, and gives the nodes that it took.
    pub fn run(&mut self, puzzle: &Variant, mut round: Round<'_>) -> Result<u64, Limit> {
        if self.best.is_none() && round.number == FALLBACK_ROUNDS + 1 {
            // It was too long for a fallback, so it has waited for a round that the limits can stop.
            self.best = finish(Path::new(puzzle), spare_memory(round.meter), round.meter)?;
        } else if round.number > TRIAL_ROUNDS {
            self.methods.truncate(1);
        }
        if puzzle.space.has_walls() {
            // A narrow board has the long solutions of a larger one, and is as hard.
            let as_long = self.best.as_ref().map_or(FULL_EFFORT, |best| best.len() / 3);
            let cells = puzzle.space.len().max(as_long).min(FULL_EFFORT) as u64;
            round.nodes = round.nodes * cells.pow(2) / FULL_EFFORT.pow(2) as u64;
        }
        round.nodes /= self.methods.len().max(1) as u64;
        let mut spent = 0;
        for index in 0..self.methods.len() {
            let (found, nodes) = self.attempt(self.methods[index], puzzle, round)?;
            spent += nodes;
            if self.keep_shorter(found) {
                self.methods.swap(0, index);
            }
        }
        Ok(spent)
    }

    fn attempt(&self, method: Method, puzzle: &Variant, round: Round<'_>) -> Result<Found, Limit> {
        let puzzle = match &self.best {
            Some(best) if method == Method::Matched => &matched(puzzle, best),
            _ => puzzle,
        };
        // Every second round searches from the goal to the start.
        let is_backward = round.number.is_multiple_of(2) && !puzzle.space.goal.contains(&None);
        let puzzle @ Variant { space, .. } = if is_backward { &reversed(puzzle) } else { puzzle };
        let longest = self.best.as_ref().map_or(usize::MAX, |best| best.len().saturating_sub(1));
        let (found, nodes) = if method == Method::Open {
            open::by_beams(puzzle, longest, round)?
        } else {
            // About how many children a board has.
            let children = match space.metric {
                Metric::MultiTile => (space.shape.rows() + space.shape.cols() - 2) / 2,
                Metric::SingleTile => 2 * space.blanks(),
            };
            let longest = longest.min(MOST_MOVES * space.len());
            let width = round.nodes / (children * longest + 1) as u64;
            by_beam(puzzle, width as usize, longest, round)?
        };
        Ok((found.map(|found| if is_backward { found.reversed() } else { found }), nodes))
    }

    /// Keeps `found` if it is shorter than the best, and says whether it was.
    pub fn keep_shorter(&mut self, found: Option<Solution>) -> bool {
        let length = self.best.as_ref().map_or(usize::MAX, Solution::len);
        found.filter(|found| found.len() < length).map(|found| self.best = Some(found)).is_some()
    }
}

/// What one beam finds, if it may have at most `longest` moves.
fn by_beam(
    puzzle @ Variant { space, start, .. }: &Variant,
    width: usize,
    longest: usize,
    Round { memory, meter, .. }: Round<'_>,
) -> Result<Found, Limit> {
    let (mut path, mut nodes) = (Path::new(puzzle), 0);
    if space.len() <= beam::MAX_CELLS {
        let reached = Beam { space, start, width, longest, memory }.run(meter)?;
        if reached.is_goal {
            return Ok((Some(space.solution(reached.slides)), reached.nodes));
        }
        let steps = reached.slides.into_iter().flat_map(|slide| space.steps(slide));
        steps.for_each(|(from, to)| path.push([from as u16, to as u16]));
        nodes = reached.nodes;
    }
    Ok((finish_quickly(path, meter)?, nodes))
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

/// Goes on to the goal by construction, unless it is undecided whether there is a way.
fn finish(mut path: Path<'_>, memory: u64, meter: &Meter<'_>) -> Result<Option<Solution>, Limit> {
    if !path.is_at_goal() {
        construct(path.space, &path.cells.clone(), memory, meter, |step| path.push(step))?;
    }
    Ok(path.into_solution())
}

/// As [`finish`], but it gives up on a construction that would be long.
fn finish_quickly(path: Path<'_>, meter: &Meter<'_>) -> Result<Option<Solution>, Limit> {
    match finish(path, spare_memory(meter).min(QUICK_CONSTRUCTION), meter) {
        Err(Limit::Memory) => Ok(None),
        outcome => outcome,
    }
}

fn spare_memory(meter: &Meter<'_>) -> u64 {
    meter.budget().memory_limit().saturating_sub(OVERHEAD).max(OVERHEAD / 4)
}
