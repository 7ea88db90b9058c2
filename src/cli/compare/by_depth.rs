//! The comparison on random boards: mean cost by solution depth.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::str::FromStr;

use indicatif::HumanCount;
use serde::Serialize;
use slidetab::Status;
use slidetab::compare::Mean;
use slidetab::generate::{DistanceError, Distances};
use slidetab::search::{Heuristic, Search};

use super::{limit_name, print_each, rounded};
use crate::cli::export::Export;
use crate::cli::failure::Failure;
use crate::cli::report::seconds;
use crate::cli::session::Session;

/// Rising depths, written `2..24`, `4,8,12` or a mix. A range includes both its ends.
#[derive(Clone)]
pub struct Depths(Vec<RangeInclusive<u64>>);

impl Depths {
    pub fn iter(&self) -> impl Iterator<Item = u64> {
        self.0.iter().cloned().flatten()
    }
}

impl FromStr for Depths {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let range = |part: &str| match part.parse() {
            Ok(Distances::Between(range)) if *range.end() < u64::MAX => Some(range),
            _ => None,
        };
        let ranges: Option<Vec<_>> = text.split(',').map(range).collect();
        let ranges = ranges.filter(|ranges| ranges.is_sorted_by(|a, b| a.end() < b.start()));
        ranges.map(Self).ok_or("expected rising depths, such as 2..24 or 4,8,12")
    }
}

pub fn print<'a>(
    session: &Session,
    searches: &[Search],
    rows: impl Iterator<Item = Result<Vec<Mean<'a>>, DistanceError>>,
    export: Option<&Export>,
) -> Result<(), Failure> {
    let mut is_first = true;
    print_each(session, rows, |means| {
        let means = means.map_err(|error| match error {
            DistanceError::Limit(_) => Failure::limit(format!("making boards: {error}")),
            _ => Failure::usage(error),
        })?;
        Ok(session.print(|out| {
            if let Some(export) = export {
                return means.iter().try_for_each(|mean| export.write(out, &Record::new(mean)));
            }
            if std::mem::take(&mut is_first) {
                writeln!(out, "mean nodes generated (effective branching factor)")?;
                write_line(out, "depth", searches.iter().map(Search::to_string), searches)?;
            }
            write_line(out, &means[0].depth.to_string(), means.iter().map(cell), searches)
        })?)
    })
}

fn cell(mean: &Mean) -> String {
    match mean.cost {
        Ok(cost) => {
            let factor = cost.branching_factor.map(|factor| format!(" ({factor:.2})"));
            format!("{}{}", HumanCount(cost.generated.round() as u64), factor.unwrap_or_default())
        }
        Err(limit) => limit_name(limit).into(),
    }
}

fn write_line(
    out: &mut dyn Write,
    depth: &str,
    cells: impl Iterator<Item = String>,
    searches: &[Search],
) -> io::Result<()> {
    write!(out, "{depth:>5}")?;
    for (cell, search) in cells.zip(searches) {
        write!(out, "  {cell:>0$}", search.to_string().len().max(17))?;
    }
    writeln!(out)
}

/// The fields of `--csv` and `--json`.
#[derive(Serialize)]
struct Record {
    depth: u64,
    algorithm: &'static str,
    heuristic: Option<&'static str>,
    status: &'static str,
    reason: Option<String>,
    generated: Option<f64>,
    expanded: Option<f64>,
    seconds: Option<f64>,
    branching_factor: Option<f64>,
}

impl Record {
    fn new(mean: &Mean) -> Self {
        let cost = mean.cost.ok();
        Self {
            depth: mean.depth,
            algorithm: mean.search.algorithm().name(),
            heuristic: mean.search.heuristic().map(Heuristic::name),
            status: mean.cost.map_or_else(Status::Limit, |_| Status::Solved).name(),
            reason: mean.cost.err().map(|limit| limit.to_string()),
            generated: cost.map(|cost| rounded(cost.generated)),
            expanded: cost.map(|cost| rounded(cost.expanded)),
            seconds: cost.map(|cost| seconds(cost.time)),
            branching_factor: cost.and_then(|cost| cost.branching_factor).map(rounded),
        }
    }
}
