//! Boards as people write them: the one parser behind arguments, files and `FromStr`.
//!
//! Text flows through `lexer` (tokens), `lines` (comments, rules and labels), `top` (titles, a size
//! or a count), `layout` (which lines make a board), `cells` (its shape) and `tiles` (its blank).
//! Each step reads its part in one way or refuses it; `diagnosis` then looks for the true cause.

mod cells;
mod diagnosis;
mod layout;
mod lexer;
mod line;
mod lines;
mod tiles;
mod top;

use std::{fmt, io::Read, iter::FusedIterator, str::FromStr};

use super::error::{ReadError, quoted};
use super::prose::{self, Role};
use super::{Cure, Note, Target};
use crate::binary::State;
use crate::puzzle::{Board, Goal, Shape};
use lines::{Lines, MOST_LINES};
use tiles::Known;
pub use tiles::from_hexadecimal;
use top::Top;

/// Streams the boards of a file. It ends after the first error.
///
/// ```
/// use slidetab::text::BoardReader;
///
/// let file = "2          # a count, or a size
///             724506831
///             12X453786";
/// let boards = BoardReader::new(file.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(boards[1].to_string(), "1 2 0/4 5 3/7 8 6");
/// # Ok::<(), slidetab::text::ReadError>(())
/// ```
pub struct BoardReader<R> {
    lines: Lines<R>,
    top: Top,
    /// How many lines each board of the current run has, and how many of its lines that were read
    /// ahead are still to be taken.
    height: Option<(usize, usize)>,
    last_index: Option<u32>,
    boards: usize,
    /// Every board so far is a square whose side is the file's leading number.
    have_that_side: bool,
    line: u64,
    has_ended: bool,
}

impl<R: Read> BoardReader<R> {
    /// Reads from `input`, which needs no buffer of its own.
    pub fn new(input: R) -> Self {
        let known =
            Known { size: None, blank: None, blanks: Some(1), pairs: false, is_single: false };
        Self {
            lines: Lines::new(input, known),
            top: Top::default(),
            height: None,
            last_index: None,
            boards: 0,
            have_that_side: true,
            line: 0,
            has_ended: false,
        }
    }

    /// Takes every board to have this shape, which settles any doubt over how to read them.
    #[must_use]
    pub fn size(mut self, shape: impl Into<Option<Shape>>) -> Self {
        self.lines.known.size = shape.into();
        self
    }

