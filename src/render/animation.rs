//! Moves as a CSS animation, which also plays in an `<img>`, where scripts do not.
//!
//! Time is counted in beats, one a move, with a rest before the first and after the last.
//! Every animation lasts the whole loop, so that all stay in step.

use std::fmt::Write;

use svg::Node;
use svg::node::element::{Group, SVG};
use twox_hash::XxHash3_64;

use super::card::{Card, FAINT, text};
use super::{Picture, board};
use crate::grade::Price;
use crate::puzzle::{Board, Move, Solution};

pub(super) const MOST_MOVES: usize = 10_000;
const REST_SECONDS: f64 = 1.5;
/// A beat shrinks from the slowest to the fastest to keep the moves within a minute.
const SLOWEST_BEAT: f64 = 0.5;
const FASTEST_BEAT: f64 = 0.1;
/// The part of its beat for which a tile is sliding.
const SLIDE: f64 = 0.7;
const COUNTER_HEIGHT: f64 = 14.0;

/// The loop: how long it is, and what its animations are called.
struct Timeline {
    /// Differs between pictures, as the names of animations are shared by a whole page.
    name: String,
    beat: f64,
    seconds: f64,
}

impl Timeline {
    fn new(description: &str, moves: usize) -> Self {
        let name = format!("m{:08x}", XxHash3_64::oneshot(description.as_bytes()) as u32);
        let beat = (60.0 / moves as f64).clamp(FASTEST_BEAT, SLOWEST_BEAT);
        Self { name, beat, seconds: beat * moves as f64 + 2.0 * REST_SECONDS }
    }

    /// The keyframe selector for a time in beats.
    fn at(&self, beats: f64) -> String {
        format!("{:.4}%", 100.0 * (REST_SECONDS + beats * self.beat) / self.seconds)
    }

    /// Adds an animation to `style`, and gives the declaration that plays it.
    fn animate(&self, style: &mut String, part: &str, keyframes: &str, easing: &str) -> String {
        let Self { name, seconds, .. } = self;
        let _ = write!(style, "\n@keyframes {name}-{part}{{{keyframes}}}");
        format!("animation:{name}-{part} {seconds:.2}s {easing} infinite")
    }
}

pub(super) fn draw(picture: &Picture<'_>, solution: &Solution) -> String {
    let (start, description) = (picture.start, picture.describe(solution));
    let moves: Vec<_> = solution.iter().collect();
    let blanks: String =
        solution.steps().filter_map(Move::blank).map(|cell| cell.to_string()).collect();
    let steps = format!("{} {:?}{blanks}", start.as_written(), solution.directions());
    let timeline = Timeline::new(&steps, moves.len());
    // For a reader who asks for less motion, tiles jump.
    let mut style = String::from(
        "\n@media (prefers-reduced-motion:reduce){\
         .slidetab .tile{animation-timing-function:step-start!important}}",
    );
    let keyframes = keyframes(start, &moves, &timeline);
    let mut drawing = board::empty(start.shape());
    for (cell, mut tile) in board::tiles(start, &picture.palette) {
        if !keyframes[cell].is_empty() {
            let part = cell.to_string();
            tile.assign("style", timeline.animate(&mut style, &part, &keyframes[cell], "ease"));
        }
        drawing.append(tile);
    }
    let (width, height) = board::size(start.shape());
    let width = width.max(64.0);
    let counter = counter(&picture.losses(solution), width, &timeline, &mut style);
    drawing.append(counter.set("y", height + 3.0));
    let card = Card { style, ..picture.close_up(description) };
    card.finish(drawing, (width, height + COUNTER_HEIGHT))
}

/// For each cell, the keyframes of the tile that starts there: none if it never moves.
fn keyframes(start: &Board, moves: &[Move], timeline: &Timeline) -> Vec<String> {
    let shape = start.shape();
    let frame = |selector: &str, cell| {
        let (x, y) = board::centre(shape, cell);
        format!("{selector}{{transform:translate({x}px,{y}px)}}")
    };
    let mut keyframes = vec![String::new(); shape.cells()];
    let mut origins: Vec<usize> = (0..shape.cells()).collect();
    let mut board = start.clone();
    let steps = moves
        .iter()
        .enumerate()
        .flat_map(|(beat, next)| next.steps().map(move |step| (beat, step)));
    for (beat, step) in steps {
        let (blank, from) = board.ends_of(step).expect("the moves are legal");
        let frames = &mut keyframes[origins[from]];
        if frames.is_empty() {
            *frames += &frame("from", from);
        }
        *frames += &frame(&timeline.at(beat as f64), from);
        *frames += &frame(&timeline.at(beat as f64 + SLIDE), blank);
        origins.swap(from, blank);
        board.slide(step);
    }
    for (cell, &origin) in origins.iter().enumerate() {
        if !keyframes[origin].is_empty() {
            keyframes[origin] += &frame("to", cell);
        }
    }
    keyframes
}

/// The number of the move, and any loss: a column of them all, which steps up behind a window.
fn counter(losses: &[Option<Price>], width: f64, timeline: &Timeline, style: &mut String) -> SVG {
    let moves = losses.len();
    let keyframes = format!(
        "from,{}{{transform:translateY(0)}}{},to{{transform:translateY(-{}px)}}",
        timeline.at(SLIDE - 1.0),
        timeline.at(SLIDE - 1.0 + moves as f64),
        moves as f64 * COUNTER_HEIGHT
    );
    let playing = timeline.animate(style, "count", &keyframes, &format!("steps({moves})"));
    let mut column = FAINT.fill(Group::new().set("style", playing).set("font-size", 8));
    for (done, loss) in [&None].into_iter().chain(losses).enumerate() {
        let lost = loss.as_ref().and_then(|price| price.lost);
        let remark = lost.map(|lost| format!(": lost {lost}")).unwrap_or_default();
        let y = (done as f64 + 0.5) * COUNTER_HEIGHT;
        column.append(text(&format!("{done} / {moves}{remark}"), width / 2.0, y));
    }
    SVG::new().set("width", width).set("height", COUNTER_HEIGHT).add(column)
}
