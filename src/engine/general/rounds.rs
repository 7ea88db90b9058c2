//! A variant's short solutions: beams of rising width, and two ways that cannot stall.
//!
//! Without walls, the tuned engine solves the classic puzzle that ends in the variant's [`Plan`].
//! With walls, a construction gives the first solution, and finishes each beam that stalls.

use std::sync::Arc;

use super::{Beam, Bound, Score, construct};
use crate::budget::{Limit, Meter};
use crate::engine::Engine;
use crate::engine::round::{
    FALLBACK_ROUNDS, NANOSECONDS_A_NODE, Round, USUAL_ROUNDS, keep_shorter,
};
use crate::engine::short::Method;
use crate::puzzle::{Label, Labels, Metric, Plan, Slide, Solution, Space, Variant};
use crate::tables::OVERHEAD;

/// The most bytes for a construction that no time limit stops: four million moves, or a second.
const QUICK_CONSTRUCTION: u64 = 32 << 20;
/// The children that a beam's node has, on average, for each blank.
const CHILDREN: u64 = 2;

#[derive(Default)]
pub(crate) struct Rounds {
    completion: Option<Completion>,
    score: Option<Score>,
    has_beam_ended: bool,
}

/// A variant without walls as a classic puzzle, in which all blanks but one pass for tiles.
struct Completion {
    /// A move of another blank, if the parity needs one.
    opening: Option<Slide>,
    labels: Labels,
    methods: Vec<Method>,
    best: Option<Solution>,
}

impl Rounds {
    pub fn start(variant: &Variant, meter: &Meter<'_>) -> Result<(Option<Solution>, Self), Limit> {
        let Variant { space, start, .. } = variant;
        let completion = Completion::new(variant, meter)?;
        let first = match &completion {
            Some(completion) => completion.solution(variant),
            None => finish_quickly(variant, &[], meter)?,
        };
        let score = (space.len() <= Score::MAX_CELLS).then(|| Score::new(space, start));
        Ok((first, Self { completion, score, has_beam_ended: false }))
    }

    pub fn run(
        &mut self,
        variant: &Variant,
        round: Round<'_>,
        best: &mut Option<Solution>,
    ) -> Result<u64, Limit> {
        let (Variant { space, start, .. }, meter) = (variant, round.meter);
        let (before, mut spent, mut nearest) = (meter.nodes(), 0, Vec::new());
        let is_beam_lost =
            !self.has_beam_ended && round.number > USUAL_ROUNDS - 3 && self.completion.is_some();
        if let Some(score) = self.score.as_ref().filter(|_| !is_beam_lost) {
            let bound = &*fixed_bound(variant, round)?;
            let Some(least) = bound.value(start) else { return Ok(0) };
            let longest =
                best.as_ref().map_or(u64::MAX, |best| (best.len() as u64).saturating_sub(1));
            let patience = 2 * space.len() as u64 + 40;
            let likely = longest.min(3 * least + patience).max(1);
            let children = CHILDREN * (space.blanks() * space.blanks()) as u64
                + u64::from(space.metric == Metric::MultiTile);
            let width = (round.nodes / likely / children).max(1) as usize;
            let beam = Beam {
                space,
                bound,
                score,
                width,
                longest: longest.min(4 * likely),
                patience,
                memory: round.memory,
                meter,
            };
            match beam.run(start)? {
                Ok(slides) => {
                    self.has_beam_ended |= keep_shorter(best, Some(space.solution(slides)))
                }
                Err(slides) => nearest = slides,
            }
            spent = meter.nodes() - before;
        }
        if let Some(completion) = &mut self.completion {
            let Completion { labels, methods, best: steps, .. } = completion;
            // Once the beam has done better, the tuned engine is no longer worth its share.
            if !self.has_beam_ended || round.number <= USUAL_ROUNDS - 3 {
                spent += labels.round(methods, round, steps)?;
                keep_shorter(best, completion.solution(variant));
            }
        } else if best.is_none() && round.number == FALLBACK_ROUNDS + 1 {
            // It was too long for a fallback, so it has waited for a round that the limits can stop.
            *best = finish(variant, &[], spare_memory(meter), meter)?;
        } else if !nearest.is_empty() {
            keep_shorter(best, finish_quickly(variant, &nearest, meter)?);
        }
        Ok(spent)
    }
}

/// The strongest tier that takes no longer to build than the round to run. It does not depend on
/// the cache, so neither does the solution.
fn fixed_bound(variant: &Variant, round: Round<'_>) -> Result<Arc<Bound>, Limit> {
    let space = &variant.space;
    let seconds = (round.nodes * NANOSECONDS_A_NODE) as f64 * 1e-9;
    let tables = round.tables.filter(|_| round.number > FALLBACK_ROUNDS);
    let found = tables.map(|tables| {
        tables.strongest(variant, round.meter, |tier, _| tier.build_seconds(space) <= seconds)
    });
    Ok(found
        .transpose()?
        .flatten()
        .map_or_else(|| Arc::new(Bound::without_tables(space)), |(bound, _)| bound))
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
        let (best, methods) = labels.first_round(meter)?;
        Ok(Some(Self { opening, labels, methods, best }))
    }

    fn solution(&self, Variant { space, start, .. }: &Variant) -> Option<Solution> {
        let mut blank = self.labels.start_blank() as u16;
        let steps = self.best.as_ref()?.directions().iter().map(|&way| {
            let to =
                space.neighbours[usize::from(blank)][way as usize].expect("the moves are legal");
            Slide { from: std::mem::replace(&mut blank, to), way, tiles: 1, to }
        });
        Some(space.follow(start, self.opening.into_iter().chain(steps)))
    }
}
