//! A puzzle as it is written in the page's fields and address, and its faults in the page's terms.

use serde::{Deserialize, Serialize};
use slidetab::text::{BoardReader, ReadError, Target};
use slidetab::{Board, BoardError, Goal, Metric, Puzzle, Shape, Tile};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::position::{Position, Scene};
use crate::wording::with_cure;

const LONGEST_SIDE: usize = 32;
/// What a link picks up from the sentence that it ends.
const PUNCTUATION: [char; 9] = ['.', ',', ';', ':', '!', ')', '>', '"', '\''];

/// The text of each field. All but the board may be empty.
#[derive(Clone, Default, Serialize, Deserialize, Tsify)]
pub struct Setup {
    pub board: String,
    /// Another board, or a goal's name.
    pub goal: String,
    pub blanks: String,
    pub metric: String,
}

/// As much of a setup as can be drawn, and what is wrong with the rest.
#[derive(Serialize, Tsify)]
pub struct Preview {
    board: Option<Scene>,
    goal: Option<Scene>,
    fault: Option<String>,
    /// The setup in one spelling, however it was typed.
    canonical: Option<Setup>,
}

impl Setup {
    /// The puzzle, or the field at fault and the cause.
    pub fn read(&self) -> Result<Puzzle, String> {
        let start = self.start()?;
        let metric = read_metric(&self.metric)?;
        let puzzle = self.target(&start)?.puzzle(start.clone()).map_err(|error| match error {
            BoardError::NotNumbered(_) if !is_mostly_numbered(&start) => {
                "Board B: write it out, since a goal by name needs tiles numbered from 1".into()
            }
            BoardError::LettersAndNumbers => format!("Board B: {error}"),
            BoardError::ShapesDiffer(a, b) => format!("Board B: it is {b}, but board A is {a}"),
            error => format!("Board A: {}", with_cure(&error, error.cure())),
        })?;
        puzzle.with_metric(metric).map_err(|error| format!("Moves: {error}"))
    }

    pub fn puzzle(&self) -> Result<Puzzle, JsError> {
        self.read().map_err(|fault| JsError::new(&fault))
    }

    /// The same goal and rules, from another board.
    pub fn with_board(&self, board: &Board) -> Self {
        Self { board: board.as_written().to_string(), ..self.clone() }
    }

    pub fn named_goal(&self) -> Option<Goal> {
        match self.goal.trim() {
            "" => Some(Goal::default()),
            name => match name.trim_end_matches(PUNCTUATION).parse() {
                Ok(Target::Named(goal)) => Some(goal),
                _ => None,
            },
        }
    }

    /// The same boards in single-tile moves, which every board allows.
    pub fn without_metric(&self) -> Self {
        Self { metric: String::new(), ..self.clone() }
    }

    fn canonical(&self, puzzle: &Puzzle) -> Self {
        let written = || puzzle.goal().as_written().to_string();
        Self {
            goal: self.named_goal().map_or_else(written, |goal| goal.name().into()),
            blanks: String::new(),
            ..self.with_board(puzzle.start())
        }
    }

    fn start(&self) -> Result<Board, String> {
        let blanks = read_blanks(&self.blanks)?;
        let fault = |cause| format!("Board A: {cause}");
        if self.board.trim().is_empty() {
            return Err(fault("it is empty".into()));
        }
        let start = read(&self.board, blanks, BoardReader::single).map_err(fault)?;
        check_size(start.shape()).map_err(fault)?;
        Ok(start)
    }

    fn target(&self, start: &Board) -> Result<Target, String> {
        if let Some(goal) = self.named_goal() {
            return Ok(Target::Named(goal));
        }
        let text = self.goal.trim();
        let goal = |text| read(text, start.blanks(), BoardReader::goal);
        goal(text)
            .or_else(|cause| goal(text.trim_end_matches(PUNCTUATION)).or(Err(cause)))
            .map_err(|cause| format!("Board B: {cause}"))
    }
}

/// Draws the boards of a setup.
#[wasm_bindgen]
pub fn preview(setup: Ts<Setup>) -> Result<Ts<Preview>, JsError> {
    let setup = setup.to_rust()?;
    let preview = match setup.without_metric().read() {
        Ok(puzzle) => Preview {
            board: Some(Position::new(&puzzle, puzzle.start()).scene()),
            goal: Some(Position::new(&puzzle, puzzle.goal()).scene()),
            fault: setup.read().err(),
            canonical: Some(setup.canonical(&puzzle)),
        },
        Err(fault) => {
            let alone = setup.start().ok().and_then(|start| Puzzle::new(start.clone(), start).ok());
            let board = alone.map(|puzzle| Position::new(&puzzle, puzzle.start()).scene());
            Preview { board, goal: None, fault: Some(fault), canonical: None }
        }
    };
    Ok(preview.into_ts()?)
}

pub fn check_size(shape: Shape) -> Result<Shape, String> {
    match shape.rows().max(shape.cols()) <= LONGEST_SIDE {
        true => Ok(shape),
        false => Err(format!("this page takes sides up to {LONGEST_SIDE}; the command takes more")),
    }
}

fn read<'a, T>(
    text: &'a str,
    blanks: usize,
    read: impl FnOnce(&mut BoardReader<&'a [u8]>) -> Result<T, ReadError>,
) -> Result<T, String> {
    read(&mut BoardReader::new(text.as_bytes()).blanks(blanks)).map_err(|error| {
        let place = error.line().filter(|_| text.trim().contains('\n'));
        let place = place.map(|line| format!("line {line}: ")).unwrap_or_default();
        place + &with_cure(error.cause(), error.cure())
    })
}

pub fn read_blanks(text: &str) -> Result<usize, String> {
    let count = if text.trim().is_empty() { Some(1) } else { text.trim().parse().ok() };
    count.filter(|&count| count > 0).ok_or_else(|| "Blanks: give a whole number, 1 or more".into())
}

pub fn read_metric(name: &str) -> Result<Metric, String> {
    match name {
        "" => Ok(Metric::default()),
        name => name.parse().map_err(|error| format!("Moves: {error}")),
    }
}

/// Whether a board looks like the tiles 1 to n with a slip, rather than like colours or letters.
fn is_mostly_numbered(board: &Board) -> bool {
    let mut tiles = board.tiles().to_vec();
    tiles.sort_unstable();
    tiles.dedup();
    2 * tiles.iter().filter(|tile| matches!(tile, Tile::Number(1..))).count() >= board.tiles().len()
}
