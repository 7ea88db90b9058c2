//! The plain engine, for walls, free cells, several blanks and multi-tile moves.

mod proof;
mod rounds;

use super::Job;
use super::engine::{Engine, Poll, Round, Solution};
use crate::answer::{Answer, Status};
use crate::budget::{Limit, Meter};
use crate::engine::classic::ida::Shard;
use crate::engine::general::{Abstraction, Traced, shorten};
use crate::puzzle::{Metric, Path, Shape, Variant};
use rounds::Rounds;

impl Engine for Variant {
    type Rounds = Rounds;

    fn shape(&self) -> Shape {
        self.space.shape
    }

    fn metric(&self) -> Metric {
        self.space.metric
    }

    fn is_provable(&self) -> bool {
        self.space.len() <= 16 && Abstraction::exact(&self.space).entries() <= 1e10
    }

    fn prove(
        job: Job<'_, Self>,
        bound: &mut u64,
        most: u64,
        poll: &Poll<'_>,
    ) -> Result<Option<Solution>, Limit> {
        job.prove(bound, most, poll)
    }

    fn in_shard(job: Job<'_, Self>, _: u64, _: Shard) -> Answer {
        job.reply(Status::Limit(Limit::Rules), None, 0)
    }

    fn first_round(&self, meter: &Meter<'_>) -> Result<(Option<Solution>, Rounds), Limit> {
        Rounds::start(self, meter)
    }

    fn round(
        &self,
        rounds: &mut Rounds,
        round: Round<'_>,
        best: &mut Option<Solution>,
    ) -> Result<u64, Limit> {
        rounds.run(self, round, best)
    }

    fn mend(Job { labels: variant, meter, .. }: Job<'_, Self>, path: &Path<'_>) -> Solution {
        let mut moves = variant.traced(path);
        if variant.space.len() > 16 {
            let _ = shorten(&variant.space, &variant.start, &mut moves, meter);
        }
        variant.space.path(moves.iter().map(|&(slide, _)| slide))
    }
}

impl Variant {
    /// The moves of a legal path, each with its place.
    pub(super) fn traced(&self, path: &Path<'_>) -> Vec<Traced> {
        self.space.slides_of(&self.start, path).into_iter().zip((0..).map(Some)).collect()
    }
}
