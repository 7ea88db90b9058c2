//! Records for other programs: CSV under a header, or one JSON object a line.

use std::borrow::Cow;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde::{Serialize, Serializer};

use super::spreadsheet::Dialect;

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
    #[arg(skip)]
    dialect: Dialect,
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

    /// The same choice of format, for a new file in `dialect`.
    pub fn in_dialect(&self, dialect: Dialect) -> Self {
        Self { has_header: false.into(), dialect, ..*self }
    }

    /// Writes a struct.
    pub fn write(&self, out: &mut dyn Write, record: &impl Serialize) -> io::Result<()> {
        if self.json {
            return json_line(out, record);
        }
        self.dialect.write(out, self.takes_header(), |csv| csv.serialize(record))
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
        self.write_row(out, fields)
    }

    /// Starts the file, if this is CSV and it has no header yet.
    pub fn write_header(&self, out: &mut dyn Write, columns: &[Field<'_>]) -> io::Result<()> {
        if !self.takes_header() {
            return Ok(());
        }
        out.write_all(self.dialect.byte_order_mark)?;
        self.write_row(out, columns)
    }

    fn write_row(&self, out: &mut dyn Write, fields: &[Field<'_>]) -> io::Result<()> {
        self.dialect.write(out, false, |csv| csv.write_record(fields.iter().map(Field::cell)))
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

    /// The field as a cell.
    pub fn cell(&self) -> Cow<'_, [u8]> {
        match self {
            Self::Null => Cow::default(),
            Self::Number(number) => number.to_string().into_bytes().into(),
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
