//! The best known solution of every position of a game.
//!
//! A solution of one position gives one of each neighbour, with a move more or less. They are
//! linked lists with common tails, so a long game does not need a whole solution for each move.

use std::iter::successors;
use std::ops::Range;

use crate::puzzle::{Metric, Move, Solution};

#[derive(Clone, Debug, Default)]
pub(super) struct Routes {
    metric: Metric,
    links: Vec<Link>,
    /// No solution is taken that would pass this many links.
    most_links: usize,
    /// The route of each position, if one is known.
    routes: Vec<Option<Route>>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Route {
    /// Its first link, unless it is empty.
    first: Option<u32>,
    length: u32,
}

/// The slide of one tile, and the route from there.
#[derive(Clone, Copy, Debug)]
struct Link {
    step: Move,
    rest: Route,
}

impl Routes {
    pub fn new(positions: usize, metric: Metric, bytes: u64) -> Self {
        let most_links = (bytes / size_of::<Link>() as u64).min(u64::from(u32::MAX / 4)) as usize;
        Self { metric, links: Vec::new(), most_links, routes: vec![None; positions] }
    }

    pub fn length(&self, position: usize) -> Option<u64> {
        self.routes[position].map(|route| route.length.into())
    }

    pub fn solution(&self, position: usize) -> Option<Solution> {
        Some(Solution::from_iter(self.steps(position)?).with_metric(self.metric))
    }

    pub fn first_move(&self, position: usize) -> Option<Move> {
        let mut steps = self.steps(position)?;
        let first = steps.next()?;
        let more = steps.take_while(|&step| self.are_one_move(first, step)).count();
        Move::new(first.blank, first.direction, 1 + more)
    }

    /// Takes a solution of one position, if it is the shortest so far and there is room for it.
    pub fn offer(&mut self, position: usize, solution: &Solution) {
        let is_shorter = self.length(position).is_none_or(|known| known > solution.len() as u64);
        if is_shorter && self.links.len() + solution.steps().len() <= self.most_links {
            let route = self.after(Route::default(), solution.steps().rev().map(Move::opposite));
            self.routes[position] = Some(route);
        }
    }

    /// Passes each solution on along the game's `moves` in this `stretch`, in both directions, as
    /// far as it is best.
    pub fn share(&mut self, moves: &[Move], stretch: Range<usize>) {
        let stretch = stretch.start..stretch.end.min(moves.len());
        let forward = stretch.map(|from| (from, moves[from], from + 1));
        let backward =
            forward.clone().rev().map(|(to, played, from)| (from, played.opposite(), to));
        for (from, played, to) in forward.chain(backward) {
            let Some(route) = self.routes[from] else { continue };
            let used = self.links.len();
            let route = self.after(route, played.steps());
            if self.routes[to].is_none_or(|known| route.length < known.length) {
                self.routes[to] = Some(route);
            } else {
                self.links.truncate(used);
            }
        }
    }

    fn steps(&self, position: usize) -> Option<impl Iterator<Item = Move>> {
        let first = self.first_link((*self.routes.get(position)?)?);
        Some(successors(first, |link| self.first_link(link.rest)).map(|link| link.step))
    }

    fn first_link(&self, route: Route) -> Option<Link> {
        route.first.map(|index| self.links[index as usize])
    }

    /// The route from where `steps` lead: it loses those that it began with, and undoes the others.
    fn after(&mut self, route: Route, steps: impl Iterator<Item = Move>) -> Route {
        steps.fold(route, |rest, step| match self.first_link(rest) {
            Some(link) if link.step == step => link.rest,
            link => {
                let step = step.opposite();
                let is_joined = link.is_some_and(|link| self.are_one_move(step, link.step));
                let first = Some(self.links.len() as u32);
                self.links.push(Link { step, rest });
                Route { first, length: rest.length + u32::from(!is_joined) }
            }
        })
    }

    fn are_one_move(&self, step: Move, next: Move) -> bool {
        self.metric == Metric::MultiTile && step.direction == next.direction
    }
}
