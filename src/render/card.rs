//! What every picture stands on: a background, a heading, a footnote and the two themes.

use svg::node::element::{Group, Rectangle, Style, Text, Title};
use svg::{Document, Node};

pub(super) const FONTS: &str = "system-ui, Helvetica, Arial, sans-serif";
const MARGIN: f64 = 16.0;
/// How much larger a close-up is drawn.
const ZOOM: f64 = 2.0;
const HEADING_SIZE: f64 = 15.0;
/// The size of labels and notes.
pub(super) const SMALL: f64 = 12.0;

/// A colour that follows the theme.
///
/// The light one is an attribute, so that programs which know no CSS still draw the picture.
#[derive(Clone, Copy)]
pub(super) struct Paint {
    class: &'static str,
    light: &'static str,
    dark: &'static str,
}

pub(super) const PAPER: Paint = Paint { class: "paper", light: "#ffffff", dark: "#161b22" };
pub(super) const BOARD: Paint = Paint { class: "tray", light: "#e6e9ee", dark: "#303741" };
pub(super) const INK: Paint = Paint { class: "ink", light: "#1c2128", dark: "#f0f3f6" };
pub(super) const FAINT: Paint = Paint { class: "faint", light: "#59636e", dark: "#a5aeb9" };
/// Only a review has this, so it is not among the paints of every card.
pub(super) const LOSS: Paint = Paint { class: "loss", light: "#b42318", dark: "#ff9a8f" };

impl Paint {
    pub fn fill<N: Node>(self, node: N) -> N {
        self.apply("fill", node)
    }

    pub fn stroke<N: Node>(self, node: N) -> N {
        self.apply("stroke", node)
    }

    fn apply<N: Node>(self, property: &str, mut node: N) -> N {
        node.assign(property, self.light);
        node.assign("class", format!("{}-{property}", self.class));
        node
    }

    fn dark_rules(self) -> String {
        let rule =
            |property| format!(".slidetab .{}-{property}{{{property}:{}}}", self.class, self.dark);
        rule("fill") + &rule("stroke")
    }
}

/// The frame around a drawing.
#[derive(Default)]
pub(super) struct Card<'a> {
    /// What a screen reader announces.
    pub description: String,
    pub heading: Option<&'a str>,
    pub footnotes: Vec<&'a str>,
    /// The CSS rules that the drawing needs.
    pub style: String,
    /// Whether the drawing is enlarged. The text around it is not.
    pub is_close_up: bool,
}

impl Card<'_> {
    /// The whole file, around a drawing of the given width and height.
    pub fn finish(self, drawing: Group, (width, height): (f64, f64)) -> String {
        let zoom = if self.is_close_up { ZOOM } else { 1.0 };
        let mut content = Group::new().set("transform", translate(MARGIN, MARGIN));
        let (mut width, mut y) = (width * zoom, 0.0);
        if let Some(heading) = self.heading {
            let line = text(heading, 0.0, 8.0).set("font-size", HEADING_SIZE);
            content.append(INK.fill(line.set("font-weight", 600)));
            (width, y) = (width.max(1.1 * text_width(heading, HEADING_SIZE)), 28.0);
        }
        let place = format!("{} scale({zoom})", translate(0.0, y));
        content.append(drawing.set("transform", place));
        y += height * zoom;
        for footnote in self.footnotes {
            y += 18.0;
            content.append(FAINT.fill(text(footnote, 0.0, y - 4.0)));
            width = width.max(text_width(footnote, SMALL));
        }
        let (width, height) = ((width + 2.0 * MARGIN).ceil(), (y + 2.0 * MARGIN).ceil());
        let document = Document::new()
            .set("class", "slidetab")
            .set("role", "img")
            .set("width", width)
            .set("height", height)
            .set("viewBox", (0, 0, width, height))
            .set("font-family", FONTS)
            .set("font-size", SMALL)
            .add(Title::new(legible(&self.description)))
            .add(Style::new(dark_theme(&[PAPER, BOARD, INK, FAINT]) + &self.style))
            .add(PAPER.fill(rectangle((0.0, 0.0), (width, height), 10.0)))
            .add(content);
        format!("{document}\n")
    }
}

/// The rules that give `paints` their dark colours.
pub(super) fn dark_theme(paints: &[Paint]) -> String {
    let rules: String = paints.iter().map(|paint| paint.dark_rules()).collect();
    format!("@media (prefers-color-scheme:dark){{{rules}}}")
}

/// A line of text that starts at `x`, with its middle at the height `y`.
pub(super) fn text(content: &str, x: f64, y: f64) -> Text {
    Text::new(legible(content)).set("x", round(x)).set("y", round(y)).set("dy", ".35em")
}

/// An upper estimate of the width of `content` in the usual fonts.
pub(super) fn text_width(content: &str, size: f64) -> f64 {
    content.chars().map(|c| if c.is_ascii() { 0.56 * size } else { size }).sum()
}

pub(super) fn rectangle((x, y): (f64, f64), (width, height): (f64, f64), radius: f64) -> Rectangle {
    let corner = Rectangle::new().set("x", round(x)).set("y", round(y));
    corner.set("width", round(width)).set("height", round(height)).set("rx", radius)
}

pub(super) fn translate(x: f64, y: f64) -> String {
    format!("translate({} {})", round(x), round(y))
}

/// Rounds a coordinate to a tenth of a pixel, which keeps the file small.
pub(super) fn round(length: f64) -> f64 {
    (length * 10.0).round() / 10.0
}

/// Replaces the characters that XML cannot hold, even escaped.
pub(super) fn legible(content: &str) -> String {
    content.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}
