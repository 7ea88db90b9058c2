//! A logarithmic axis, and the lines and numbers that go with it.

use svg::node::element::Line;

use crate::render::card::{BOARD, round};

/// From 1 to a power of ten.
#[derive(Clone, Copy)]
pub(super) struct LogScale {
    decades: u32,
    length: f64,
}

impl LogScale {
    /// The shortest scale that holds all of `values`.
    pub fn new(values: impl Iterator<Item = f64>, length: f64) -> Self {
        Self { decades: values.fold(10.0, f64::max).log10().ceil() as u32, length }
    }

    /// How far along the axis `value` lies. Anything below 1 lies at its start.
    pub fn place(self, value: f64) -> f64 {
        self.length * value.max(1.0).log10() / f64::from(self.decades)
    }

    /// The place and the label of each power of ten: 1, 10, 100, 1k, 10k and so on.
    pub fn ticks(self) -> impl Iterator<Item = (f64, String)> {
        (0..=self.decades).map(move |power| {
            let label = match ["", "k", "M", "G", "T"].get(power as usize / 3) {
                Some(prefix) => format!("{}{prefix}", 10u32.pow(power % 3)),
                None => format!("1e{power}"),
            };
            (self.place(10f64.powf(power.into())), label)
        })
    }
}

pub(super) fn grid_line((x1, y1): (f64, f64), (x2, y2): (f64, f64)) -> Line {
    let start = Line::new().set("x1", round(x1)).set("y1", round(y1));
    BOARD.stroke(start.set("x2", round(x2)).set("y2", round(y2)))
}

/// A whole number, with commas between the thousands.
pub(super) fn with_commas(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), number % 1000),
    }
}
