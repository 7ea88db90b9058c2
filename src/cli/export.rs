//! Records for other programs: CSV under a header, or one JSON object a line.

use std::borrow::Cow;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde::{Serialize, Serializer};

#[derive(clap::Args)]
#[group(id = "export", multiple = false)]
pub struct Export {
    /// Print CSV, under a header
    #[arg(long)]
    pub csv: bool,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    #[arg(skip)]
    has_header: AtomicBool,
}

/// A value in a record whose columns depend on the input.
pub enum Field<'a> {
    Null,
    Number(u64),
    /// CSV keeps these bytes, whatever their encoding.
    Text(Cow<'a, [u8]>),
}

impl Export {
    pub fn is_given(&self) -> bool {
        self.csv || self.json
    }

    /// Writes a struct. Of its text, only a board that starts with a wall can pass for a formula.
    pub fn write(&self, out: &mut dyn Write, record: &impl Serialize) -> io::Result<()> {
        if self.json {
            return json_line(out, record);
        }
        let mut lines = Vec::new();
        csv_line(&mut lines, self.takes_header(), |csv| csv.serialize(record))?;
        if !lines.contains(&b'=') {
            return out.write_all(&lines);
        }
        for row in
            csv::ReaderBuilder::new().has_headers(false).from_reader(&lines[..]).byte_records()
        {
            let row = row?;
            let fields: Vec<_> = row.iter().map(|cell| Field::Text(cell.into())).collect();
            csv_line(out, false, |csv| csv.write_record(fields.iter().map(Field::cell)))?;
        }
        Ok(())
    }

    /// Writes a field under each of `columns`. Both may hold any text.
    pub fn write_fields(
        &self,
        out: &mut dyn Write,
        columns: &[Field<'_>],
        fields: &[Field<'_>],
    ) -> io::Result<()> {
        if self.json {
            serde_json::Serializer::new(&mut *out).collect_map(columns.iter().zip(fields))?;
            return writeln!(out);
        }
        self.write_header(out, columns)?;
        csv_line(out, false, |csv| csv.write_record(fields.iter().map(Field::cell)))
    }

    /// Writes the header, if this is CSV and it has none yet.
    pub fn write_header(&self, out: &mut dyn Write, columns: &[Field<'_>]) -> io::Result<()> {
        match self.takes_header() {
            true => csv_line(out, false, |csv| csv.write_record(columns.iter().map(Field::cell))),
            false => Ok(()),
        }
    }

    fn takes_header(&self) -> bool {
        self.csv && !self.has_header.swap(true, Relaxed)
    }
}

impl Field<'_> {
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string().into_bytes().into())
    }

    pub fn number(number: Option<u64>) -> Self {
        number.map_or(Self::Null, Self::Number)
    }

    /// The field as a cell. An apostrophe keeps a spreadsheet from running text as a formula.
    pub fn cell(&self) -> Cow<'_, [u8]> {
        match self {
            Self::Null => Cow::default(),
            Self::Number(number) => number.to_string().into_bytes().into(),
            Self::Text(text) if may_be_a_formula(text) => [b"'", &**text].concat().into(),
            Self::Text(text) => Cow::Borrowed(text),
        }
    }
}

impl Serialize for Field<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_none(),
            Self::Number(number) => serializer.serialize_u64(*number),
            Self::Text(text) => serializer.serialize_str(&String::from_utf8_lossy(text)),
        }
    }
}

/// Writes a record as one line of JSON.
pub fn json_line(out: &mut dyn Write, record: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, record)?;
    writeln!(out)
}

fn may_be_a_formula(text: &[u8]) -> bool {
    const SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let start = text.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    start.starts_with(['\t', '\r']) || start.trim_start().starts_with(SIGNS)
}

/// A CSV writer flushes what it writes to, so it gets a buffer of its own.
fn csv_line(
    out: &mut dyn Write,
    with_header: bool,
    write: impl FnOnce(&mut csv::Writer<Vec<u8>>) -> csv::Result<()>,
) -> io::Result<()> {
    let mut format = csv::WriterBuilder::new();
    let mut csv = format.has_headers(with_header).buffer_capacity(256).from_writer(Vec::new());
    write(&mut csv)?;
    out.write_all(&csv.into_inner().map_err(csv::IntoInnerError::into_error)?)
}
