//! What the questions need of the two engines: the tuned one, and the plain one for variants.

use super::Job;
use crate::answer::Answer;
use crate::budget::{Limit, Meter};
use crate::engine::classic::ida::Shard;
use crate::puzzle::{Metric, Path, Shape};

/// The bound that says that there is no solution at all.
pub(super) const UNREACHABLE: u64 = u64::MAX;

/// Hears of the bound proven so far, and of the nanoseconds of work since the last call. It says
/// whether the proof may stop.
pub(super) type Poll<'a> = dyn Fn(u64, u64) -> Result<bool, Limit> + Sync + 'a;

pub(super) type Solution = Path<'static>;

/// A puzzle in the form that one engine takes.
pub(super) trait Engine: Sized + Sync {
    /// What the rounds of an [`Improver`](super::improver::Improver) keep between them.
    type Rounds: Default + Send;

    fn shape(&self) -> Shape;

    fn metric(&self) -> Metric;

    /// Whether every puzzle with this goal can be proven in about a second.
    fn is_provable(&self) -> bool;

    /// Raises `bound` until it has the first shortest solution, it passes `most`, or `poll` stops it.
    fn prove(
        job: Job<'_, Self>,
        bound: &mut u64,
        most: u64,
        poll: &Poll<'_>,
    ) -> Result<Option<Solution>, Limit>;

    /// The best solution in one shard. What a shard proves of its share bounds nothing else.
    fn in_shard(job: Job<'_, Self>, most: u64, shard: Shard) -> Answer;

    /// A long solution, if one is to be had at once.
    fn first_round(&self, meter: &Meter<'_>) -> Result<(Option<Solution>, Self::Rounds), Limit>;

    /// Replaces `best` by a shorter solution if it finds one, and gives the nodes that it took.
    fn round(
        &self,
        rounds: &mut Self::Rounds,
        round: Round<'_>,
        best: &mut Option<Solution>,
    ) -> Result<u64, Limit>;

    /// A solution no longer than `path`, with what a quick look finds to mend in it.
    fn mend(job: Job<'_, Self>, path: &Path<'_>) -> Solution;
}

/// The terms of one round of an [`Improver`](super::improver::Improver).
#[derive(Clone, Copy)]
pub(super) struct Round<'a> {
    pub number: u32,
    pub nodes: u64,
    pub memory: u64,
    pub meter: &'a Meter<'a>,
    /// Where tables are to be had, unless the round must wait for none.
    pub tables: Option<&'a crate::tables::TableManager>,
}

/// Keeps `found` in `best` if it is shorter, and says so.
pub(super) fn keep_shorter(
    best: &mut Option<Solution>,
    found: Option<Solution>,
    metric: Metric,
) -> bool {
    let is_shorter = |found: &Solution| {
        best.as_ref().is_none_or(|best| found.length(metric) < best.length(metric))
    };
    found.filter(is_shorter).map(|found| *best = Some(found)).is_some()
}
