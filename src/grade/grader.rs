//! Turns the text of a solution into its grade. No text makes it fail.

use std::collections::HashMap;
use std::io::Read;
use std::time::Duration;

use super::{Grade, Mark};
use crate::puzzle::{Goal, Metric, Puzzle, Shape, Solution};
use crate::solver::{Solver, Verdict};
use crate::text::{BoardReader, Cure, Notation, ReadError, SheetRow, Target};

/// Grades solutions as they were written. A puzzle that many of them share is proven once.
///
/// ```
/// use slidetab::grade::{Grader, Mark};
/// use slidetab::{Solver, text::Sheet};
///
/// let sheet = Sheet::read("id,board,moves\n1,1 2/0 3,R\n2,1 2/0 3,UDR\n3,1 2/0 3,?".as_bytes())?;
/// let mut grader = Grader::new(&Solver::in_memory());
/// let verdicts: Vec<Mark> = sheet.rows().map(|row| grader.grade_row(row).verdict).collect();
/// assert_eq!(verdicts, [Mark::Shortest, Mark::Longer, Mark::Unreadable]);
/// # Ok::<(), slidetab::text::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grader {
    solver: Solver,
    goal: Target,
    notation: Notation,
    size: Option<Shape>,
    blank: Option<String>,
    blanks: usize,
    metric: Metric,
    /// The fewest moves of each puzzle so far, where they were proven.
    optima: HashMap<Puzzle, Option<u64>>,
}

impl Grader {
    /// The time for each proof, if the solver's budget limits neither time nor nodes.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(30);
    /// The time for an optimum that the verdict does not depend on.
    const BRIEF_TIME: Duration = Duration::from_secs(1);

    /// A grader for the standard goal and the blank's moves. Each proof gets the solver's budget.
    pub fn new(solver: &Solver) -> Self {
        Self {
            solver: solver.with_budget(solver.current_budget().clone().or_time(Self::DEFAULT_TIME)),
            goal: Target::Named(Goal::Standard),
            notation: Notation::default(),
            size: None,
            blank: None,
            blanks: 1,
            metric: Metric::default(),
            optima: HashMap::new(),
        }
    }

    /// Takes this for the goal of rows that have none.
    #[must_use]
    pub fn goal(self, goal: Target) -> Self {
        Self { goal, ..self }
    }

    /// Reads moves in this way.
    #[must_use]
    pub fn notation(self, notation: Notation) -> Self {
        Self { notation, ..self }
    }

    /// Reads boards as [`BoardReader::size`] does.
    #[must_use]
    pub fn size(self, shape: impl Into<Option<Shape>>) -> Self {
        Self { size: shape.into(), ..self }
    }

    /// Reads boards as [`BoardReader::blank`] does.
    #[must_use]
    pub fn blank<'a>(self, token: impl Into<Option<&'a str>>) -> Self {
        Self { blank: token.into().map(Into::into), ..self }
    }

    /// Reads boards as [`BoardReader::blanks`] does.
    #[must_use]
    pub fn blanks(self, blanks: usize) -> Self {
        Self { blanks, ..self }
    }

    /// Counts the moves of a sheet's rows in this way.
    #[must_use]
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Grades one row of a sheet.
    pub fn grade_row(&mut self, row: SheetRow<'_>) -> Grade {
        match self.puzzle(row) {
            Ok(puzzle) => self.grade_text(&puzzle, row.moves()),
            Err((reason, cure)) => Grade::unreadable(reason, cure),
        }
    }

    /// Grades any text as moves, and calls it unreadable if it is none.
    pub fn grade_text(&mut self, puzzle: &Puzzle, moves: &[u8]) -> Grade {
        let grade = self.grade(puzzle, moves).map_err(|error| unreadable("the moves", &error));
        grade.unwrap_or_else(|(reason, cure)| Grade::unreadable(reason, cure))
    }

    /// Grades the text of some moves, if it can be read.
    pub fn grade(&mut self, puzzle: &Puzzle, moves: impl Read) -> Result<Grade, ReadError> {
        let mut left = None;
        let mut grade = match self.notation.read(puzzle.start(), moves) {
            Ok(moves) => {
                let verdict = self.verdict(puzzle, &moves);
                if let Verdict::Misses(end) = &verdict {
                    left = self.quick_optimum(&puzzle.with_start(end.clone()));
                }
                Grade::new(puzzle, &moves, self.notation, &verdict)
            }
            Err(error) => match error.illegal_move() {
                None => return Err(error),
                first_bad_move => Grade {
                    verdict: Mark::Illegal,
                    first_bad_move,
                    ..Grade::unreadable(error.cause(), None)
                },
            },
        };
        if grade.shortest.is_some() {
            self.optima.insert(puzzle.clone(), grade.shortest);
        } else if !grade.reaches_goal() {
            grade.measure(self.quick_optimum(puzzle), left);
        }
        Ok(grade)
    }

    fn verdict(&self, puzzle: &Puzzle, moves: &Solution) -> Verdict {
        let reaches_goal = || puzzle.start().after(moves).is_ok_and(|end| puzzle.is_goal(&end));
        match self.optima.get(puzzle).copied().flatten().filter(|_| reaches_goal()) {
            Some(fewest) if fewest < puzzle.counted(moves).len() as u64 => Verdict::Longer(fewest),
            Some(_) => Verdict::Shortest,
            None => self.solver.verify(puzzle, moves),
        }
    }

    fn quick_optimum(&mut self, puzzle: &Puzzle) -> Option<u64> {
        *self.optima.entry(puzzle.clone()).or_insert_with(|| {
            let budget = self.solver.current_budget().clone();
            let time = budget.time_limit().unwrap_or(Duration::MAX).min(Self::BRIEF_TIME);
            self.solver.with_budget(budget.time(time)).distance(puzzle).ok().flatten()
        })
    }

    /// The puzzle of a row, or else why it is unreadable.
    fn puzzle(&self, row: SheetRow<'_>) -> Result<Puzzle, (String, Option<Cure>)> {
        row.fault().map_or(Ok(()), |cause| Err((cause, None)))?;
        let reader = |cell| {
            BoardReader::new(cell).size(self.size).blank(self.blank.as_deref()).blanks(self.blanks)
        };
        let start =
            reader(row.board()).single().map_err(|error| unreadable("the board", &error))?;
        let goal = row.goal().map(|cell| reader(cell).goal()).transpose();
        let goal = goal.map_err(|error| unreadable("the goal", &error))?;
        let puzzle = goal.as_ref().unwrap_or(&self.goal).puzzle(start);
        let puzzle = puzzle.and_then(|puzzle| puzzle.with_metric(self.metric));
        puzzle.map_err(|error| (error.to_string(), error.cure()))
    }
}

fn unreadable(part: &str, error: &ReadError) -> (String, Option<Cure>) {
    (format!("{part}: {}", error.cause()), error.cure())
}
