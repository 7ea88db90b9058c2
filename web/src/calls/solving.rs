//! The package's `solve`.

use serde::Serialize;
use slidetab::search::{Algorithm, Search};
use slidetab::{Query, Record, Solver, Status};

use super::Call;
use super::failure::{Failure, parsed};

#[derive(Serialize)]
pub struct Summarised {
    record: Record,
    summary: String,
}

impl Call {
    pub(super) fn solve(&self, solver: &Solver) -> Result<Summarised, Failure> {
        let (puzzle, notation) = (self.puzzle()?, self.notation()?);
        let answer = match self.textbook_search()? {
            Some(search) => solver.search(&puzzle, &search).answer,
            None => solver.answer(&puzzle, self.query()?),
        };
        if let Status::Unsupported(why) = answer.status {
            return Err(Failure::input(why));
        }
        let record = Record::with_moves(&puzzle, &answer, |moves| {
            let written = notation.display(puzzle.start(), moves);
            if self.runs { written.with_counts() } else { written }.to_string()
        });
        Ok(Summarised { record, summary: answer.summary() })
    }

    fn query(&self) -> Result<Query, Failure> {
        Ok(match (self.within, self.any, self.fast) {
            (None, false, false) => Query::Shortest,
            (None, true, false) => Query::AnyShortest,
            (None, false, true) => Query::Fast,
            (Some(most), false, false) => Query::Within(most),
            (Some(most), true, false) => Query::AnyWithin(most),
            _ => return Err(Failure::input("fast cannot be used with within or any")),
        })
    }

    fn textbook_search(&self) -> Result<Option<Search<'static>>, Failure> {
        let algorithm: Option<Algorithm> = parsed("algorithm", &self.algorithm)?;
        let heuristic = parsed("heuristic", &self.heuristic)?;
        if heuristic.is_some() && !algorithm.is_some_and(Algorithm::is_informed) {
            return Err(Failure::input("heuristic needs an informed algorithm, such as \"astar\""));
        }
        if algorithm.is_some() && (self.any || self.fast) {
            return Err(Failure::input("algorithm cannot be used with any or fast"));
        }
        let search = algorithm.map(|algorithm| Search::new(algorithm).within(self.within));
        Ok(search.map(|search| heuristic.into_iter().fold(search, Search::with)))
    }
}
