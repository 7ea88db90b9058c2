//! Draws evenly among the boards at some distances, by the cheapest method that serves.
//!
//! Every method gives each wanted board the same chance, so one may take over from another at any
//! time. When it does depends on the count of trials alone, and not on the cache or the clock, so
//! that a seed gives the same boards everywhere.

use std::ops::{ControlFlow, RangeInclusive};

use super::DistanceError;
use super::layers::Layers;
use super::paths::Paths;
use super::prover::{DEFAULT_TIME, Prover};
use super::random::Random;
use super::shuffle::shuffled;
use crate::budget::Limit;
use crate::puzzle::Label;
use crate::solver::Solver;

/// A method is given up if its first board takes more trials than this.
const MOST_FAILURES: u64 = 1 << 12;
/// Up to this many arrangements, as on 4×4, the distance of a random board is quickly proven.
const MOST_PROVABLE: f64 = (1u64 << 45) as f64;
/// An exact table gets this many entries in the time that the solver takes for one trial.
const ENTRIES_A_TRIAL: f64 = 1024.0;
/// A table's listing passes this many boards in the time that one random board is looked up.
const LISTED_A_LOOKUP: u64 = 8;
/// A listing that passes at most this many boards is always quick enough.
const QUICK_LISTING: u64 = 1 << 16;
/// Boards that take this many lookups each are the nearest or the farthest, and quick to list.
const RARE: u64 = 1 << 20;
/// The most boards to list from a table.
const MOST_LISTED: u64 = 1 << 18;
/// The most memory for a breadth-first search.
const MOST_SEARCH_BYTES: u64 = 64 << 20;

#[derive(Clone, Debug)]
pub(super) struct Sampler {
    distances: RangeInclusive<u64>,
    method: Method,
    /// The trials of the current method, and whether any has given a board.
    trials: u64,
    has_drawn: bool,
}

/// The methods, in the order in which they are tried.
#[derive(Clone, Debug)]
enum Method {
    /// Random paths from the goal, which the solver checks.
    Paths(Paths),
    /// Random boards, which the solver checks.
    Shuffles,
    /// Random boards, which are looked up in the exact table.
    Lookups,
    /// All the wanted boards, one after another, from that table or a breadth-first search.
    Listed(Vec<Label>),
    /// No method serves.
    None,
}

impl Sampler {
    pub fn new(distances: &RangeInclusive<u64>, layers: &Layers) -> Self {
        let method = Paths::new(distances, layers).map_or(Method::Shuffles, Method::Paths);
        Self { distances: distances.clone(), method, trials: 0, has_drawn: false }
    }

    pub fn draw(
        &mut self,
        layers: &mut Layers,
        random: &mut Random,
        solver: &Solver,
    ) -> Result<Vec<Label>, DistanceError> {
        // On larger boards, a single proof may never end.
        let is_sure = layers.arrangements <= MOST_PROVABLE;
        let limited = if is_sure { solver.clone() } else { solver.with_default_time(DEFAULT_TIME) };
        let prover = Prover::new(&limited);
        loop {
            while let Some(method) = self.successor(layers, solver)? {
                (self.method, self.trials, self.has_drawn) = (method, 0, false);
            }
            let drawn = match &self.method {
                Method::Paths(paths) => paths.trial(layers, random, &prover),
                Method::Shuffles => self.shuffle_trial(layers, random, &prover),
                Method::Lookups => return self.look_up(layers, random, solver),
                Method::Listed(boards) => {
                    let len = layers.space.len();
                    return Ok(boards[len * random.index(boards.len() / len)..][..len].to_vec());
                }
                Method::None => return Err(DistanceError::NotEven),
            };
            self.trials += 1;
            if let Some(cells) = drawn.map_err(|limit| prover.error(limit, solver))? {
                self.has_drawn = true;
                return Ok(cells);
            }
        }
    }

