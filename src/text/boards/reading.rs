//! One way of reading a file's lines as boards: what its first line is, and where boards end.

use super::cells::{self, Row};
use super::lines::{Line, MAX_CELLS};
use crate::puzzle::{Board, Shape};
use crate::text::ReadError;

/// A board and the line on which it starts.
pub(super) type Found = (u64, Board);

/// What the file's first line is taken for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Lead {
    /// Part of the first board.
    Cells,
    /// The boards' size: `3`, `3 4` or `3x4`. It may stand again before each board.
    Size(Shape),
    /// The number of boards, or of pairs.
    Count(u64),
}

/// How lines that do not mark their own rows make up boards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Grouping {
    /// Each line is a whole board.
    Flat,
    /// A board has as many rows as its size says, or else as it has columns.
    Stacked,
    /// Empty lines part the boards.
    Paragraphs,
    /// All lines are rows of one board.
    Whole,
}

/// A reading in progress. It is fed a line at a time and says when a board is complete.
#[derive(Clone, Debug)]
pub(super) struct Reading {
    pub lead: Lead,
    pub grouping: Grouping,
    shape: Option<Shape>,
    /// How many boards the count stands for, for each one that it counts.
    per_count: u64,
    first_line: Option<Line>,
    rows: Vec<Line>,
    boards: u64,
    last_line: u64,
}

impl Reading {
    /// The readings that a file's first line allows, the likeliest first.
    pub fn candidates(first: &Line, size: Option<Shape>, per_count: u64) -> Vec<Self> {
        use Grouping::{Flat, Paragraphs, Stacked, Whole};

        // `0123` and `724506831` are boards: no count starts with 0 or has nine digits.
        let number = |text: &str| {
            text.parse::<u64>().ok().filter(|_| text.len() < 9 && !text.starts_with(['0', '+']))
        };
        let text = first.text();
        let two_sides = text.split_once([' ', 'x', 'X', '×']).filter(|(rows, _)| *rows != "1");
        let (rows, cols) = two_sides.unwrap_or((text, text));
        let side = |text| usize::try_from(number(text)?).ok();
        let stated = side(rows).zip(side(cols)).and_then(|(r, c)| Shape::new(r, c).ok());
        let stated = stated.filter(|&stated| size.is_none_or(|size| size == stated));

        let leads = [stated.map(Lead::Size), number(text).map(Lead::Count), Some(Lead::Cells)];
        let mut readings = Vec::new();
        for lead in leads.into_iter().flatten() {
            let shape = if let Lead::Size(shape) = lead { Some(shape) } else { size };
            let groupings: &[_] = if shape.is_some() {
                &[Stacked, Flat]
            } else {
                &[Paragraphs, Stacked, Whole, Flat]
            };
            readings.extend(groupings.iter().map(|&grouping| Self {
                lead,
                grouping,
                shape,
                per_count,
                first_line: None,
                rows: Vec::new(),
                boards: 0,
                last_line: first.number,
            }));
        }
        readings
    }

    /// Takes the next line, or `None` at the end, and passes on the boards that it completes.
    pub fn feed(
        &mut self,
        line: Option<&Line>,
        found: &mut impl Extend<Found>,
    ) -> Result<(), ReadError> {
        let Some(line) = line else {
            self.close_grid(found)?;
            return self.check_total();
        };
        self.last_line = line.number;
        if self.is_lead(line) {
            return Ok(());
        }
        if line.has_rows() || (line.after_gap && self.grouping == Grouping::Paragraphs) {
            self.close_grid(found)?;
        }
        if line.has_rows() {
            let rows: Vec<Row> = line.rows().map(|row| (line.number, row)).collect();
            return self.pass_on(line.number, cells::grid(&rows, self.shape), found);
        }
        if self.grouping == Grouping::Flat {
            let board = cells::flat((line.number, line.text()), self.shape);
            return self.pass_on(line.number, board, found);
        }
        self.rows.push(line.clone());
        let first_width = || cells::width(self.rows[0].text());
        let (rows, cols) =
            self.shape.map_or_else(|| (first_width(), first_width()), |s| (s.rows(), s.cols()));
        let is_complete = self.grouping == Grouping::Stacked && self.rows.len() == rows;
        // A grid that is ragged or past all limits can only fail, so let it fail at this line.
        let may_be_column = !line.text().contains(' ') && self.shape.is_none_or(|s| s.cols() == 1);
        let is_ragged = !may_be_column && cells::width(line.text()) != cols;
        let is_huge = self.rows.len() > Shape::MAX_SIDE || line.text().len() > MAX_CELLS / 16;
        if is_complete || is_ragged || is_huge {
            self.close_grid(found)?;
        }
        Ok(())
    }

    /// Whether `line` is the leading size or count, or the size once more between two boards.
    fn is_lead(&mut self, line: &Line) -> bool {
        match (&self.first_line, self.lead) {
            (_, Lead::Cells) => false,
            (None, _) => {
                self.first_line = Some(line.clone());
                true
            }
            (Some(first), Lead::Size(shape)) => {
                let could_be_a_row = cells::width(line.text()) == shape.cols();
                self.rows.is_empty() && line.text() == first.text() && !could_be_a_row
            }
            (Some(_), Lead::Count(_)) => false,
        }
    }

    fn close_grid(&mut self, found: &mut impl Extend<Found>) -> Result<(), ReadError> {
        let lines = std::mem::take(&mut self.rows);
        let rows: Vec<Row> = lines.iter().map(|line| (line.number, line.text())).collect();
        let board = match (&rows[..], self.shape) {
            ([], _) => return Ok(()),
            (&[row], None) => cells::flat(row, None),
            ([first, ..], None) if self.grouping == Grouping::Stacked => {
                let side = cells::width(first.1);
                let square =
                    Shape::new(side, side).map_err(|error| ReadError::at(first.0, error))?;
                cells::grid(&rows, Some(square))
            }
            _ => cells::grid(&rows, self.shape),
        };
        self.pass_on(rows[0].0, board, found)
    }

    fn pass_on(
        &mut self,
        line: u64,
        board: Result<Board, ReadError>,
        found: &mut impl Extend<Found>,
    ) -> Result<(), ReadError> {
        let board = board?;
        if self.due() == Some(self.boards) {
            let cause = format!("the count promises {} boards, but here is another", self.boards);
            return Err(ReadError::at(line, cause));
        }
        self.boards += 1;
        found.extend([(line, board)]);
        Ok(())
    }

    fn due(&self) -> Option<u64> {
        let Lead::Count(count) = self.lead else { return None };
        Some(count.saturating_mul(self.per_count))
    }

    fn check_total(&self) -> Result<(), ReadError> {
        let (boards, lead) = (self.boards, self.first_line.as_ref());
        match (lead, self.due()) {
            (Some(lead), _) if boards == 0 => {
                Err(ReadError::at(lead.number, format!("no board follows {:?}", lead.text())))
            }
            (Some(lead), Some(due)) if boards < due => Err(ReadError::at(
                self.last_line,
                format!(
                    "the {} on line {} is not the boards' side, and as a count it promises \
                     {due} boards, but the input ends after {boards}",
                    lead.text(),
                    lead.number
                ),
            )),
            _ => Ok(()),
        }
    }
}
