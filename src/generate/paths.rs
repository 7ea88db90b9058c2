//! Draws evenly among the boards near the goal, with no table and no list of them.
//!
//! A path is a sequence of moves from the goal in which no move undoes or extends the last. Every
//! path of a wanted length is drawn with the same chance. Its end is kept only if the way back is
//! the very solution that the solver gives, the first of the shortest. Each wanted board has exactly
//! one such path, so each has the same chance.

use std::ops::RangeInclusive;

use super::layers::Layers;
use super::prover::Prover;
use super::random::Random;
use crate::budget::Limit;
use crate::puzzle::{Label, Slide, Space};

/// Longer paths are almost never shortest.
const LONGEST: u64 = 100;
/// The most counts to keep.
const MOST_COUNTS: usize = 1 << 20;
/// A path is checked after each stretch of this many moves, since short proofs are cheap.
const STRETCH: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Paths {
    home: u16,
    /// `onward[n][key(slide)]` is the number of paths of `n` moves that can follow `slide`.
    onward: Vec<Vec<f64>>,
    /// The number of paths of each length, or 0 if that length is not wanted.
    by_length: Vec<f64>,
}

impl Paths {
    /// `None` unless there is one blank and one goal, and the wanted paths are fewer than the
    /// boards. Beyond that, a random board is more likely to be kept than a random path is.
    pub fn new(distances: &RangeInclusive<u64>, layers: &Layers) -> Option<Self> {
        let (space, longest) = (&layers.space, *distances.end());
        let keys = 4 * space.len();
        if space.blanks() > 1
            || space.goal.contains(&None)
            || longest > LONGEST
            || keys * longest as usize > MOST_COUNTS
        {
            return None;
        }
        let home = Space::blanks_of(&layers.goal).next()?;
        let (mut onward, mut by_length) = (vec![vec![1.0; keys]], vec![1.0]);
        for left in 0..longest as usize {
            let ways = |from, last| {
                slides(space, from, last).into_iter().map(|it| onward[left][key(it)]).sum()
            };
            by_length.push(ways(home, None));
            let mut counts = vec![0.0; keys];
            for to in 0..space.len() {
                for last in space.around(to as u16).map(|from| space.step(from, to as u16)) {
                    counts[key(last)] = ways(last.to, Some(last));
                }
            }
            onward.push(counts);
        }
        by_length[..*distances.start() as usize].fill(0.0);
        let count: f64 = by_length.iter().sum();
        (count > 0.0 && count <= layers.arrangements).then_some(Self { home, onward, by_length })
    }

    /// The end of a random path, if it is kept.
    pub fn trial(
        &self,
        layers: &Layers,
        random: &mut Random,
        prover: &Prover<'_>,
    ) -> Result<Option<Vec<Label>>, Limit> {
        let (space, mut cells) = (&layers.space, layers.goal.clone());
        let mut path: Vec<Slide> = Vec::new();
        for left in (0..random.weighted(self.by_length.iter().copied())).rev() {
            let last = path.last().copied();
            let options = slides(space, last.map_or(self.home, |last| last.to), last);
            let next =
                options[random.weighted(options.iter().map(|&it| self.onward[left][key(it)]))];
            space.slide(&mut cells, next);
            path.push(next);
            // The rest of a first solution is itself a first solution, so a path can fail early.
            if left == 0 || path.len().is_multiple_of(STRETCH) {
                let way_back = space.solution(path.iter().rev().map(|slide| slide.reversed()));
                if prover.first_solution(&layers.puzzle_of(&cells))? != Some(way_back) {
                    return Ok(None);
                }
                prover.reach(path.len() as u64);
            }
        }
        Ok(Some(cells))
    }
}

/// All that the next move depends on: where the last one ended, and its direction.
fn key(slide: Slide) -> usize {
    4 * usize::from(slide.to) + slide.way as usize
}

fn slides(space: &Space, blank: u16, last: Option<Slide>) -> Vec<Slide> {
    let mut slides = Vec::new();
    space.for_each_slide(&[blank], last, |slide| slides.push(slide));
    slides
}
