//! A board that is being played.

use serde::{Deserialize, Serialize};
use slidetab::{Board, Cell, Direction, Guide, Move, Puzzle, Tile};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::calls::{HintCall, Plan};
use crate::moves;
use crate::position::{Position, Scene};
use crate::setup::Setup;

/// The way that a tile goes, which is against the blank's.
#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Way {
    Up,
    Down,
    Left,
    Right,
}

impl Way {
    const DIRECTIONS: [(Self, Direction); 4] = [
        (Self::Up, Direction::Up),
        (Self::Down, Direction::Down),
        (Self::Left, Direction::Left),
        (Self::Right, Direction::Right),
    ];

    fn direction(self) -> Direction {
        Self::DIRECTIONS[self as usize].1
    }

    fn of_tiles(slide: Move) -> Option<Self> {
        Some(Self::DIRECTIONS.iter().find(|pair| pair.1 == slide.direction().opposite())?.0)
    }
}

/// All that the view shows of a game.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    /// The puzzle from the present position.
    setup: Setup,
    /// The slides that lead back to the start, the next one first.
    undo: String,
    scene: Scene,
    /// The blank that the arrow keys serve, if there are several.
    chosen_blank: Option<usize>,
    moves_made: u64,
    is_solved: bool,
    /// Whether a search is likely to prove the fewest moves.
    expects_proof: bool,
    advice: Option<Advice>,
}

/// What is known of the way to the goal.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Advice {
    moves_left: u64,
    is_shortest: bool,
    /// Whether the solver should be asked again.
    is_stale: bool,
    hint: Option<Hint>,
}

/// The tile in `cell` should slide, with those in front of it: `tiles` in all.
#[derive(Serialize, Tsify)]
pub struct Hint {
    cell: usize,
    label: String,
    way: Way,
    tiles: usize,
}

impl Hint {
    /// A legal move of `board` that names its blank, as a player sees it.
    pub fn new(board: &Board, slide: Move) -> Option<Self> {
        let cell = moves::ends(board.shape(), slide).1;
        let label = board.tiles()[cell].to_string();
        Some(Self { cell, label, way: Way::of_tiles(slide)?, tiles: slide.tiles() })
    }
}

/// A puzzle, the slides made so far, and the best known way on.
#[wasm_bindgen]
pub struct Game {
    setup: Setup,
    puzzle: Puzzle,
    position: Position,
    history: Vec<Move>,
    chosen_blank: usize,
    guide: Guide,
}

#[wasm_bindgen]
impl Game {
    /// A game in the position of `setup`, with as much of its past as `undo` tells soundly.
    #[wasm_bindgen(constructor)]
    pub fn new(setup: Ts<Setup>, mut undo: &str) -> Result<Self, JsError> {
        let mut setup = setup.to_rust()?;
        let puzzle = setup.puzzle()?;
        setup.goal = setup.named_goal().map_or(setup.goal, |goal| goal.name().into());
        let (mut past, mut history) = (Position::new(&puzzle, puzzle.start()), Vec::new());
        while let Some(slide) = moves::take(&mut undo, past.board()) {
            past.slide(slide);
            history.push(slide.opposite());
        }
        history.reverse();
        let last_moved = history.last().map(|slide| moves::ends(puzzle.shape(), *slide).1);
        Ok(Self {
            position: Position::new(&puzzle, puzzle.start()),
            chosen_blank: last_moved.unwrap_or(puzzle.start().blank()),
            guide: Guide::new(puzzle.clone()),
            history,
            setup,
            puzzle,
        })
    }

    /// The game as it is now.
    pub fn standing(&self) -> Result<Ts<Standing>, JsError> {
        let board = self.position.board();
        let advice = self.guide.known_hint().map(|known| Advice {
            moves_left: known.at_most,
            is_shortest: known.is_shortest,
            is_stale: self.guide.is_stale(),
            hint: self.hinted_move().and_then(|slide| Hint::new(board, slide)),
        });
        let standing = Standing {
            setup: self.setup.with_board(board),
            undo: self.undoing().map(|slide| moves::write(board, slide)).collect(),
            scene: self.position.scene(),
            chosen_blank: (board.blanks() > 1).then_some(self.chosen_blank),
            moves_made: moves::count(&self.history, self.puzzle.metric()),
            is_solved: self.puzzle.is_goal(board),
            expects_proof: Guide::expects_proof(&self.puzzle),
            advice,
        };
        Ok(standing.into_ts()?)
    }