    /// Takes `token` for the blank on every board that has it.
    ///
    /// ```
    /// let mut boards = slidetab::text::BoardReader::new("1 2/? 3".as_bytes()).blank("?");
    /// assert_eq!(boards.single()?.to_string(), "1 2/0 3");
    /// # Ok::<(), slidetab::text::ReadError>(())
    /// ```
    #[must_use]
    pub fn blank<'a>(mut self, token: impl Into<Option<&'a str>>) -> Self {
        self.lines.known.blank = token.into().map(Into::into);
        self
    }

    /// Takes every board to have this many blanks, where one is usual. A goal with free cells may
    /// place fewer. With `None`, a board has as many as it writes as `_`.
    #[must_use]
    pub fn blanks(mut self, count: impl Into<Option<usize>>) -> Self {
        self.lines.known.blanks = count.into().map(|count| count.max(1));
        self
    }

    /// Takes the boards to be pairs of a start and then its goal. A pair may share a line or have
    /// the labels `Start` and `Goal`, and a leading count is of pairs.
    #[must_use]
    pub fn pairs(mut self, are_pairs: bool) -> Self {
        self.lines.known.pairs = are_pairs;
        self
    }

    /// The line on which the last board given starts.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Whether more text has already arrived. If not, the next board may have to be waited for.
    pub fn has_buffered(&self) -> bool {
        self.lines.has_buffered()
    }

    /// The notes made since the last call, on the text that was skipped.
    ///
    /// ```
    /// let mut boards = slidetab::text::BoardReader::new("Week two\n1 2\n0 3".as_bytes());
    /// assert_eq!(boards.single()?.to_string(), "1 2/0 3");
    /// let notes = boards.take_notes();
    /// assert_eq!(notes[0].to_string(), r#"line 1: skipped "Week two" as a title or header"#);
    /// # Ok::<(), slidetab::text::ReadError>(())
    /// ```
    pub fn take_notes(&mut self) -> Vec<Note> {
        self.lines.scanner.notes.take()
    }

    /// Reads the next board, which must be the last.
    pub fn single(&mut self) -> Result<Board, ReadError> {
        self.lines.known.is_single = true;
        let board = self.next().unwrap_or_else(|| Err(ReadError::new("no board is left")))?;
        match self.next().transpose()? {
            None => Ok(board),
            Some(_) => Err(ReadError::at(self.line, "one board is wanted, but here is a second")),
        }
    }

    /// Reads the whole input as a goal: its name, or one board.
    ///
    /// ```
    /// use slidetab::{Goal, text::{BoardReader, Target}};
    ///
    /// let goal = BoardReader::new("Blank first.".as_bytes()).goal()?;
    /// assert_eq!(goal, Target::Named(Goal::BlankFirst));
    /// # Ok::<(), slidetab::text::ReadError>(())
    /// ```
    pub fn goal(&mut self) -> Result<Target, ReadError> {
        let first = self.lines.get(0).filter(|line| !line.is_whole).map(|line| line.text.clone());
        let is_word = |text: &String| text.split(' ').all(prose::is_word);
        let Some(word) = first.filter(|text| is_word(text) && self.lines.get(1).is_none()) else {
            return self.single().map(Target::Written);
        };
        if let Some(goal) = prose::goal_named(&word) {
            return Ok(Target::Named(goal));
        }
        // A hyphen or a full stop could be the blank among letters, but a mistyped name is likelier.
        let board = self.single().ok().filter(|_| !word.contains(['-', '.']));
        board.map(Target::Written).ok_or_else(|| {
            let names: Vec<_> = Goal::NAMED.iter().map(Goal::to_string).collect();
            let (word, names) = (quoted(&word), names.join(", "));
            ReadError::at(1, format!("{word} is not a goal; write a board, or one of {names}"))
        })
    }

    fn next_board(&mut self) -> Result<Option<Board>, ReadError> {
        if self.boards == 0 {
            self.top = top::read(&mut self.lines)?;
        } else if self.lines.size_line.is_some() {
            self.skip_repeated_size()?;
        }
        let Some(first) = self.lines.get(0) else { return self.end().map(|()| None) };
        let role = first.role;
        self.line = first.number;
        if self.top.has_index {
            let cause = "the line does not start with an index that is greater than the last";
            let board = first.without(1, 0).filter(|_| first.index() > self.last_index);
            self.last_index = first.index();
            *first = board.ok_or_else(|| ReadError::at(self.line, cause))?;
        }
        let board = self.board()?;
        self.boards += 1;
        self.check_count(board.shape())?;
        role.map_or(Ok(()), |role| self.check_role(role))?;
        Ok(Some(board))
    }

    fn skip_repeated_size(&mut self) -> Result<(), ReadError> {
        if self.lines.get(0).map(|line| line.text.clone()) == self.lines.size_line {
            match self.top.number {
                Some(_) if self.have_that_side => self.lines.skip(None),
                _ => _ = top::skip_size(&mut self.lines)?,
            }
        }
        Ok(())
    }

    /// Reads the board that starts on the first line held.
    fn board(&mut self) -> Result<Board, ReadError> {
        let (lines, known) = self.lines.held();
        let starts_run = lines[0].after_gap || lines[0].role.is_some();
        let (height, left) = match (known.size, self.height.take()) {
            _ if lines[0].is_whole => (1, None),
            (Some(size), _) => (layout::height_of_size(&lines[0], size, known), None),
            (None, Some((height, left))) if left > 0 || !starts_run => (height, Some(left)),
            (None, _) => {
                let run = self.lines.run(MOST_LINES);
                (layout::height_in_run(&run)?, Some(run.lines.len()))
            }
        };
        self.height = left.map(|left| (height, left.saturating_sub(height)));
        let run = self.lines.run(height);
        let (board, taken) = (cells::board(run.lines, run.known), run.lines.len());
        if let Some(error) = self.lines.error.take_if(|_| taken < height) {
            return Err(error);
        }
        if taken < height && left.is_some() && board.is_ok() {
            let cause = format!("this grid ends after {taken} of its {height} rows");
            return Err(ReadError::at(self.line, cause));
        }
        let board = board.map_err(|error| {
            let (lines, known) = self.lines.held();
            diagnosis::true_cause(error, lines, taken, self.top.header.as_ref(), known)
        })?;
        self.lines.take(taken);
        Ok(board)
    }

    /// Checks that the label of the board just read agrees with what it will be taken for.
    fn check_role(&mut self, role: Role) -> Result<(), ReadError> {
        let Known { pairs, is_single, .. } = self.lines.known;
        let due = if pairs && self.boards.is_multiple_of(2) { Role::Goal } else { Role::Start };
        if is_single || (pairs && role == due) {
            return Ok(());
        }
        let next = self.lines.get(0).map(|line| line.role);
        match role {
            _ if self.boards == 1 && next.is_none() => Ok(()),
            _ if pairs => {
                let cause = format!(
                    "this board is called the {role:?}, but stands where the {due:?} is due; \
                     put each start before its goal, and a # before a mere title"
                );
                Err(ReadError::ambiguous(self.line, cause))
            }
            Role::Start if next != Some(Some(Role::Goal)) => Ok(()),
            _ => Err(ReadError::at(self.line, "this input has a board that is labelled Goal")
                .with_cure(Cure::Pairs)),
        }
    }

    /// How many boards the file's leading number promises, unless it is their side.
    fn promised(&self) -> Option<usize> {
        let (count, _) = self.top.number.filter(|_| !self.have_that_side)?;
        Some(if self.lines.known.pairs { 2 * count } else { count })
    }

    fn check_count(&mut self, shape: Shape) -> Result<(), ReadError> {
        let Some((side, _)) = self.top.number else { return Ok(()) };
        self.have_that_side &= (shape.rows(), shape.cols()) == (side, side);
        match self.promised() {
            Some(due) if self.boards > due => {
                let cause = format!("the count promises {due} boards, but here is another");
                Err(ReadError::at(self.line, cause))
            }
            // One board that does not fit the number above it has lost or gained a row.
            _ if self.boards == 1 && self.lines.is_exhausted() => self.end(),
            _ => Ok(()),
        }
    }

    fn end(&mut self) -> Result<(), ReadError> {
        self.lines.error.take().map_or(Ok(()), Err)?;
        match self.promised().zip(self.top.number) {
            _ if self.boards == 0 && self.lines.has_frame => Err(ReadError::at(
                1,
                "the input holds no board, since # starts a comment; \
                 leave out a frame of #, and write a wall as =",
            )),
            _ if self.boards == 0 => Err(ReadError::at(1, "the input holds no board")),
            Some((due, (number, line))) if self.boards < due => {
                let cause = format!(
                    "{number} is not the boards' side, and as a count it promises {due} boards, \
                     but the input ends after {}",
                    self.boards
                );
                Err(ReadError::at(line, cause))
            }
            _ => Ok(()),
        }
    }
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = Result<Board, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let board = (!self.has_ended).then(|| self.next_board().transpose()).flatten();
        self.has_ended = !matches!(board, Some(Ok(_)));
        board
    }
}

