//! A table of boards and moves, as spreadsheets save it.
//!
//! The header is the first row that names the columns `board` and `moves`, and the separator is
//! the one that makes it so. Cells stay bytes, so that other columns lose nothing in any encoding.

use std::io::Read;

use csv::ByteRecord;

use super::error::quoted;
use super::prose::{self, MOST_TITLES, Role};
use super::utf8::utf8;
use super::{Note, ReadError, ReadErrorKind};
use crate::puzzle::{Board, Solution};

const SEPARATORS: [u8; 4] = *b",;\t|";
const BYTE_ORDER_MARKS: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];
const MOST_BYTES: usize = 64 << 20;
/// These are the limits of the common spreadsheet programs.
const MOST_ROWS: usize = 1 << 20;
const MOST_COLUMNS: usize = 1 << 14;
/// Each unclosed quote costs a search of the rest of the file, so their number is limited.
const MOST_OPEN_QUOTES: usize = 100;
/// How many rows are examined to see what a column holds.
const SAMPLE_ROWS: usize = 1000;
/// How many cells of a title are examined to see whether it holds data.
const MOST_TITLE_CELLS: usize = 32;

/// A CSV file with the columns `board`, `moves` and perhaps `goal`, among any others.
///
/// ```
/// let sheet = slidetab::text::Sheet::read("Week two\nID;Board;Moves\n17;1 2/0 3;R".as_bytes())?;
/// let row = sheet.rows().next().unwrap();
/// assert_eq!((row.line(), row.cell(0), row.moves()), (3, &b"17"[..], &b"R"[..]));
/// # Ok::<(), slidetab::text::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sheet {
    header: ByteRecord,
    separator: u8,
    byte_order_mark: &'static [u8],
    board: usize,
    moves: usize,
    goal: Option<usize>,
    records: Vec<Record>,
    notes: Vec<Note>,
}

/// One row of a [`Sheet`].
#[derive(Clone, Copy, Debug)]
pub struct SheetRow<'a> {
    sheet: &'a Sheet,
    record: &'a Record,
}

#[derive(Clone, Debug)]
struct Record {
    line: u64,
    cells: ByteRecord,
    has_open_quote: bool,
}

impl Sheet {
    /// Reads a whole file, of at most 64 MiB. An error in one row is left to [`SheetRow::fault`].
    pub fn read(mut input: impl Read) -> Result<Self, ReadError> {
        let mut start = Vec::new();
        input.by_ref().take(3).read_to_end(&mut start)?;
        let byte_order_mark = BYTE_ORDER_MARKS.into_iter().find(|mark| start.starts_with(mark));
        let mut text = Vec::new();
        utf8(start.chain(input)).take(MOST_BYTES as u64 + 1).read_to_end(&mut text)?;
        at_most(MOST_BYTES >> 20, text.len().div_ceil(1 << 20), "MiB")?;
        let text = text.strip_prefix(BYTE_ORDER_MARKS[0]).unwrap_or(&text);
        let text = text.strip_suffix(b"\x1a").unwrap_or(text);

        let header_under = |separator| {
            let mut top = Records::new(text, separator).take(MOST_TITLES + 1);
            Some((top.position(|record| record.is_header())?, separator))
        };
        let (titles, separator) =
            SEPARATORS.into_iter().filter_map(header_under).min().ok_or_else(|| {
                ReadError::new("there is no header row with the columns `board` and `moves`")
            })?;
        let mut records = Records::new(text, separator);
        let titles: Vec<_> = records.by_ref().take(titles).collect();
        let mut notes: Vec<_> = titles.iter().map(|title| title.skipped(separator)).collect();
        let header = records.next().expect("the header was found");
        at_most(MOST_COLUMNS, header.cells.len(), "columns")?;
        let board = header.column("board")?.expect("a header has it");
        let moves = header.column("moves")?.expect("a header has it");
        records.columns = Some((board, moves));

        let (mut rows, mut open_quotes) = (Vec::new(), 0);
        for record in records {
            if let Some(note) = record.markup() {
                notes.push(note);
                continue;
            }
            open_quotes += usize::from(record.has_open_quote);
            rows.push(record);
            at_most(MOST_OPEN_QUOTES, open_quotes, "quotes that are never closed")?;
            at_most(MOST_ROWS, rows.len(), "rows")?;
        }
        let goal = header.column("goal")?;
        let sheet = Self {
            board,
            moves,
            goal,
            header: header.cells,
            separator,
            byte_order_mark: byte_order_mark.unwrap_or_default(),
            records: rows,
            notes,
        };
        if let Some(title) = titles.iter().find(|title| sheet.could_be_data(title)) {
            let cause = "this line has a board or a goal, but stands above the header; \
                         put boards beneath it, and goals in a column `goal`";
            return Err(ReadError::ambiguous(title.line, cause));
        }
        match sheet.column_like_goals() {
            Some(name) => Err(ReadError::ambiguous(
                header.line,
                format!(
                    "the column {} holds boards; name it `goal` if they are the goals, \
                     and otherwise remove it",
                    quoted(&String::from_utf8_lossy(name))
                ),
            )),
            None => Ok(sheet),
        }
    }

