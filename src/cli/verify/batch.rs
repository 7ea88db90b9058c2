//! `verify --batch`: a grade for each row of a sheet, after the row's own cells.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::Path;

use slidetab::grade::{Grade, Grader, Mark};
use slidetab::text::{Sheet, SheetRow};

use super::{Args, COLUMNS, fields, reason};
use crate::cli::argument::show_note;
use crate::cli::export::Field;
use crate::cli::failure::{Failure, printable};
use crate::cli::files::Input;
use crate::cli::session::Session;
use crate::cli::spreadsheet::Dialect;

pub fn run(args: &Args, path: &Path, session: &Session) -> Result<(), Failure> {
    let spelling = &args.goal.spelling;
    let mut grader = Grader::new(&session.solver)
        .goal(args.goal.target()?)
        .notation(args.notation.get())
        .size(spelling.size)
        .blank(spelling.blank.as_deref())
        .blanks(spelling.rules.blanks())
        .metric(spelling.rules.metric());
    let input = Input::open(path)?;
    let sheet = Sheet::read(input.reader).map_err(|error| Failure::reading(&input.name, &error))?;
    sheet.notes().iter().for_each(|note| show_note(&input.name, note));

    let export = args.export.in_dialect(Dialect::of(&sheet));
    let has_surplus = sheet.rows().any(|row| row.surplus().is_some());
    let columns = columns(sheet.header().chain(has_surplus.then_some(&b"surplus"[..])));
    session.print(|out| export.write_header(out, &columns))?;
    for row in sheet.rows() {
        let grade = session.search(|_| grader.grade_row(row));
        if export.is_given() {
            let cells = (0..sheet.header().len()).map(|column| row.cell(column).into());
            let cells = cells.chain(has_surplus.then(|| row.surplus().unwrap_or_default().into()));
            let record: Vec<_> = cells.map(Field::Text).chain(fields(&grade)).collect();
            session.print(|out| export.write_fields(out, &columns, &record))?;
        } else {
            session.print(|out| write_line(out, row, &grade))?;
        }
        session.end_board(grade.verdict == Mark::Unproven)?;
    }
    session.finish()
}

/// The sheet's columns, then the grade's. JSON needs their names to differ, so one that is taken
/// gets its column's number: `verdict_4`.
fn columns<'a>(header: impl Iterator<Item = &'a [u8]>) -> Vec<Field<'static>> {
    let key = |name: &[u8]| String::from_utf8_lossy(name).trim().to_lowercase();
    let mut taken = HashSet::from(COLUMNS.map(String::from));
    taken.insert(String::new());
    let distinct = |(number, name): (usize, &[u8])| {
        let mut name = name.to_vec();
        while !taken.insert(key(&name)) {
            name.extend(format!("_{number}").bytes());
        }
        Field::Text(name.into())
    };
    (1..).zip(header).map(distinct).chain(COLUMNS.map(Field::text)).collect()
}

fn write_line(out: &mut dyn Write, row: SheetRow<'_>, grade: &Grade) -> io::Result<()> {
    let label = row.label().map(|cell| format!(" ({})", String::from_utf8_lossy(cell)));
    let (line, label) = (row.line(), label.unwrap_or_default());
    let mut text = format!("line {line}{label}: {}: {}", grade.verdict.name(), reason(grade));
    if let (Some(left @ 1..), Some(lost)) = (grade.left, grade.lost) {
        text += &format!("; {left} left, {lost} lost");
    }
    writeln!(out, "{}", printable(&text))
}