    /// The puzzle as it was before the first move.
    pub fn start(&self) -> Result<Ts<Setup>, JsError> {
        let mut past = Position::new(&self.puzzle, self.position.board());
        self.undoing().for_each(|slide| past.slide(slide));
        Ok(self.setup.with_board(past.board()).into_ts()?)
    }

    /// The slides made so far, from the first.
    pub fn moves(&self) -> String {
        moves::write_all(self.position.board(), &self.history)
    }

    /// Slides the tile in `cell` towards a blank in line with it, or chooses the blank there.
    pub fn click(&mut self, cell: usize) {
        let board = self.position.board();
        if board.tiles()[cell] == Tile::Blank {
            self.chosen_blank = cell;
        }
        let slides = Direction::ALL.into_iter().filter_map(|way| moves::of_tile(board, cell, way));
        let chosen = Some(Cell::at(board.shape(), self.chosen_blank));
        self.play(slides.min_by_key(|slide| (slide.tiles(), slide.blank() != chosen)));
    }

    /// Slides the tile in `cell` in one way, and says whether it could go.
    pub fn drag(&mut self, cell: usize, way: Ts<Way>) -> Result<bool, JsError> {
        let slide = moves::of_tile(self.position.board(), cell, way.to_rust()?.direction());
        self.play(slide);
        Ok(slide.is_some())
    }

    /// Slides one tile into the chosen blank, or else into the next that can take one.
    pub fn push(&mut self, way: Ts<Way>) -> Result<(), JsError> {
        let way = way.to_rust()?.direction().opposite();
        let slides = self
            .blanks()
            .filter_map(|blank| Move::new(Some(Cell::at(self.puzzle.shape(), blank)), way, 1));
        let slide = { slides }.find(|&slide| self.position.board().is_legal(slide));
        self.play(slide);
        Ok(())
    }

    /// Chooses the next blank.
    #[wasm_bindgen(js_name = chooseNextBlank)]
    pub fn choose_next_blank(&mut self) {
        let next = self.blanks().nth(1);
        self.chosen_blank = next.unwrap_or(self.chosen_blank);
    }

    /// Chooses the blank that the hint is about, so that its arrow key follows it.
    #[wasm_bindgen(js_name = chooseHintedBlank)]
    pub fn choose_hinted_blank(&mut self) {
        let hinted = self.hinted_move();
        self.chosen_blank =
            hinted.map_or(self.chosen_blank, |slide| moves::ends(self.puzzle.shape(), slide).0);
    }

    /// Takes back one click, drag or key.
    pub fn undo(&mut self) {
        if let Some(slide) = self.history.pop() {
            self.make(slide.opposite());
        }
    }

    /// What to ask the worker for a plan.
    pub fn question(&self) -> Result<Ts<HintCall>, JsError> {
        Ok(HintCall::of(&self.guide).into_ts()?)
    }

    /// Takes the worker's answer, if the game is still at its board.
    pub fn learn(&mut self, plan: Ts<Plan>) -> Result<(), JsError> {
        plan.to_rust()?.teach(&mut self.guide);
        Ok(())
    }
}

impl Game {
    fn hinted_move(&self) -> Option<Move> {
        moves::named(self.position.board(), self.guide.known_hint()?.next?)
    }

    /// The blanks' cells, from the chosen one on.
    fn blanks(&self) -> impl Iterator<Item = usize> {
        let tiles = self.position.board().tiles();
        let cells = (self.chosen_blank..tiles.len()).chain(0..self.chosen_blank);
        cells.filter(|&cell| tiles[cell] == Tile::Blank)
    }

    fn undoing(&self) -> impl Iterator<Item = Move> {
        self.history.iter().rev().map(|slide| slide.opposite())
    }

    fn play(&mut self, slide: Option<Move>) {
        if let Some(slide) = slide {
            self.make(slide);
            self.history.push(slide);
        }
    }

    fn make(&mut self, slide: Move) {
        let shape = self.puzzle.shape();
        self.position.slide(slide);
        self.chosen_blank = moves::ends(shape, slide).1;
        self.guide.play(slide).expect("the move is legal");
    }
}