    /// Whether a line above the header names a goal, or has a board like those beneath it.
    fn could_be_data(&self, title: &Record) -> bool {
        let is_data =
            |part| self.rows().take(SAMPLE_ROWS).map(SheetRow::board).any(could_be_goal(part));
        let parts = title.cells.iter().flat_map(|cell| cell.split(|&byte| byte == b':'));
        parts.filter(|part| !is_empty(part)).take(MOST_TITLE_CELLS).any(is_data)
    }

    /// The name of a column that mostly holds what could be its rows' goals, if none is `goal`.
    fn column_like_goals(&self) -> Option<&[u8]> {
        let is_like_goals = |&column: &usize| {
            let rows = self.rows().take(SAMPLE_ROWS).filter(|row| !is_empty(row.cell(column)));
            let (like, unlike): (Vec<_>, _) =
                rows.partition(|row| could_be_goal(row.cell(column))(row.board()));
            like.len() > unlike.len()
        };
        let others = (0..self.header.len()).filter(|&at| at != self.board && at != self.moves);
        self.header.get(others.filter(|_| self.goal.is_none()).find(is_like_goals)?)
    }

    /// The byte between cells: a comma, a semicolon, a tab or `|`.
    pub fn separator(&self) -> u8 {
        self.separator
    }

    /// The byte order mark that the file starts with, of UTF-8 or UTF-16. It is empty without one.
    pub fn byte_order_mark(&self) -> &'static [u8] {
        self.byte_order_mark
    }

    /// The cells of the header.
    pub fn header(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.header.iter()
    }

    /// The rows beneath the header that are not empty.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = SheetRow<'_>> {
        self.records.iter().map(|record| SheetRow { sheet: self, record })
    }

    /// A note for each line that was skipped: those above the header, rules and Markdown fences.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }
}

impl<'a> SheetRow<'a> {
    /// The line on which the row starts, counted from 1.
    pub fn line(self) -> u64 {
        self.record.line
    }

    /// The cell in a column, counted from 0. It is empty if the row stops short of it.
    pub fn cell(self, column: usize) -> &'a [u8] {
        self.record.cells.get(column).unwrap_or_default()
    }

    /// The cell under `board`.
    pub fn board(self) -> &'a [u8] {
        self.cell(self.sheet.board)
    }

    /// The cell under `moves`.
    pub fn moves(self) -> &'a [u8] {
        self.cell(self.sheet.moves)
    }

    /// The cell under `goal`, unless there is no such column or the cell is empty.
    pub fn goal(self) -> Option<&'a [u8]> {
        self.sheet.goal.map(|column| self.cell(column)).filter(|cell| !is_empty(cell))
    }

    /// The first of the other cells that holds anything, which is usually a name or a number.
    pub fn label(self) -> Option<&'a [u8]> {
        let Sheet { board, moves, goal, ref header, .. } = *self.sheet;
        let others = (0..header.len()).filter(|&at| at != board && at != moves && Some(at) != goal);
        others.map(|at| self.cell(at)).find(|cell| !is_empty(cell))
    }

    /// The cells past the header's last column, joined by the separator, if they hold anything.
    pub fn surplus(self) -> Option<Vec<u8>> {
        let cells = || self.record.cells.iter().skip(self.sheet.header.len());
        (!cells().all(is_empty)).then(|| cells().collect::<Vec<_>>().join(&self.sheet.separator))
    }

    /// Why the row's cells may not be under their own columns.
    pub fn fault(self) -> Option<String> {
        if self.record.has_open_quote {
            return Some("a quote is never closed".into());
        }
        (self.surplus().is_some() || self.may_spill_moves()).then(|| {
            let separator = char::from(self.sheet.separator);
            format!(
                "the row has more cells than the header; a cell with {separator:?} needs quotes"
            )
        })
    }

    /// Whether an unnamed column follows the moves, and seems to hold more moves.
    fn may_spill_moves(self) -> bool {
        let text = |column| String::from_utf8_lossy(self.cell(column));
        let is_tile = |column| text(column).trim().parse::<u32>().is_ok();
        let (moves, next) = (self.sheet.moves, self.sheet.moves + 1);
        self.sheet.header.get(next).is_some_and(is_empty)
            && ((is_tile(moves) && is_tile(next)) || has_moves(self.cell(next)))
    }
}

