//! A line for each search, over the depth of the solution.
//!
//! Lines differ in marker or in dashes as well as in hue. A search that reached a limit has no
//! mean, so its marker goes in a band above the scale, at the depth where that first happened.

use svg::Node;
use svg::node::element::{Group, Path, Polyline};

use super::scale::{LogScale, grid_line};
use super::{HUES, grouped};
use crate::compare::Mean;
use crate::render::card::{Card, FAINT, INK, SMALL, round, text, text_width, translate};
use crate::textbook::Search;

/// The plot's left edge, width and height.
const LEFT: f64 = 72.0;
const WIDTH: f64 = 460.0;
const HEIGHT: f64 = 320.0;
/// The height of one marker in the band of unfinished searches, and of a line of the legend.
const BAND_ROW: f64 = 12.0;
const LEGEND_ROW: f64 = 20.0;
const MOST_TICKS: u64 = 12;

/// A circle, a square, a triangle, a diamond, a cross and an inverted triangle.
const MARKERS: [&str; HUES.len()] = [
    "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "M-3.5-3.5h7v7h-7z",
    "M0-5l5 8.5h-10z",
    "M0-5l5 5-5 5-5-5z",
    "M-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z",
    "M0 5l5-8.5h-10z",
];
const DASHES: [&str; 4] = ["none", "7 3", "2 3", "8 3 2 3"];

struct Series<'a> {
    index: usize,
    search: Search<'a>,
    /// Each depth that it finished, with its mean.
    points: Vec<(u64, f64)>,
    unfinished_from: Option<u64>,
}

impl<'a> Series<'a> {
    fn new((index, (search, means)): (usize, (Search<'a>, Vec<&Mean>))) -> Self {
        let points = means.iter().filter_map(|mean| Some((mean.depth, mean.cost.ok()?.generated)));
        let unfinished = means.iter().filter(|mean| mean.cost.is_err()).map(|mean| mean.depth);
        Self { index, search, points: points.collect(), unfinished_from: unfinished.min() }
    }

    fn name(&self) -> String {
        match self.unfinished_from {
            Some(depth) => format!("{}, unfinished from {depth}", self.search),
            None => self.search.to_string(),
        }
    }

    fn marker(&self, (x, y): (f64, f64)) -> Path {
        let style = self.index % HUES.len();
        Path::new()
            .set("d", MARKERS[style])
            .set("fill", HUES[style])
            .set("transform", translate(x, y))
    }

    fn line(&self, places: &[(f64, f64)]) -> Polyline {
        let points: Vec<_> = places.iter().flat_map(|&(x, y)| [round(x), round(y)]).collect();
        Polyline::new()
            .set("points", points)
            .set("fill", "none")
            .set("stroke", HUES[self.index % HUES.len()])
            .set("stroke-width", 2)
            .set("stroke-dasharray", DASHES[self.index / HUES.len() % DASHES.len()])
    }

    fn legend(&self, x: f64, y: f64) -> Group {
        let sample = Group::new().add(self.line(&[(x, y), (x + 40.0, y)]));
        sample.add(self.marker((x + 20.0, y))).add(INK.fill(text(&self.name(), x + 48.0, y)))
    }
}

/// Where depths and means lie.
struct Plot {
    first: u64,
    last: u64,
    scale: LogScale,
    /// The height of the band above the scale.
    top: f64,
}

impl Plot {
    fn x(&self, depth: u64) -> f64 {
        let span = self.last - self.first;
        let share = if span == 0 { 0.5 } else { (depth - self.first) as f64 / span as f64 };
        LEFT + 12.0 + share * (WIDTH - 24.0)
    }

    fn y(&self, nodes: f64) -> f64 {
        self.top + HEIGHT - self.scale.place(nodes)
    }

    fn axes(&self) -> Group {
        let bottom = self.top + HEIGHT;
        let mut axes = FAINT.fill(Group::new().set("text-anchor", "middle"));
        for (place, label) in self.scale.ticks() {
            let y = bottom - place;
            axes.append(grid_line((LEFT, y), (LEFT + WIDTH, y)));
            axes.append(text(&label, LEFT - 6.0, y).set("text-anchor", "end"));
        }
        let step = (self.last - self.first).div_ceil(MOST_TICKS).max(1);
        for depth in (self.first..=self.last).step_by(step as usize) {
            axes.append(text(&depth.to_string(), self.x(depth), bottom + 14.0));
        }
        let upright = format!("{} rotate(-90)", translate(12.0, bottom - HEIGHT / 2.0));
        axes.add(text("moves in a shortest solution", LEFT + WIDTH / 2.0, bottom + 34.0))
            .add(text("mean nodes generated (log scale)", 0.0, 0.0).set("transform", upright))
    }
}

pub(super) fn draw(card: Card<'_>, means: &[Mean]) -> String {
    let all: Vec<Series> =
        grouped(means, |mean| mean.search).into_iter().enumerate().map(Series::new).collect();
    let unfinished = all.iter().filter_map(|series| Some((series.unfinished_from?, series)));
    let unfinished = grouped(unfinished, |&(depth, _)| depth);
    let band_rows = unfinished.iter().map(|(_, stack)| stack.len()).max().unwrap_or(0);
    let depths = || means.iter().map(|mean| mean.depth);
    let nodes = all.iter().flat_map(|series| &series.points).map(|&(_, nodes)| nodes);
    let plot = Plot {
        first: depths().min().unwrap_or(0),
        last: depths().max().unwrap_or(0),
        scale: LogScale::new(nodes, HEIGHT),
        top: if band_rows == 0 { 8.0 } else { 20.0 + band_rows as f64 * BAND_ROW },
    };

    let mut drawing = Group::new().add(plot.axes());
    let band_y = |row: usize| plot.top - 22.0 - row as f64 * BAND_ROW;
    for (_, stack) in &unfinished {
        for (row, &(depth, series)) in stack.iter().enumerate() {
            drawing.append(series.marker((plot.x(depth), band_y(row))).set("class", "unfinished"));
        }
    }
    if band_rows > 0 {
        let label = text("unfinished", LEFT - 6.0, band_y(0)).set("text-anchor", "end");
        drawing.append(FAINT.fill(label));
    }
    let (legend_x, mut width) = (LEFT + WIDTH + 20.0, LEFT + WIDTH);
    for series in &all {
        let place = |&(depth, nodes): &(u64, f64)| (plot.x(depth), plot.y(nodes));
        let places: Vec<_> = series.points.iter().map(place).collect();
        let line = Group::new().set("class", "series").add(series.line(&places));
        drawing.append(places.iter().fold(line, |line, &place| line.add(series.marker(place))));
        drawing.append(series.legend(legend_x, 10.0 + series.index as f64 * LEGEND_ROW));
        width = width.max(legend_x + 48.0 + text_width(&series.name(), SMALL));
    }
    card.finish(drawing, (width, (plot.top + HEIGHT + 42.0).max(all.len() as f64 * LEGEND_ROW)))
}
