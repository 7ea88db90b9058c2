//! One position: the board, and the tiles on it.

use svg::Node;
use svg::node::element::{Group, Path, Rectangle, Text};

use super::Palette;
use super::card::{BOARD, FAINT, INK, PAPER, rectangle, round, text, text_width, translate};
use crate::puzzle::{Board, Direction, Shape, Tile};

/// The side of a tile, the gap around it, and so the distance from one to the next.
const TILE: f64 = 28.0;
const GAP: f64 = 3.0;
const PITCH: f64 = TILE + GAP;

/// The width and height of a board.
pub(super) fn size(shape: Shape) -> (f64, f64) {
    (shape.cols() as f64 * PITCH + GAP, shape.rows() as f64 * PITCH + GAP)
}

/// The middle of a cell.
pub(super) fn centre(shape: Shape, cell: usize) -> (f64, f64) {
    let (row, col) = shape.row_col(cell);
    let along = |index: usize| GAP + index as f64 * PITCH + TILE / 2.0;
    (along(col), along(row))
}

pub(super) fn draw(board: &Board, palette: &Palette) -> Group {
    tiles(board, palette).fold(empty(board.shape()), |group, (_, tile)| group.add(tile))
}

/// A board that has no tiles yet.
pub(super) fn empty(shape: Shape) -> Group {
    let group = Group::new().set("class", "board").set("text-anchor", "middle");
    group.add(BOARD.fill(rectangle((0.0, 0.0), size(shape), 6.0)))
}

/// Each tile in its place, with the number of its cell.
pub(super) fn tiles(board: &Board, palette: &Palette) -> impl Iterator<Item = (usize, Group)> {
    let cells = board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != Tile::Blank);
    cells.map(|(cell, &tile)| {
        let (colours, group) =
            (palette.colours(tile), in_cell(board.shape(), cell).set("class", class(tile)));
        let drawn = match tile {
            Tile::Wall => group.add(FAINT.stroke(wall())),
            Tile::Free => group.add(FAINT.stroke(dashed())).add(FAINT.fill(label(tile))),
            _ => group
                .add(square().set("fill", colours.face))
                .add(label(tile).set("fill", colours.ink)),
        };
        (cell, drawn)
    })
}

/// A board in black lines, for paper.
pub(super) fn outline(board: &Board) -> Group {
    let lined = |shape: Rectangle| shape.set("fill", "none").set("stroke", "#000");
    let frame = lined(rectangle((0.0, 0.0), size(board.shape()), 6.0)).set("stroke-width", 1.5);
    let group = Group::new().set("class", "board").set("text-anchor", "middle").add(frame);
    let cells = board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != Tile::Blank);
    cells.fold(group, |group, (cell, &tile)| {
        let place = in_cell(board.shape(), cell).set("class", class(tile));
        group.add(match tile {
            Tile::Wall => place.add(wall().set("stroke", "#000")),
            Tile::Free => place.add(lined(dashed())).add(label(tile)),
            _ => place.add(lined(square()).set("stroke-width", 0.75)).add(label(tile)),
        })
    })
}

fn class(tile: Tile) -> &'static str {
    match tile {
        Tile::Wall => "wall",
        Tile::Free => "free",
        _ => "tile",
    }
}

/// Three courses of bricks.
fn wall() -> Path {
    let bricks =
        "M-13.5-13.5h27v27h-27zM-13.5-4.5h27M-13.5 4.5h27M0-13.5v9M-6.8-4.5v9M6.8-4.5v9M0 4.5v9";
    Path::new().set("d", bricks).set("fill", "none").set("stroke-width", 1.2)
}

fn dashed() -> Rectangle {
    square().set("fill", "none").set("stroke-width", 0.75).set("stroke-dasharray", "3 2")
}

fn label(tile: Tile) -> Text {
    let label = tile.to_string();
    let font_size = round((0.7 * TILE / text_width(&label, 1.0)).min(14.0));
    text(&label, 0.0, 0.0).set("font-size", font_size).set("font-weight", 600)
}

/// An outline around a tile that slides. Given the blank's direction, an arrow points from the
/// tile into the blank.
pub(super) fn mark(shape: Shape, cell: usize, direction: Option<Direction>) -> Group {
    let arrow = Path::new().set("d", "M15-2h11v-5l11 7-11 7v-5h-11z");
    let mut mark = in_cell(shape, cell).set("class", "moving");
    // A line in the paper's colour keeps the outline visible against a tile of the same shade.
    for (paint, width) in [(PAPER, GAP + 2.0), (INK, GAP)] {
        mark.append(paint.stroke(square().set("fill", "none").set("stroke-width", width)));
    }
    let degrees = match direction {
        None => return mark,
        Some(Direction::Left) => 0,
        Some(Direction::Up) => 90,
        Some(Direction::Right) => 180,
        Some(Direction::Down) => 270,
    };
    mark.add(INK.fill(arrow.set("transform", format!("rotate({degrees})"))))
}

fn in_cell(shape: Shape, cell: usize) -> Group {
    let (x, y) = centre(shape, cell);
    Group::new().set("transform", translate(x, y))
}

fn square() -> Rectangle {
    rectangle((-TILE / 2.0, -TILE / 2.0), (TILE, TILE), 4.0)
}