impl Record {
    fn markup(&self) -> Option<Note> {
        let is_rule = |cell| is_empty(cell) || prose::is_rule(&String::from_utf8_lossy(cell));
        if self.cells.iter().all(is_rule) {
            return Some(Note::new(self.line, "skipped a rule"));
        }
        let only_cell = self.cells.get(0).filter(|_| self.cells.len() == 1)?;
        prose::markup(self.line, str::from_utf8(only_cell).ok()?.trim())
    }

    fn columns_named(&self, name: &str) -> impl Iterator<Item = usize> {
        let is_named = move |cell| column_name(cell) == name;
        self.cells.iter().enumerate().filter(move |&(_, cell)| is_named(cell)).map(|(at, _)| at)
    }

    fn is_header(&self) -> bool {
        ["board", "moves"].iter().all(|name| self.columns_named(name).next().is_some())
    }

    fn column(&self, name: &str) -> Result<Option<usize>, ReadError> {
        let mut columns = self.columns_named(name);
        match (columns.next(), columns.next()) {
            (column, None) => Ok(column),
            _ => Err(ReadError::ambiguous(self.line, format!("two columns are named `{name}`"))),
        }
    }

    fn skipped(&self, separator: u8) -> Note {
        let text = self.cells.iter().collect::<Vec<_>>().join(&separator);
        let text = String::from_utf8_lossy(&text);
        prose::markup(self.line, &text).unwrap_or_else(|| prose::title(self.line, &text))
    }
}

/// A column's name in lower case, with `goal` for the likes of `Goal state` and `target_board`.
fn column_name(cell: &[u8]) -> String {
    let name = String::from_utf8_lossy(cell).trim().to_lowercase();
    // A `final state` may as well be where a student's moves end.
    let is_goal = prose::label(&name) == Some(Role::Goal)
        && (name.contains("goal") || name.contains("target") && name != "target")
        && !name.contains(char::is_numeric);
    if is_goal { "goal".into() } else { name }
}

/// A test of whether a cell could be the goal of a board: it names a goal other than the usual one,
/// or has that board's tiles. A goal with free cells has only some of them.
fn could_be_goal(cell: &[u8]) -> impl Fn(&[u8]) -> bool {
    let tiles = |text: &[u8]| {
        let is_tile = |byte: &u8| byte.is_ascii_alphanumeric() && !b"0xX".contains(byte);
        let mut tiles: Vec<u8> = text.iter().copied().filter(is_tile).collect();
        tiles.sort_unstable();
        tiles
    };
    let (text, own) = (String::from_utf8_lossy(cell), tiles(cell));
    // A spreadsheet drops the blank of `012345678`.
    let is_long = own.len() > 7 || (own.len() > 2 && cell.len() > own.len());
    let suits_any =
        prose::names_other_goal(&text) || (text.contains('?') && text.parse::<Board>().is_ok());
    move |board| suits_any || (is_long && own == tiles(board))
}

