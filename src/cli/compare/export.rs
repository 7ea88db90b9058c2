//! Rows for other programs: CSV under a header, or one JSON object a line.

use std::io::{self, Write};

use serde::Serialize;
use slidetab::Limit;

use crate::cli::report::json_line;

pub enum Export {
    Csv { needs_header: bool },
    Json,
}

impl Export {
    pub fn csv() -> Self {
        Self::Csv { needs_header: true }
    }

    pub fn write(&mut self, out: &mut dyn Write, record: &impl Serialize) -> io::Result<()> {
        match self {
            Self::Csv { needs_header } => {
                let mut csv = csv::WriterBuilder::new();
                let mut csv = csv.has_headers(std::mem::take(needs_header)).from_writer(Vec::new());
                csv.serialize(record)?;
                out.write_all(&csv.into_inner().map_err(csv::IntoInnerError::into_error)?)
            }
            Self::Json => json_line(out, record),
        }
    }
}

pub fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4
}

/// What a table calls a limit.
pub fn limit_name(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "time limit",
        Limit::Nodes => "node limit",
        Limit::Memory => "memory limit",
        _ => "interrupted",
    }
}
