//! A bar for each search.

use svg::Node;
use svg::node::element::Group;

use super::scale::{LogScale, grid_line, with_commas};
use super::{HUES, grouped};
use crate::answer::Status;
use crate::compare::Row;
use crate::render::card::{Card, FAINT, INK, SMALL, rectangle, text, text_width};
use crate::textbook::Search;

const NAMES_WIDTH: f64 = 160.0;
const AXIS_LENGTH: f64 = 420.0;
const LINE_HEIGHT: f64 = 21.0;
const THICKNESS: f64 = 13.0;

struct Bar<'a> {
    search: Search<'a>,
    nodes: f64,
    /// If not, `nodes` is only how far it got.
    is_finished: bool,
    is_optimal: bool,
}

impl<'a> Bar<'a> {
    fn new((search, rows): (Search<'a>, Vec<&Row>)) -> Self {
        let answers = || rows.iter().map(|row| &row.outcome.answer);
        Self {
            search,
            nodes: answers().map(|answer| answer.nodes as f64).sum::<f64>() / rows.len() as f64,
            is_finished: !answers().any(|answer| matches!(answer.status, Status::Limit(_))),
            is_optimal: answers().all(|answer| answer.moves.is_none() || answer.is_optimal()),
        }
    }

    fn label(&self) -> String {
        let nodes = with_commas(self.nodes.round() as u64);
        match (self.is_finished, self.is_optimal) {
            (false, _) => format!("≥ {nodes}, unfinished"),
            (true, false) => format!("{nodes}, not proven shortest"),
            (true, true) => nodes,
        }
    }

    fn draw(&self, length: f64, y: f64) -> Group {
        let shape = rectangle((NAMES_WIDTH, y - THICKNESS / 2.0), (length, THICKNESS), 2.0);
        let shape = match self.is_finished {
            true => shape.set("fill", HUES[0]),
            false => {
                shape.set("fill", "none").set("stroke", HUES[1]).set("stroke-dasharray", "4 2")
            }
        };
        let name = text(&self.search.to_string(), NAMES_WIDTH - 8.0, y).set("text-anchor", "end");
        let label = text(&self.label(), NAMES_WIDTH + length + 6.0, y);
        let bar = Group::new().set("class", "bar").set("stroke-width", 1.5);
        bar.add(INK.fill(name)).add(shape).add(INK.fill(label))
    }
}

pub(super) fn draw(card: Card, rows: &[Row]) -> String {
    let searched =
        rows.iter().filter(|row| !matches!(row.outcome.answer.status, Status::Unsolvable(_)));
    let searches = grouped(searched, |row| row.search);
    let Some(boards) = searches.iter().map(|(_, rows)| rows.len()).max() else {
        return card.footnote("There was nothing to search.").finish(Group::new(), (0.0, 0.0));
    };
    let bars: Vec<Bar> = searches.into_iter().map(Bar::new).collect();
    let scale = LogScale::new(bars.iter().map(|bar| bar.nodes), AXIS_LENGTH);
    let (mut width, height) = (NAMES_WIDTH + AXIS_LENGTH + 16.0, bars.len() as f64 * LINE_HEIGHT);

    let mut axis = Group::new().set("text-anchor", "middle");
    for (place, label) in scale.ticks() {
        let x = NAMES_WIDTH + place;
        axis.append(grid_line((x, 0.0), (x, height)));
        axis.append(FAINT.fill(text(&label, x, height + 12.0)));
    }
    let mean = if boards > 1 { format!(", mean of {boards} boards") } else { String::new() };
    let title = format!("nodes generated{mean} (log scale)");
    axis.append(FAINT.fill(text(&title, NAMES_WIDTH + AXIS_LENGTH / 2.0, height + 32.0)));

    let mut drawing = Group::new().add(axis);
    for (index, bar) in bars.iter().enumerate() {
        let length = scale.place(bar.nodes);
        drawing.append(bar.draw(length, (index as f64 + 0.5) * LINE_HEIGHT));
        width = width.max(NAMES_WIDTH + length + 6.0 + text_width(&bar.label(), SMALL));
    }
    card.finish(drawing, (width, height + 40.0))
}
