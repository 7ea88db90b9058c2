//! The tuned engine, for the classic puzzle and whatever a relabelling makes into one.

use super::Job;
use super::engine::{Engine, Poll, Round, Solution, keep_shorter};
use super::improver::{TRIAL_ROUNDS, USUAL_ROUNDS};
use crate::answer::Answer;
use crate::budget::{Limit, Meter};
use crate::engine::classic::heuristic::SparseDistances;
use crate::engine::classic::ida::Shard;
use crate::engine::short::{Attempt, Method, by_reduction};
use crate::engine::shortening::Step;
use crate::puzzle::{Labels, Metric, Path, Shape};

impl Engine for Labels {
    /// The methods still in use, the one that found the best solution first.
    type Rounds = Vec<Method>;

    fn shape(&self) -> Shape {
        self.shape
    }

    fn metric(&self) -> Metric {
        Metric::SingleTile
    }

    fn is_provable(&self) -> bool {
        self.shape.cells() <= 16
            || (self.kinds() <= 8 && SparseDistances::suit(self) && self.arrangements() <= 2e6)
    }

    fn prove(
        job: Job<'_>,
        bound: &mut u64,
        most: u64,
        poll: &Poll<'_>,
    ) -> Result<Option<Solution>, Limit> {
        Ok(job.prove(bound, most, poll)?.map(Path::from))
    }

    fn in_shard(job: Job<'_>, most: u64, shard: Shard) -> Answer {
        job.in_shard(most, shard)
    }

    fn first_round(&self, meter: &Meter<'_>) -> Result<(Option<Solution>, Vec<Method>), Limit> {
        Ok((by_reduction(self, meter)?.map(Path::from), Method::for_puzzle(self)))
    }

    fn round(
        &self,
        methods: &mut Vec<Method>,
        round: Round<'_>,
        best: &mut Option<Solution>,
    ) -> Result<u64, Limit> {
        let (Round { number, nodes, memory, meter, .. }, mut spent) = (round, 0);
        if number > TRIAL_ROUNDS {
            methods.truncate(1);
        }
        for index in 0..methods.len() {
            let attempt = Attempt {
                method: methods[index],
                nodes,
                variant: (USUAL_ROUNDS + number).into(),
                memory,
                meter,
            };
            let (found, nodes) = attempt.run(self, best.as_ref().map(Path::ways))?;
            spent += nodes;
            if keep_shorter(best, found.map(Path::from), Metric::SingleTile) {
                methods.swap(0, index);
            }
        }
        Ok(spent)
    }

    fn mend(job: Job<'_>, path: &Path<'_>) -> Solution {
        let mut steps = Step::given(path.ways());
        // Where an exact table is at hand or soon made, it is quicker than any mending.
        if job.labels.shape.cells() > 12 {
            let _ = job.shorten(&mut steps, 1);
        }
        Vec::from_iter(steps.iter().map(|step| step.step)).into()
    }
}