    /// The method that should take over, if the current one no longer serves.
    fn successor(
        &self,
        layers: &mut Layers,
        solver: &Solver,
    ) -> Result<Option<Method>, DistanceError> {
        let has_failed = !self.has_drawn && self.trials >= MOST_FAILURES;
        let table_pays = layers.has_table()
            && (self.trials + MOST_FAILURES) as f64 * ENTRIES_A_TRIAL >= layers.arrangements;
        let can_prove = layers.arrangements <= MOST_PROVABLE || *self.distances.end() == u64::MAX;
        Ok(Some(match self.method {
            Method::Paths(_) | Method::Shuffles if table_pays => self.by_table(layers, solver)?,
            Method::Paths(_) if has_failed => Method::Shuffles,
            Method::Shuffles if has_failed || !can_prove => self.by_table(layers, solver)?,
            Method::Lookups if self.listing_pays(layers, solver)? => self.listed(layers, solver)?,
            _ => return Ok(None),
        }))
    }

    /// The exact table if it serves, and otherwise a breadth-first search.
    fn by_table(&self, layers: &mut Layers, solver: &Solver) -> Result<Method, DistanceError> {
        if layers.whole_table(solver)?.is_some() {
            return Ok(Method::Lookups);
        }
        let budget = solver.current_budget().clone();
        if budget.memory_limit() < MOST_SEARCH_BYTES {
            // The user's memory limit must not change a seed's boards, so reaching it is an error.
            return self.listed(layers, solver);
        }
        match self.listed(layers, &solver.with_budget(budget.memory(MOST_SEARCH_BYTES))) {
            Err(DistanceError::Limit(Limit::Memory)) => Ok(Method::None),
            listed => listed,
        }
    }

    fn listing_pays(&self, layers: &mut Layers, solver: &Solver) -> Result<bool, DistanceError> {
        let wanted = layers.count(&self.distances, solver)?;
        let passed = layers.count(&(0..=*self.distances.end()), solver)?;
        let lookups = self.trials + layers.count(&(0..=u64::MAX), solver)? / wanted;
        let is_quick = passed <= QUICK_LISTING || lookups - self.trials >= RARE;
        Ok(wanted <= MOST_LISTED && (is_quick || passed <= LISTED_A_LOOKUP * lookups))
    }

    fn listed(&self, layers: &mut Layers, solver: &Solver) -> Result<Method, DistanceError> {
        let room = solver.current_budget().memory_limit() / size_of::<Label>() as u64;
        // A limit on nodes is meant for the search of one board, and this list serves many.
        let solver = solver.with_budget(solver.current_budget().clone().nodes(u64::MAX));
        let (mut boards, mut fits) = (Vec::new(), true);
        layers.list(&self.distances, &solver, |_, cells| {
            boards.extend_from_slice(cells);
            fits = boards.len() as u64 <= room;
            if fits { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        if fits { Ok(Method::Listed(boards)) } else { Err(Limit::Memory.into()) }
    }

    /// A random board, if the solver proves it to be at one of the distances.
    fn shuffle_trial(
        &self,
        layers: &Layers,
        random: &mut Random,
        prover: &Prover<'_>,
    ) -> Result<Option<Vec<Label>>, Limit> {
        let cells = shuffled(layers, random, &&prover.solver()?)?;
        let (least, most) = self.distances.clone().into_inner();
        if layers.space.round_to_parity(&cells, least) > most {
            return Ok(None);
        }
        let puzzle = layers.puzzle_of(&cells);
        let is_wanted = (least == 0 || !prover.within(&puzzle, least - 1)?)
            && (most == u64::MAX || prover.within(&puzzle, most)?);
        Ok(is_wanted.then_some(cells))
    }

    fn look_up(
        &mut self,
        layers: &mut Layers,
        random: &mut Random,
        solver: &Solver,
    ) -> Result<Vec<Label>, DistanceError> {
        let (table, meter, mut cells) =
            (layers.table(solver)?, solver.meter(), layers.goal.clone());
        loop {
            meter.check()?;
            self.trials += 1;
            random.shuffle(&mut cells);
            // One lookup rules out most boards, before the descent to the goal.
            if self.distances.clone().take(4).any(|distance| table.may_be_at(&cells, distance))
                && table.distance(&cells).is_some_and(|found| self.distances.contains(&found))
            {
                return Ok(cells);
            }
        }
    }
}
