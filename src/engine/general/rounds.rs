//! A variant's short solutions: beams of rising width, and two ways that cannot stall.
//!
//! Without walls, the tuned engine solves the classic puzzle that ends in the variant's [`Plan`].
//! With walls, 3-cycles take over from the best board that a beam has met.

use std::sync::Arc;

use super::{Beam, Bound, Score, by_cycles};
use crate::budget::{Limit, Meter};
use crate::engine::Engine;
use crate::engine::round::{
    FALLBACK_ROUNDS, NANOSECONDS_A_NODE, Round, USUAL_ROUNDS, keep_shorter,
};
use crate::engine::short::Method;
use crate::puzzle::{BLANK, Label, Labels, Metric, Plan, Slide, Solution, Space, Variant};

/// The most bytes in the table for 3-cycles while the usual rounds last: a block of 64 cells.
const QUICK_CYCLES: u64 = 20 << 20;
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
    opening: Vec<Slide>,
    labels: Labels,
    methods: Vec<Method>,
    best: Option<Solution>,
}

impl Rounds {
    pub fn start(variant: &Variant, meter: &Meter<'_>) -> Result<(Option<Solution>, Self), Limit> {
        let Variant { space, start, .. } = variant;
        let plan = (!space.has_walls() && !space.shape.is_line())
            .then(|| Plan::new(space, start).ok())
            .flatten();
        let completion = plan.map(|plan| Completion::new(space, plan, meter)).transpose()?;
        let first = completion.as_ref().and_then(|completion| completion.solution(variant));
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
        } else if !self.has_beam_ended
            && (round.number == FALLBACK_ROUNDS || round.number >= USUAL_ROUNDS)
        {
            let memory = if round.number < USUAL_ROUNDS {
                QUICK_CYCLES
            } else {
                round.memory.max(QUICK_CYCLES)
            };
            keep_shorter(best, finish_by_cycles(variant, nearest, memory, meter)?);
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

/// `opening`, and then 3-cycles, if there is a plan for them and room for their table.
fn finish_by_cycles(
    variant: &Variant,
    opening: Vec<Slide>,
    memory: u64,
    meter: &Meter<'_>,
) -> Result<Option<Solution>, Limit> {
    let (Variant { space, start, .. }, mut cells) = (variant, variant.start.clone());
    opening.iter().for_each(|&slide| space.slide(&mut cells, slide));
    let Ok(plan) = Plan::new(space, &cells) else {
        return if opening.is_empty() {
            Ok(None)
        } else {
            finish_by_cycles(variant, Vec::new(), memory, meter)
        };
    };
    let steps = opening
        .iter()
        .flat_map(|&slide| space.steps(slide))
        .map(|(from, to)| space.step(from as u16, to as u16));
    Ok(by_cycles(space, &plan, memory, meter)?.map(|rest| space.follow(start, steps.chain(rest))))
}

impl Completion {
    fn new(space: &Space, plan: Plan, meter: &Meter<'_>) -> Result<Self, Limit> {
        let (root, other_blank) = (usize::from(plan.roots[0]), space.counts.len() as Label);
        let one_blank = |cells: &[Label]| -> Vec<Label> {
            let label = |(cell, &label): (usize, &Label)| {
                if label == BLANK && cell != root { other_blank } else { label }
            };
            cells.iter().enumerate().map(label).collect()
        };
        let labels =
            Labels::relabelled(space.shape, &one_blank(&plan.cells), &one_blank(&plan.goal()));
        let (best, methods) = labels.first_round(meter)?;
        Ok(Self { opening: plan.opening, labels, methods, best })
    }

    fn solution(&self, Variant { space, start, .. }: &Variant) -> Option<Solution> {
        let mut blank = self.labels.start_blank() as u16;
        let steps = self.best.as_ref()?.directions().iter().map(|&way| {
            let to =
                space.neighbours[usize::from(blank)][way as usize].expect("the moves are legal");
            Slide { from: std::mem::replace(&mut blank, to), way, tiles: 1, to }
        });
        Some(space.follow(start, self.opening.iter().copied().chain(steps)))
    }
}
