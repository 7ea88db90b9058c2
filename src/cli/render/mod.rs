//! `slidetab render`: a picture of a board or of a solution.

mod worksheet;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use slidetab::render::{Picture, RenderError, Worksheet};
use slidetab::text::Target;
use slidetab::{Answer, Board, Goal, Limit, Puzzle, Query, Review, Solvability, Status};

use super::argument::not_an_option;
use super::failure::{Failure, note};
use super::files;
use super::puzzles::{self, GoalArgs};
use super::report::{self, NotationArg};
use super::review;
use super::session::{Limits, Session};
use super::verify::read_moves;

#[derive(clap::Args)]
pub struct Args {
    /// A board, a file of boards, or - for standard input
    #[arg(allow_hyphen_values = true, value_parser = not_an_option())]
    board: OsString,
    #[command(flatten)]
    goal: GoalArgs,
    /// The SVG file to write, or - for standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Draw a shortest solution, position by position
    #[arg(long)]
    solve: bool,
    /// Draw a short solution, found at once and without proof
    #[arg(long)]
    fast: bool,
    /// Draw these moves, or those in this file
    #[arg(long, value_name = "M", conflicts_with_all = ["solve", "fast"])]
    moves: Option<OsString>,
    /// Mark the moves that lost against the best, as `review` finds them
    #[arg(long, requires = "moves", conflicts_with_all = ["solve", "fast"])]
    review: bool,
    /// Play the moves on one board; without --moves, this solves it
    #[arg(long)]
    animate: bool,
    /// The line at the top, or '' for none [default: the number of moves]
    #[arg(long, value_name = "TEXT")]
    caption: Option<String>,
    #[command(flatten)]
    notation: NotationArg,
    #[command(flatten)]
    sheet: worksheet::Args,
    #[command(flatten)]
    limits: Limits,
}

/// What there is to draw besides the board, and what the picture may say of it.
#[derive(Default)]
struct Subject {
    moves: Option<slidetab::Solution>,
    caption: String,
    review: Option<Review>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let target = args.goal.target()?;
    let most = (Worksheet::MOST_PUZZLES + 1) * if args.sheet.pairs { 2 } else { 1 };
    let boards = args.goal.spelling.boards(&args.board, args.sheet.pairs, most)?;
    match &boards[..] {
        [] => Err(Failure::usage("there is no board to draw")),
        [board] if !args.sheet.is_given() => args.picture(board, &target),
        _ if args.moves.is_some() || args.animate => {
            Err(Failure::usage("--moves and --animate draw one board, not several"))
        }
        _ => worksheet::run(args, &args.sheet.puzzles(&boards, &target, args.goal.spelling.rules)?),
    }
}

/// What to say of a search that reached a limit.
fn not_drawn(limit: Limit, answer: &Answer) -> String {
    let bound = report::moves(answer.lower_bound.unwrap_or(0));
    format!("{limit}; it needs at least {bound}, and nothing was drawn")
}

/// Says why the puzzle is unsolvable, and gives its caption.
fn no_solution(puzzle: &Puzzle, why: Solvability) -> String {
    note(format_args!("slidetab: unsolvable: {}", puzzles::reason(puzzle, why)));
    "No solution".into()
}

impl Args {
    fn picture(&self, board: &Board, target: &Target) -> Result<(), Failure> {
        let must_solve = self.moves.is_none() && (self.solve || self.fast || self.animate);
        if must_solve || self.review || self.goal.goal.is_some() {
            let puzzle = self.goal.puzzle_of(target, board.clone())?;
            let subject = match must_solve {
                true => self.solution(&puzzle)?,
                false if self.review => self.reviewed_moves(&puzzle)?,
                false => self.given_moves(puzzle.start(), Some(&puzzle))?,
            };
            return self.write(Picture::of_puzzle(&puzzle), subject);
        }
        // Any board can be drawn, whether or not it has the tiles of the default goal.
        let puzzle = Puzzle::with_goal(board.clone(), Goal::Standard);
        let puzzle = puzzle.and_then(|it| it.with_metric(self.goal.spelling.rules.metric())).ok();
        let picture = puzzle.as_ref().map_or_else(|| Picture::of_board(board), Picture::of_puzzle);
        self.write(picture, self.given_moves(board, None)?)
    }

    fn solution(&self, puzzle: &Puzzle) -> Result<Subject, Failure> {
        let query = if self.fast { Query::Fast } else { Query::Shortest };
        let answer = Session::new(&self.limits).search(|solver| solver.answer(puzzle, query));
        let caption = match answer.status {
            Status::Unsolvable(why) => no_solution(puzzle, why),
            Status::Limit(limit) => return Err(Failure::limit(not_drawn(limit, &answer))),
            _ => {
                let claim =
                    if answer.is_optimal() { "the fewest possible" } else { "not proven shortest" };
                format!("{}, {claim}", report::moves(answer.length().unwrap_or(0)))
            }
        };
        Ok(Subject { moves: answer.moves, caption, review: None })
    }

    fn given_moves(&self, start: &Board, puzzle: Option<&Puzzle>) -> Result<Subject, Failure> {
        let Some(argument) = &self.moves else { return Ok(Subject::default()) };
        let moves = read_moves(argument, self.notation.get(), start)?;
        let moves = moves.with_metric(self.goal.spelling.rules.metric());
        let end = start.after(&moves).map_err(Failure::usage)?;
        let remark = if puzzle.is_some_and(|puzzle| !puzzle.is_goal(&end)) {
            ", missing the goal"
        } else {
            ""
        };
        let caption = format!("{}{remark}", report::moves(moves.len() as u64));
        Ok(Subject { moves: Some(moves), caption, review: None })
    }

    fn reviewed_moves(&self, puzzle: &Puzzle) -> Result<Subject, Failure> {
        let moves = self.given_moves(puzzle.start(), None)?.moves.unwrap_or_default();
        let session = Session::new(&self.limits);
        let review = review::search(&session, puzzle, &moves)?;
        let caption = match review.answer.status {
            _ if session.cancel.is_cancelled() => return Err(Failure::limit(Limit::Cancelled)),
            Status::Unsolvable(why) => no_solution(puzzle, why),
            _ => review.summary(),
        };
        Ok(Subject { moves: Some(moves), caption, review: Some(review) })
    }

    fn write(&self, picture: Picture<'_>, subject: Subject) -> Result<(), Failure> {
        let caption = Some(self.caption.clone().unwrap_or(subject.caption));
        let picture =
            caption.into_iter().filter(|text| !text.is_empty()).fold(picture, Picture::caption);
        let picture =
            subject.review.iter().fold(picture, Picture::review).notation(self.notation.get());
        let svg = match &subject.moves {
            None => picture.board(),
            Some(moves) if self.animate => picture.animation(moves).map_err(Failure::usage)?,
            Some(moves) => picture.strip(moves).map_err(|error| match error {
                RenderError::TooManyMoves { .. } if picture.animation(moves).is_ok() => {
                    Failure::usage(format!("{error}; --animate has room for them"))
                }
                _ => Failure::usage(error),
            })?,
        };
        save(&self.output, &svg)
    }
}

pub fn save(path: &Path, svg: &str) -> Result<(), Failure> {
    files::replace(path, |out| out.write_all(svg.as_bytes()))
}
