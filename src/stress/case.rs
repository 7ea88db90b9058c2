//! A run of a program, and the account of one that failed.

use std::fmt;

use crate::budget::Cancel;
use crate::judge::{Difference, Judge, word};
use crate::solver::Solver;
use crate::text::Task;

/// The most tasks that an account explains.
const MOST_EXPLAINED: usize = 10;
/// The last lines that it shows of each stream, and the most characters of each line.
const OUTPUT_LINES: usize = 5;
const ERROR_LINES: usize = 30;
const LONGEST_LINE: usize = 200;
/// AddressSanitizer ends its report with a map of memory, which would crowd out the cause.
const MEMORY_MAP: &str = "\nShadow bytes around the buggy address:";

/// What a program did with one task file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// How it ended.
    pub ending: Ending,
    /// What it wrote to standard output.
    pub output: Vec<u8>,
    /// What it wrote to standard error, or the end of that.
    pub errors: Vec<u8>,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// It ended normally, and is judged by its output.
    Finished,
    /// It was killed by a signal, or exited with an error, as this text says.
    Crashed(String),
    /// It was stopped for taking too long.
    TimedOut,
    /// It was stopped for printing too much.
    Flooded,
    /// It was stopped for using too much memory.
    OutOfMemory,
}

impl Run {
    /// A run with what it wrote to standard output and to standard error.
    pub fn new(ending: Ending, output: impl Into<Vec<u8>>, errors: impl Into<Vec<u8>>) -> Self {
        Self { ending, output: output.into(), errors: errors.into() }
    }
}

/// A task file that a program fails. It prints as the verdict, the right answers with their
/// solutions, and the program's last words, with no control characters but line ends.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case {
    /// The file's tasks.
    pub tasks: Vec<Task>,
    /// What the program did with them.
    pub run: Run,
    /// Where its output is wrong, if it finished.
    pub difference: Option<Difference>,
    /// Whether shrinking ran to its end. If not, a smaller file may fail too.
    pub is_shrunk: bool,
    pub(super) explanations: Vec<String>,
}

impl Case {
    /// The text of the task file.
    pub fn file(&self) -> String {
        Task::file(self.tasks.iter())
    }

    /// `wrong answer`, `crash`, `time-out`, `too much output` or `too much memory`.
    pub fn verdict(&self) -> &'static str {
        match self.run.ending {
            Ending::Finished => "wrong answer",
            Ending::Crashed(_) => "crash",
            Ending::TimedOut => "time-out",
            Ending::Flooded => "too much output",
            Ending::OutOfMemory => "too much memory",
        }
    }

    /// Finds the right answers and solutions of the last tasks, up to any that differs.
    pub(super) fn explain(&mut self, solver: &Solver) {
        let mut judge = Judge::new(&solver.with_cancel(Cancel::new()));
        let differing = self.difference.as_ref().map_or(usize::MAX, |it| it.number as usize);
        let end = differing.max(MOST_EXPLAINED).min(self.tasks.len());
        for index in end.saturating_sub(MOST_EXPLAINED)..end {
            let task = &self.tasks[index];
            let (answer, solution) = (judge.answer(task), judge.solution(&task.puzzle()));
            let label = if solution.is_optimal() { "shortest solution: " } else { "" };
            self.explanations.push(format!(
                "task {}: the right answer is {}; K is {}; {label}{solution}",
                index + 1,
                answer.map_or("unknown", word),
                task.within
            ));
        }
    }

    fn cause(&self) -> String {
        match (&self.run.ending, &self.difference) {
            (Ending::Crashed(how), _) => printable(how),
            (Ending::TimedOut, _) => "the program was still running at the time limit".into(),
            (Ending::Flooded, _) => "the program printed far more than the answers".into(),
            (Ending::OutOfMemory, _) => "the program went past the memory limit".into(),
            (_, Some(Difference { number, found: Some(found), expected, .. })) => match expected {
                Some(_) => format!("for task {number}, the program printed {found}"),
                None => format!("after the last answer, the program printed {found}"),
            },
            (_, difference) => {
                let number = difference.as_ref().map_or(1, |it| it.number);
                format!("the program ended without an answer to task {number}")
            }
        }
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.verdict(), self.cause())?;
        self.explanations.iter().try_for_each(|line| write!(f, "\n{line}"))?;
        match (self.is_shrunk, self.tasks.len()) {
            (false, _) => write!(f, "\nshrinking was cut short, so a smaller file may fail too")?,
            (true, 1) => {}
            (true, count) => write!(f, "\nit took all {count} tasks together to make it fail")?,
        }
        if self.difference.is_none() {
            write_end(f, "output", &self.run.output, OUTPUT_LINES)?;
        }
        write_end(f, "standard error", &self.run.errors, ERROR_LINES)
    }
}

/// Writes the last `count` lines of a stream that is not empty.
fn write_end(f: &mut fmt::Formatter<'_>, name: &str, stream: &[u8], count: usize) -> fmt::Result {
    let text = String::from_utf8_lossy(stream);
    let text = text.rsplit_once(MEMORY_MAP).map_or(&*text, |(report, _)| report);
    let lines: Vec<_> = text.lines().rev().filter(|it| !it.trim().is_empty()).take(count).collect();
    if !lines.is_empty() {
        write!(f, "\nits {name} ended with:")?;
    }
    lines.iter().rev().try_for_each(|line| write!(f, "\n  {}", printable(line)))
}

/// The start of a line, with its control characters escaped.
fn printable(line: &str) -> String {
    let shown = |c: char| match c {
        '\t' => "    ".into(),
        _ if c.is_control() => c.escape_debug().to_string(),
        _ => c.into(),
    };
    let ellipsis = line.chars().nth(LONGEST_LINE).map(|_| "...".into());
    line.chars().take(LONGEST_LINE).map(shown).chain(ellipsis).collect()
}
