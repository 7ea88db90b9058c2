//! Moves as a strip of positions, wrapped like lines of text.

use svg::Node;
use svg::node::element::Group;

use super::card::{INK, LOSS, dark_theme, rectangle, text, translate};
use super::{Picture, board};
use crate::grade::Price;
use crate::puzzle::{Metric, Solution};
use crate::text::Notation;

/// The cells of all positions together: as many as the largest board has.
pub(super) const MOST_CELLS: usize = 1 << 16;
/// The width at which the strip wraps, to suit a page of text.
const LINE_WIDTH: f64 = 860.0;
const GAP: f64 = 14.0;
const LABEL_HEIGHT: f64 = 20.0;
/// The room beneath a label for a loss and the better move.
const LOSS_SIZE: (f64, f64) = (88.0, 32.0);

pub(super) fn draw(picture: &Picture<'_>, solution: &Solution) -> String {
    let moves: Vec<_> = solution.iter().collect();
    let (width, height) = board::size(picture.start.shape());
    let losses = picture.losses(solution);
    let has_losses = losses.iter().any(Option::is_some);
    // The label under a single column is wider than the column.
    let (least_width, more_height) = if has_losses { LOSS_SIZE } else { (64.0, 0.0) };
    let (across, down) = (width.max(least_width) + GAP, height + LABEL_HEIGHT + more_height + GAP);
    let indent = if has_losses { (across - GAP - width) / 2.0 } else { 0.0 };
    let positions = moves.len() + 1;
    let lines = positions.div_ceil(((LINE_WIDTH / across) as usize).max(1));
    let per_line = positions.div_ceil(lines);

    let mut strip = Group::new();
    let mut board = picture.start.clone();
    for index in 0..positions {
        let mut position = board::draw(&board, &picture.palette);
        let label = match moves.get(index) {
            Some(&next) => {
                let name = picture.notation.write(&board, &Solution::from_iter([next]));
                for (index, step) in next.steps().enumerate() {
                    let (_, tile) = board.ends_of(step).expect("the moves are legal");
                    position.append(board::mark(
                        board.shape(),
                        tile,
                        (index == 0).then_some(step.direction()),
                    ));
                    board.slide(step);
                }
                format!("{}: {name}", index + 1)
            }
            None if picture.puzzle.is_some_and(|puzzle| puzzle.is_goal(&board)) => "goal".into(),
            None => "end".into(),
        };
        position.append(INK.fill(text(&label, width / 2.0, height + 0.6 * LABEL_HEIGHT)));
        if let Some(Some(price)) = losses.get(index) {
            position.append(loss(price, width / 2.0, height, across - GAP));
        }
        let (line, column) = (index / per_line, index % per_line);
        strip.append(
            position
                .set("transform", translate(indent + column as f64 * across, line as f64 * down)),
        );
    }

    let mut card = picture.card(picture.describe(solution));
    if !moves.is_empty() {
        card.footnotes.push(key(picture.notation, solution.metric()));
    }
    if has_losses {
        card.style = dark_theme(&[LOSS]);
        card.footnotes.push("The move in a frame made the solution longer.");
    }
    card.finish(strip, (per_line as f64 * across - GAP, lines as f64 * down - GAP + 4.0))
}

/// A frame of this `width` around a position and its label, with the loss and the better move.
fn loss(price: &Price, middle: f64, board_height: f64, width: f64) -> Group {
    let (top, margin) = (board_height + LABEL_HEIGHT, 4.0);
    let size = (width + 2.0 * margin, top + LOSS_SIZE.1 + 2.0 * margin);
    let frame = rectangle((middle - size.0 / 2.0, -margin), size, 8.0);
    let lost = format!("lost {}", price.lost.unwrap_or(0));
    let advice = price.better.as_ref().map_or("left the goal".into(), |it| format!("better: {it}"));
    Group::new()
        .set("class", "loss")
        .add(LOSS.stroke(frame.set("fill", "none").set("stroke-width", 2)))
        .add(LOSS.fill(text(&lost, middle, top + 8.0).set("font-weight", 600)))
        .add(INK.fill(text(&advice, middle, top + 24.0)))
}

fn key(notation: Notation, metric: Metric) -> &'static str {
    match notation {
        Notation::Blank if metric == Metric::MultiTile => {
            "The outlined tiles slide next. Letters say where the blank goes, and how far."
        }
        Notation::Tile if metric == Metric::MultiTile => {
            "The outlined tiles slide next. Letters say where they go, and how many."
        }
        Notation::Numbers if metric == Metric::MultiTile => "The outlined tiles slide next.",
        Notation::Blank => "The outlined tile slides next. Letters say where the blank goes.",
        Notation::Tile => "The outlined tile slides next. Letters say where it goes.",
        Notation::Numbers => "The outlined tile slides next.",
    }
}
