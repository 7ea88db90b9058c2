//! `slidetab review`: what each move lost against the best.

use std::ffi::OsString;
use std::io::{self, Write};

use slidetab::grade::Price;
use slidetab::text::Notation;
use slidetab::{Puzzle, Review, Solution, Status};

use super::argument::not_an_option;
use super::export::{Export, Field};
use super::failure::{Failure, note};
use super::puzzles::{GoalArgs, reason};
use super::report::NotationArg;
use super::session::{Limits, Session};
use super::verify::read_moves;

/// The columns of a [`Price`].
const COLUMNS: [&str; 6] = ["number", "move", "left", "lost", "best", "exact"];

#[derive(clap::Args)]
pub struct Args {
    /// A board, or a file with one
    #[arg(allow_hyphen_values = true, value_parser = not_an_option())]
    board: OsString,
    /// The moves, a file with them, or - for standard input
    moves: OsString,
    #[command(flatten)]
    goal: GoalArgs,
    #[command(flatten)]
    notation: NotationArg,
    #[command(flatten)]
    export: Export,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let (puzzle, notation) = (args.goal.puzzle(&args.board)?, args.notation.get());
    let moves = read_moves(&args.moves, notation, puzzle.start())?;
    let session = Session::new(&args.limits);
    let review = search(&session, &puzzle, &moves)?;
    if let Status::Unsolvable(why) = review.answer.status {
        let line = format!("unsolvable: {}", reason(&puzzle, why));
        match args.export.is_given() {
            true => note(format_args!("slidetab: {line}")),
            false => session.print(|out| writeln!(out, "{line}"))?,
        }
    }
    session.print(|out| match args.export.is_given() {
        true => write_records(out, &args.export, &review, notation),
        false => write_losses(out, &review, notation),
    })?;
    session.end_board(false)?;
    session.finish()
}

/// The review, unless a move is illegal or the budget ran out before any solution was found.
pub fn search(session: &Session, puzzle: &Puzzle, moves: &Solution) -> Result<Review, Failure> {
    let review = session.search(|solver| solver.review(puzzle, moves)).map_err(Failure::usage)?;
    match review.answer.status {
        Status::Limit(limit) => {
            Err(Failure::limit(format!("{limit} before any solution was found")))
        }
        _ => Ok(review),
    }
}

fn write_records(
    out: &mut dyn Write,
    export: &Export,
    review: &Review,
    notation: Notation,
) -> io::Result<()> {
    export.write_header(out, &COLUMNS.map(Field::text))?;
    review.prices(notation).try_for_each(|price| export.write(out, &price))
}

/// The summary, a line for each move that lost, and the solution that they lost against.
fn write_losses(out: &mut dyn Write, review: &Review, notation: Notation) -> io::Result<()> {
    let Some(solution) = &review.answer.moves else { return Ok(()) };
    writeln!(out, "{}", review.summary())?;
    for Price { number, played, left, lost, exact, better, .. } in review.prices(notation) {
        let (Some(left), Some(lost @ 1..)) = (left, lost) else { continue };
        let (doubt, bound, was) =
            if exact { ("", "", "was") } else { ("may have ", "at most ", "seems") };
        let advice =
            better.map_or("the goal was reached".into(), |it| format!("{it} {was} better"));
        writeln!(
            out,
            "  move {number}: {played} {doubt}lost {lost}, leaving {bound}{left}; {advice}"
        )?;
    }
    if review.lost() > 0 && !solution.is_empty() {
        writeln!(out, "solution: {}", notation.display(review.puzzle.start(), solution))?;
    }
    Ok(())
}
