//! Puzzles on A4 pages, in black on white: a worksheet with lines to write on, or its answer key.
//!
//! Each puzzle is one row of a page:
//!
//! ```text
//! 1.  [board] -> [goal]   ______________
//!                         ______________
//! ```

use svg::node::element::{Group, Path, Style, Title};
use svg::{Document, Node};

use super::card::{FONTS, legible, rectangle, round, text, text_width, translate};
use super::{RenderError, board};
use crate::answer::Answer;
use crate::puzzle::{Goal, Metric, Puzzle, Solution};
use crate::text::Notation;

/// A4, in millimetres and in the pixels of CSS, which all other lengths are in.
const PAPER_MM: (usize, usize) = (210, 297);
const PAPER: (f64, f64) = (793.7, 1122.5);
const MARGIN: f64 = 56.0;
const WIDTH: f64 = PAPER.0 - 2.0 * MARGIN;
/// Where the rows start and end. The end leaves a margin on Letter paper too.
const TOP: f64 = 132.0;
const BOTTOM: f64 = 1000.0;
const ROW_GAP: f64 = 24.0;
const NUMBER_WIDTH: f64 = 40.0;
const ARROW_WIDTH: f64 = 36.0;
/// A wider board is scaled down to this.
const BOARD_WIDTH: f64 = 220.0;
const RULE_PITCH: f64 = 32.0;
/// The line height and character width of the key's monospaced text.
const LINE_HEIGHT: f64 = 16.0;
const CHARACTER_WIDTH: f64 = 7.3;

/// Lays puzzles out for printing, each beside its goal.
///
/// ```
/// use slidetab::{Goal, Puzzle, Solver, render::Worksheet};
///
/// let puzzles = vec![Puzzle::with_goal("1 2 3/4 0 6/7 5 8".parse()?, Goal::Standard)?; 10];
/// let worksheet = Worksheet::new(&puzzles)?.title("Week two");
/// assert_eq!(worksheet.exercises().count(), 2);
/// let key = worksheet.answer_key(&Solver::in_memory().solve_all(&puzzles))?;
/// assert!(key.svg().contains("DR"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Worksheet<'a> {
    puzzles: &'a [Puzzle],
    title: String,
    notation: Notation,
}

/// The A4 pages of a [`Worksheet`] or of its answer key.
#[derive(Clone, Debug)]
pub struct Pages {
    title: String,
    pages: Vec<Group>,
}

/// One puzzle's part of a page.
struct Row {
    drawing: Group,
    /// Where the room beside the boards starts.
    left: f64,
    height: f64,
}

impl<'a> Worksheet<'a> {
    /// The most puzzles on one worksheet.
    pub const MOST_PUZZLES: usize = 1000;
    /// The longest side of a board whose tiles are still legible on a page.
    const LONGEST_SIDE: usize = 10;

    /// A worksheet of at most 1,000 puzzles, of up to 10×10.
    pub fn new(puzzles: &'a [Puzzle]) -> Result<Self, RenderError> {
        let is_too_large =
            |puzzle: &Puzzle| puzzle.shape().rows().max(puzzle.shape().cols()) > Self::LONGEST_SIDE;
        if let Some(index) = puzzles.iter().position(is_too_large) {
            return Err(RenderError::BoardTooLarge { index, most: Self::LONGEST_SIDE });
        }
        if puzzles.len() > Self::MOST_PUZZLES {
            return Err(RenderError::TooManyPuzzles { most: Self::MOST_PUZZLES });
        }
        Ok(Self { puzzles, title: "Sliding-tile puzzles".into(), notation: Notation::default() })
    }

    /// Puts this line of plain text at the top of each page.
    #[must_use]
    pub fn title(mut self, text: impl Into<String>) -> Self {
        self.title = text.into();
        self
    }

    /// Asks for moves, and gives them, in this way.
    #[must_use]
    pub fn notation(mut self, notation: Notation) -> Self {
        self.notation = notation;
        self
    }

