//! Breadth-first search among cells, whose time depends only on the cells that it visits.

use super::{FAR, Space};

/// How far a long walk may stray from the straight line, at first.
const BAND: isize = 5;

pub(crate) struct Flood<'a> {
    space: &'a Space,
    /// For each cell, the steps from the nearest source, or [`FAR`].
    pub steps: Vec<u16>,
    /// The cells that the last search visited, in order.
    pub visited: Vec<u16>,
}

impl<'a> Flood<'a> {
    pub fn new(space: &'a Space) -> Self {
        Self { space, steps: vec![FAR; space.len()], visited: Vec::new() }
    }

    /// The search that has visited every cell that can reach one of `sources`.
    pub fn whole(space: &'a Space, sources: &[u16]) -> Self {
        let mut flood = Self::new(space);
        flood.find(sources, |_| true, |_| false);
        flood
    }

    /// The wanted cell that is nearest to one of `sources`.
    pub fn find(
        &mut self,
        sources: &[u16],
        may_enter: impl Fn(u16) -> bool,
        is_wanted: impl Fn(u16) -> bool,
    ) -> Option<u16> {
        let Self { space, steps, visited } = self;
        visited.drain(..).for_each(|cell| steps[usize::from(cell)] = FAR);
        visited.extend(sources);
        sources.iter().for_each(|&cell| steps[usize::from(cell)] = 0);
        let mut done = 0;
        while let Some(&cell) = visited.get(done) {
            if is_wanted(cell) {
                return Some(cell);
            }
            for next in space.around(cell) {
                if steps[usize::from(next)] == FAR && may_enter(next) {
                    steps[usize::from(next)] = steps[usize::from(cell)] + 1;
                    visited.push(next);
                }
            }
            done += 1;
        }
        None
    }

    /// As [`Flood::find`], but if the wanted cell may be a distant `guess`, it first looks only near
    /// the straight line to there. On a large open board that is many times as fast.
    pub fn find_towards(
        &mut self,
        sources: &[u16],
        guess: u16,
        may_enter: impl Fn(u16) -> bool,
        is_wanted: impl Fn(u16) -> bool,
    ) -> Option<u16> {
        let space = self.space;
        let [down, right] = space.offset(sources[0], guess);
        let length = down.abs().max(right.abs());
        let is_in_band = |cell| {
            let [rows, cols] = space.offset(sources[0], cell);
            (rows * right - cols * down).abs() <= BAND * length && may_enter(cell)
        };
        let found = (length > 4 * BAND).then(|| self.find(sources, is_in_band, &is_wanted));
        found.flatten().or_else(|| self.find(sources, may_enter, is_wanted))
    }

    /// The neighbours of `cell` that are one step nearer to a source.
    pub fn nearer(&self, cell: u16) -> impl Iterator<Item = u16> {
        let steps = |cell: u16| self.steps[usize::from(cell)];
        self.space.around(cell).filter(move |&next| steps(next) < steps(cell))
    }

    /// The cells of a shortest walk from `cell` to a source, both included.
    pub fn walk(&self, cell: u16) -> Vec<u16> {
        std::iter::successors(Some(cell), |&cell| self.nearer(cell).next()).collect()
    }
}
