//! The comparison on given boards: a row for each search.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::{HumanBytes, HumanCount};
use serde::Serialize;
use slidetab::compare::{Comparison, Row};
use slidetab::search::{Heuristic, Search};
use slidetab::{Puzzle, Status};

use super::{limit_name, print_each, rounded};
use crate::cli::export::Export;
use crate::cli::failure::Failure;
use crate::cli::puzzles::{PuzzleArgs, reason};
use crate::cli::report::{self, seconds};
use crate::cli::session::Session;

const HEADINGS: [&str; 11] = [
    "algorithm",
    "heuristic",
    "length",
    "optimal",
    "generated",
    "expanded",
    "frontier",
    "memory",
    "time",
    "b*",
    "",
];

/// Prints each row as it is known, and shows it to `keep`.
pub fn print<'a>(
    session: &Session,
    comparison: &Comparison<'a>,
    puzzles: &PuzzleArgs,
    export: Option<&Export>,
    keep: &mut impl FnMut(&Row<'a>),
) -> Result<(), Failure> {
    let mut gap = "";
    puzzles.for_each_batch(|batch| {
        batch.iter().try_for_each(|puzzle| {
            Search::supports(puzzle).map_err(Failure::usage)?;
            let rows = comparison.rows(puzzle).inspect(&mut *keep);
            match export {
                Some(export) => print_each(session, rows, |row| {
                    Ok(session.print(|out| export.write(out, &Record::new(puzzle, &row)))?)
                }),
                None => table(session, rows, puzzle, std::mem::replace(&mut gap, "\n")),
            }
        })
    })
}

fn table<'a>(
    session: &Session,
    rows: impl Iterator<Item = Row<'a>>,
    puzzle: &Puzzle,
    gap: &str,
) -> Result<(), Failure> {
    session.print(|out| writeln!(out, "{gap}{} to {}", puzzle.start(), puzzle.goal()))?;
    let solvability = puzzle.solvability();
    if solvability.is_unsolvable() {
        session.print(|out| writeln!(out, "unsolvable: {}", reason(puzzle, solvability)))?;
        return Ok(session.flush()?);
    }
    session.print(|out| write_line(out, HEADINGS.map(String::from)))?;
    let mut table_time = Duration::ZERO;
    print_each(session, rows, |row| {
        table_time += row.outcome.table_time;
        Ok(session.print(|out| write_line(out, cells(&row)))?)
    })?;
    if !table_time.is_zero() {
        let time = milliseconds(table_time);
        session.print(|out| writeln!(out, "building or loading tables took {time} more"))?;
    }
    Ok(session.flush()?)
}

fn cells(Row { search, outcome, .. }: &Row) -> [String; 11] {
    let (answer, dash) = (&outcome.answer, || "-".to_owned());
    let optimal = match answer.length() {
        Some(_) if answer.is_optimal() => "yes",
        Some(_) => "unproven",
        None => "-",
    };
    let note = match (answer.status, answer.lower_bound) {
        (Status::Limit(limit), Some(bound)) => format!("{}; at least {bound}", limit_name(limit)),
        _ => String::new(),
    };
    [
        search.algorithm().to_string(),
        search.heuristic().map_or_else(dash, |heuristic| heuristic.to_string()),
        answer.length().map_or_else(dash, |length| length.to_string()),
        optimal.into(),
        HumanCount(answer.nodes).to_string(),
        HumanCount(outcome.expanded).to_string(),
        HumanCount(outcome.largest_frontier).to_string(),
        HumanBytes(outcome.memory).to_string(),
        milliseconds(outcome.search_time()),
        outcome.branching_factor().map_or_else(dash, |factor| format!("{factor:.2}")),
        note,
    ]
}

fn milliseconds(time: Duration) -> String {
    format!("{:.2} ms", time.as_secs_f64() * 1e3)
}

/// The widths are fixed, so that each row can be shown as soon as it is known.
fn write_line(out: &mut dyn Write, cells: [String; 11]) -> io::Result<()> {
    let [name, h, length, optimal, generated, expanded, frontier, memory, time, b, note] = cells;
    let line = format!(
        "{name:9} {h:15} {length:>7} {optimal:>8} {generated:>11} {expanded:>11} {frontier:>10} \
         {memory:>10} {time:>10} {b:>5}  {note}"
    );
    writeln!(out, "{}", line.trim_end())
}

/// The fields of `--csv` and `--json`.
#[derive(Serialize)]
struct Record {
    board: String,
    goal: String,
    algorithm: &'static str,
    heuristic: Option<&'static str>,
    status: &'static str,
    length: Option<u64>,
    optimal: Option<bool>,
    lower_bound: Option<u64>,
    reason: Option<String>,
    generated: u64,
    expanded: u64,
    largest_frontier: u64,
    memory: u64,
    seconds: f64,
    table_seconds: f64,
    branching_factor: Option<f64>,
}

impl Record {
    fn new(puzzle: &Puzzle, Row { search, outcome, .. }: &Row) -> Self {
        let answer = &outcome.answer;
        Self {
            board: puzzle.start().to_string(),
            goal: puzzle.goal().to_string(),
            algorithm: search.algorithm().name(),
            heuristic: search.heuristic().map(Heuristic::name),
            status: answer.status.name(),
            length: answer.length(),
            optimal: answer.length().map(|_| answer.is_optimal()),
            lower_bound: answer.lower_bound,
            reason: report::why(puzzle, answer.status),
            generated: answer.nodes,
            expanded: outcome.expanded,
            largest_frontier: outcome.largest_frontier,
            memory: outcome.memory,
            seconds: seconds(outcome.search_time()),
            table_seconds: seconds(outcome.table_time),
            branching_factor: outcome.branching_factor().map(rounded),
        }
    }
}