impl<R: Read> FusedIterator for BoardReader<R> {}

impl<R> fmt::Debug for BoardReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BoardReader").field("line", &self.line).finish_non_exhaustive()
    }
}

/// Reads an input that holds exactly one board, of the shape `size` if that is given.
///
/// [`BoardReader::single`] does the same, and keeps its notes.
///
/// ```
/// let board = slidetab::text::parse_board("1 2 3 4 5 0".as_bytes(), Some("2x3".parse()?))?;
/// assert_eq!(board.to_string(), "1 2 3/4 5 0");
/// # Ok::<(), slidetab::text::ReadError>(())
/// ```
pub fn parse_board(input: impl Read, size: Option<Shape>) -> Result<Board, ReadError> {
    BoardReader::new(input).size(size).single()
}

impl FromStr for Board {
    type Err = ReadError;

    /// Reads any one board. Several blanks are written as `_`, since a second `0` may be a typo.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        BoardReader::new(text.as_bytes()).blanks(None).single()
    }
}

impl FromStr for State {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::try_from(&text.parse::<Board>()?).map_err(ReadError::new)
    }
}

impl FromStr for Shape {
    type Err = ReadError;

    /// Reads `ROWSxCOLS`, or one number for a square.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let (Ok(rows), Ok(cols)) = (rows.trim().parse(), cols.trim().parse()) else {
            return Err(ReadError::new(format!("{} is not a size such as 3x4", quoted(text))));
        };
        Self::new(rows, cols).map_err(ReadError::new)
    }
}