    /// The puzzles, with lines for their solutions.
    pub fn exercises(&self) -> Pages {
        let rows = self.puzzles.iter().enumerate().map(|(index, puzzle)| Row::new(index, puzzle));
        let task = "Turn each board into the goal on its right, in the fewest moves.";
        self.paginate(rows.map(Row::ruled), "Name: ______________________", task)
    }

    /// The puzzles, each with its answer and what is proven of it.
    ///
    /// # Panics
    ///
    /// Unless there is one answer for each puzzle.
    pub fn answer_key(&self, answers: &[Answer]) -> Result<Pages, RenderError> {
        assert_eq!(answers.len(), self.puzzles.len(), "each puzzle needs one answer");
        let row = |(index, (puzzle, answer)): (usize, (&Puzzle, &Answer))| {
            let moves = answer.moves.clone().unwrap_or_default();
            let write = |moves: &Solution| self.notation.write(puzzle.start(), moves);
            let solution = if self.notation == Notation::Numbers || moves.names_blanks() {
                write(&moves)
            } else {
                let moves = Vec::from_iter(&moves);
                let fives = moves.chunks(5).map(|five| write(&five.iter().copied().collect()));
                fives.collect::<Vec<_>>().join(" ")
            };
            let row = Row::new(index, puzzle).with_text(&[&answer.summary(), &solution]);
            (row.height <= BOTTOM - TOP).then_some(row).ok_or(RenderError::AnswerTooLong { index })
        };
        let rows = self.puzzles.iter().zip(answers).enumerate().map(row);
        let rows = rows.collect::<Result<Vec<_>, _>>()?;
        Ok(self.paginate(rows, "Answer key", "Other solutions may be as short as these."))
    }

    fn paginate(&self, rows: impl IntoIterator<Item = Row>, corner: &str, remark: &str) -> Pages {
        let (mut pages, mut page, mut y) = (Vec::new(), Group::new(), TOP);
        for row in rows {
            if y + row.height > BOTTOM {
                pages.push(std::mem::replace(&mut page, Group::new()));
                y = TOP;
            }
            page.append(row.drawing.set("transform", translate(MARGIN, y)));
            y += row.height + ROW_GAP;
        }
        pages.push(page);

        let (count, right) = (pages.len(), MARGIN + WIDTH);
        let room = WIDTH - 1.2 * text_width(corner, 12.0);
        let title_size = round((room / (1.2 * text_width(&self.title, 1.0))).min(18.0));
        let headed = |(index, page): (usize, Group)| {
            let title = text(&self.title, MARGIN, MARGIN + 8.0).set("font-size", title_size);
            let folio = format!("Page {} of {count}", index + 1);
            page.add(title.set("font-weight", 600))
                .add(text(corner, right, MARGIN + 8.0).set("text-anchor", "end"))
                .add(text(remark, MARGIN, MARGIN + 36.0))
                .add(text(legend(self.notation), MARGIN, MARGIN + 52.0))
                .add(text(&folio, right, MARGIN + 52.0).set("text-anchor", "end"))
        };
        let pages = pages.into_iter().enumerate().map(headed).collect();
        Pages { title: self.title.clone(), pages }
    }
}

fn legend(notation: Notation) -> &'static str {
    match notation {
        Notation::Blank => "U, D, L and R say where the blank goes: up, down, left or right.",
        Notation::Tile => "U, D, L and R say where a tile slides: up, down, left or right.",
        Notation::Numbers => "A solution lists the tiles that slide, in order.",
    }
}

/// What a puzzle's boards do not show of its rules.
fn rules(puzzle: &Puzzle) -> impl Iterator<Item = &'static str> {
    let rules = [
        (puzzle.rules().groups() == Some(Goal::Rows), "Any order within a row will do."),
        (puzzle.rules().groups() == Some(Goal::Fringe), "Any order within a fringe will do."),
        (puzzle.goal().has_free_cells(), "Anything may end on a ?."),
        (puzzle.metric() == Metric::MultiTile, "A whole slide, as R2, is one move."),
        (puzzle.start().blanks() > 1, "Give each move's cell, as in r2c3U."),
    ];
    rules.into_iter().filter_map(|(applies, rule)| applies.then_some(rule))
}

