//! A board that is being played.

use serde::{Deserialize, Serialize};
use slidetab::{Metric, Move, Puzzle, Tile};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::plan::Plan;
use crate::position::{Position, Scene};
use crate::setup::Setup;
use crate::slide::{Slide, count_moves};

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
    const OF_MOVES: [(Self, Move); 4] = [
        (Self::Up, Move::Up),
        (Self::Down, Move::Down),
        (Self::Left, Move::Left),
        (Self::Right, Move::Right),
    ];

    fn to_move(self) -> Move {
        Self::OF_MOVES[self as usize].1
    }

    fn of_tiles(slide: Slide) -> Option<Self> {
        Some(Self::OF_MOVES.iter().find(|pair| pair.1 == slide.way.opposite())?.0)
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
    way: Way,
    tiles: usize,
}

/// A puzzle, the slides made so far, and the best known way on.
#[wasm_bindgen]
pub struct Game {
    setup: Setup,
    puzzle: Puzzle,
    position: Position,
    history: Vec<Slide>,
    chosen_blank: usize,
    plan: Option<Plan>,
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
        while let Some(slide) = Slide::take(&mut undo, past.board()) {
            past.slide(slide);
            history.push(slide.inverse(puzzle.shape()));
        }
        history.reverse();
        let last_moved = history.last().map(|slide| slide.end(puzzle.shape()));
        Ok(Self {
            position: Position::new(&puzzle, puzzle.start()),
            chosen_blank: last_moved.unwrap_or(puzzle.start().blank()),
            plan: None,
            history,
            setup,
            puzzle,
        })
    }

    /// The game as it is now.
    pub fn standing(&self) -> Result<Ts<Standing>, JsError> {
        let (board, shape) = (self.position.board(), self.puzzle.shape());
        let hint = |slide: Slide| {
            Some(Hint { cell: slide.end(shape), way: Way::of_tiles(slide)?, tiles: slide.count })
        };
        let advice = self.plan.as_ref().map(|plan| Advice {
            moves_left: plan.moves(),
            is_shortest: plan.is_shortest(),
            is_stale: plan.is_stale(),
            hint: plan.next_move().and_then(hint),
        });
        let standing = Standing {
            setup: self.setup.with_board(board),
            undo: self.undoing().map(|slide| slide.write(board)).collect(),
            scene: self.position.scene(),
            chosen_blank: (board.blanks() > 1).then_some(self.chosen_blank),
            moves_made: count_moves(&self.history, self.puzzle.metric()),
            is_solved: self.puzzle.is_goal(board),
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

    /// Slides the tile in `cell` towards a blank in line with it, or chooses the blank there.
    pub fn click(&mut self, cell: usize) {
        let board = self.position.board();
        if board.tiles()[cell] == Tile::Blank {
            self.chosen_blank = cell;
        }
        let slides = Move::ALL.into_iter().filter_map(|way| Slide::of_tile(board, cell, way));
        self.play(slides.min_by_key(|slide| (slide.count, slide.blank != self.chosen_blank)));
    }

    /// Slides the tile in `cell` in one way, and says whether it could go.
    pub fn drag(&mut self, cell: usize, way: Ts<Way>) -> Result<bool, JsError> {
        let slide = Slide::of_tile(self.position.board(), cell, way.to_rust()?.to_move());
        self.play(slide);
        Ok(slide.is_some())
    }

    /// Slides one tile into the chosen blank, or else into the next that can take one.
    pub fn push(&mut self, way: Ts<Way>) -> Result<(), JsError> {
        let way = way.to_rust()?.to_move().opposite();
        let slides = self.blanks().map(|blank| Slide { blank, way, count: 1 });
        let slide = { slides }.find(|slide| slide.fits(self.position.board()));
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
        let hinted = self.plan.as_ref().and_then(Plan::next_move);
        self.chosen_blank = hinted.map_or(self.chosen_blank, |slide| slide.blank);
    }

    /// Takes back one click, drag or key.
    pub fn undo(&mut self) {
        if let Some(slide) = self.history.pop() {
            self.make(slide.inverse(self.puzzle.shape()));
        }
    }

    /// Takes the solver's solution of the present position, unless a shorter one is known.
    pub fn adopt(&mut self, moves: &str, is_shortest: bool) -> Result<(), JsError> {
        let steps = Slide::of_solution(self.position.board(), moves, Metric::SingleTile)?;
        let plan = Plan::new(steps, self.puzzle.metric(), is_shortest);
        self.plan = Some(plan.or_shorter(self.plan.take()));
        Ok(())
    }
}

impl Game {
    /// The blanks' cells, from the chosen one on.
    fn blanks(&self) -> impl Iterator<Item = usize> {
        let tiles = self.position.board().tiles();
        let cells = (self.chosen_blank..tiles.len()).chain(0..self.chosen_blank);
        cells.filter(|&cell| tiles[cell] == Tile::Blank)
    }

    fn undoing(&self) -> impl Iterator<Item = Slide> {
        self.history.iter().rev().map(|slide| slide.inverse(self.puzzle.shape()))
    }

    fn play(&mut self, slide: Option<Slide>) {
        if let Some(slide) = slide {
            self.make(slide);
            self.history.push(slide);
        }
    }

    fn make(&mut self, slide: Slide) {
        let shape = self.puzzle.shape();
        self.position.slide(slide);
        self.chosen_blank = slide.end(shape);
        if let Some(plan) = &mut self.plan {
            slide.steps(shape).for_each(|step| plan.follow(step, shape));
        }
    }
}