/// The records that are not empty. A stray quote spoils only its own line.
struct Records<'a> {
    rest: &'a [u8],
    line: u64,
    separator: u8,
    /// The columns of the board and the moves, once the header has been read.
    columns: Option<(usize, usize)>,
    format: csv::ReaderBuilder,
    reader: csv::Reader<&'a [u8]>,
}

impl<'a> Records<'a> {
    fn new(text: &'a [u8], separator: u8) -> Self {
        let mut format = csv::ReaderBuilder::new();
        format.has_headers(false).flexible(true).delimiter(separator);
        let reader = format.from_reader(text);
        Self { rest: text, line: 1, separator, columns: None, reader, format }
    }

    /// The next record, and the length of its text with the line ends before it.
    fn parse(&mut self) -> Option<(ByteRecord, usize)> {
        let (mut cells, start) = (ByteRecord::new(), self.reader.position().byte());
        let found = self.reader.read_byte_record(&mut cells).expect("bytes in memory can be read");
        found.then(|| (cells, (self.reader.position().byte() - start) as usize))
    }

    fn next_record(&mut self) -> Option<Record> {
        let (mut cells, mut end) = self.parse()?;
        let start = self.rest.iter().take_while(|byte| is_line_end(byte)).count();
        let first_end =
            start + self.rest[start..].iter().take_while(|byte| !is_line_end(byte)).count();
        let has_open_quote = cells.as_slice().iter().any(is_line_end)
            && (!self.has_paired_quotes(&self.rest[..end])
                || self.holds_several_rows(&self.rest[..end]));
        if has_open_quote {
            self.reader = self.format.from_reader(&self.rest[..first_end]);
            (cells, end) = self.parse()?;
            self.reader = self.format.from_reader(&self.rest[end..]);
        }
        let line = self.line + self.line_ends(start);
        (self.line, self.rest) = (self.line + self.line_ends(end), &self.rest[end..]);
        Some(Record { line, cells, has_open_quote })
    }

    /// Whether each quote that opens a cell has another at the end of that cell.
    fn has_paired_quotes(&self, record: &[u8]) -> bool {
        let pieces = || record.split(|&byte| byte == b'"');
        let ends_a_cell = |byte: &u8| *byte == self.separator || is_line_end(byte);
        let mut after_pairs = pieces().step_by(2).skip(1);
        pieces().count() % 2 == 1 && after_pairs.all(|piece| piece.first().is_none_or(ends_a_cell))
    }

    /// Whether two lines of a record each have a board, or none, and moves in their columns. Then
    /// its quotes are two stray ones, which only seem to be a pair.
    fn holds_several_rows(&self, record: &[u8]) -> bool {
        let Some((board, moves)) = self.columns else { return false };
        let is_row = |line: &&[u8]| {
            let cells: Vec<_> = line.split(|&byte| byte == self.separator).collect();
            let text = cells.get(board).filter(|_| moves < cells.len());
            text.map(|text| String::from_utf8_lossy(text)).is_some_and(|text| {
                text.matches(char::is_numeric).count() > 4
                    || text.parse::<Board>().is_ok()
                    || (text.is_empty() && has_moves(cells[moves]))
            })
        };
        record.split(is_line_end).filter(is_row).nth(1).is_some()
    }

    /// How many lines end within the next `len` bytes. A CRLF counts at its LF.
    fn line_ends(&self, len: usize) -> u64 {
        let ends = |&at: &usize| match self.rest[at..] {
            [b'\r', b'\n', ..] => false,
            _ => is_line_end(&self.rest[at]),
        };
        (0..len).filter(ends).count() as u64
    }
}

impl Iterator for Records<'_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        std::iter::from_fn(|| self.next_record()).find(|record| !record.cells.iter().all(is_empty))
    }
}

fn has_moves(cell: &[u8]) -> bool {
    String::from_utf8_lossy(cell).parse().is_ok_and(|moves: Solution| !moves.is_empty())
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

fn is_empty(cell: &[u8]) -> bool {
    str::from_utf8(cell).is_ok_and(|cell| cell.trim().is_empty())
}

fn at_most(most: usize, count: usize, what: &str) -> Result<(), ReadError> {
    let error = || ReadError::new(format!("there are more than {most} {what}"));
    if count <= most { Ok(()) } else { Err(error().of_kind(ReadErrorKind::TooLarge)) }
}