impl Row {
    fn new(index: usize, puzzle: &Puzzle) -> Self {
        let (width, height) = board::size(puzzle.shape());
        let scale = (BOARD_WIDTH / width).min(1.0);
        let (width, height) = (width * scale, height * scale);
        let at = |board, x| {
            board::outline(board)
                .set("transform", format!("{} scale({scale:.3})", translate(x, 0.0)))
        };
        let arrow = format!(
            "M{} {}h20m-6-5l6 5-6 5",
            round(NUMBER_WIDTH + width + 8.0),
            round(height / 2.0)
        );
        let mut drawing = Group::new()
            .set("class", "puzzle")
            .add(text(&format!("{}.", index + 1), 0.0, 8.0).set("font-weight", 600))
            .add(at(puzzle.start(), NUMBER_WIDTH))
            .add(line(arrow, 1.5))
            .add(at(puzzle.goal(), NUMBER_WIDTH + width + ARROW_WIDTH));
        let mut height = height;
        for rule in rules(puzzle) {
            height += LINE_HEIGHT;
            drawing.append(text(rule, NUMBER_WIDTH, height - 4.0).set("font-size", 10));
        }
        Self { drawing, left: NUMBER_WIDTH + 2.0 * width + ARROW_WIDTH + 20.0, height }
    }

    fn ruled(mut self) -> Self {
        for rule in 1..=(self.height / RULE_PITCH).round() as u32 {
            let y = f64::from(rule) * RULE_PITCH;
            self.drawing.append(line(format!("M{} {y}H{}", round(self.left), round(WIDTH)), 0.5));
            self.height = self.height.max(y);
        }
        self
    }

    fn with_text(mut self, paragraphs: &[&str]) -> Self {
        let columns = ((WIDTH - self.left) / CHARACTER_WIDTH) as usize;
        let mut y = 0.0;
        for words in paragraphs.iter().flat_map(|paragraph| wrapped(paragraph, columns)) {
            let words = text(&words, self.left, y + LINE_HEIGHT / 2.0);
            self.drawing.append(words.set("font-family", "monospace"));
            y += LINE_HEIGHT;
        }
        Self { height: self.height.max(y), ..self }
    }
}

fn line(path: String, width: f64) -> Path {
    Path::new().set("d", path).set("fill", "none").set("stroke", "#000").set("stroke-width", width)
}

/// Breaks text at its spaces into lines of at most `columns` characters.
fn wrapped(paragraph: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().chain(word.chars()).count() < columns => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

impl Pages {
    /// How many pages there are.
    pub fn count(&self) -> usize {
        self.pages.len()
    }

    /// All pages as one SVG, one beneath another. A browser prints each on its own sheet.
    pub fn svg(&self) -> String {
        self.document(&self.pages)
    }

    /// One page, counted from 0, as an SVG of its own.
    pub fn page(&self, index: usize) -> Option<String> {
        self.pages.get(index).map(|page| self.document(std::slice::from_ref(page)))
    }

    fn document(&self, pages: &[Group]) -> String {
        let height = pages.len() as f64 * PAPER.1;
        let mut document = Document::new()
            .set("width", format!("{}mm", PAPER_MM.0))
            .set("height", format!("{}mm", pages.len() * PAPER_MM.1))
            .set("viewBox", (0, 0, PAPER.0, height))
            .set("font-family", FONTS)
            .set("font-size", 12)
            .add(Title::new(legible(&self.title)))
            .add(Style::new("@page{size:A4;margin:0}"))
            .add(rectangle((0.0, 0.0), (PAPER.0, height), 0.0).set("fill", "#fff"));
        for (index, page) in pages.iter().enumerate() {
            let place = translate(0.0, index as f64 * PAPER.1);
            document.append(page.clone().set("class", "page").set("transform", place));
        }
        format!("{document}\n")
    }
}
