//! Pictures are read back as XML, and must show the very boards that they were made from.

use std::collections::{HashMap, HashSet};

use crate::common::{board, near_puzzle, run, seeded};
use proptest::prelude::*;
use roxmltree::{Document, Node};
use slidetab::render::{Palette, Picture, RenderError};
use slidetab::{Board, Goal, Shape, Solver, Tile};

const SHAPES: &[(usize, usize)] = &[(1, 4), (3, 1), (2, 2), (2, 4), (3, 3), (4, 3)];
/// The distance between tiles, and from the tray's edge to the middle of the first.
const PITCH: f64 = 31.0;
const INSET: f64 = 17.0;

fn of_class<'a>(node: Node<'a, 'a>, class: &str) -> Vec<Node<'a, 'a>> {
    node.descendants().filter(|node| node.attribute("class") == Some(class)).collect()
}

fn texts(node: Node<'_, '_>) -> Vec<String> {
    let texts = node.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap().trim().to_owned()).collect()
}

fn texts_of(svg: &str) -> Vec<String> {
    texts(Document::parse(svg).unwrap().root())
}

/// The cell that a `translate(x y)` or a `translate(xpx,ypx)` leads to.
fn cell_at(transform: &str, shape: Shape) -> usize {
    let numbers = transform.split(|c: char| !c.is_ascii_digit()).filter_map(|n| n.parse().ok());
    let places: Vec<_> = numbers.map(|length: f64| ((length - INSET) / PITCH) as usize).collect();
    places[1] * shape.cols() + places[0]
}

fn cell_of(node: Node<'_, '_>, shape: Shape) -> usize {
    cell_at(node.attribute("transform").unwrap(), shape)
}

fn labels_shown(tray: Node<'_, '_>, shape: Shape) -> Vec<String> {
    let mut labels = vec!["_".to_owned(); shape.cells()];
    for tile in of_class(tray, "tile") {
        labels[cell_of(tile, shape)] = texts(tile).concat();
    }
    labels
}

fn labels(board: &Board) -> Vec<String> {
    board.tiles().iter().map(Tile::to_string).collect()
}

/// Every slide of an animation in order of time: when it starts and ends, from and to which cell.
fn slides(svg: &Document<'_>, shape: Shape) -> Vec<(f64, f64, usize, usize)> {
    let style = svg.descendants().find(|node| node.has_tag_name("style")).unwrap().text().unwrap();
    let mut slides: Vec<(f64, _, _, _)> = Vec::new();
    for tile in of_class(svg.root(), "tile") {
        let Some(playing) = tile.attribute("style") else { continue };
        let opening = format!("@keyframes {}{{", playing.split([':', ' ']).nth(1).unwrap());
        let rule = style.lines().find_map(|line| line.strip_prefix(&opening)).unwrap();
        let mut last = (0.0, cell_of(tile, shape));
        for (selector, place) in rule.split('}').filter_map(|frame| frame.split_once('{')) {
            let time = selector.replace("from", "0").replace("to", "100").replace('%', "");
            let next = (time.parse().unwrap(), cell_at(place, shape));
            if next.1 != last.1 {
                slides.push((last.0, next.0, last.1, next.1));
            }
            last = next;
        }
        assert_eq!(last.0, 100.0, "a tile stays where it ends");
    }
    slides.sort_by(|a, b| a.0.total_cmp(&b.0));
    slides
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_strip_shows_every_position_and_marks_the_tile_that_moves(puzzle in near_puzzle(SHAPES, 20)) {
        let moves = Solver::in_memory().solve(&puzzle).moves.unwrap();
        let svg = Picture::of_puzzle(&puzzle).strip(&moves).unwrap();
        let svg = Document::parse(&svg).unwrap();
        let (trays, shape) = (of_class(svg.root(), "board"), puzzle.shape());
        prop_assert_eq!(trays.len(), moves.len() + 1);
        for (done, &tray) in trays.iter().enumerate() {
            let position = puzzle.start().after(&moves.iter().take(done).collect()).unwrap();
            prop_assert_eq!(labels_shown(tray, shape), labels(&position));
            let marked = of_class(tray, "moving").first().map(|&mark| cell_of(mark, shape));
            let moving = moves.iter().nth(done).and_then(|it| shape.neighbour(position.blank(), it.direction()));
            prop_assert_eq!(marked, moving);
        }
    }

    #[test]
    fn an_animation_slides_one_tile_at_a_time_to_the_goal(puzzle in near_puzzle(SHAPES, 20)) {
        let moves = Solver::in_memory().solve(&puzzle).moves.unwrap();
        let svg = Picture::of_puzzle(&puzzle).animation(&moves).unwrap();
        let (svg, shape) = (Document::parse(&svg).unwrap(), puzzle.shape());
        let (mut shown, slides) = (labels_shown(svg.root(), shape), slides(&svg, shape));
        prop_assert_eq!(slides.len(), moves.len());
        let mut now = 0.0;
        for (starts, ends, from, to) in slides {
            prop_assert!(now < starts && shown[to] == "_" && shown[from] != "_");
            shown.swap(from, to);
            now = ends;
        }
        prop_assert_eq!(shown, labels(puzzle.goal()));
    }
}

#[test]
fn equal_tiles_share_a_colour_and_others_do_not() {
    let svg = Picture::of_board(&board("ABC/CBA/DA_")).board();
    let svg = Document::parse(&svg).unwrap();
    let mut faces = HashMap::new();
    for tile in of_class(svg.root(), "tile") {
        let face = tile.first_element_child().unwrap().attribute("fill").unwrap();
        assert_eq!(*faces.entry(texts(tile).concat()).or_insert(face), face);
    }
    assert_eq!(faces.values().collect::<HashSet<_>>().len(), 4);
}

/// The contrast ratio of the Web Content Accessibility Guidelines.
fn contrast(a: &str, b: &str) -> f64 {
    let luminance = |colour: &str| {
        let channel = |at: usize| f64::from(u8::from_str_radix(&colour[at..at + 2], 16).unwrap());
        let linear = |at| ((channel(at) / 255.0 + 0.055) / 1.055).powf(2.4);
        0.2126 * linear(1) + 0.7152 * linear(3) + 0.0722 * linear(5) + 0.05
    };
    (luminance(a) / luminance(b)).max(luminance(b) / luminance(a))
}

#[test]
fn labels_and_neighbouring_colours_differ_in_lightness() {
    let palette = Palette::new(&Goal::Standard.board(Shape::new(10, 1).unwrap()));
    for row in 1..=8 {
        let [this, next] = [row, row + 1].map(|number| palette.colours(Tile::Number(number)));
        assert!(contrast(this.face, this.ink) >= 4.5, "{this:?}");
        assert!(contrast(this.face, next.face) >= 3.0, "{this:?} beside {next:?}");
    }
}

#[test]
fn a_caption_stays_text() {
    let drawn = run(&["render", "1 2/3 0", "--caption", "</text><script>&\u{1}"], "");
    assert_eq!(texts_of(&drawn.out)[0], "</text><script>&\u{fffd}");
}

#[test]
fn a_board_is_drawn_whatever_its_tiles() {
    for text in ["0x0/101/011", "RATE/YOUR/MIND/PAL_", "8 6 7/2 5 4/3 0 1", "äö/字_"] {
        let (drawn, board) = (run(&["render", "-"], text), board(text));
        let svg = Document::parse(&drawn.out).unwrap();
        assert_eq!(labels_shown(svg.root(), board.shape()), labels(&board));
    }
}

#[test]
fn a_picture_claims_only_what_is_proven() {
    let caption = |args: &[&str]| texts_of(&run(&[&["render"], args].concat(), "").out).remove(0);
    let easy = "1 2 3/4 0 6/7 5 8";
    assert_eq!(caption(&[easy, "--solve"]), "2 moves, the fewest possible");
    assert_eq!(caption(&[easy, "--animate"]), "2 moves, the fewest possible");
    assert_eq!(caption(&[easy, "--moves", "UDDR"]), "4 moves");
    assert_eq!(caption(&[easy, "--moves", "U", "--goal", "standard"]), "1 move, missing the goal");
    assert_eq!(caption(&["1 2 3/4 5 6/8 7 0", "--solve"]), "No solution");
    let large = run(&["generate", "--size", "7x7", "--seed", "1"], "").out;
    assert!(caption(&[&large, "--fast", "--time-limit", "0.2"]).ends_with("not proven shortest"));
}

#[test]
fn moves_are_read_and_labelled_in_the_notation_asked_for() {
    let args = ["render", "1 2 3/4 0 6/7 5 8", "--moves", "5 8", "--notation", "numbers"];
    let texts = texts_of(&run(&args, "").out);
    assert!(["1: 5", "2: 8", "goal"].iter().all(|label| texts.contains(&label.to_string())));
}

#[test]
fn a_failure_leaves_the_old_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("picture.svg");
    std::fs::write(&file, "old").unwrap();
    let long = "LR".repeat(4000);
    let hard = "15 14 13 12/11 10 9 8/7 6 5 4/3 1 2 0";
    let cases: [(&[&str], _, _); 4] = [
        (&["1 2/3 0", "--moves", "UU"], 2, "move 2 would take the blank off the board"),
        (&["1 2/3 3", "--solve"], 2, "the board"),
        (&[hard, "--moves", &long], 2, "not 8000; --animate has room"),
        (&[hard, "--solve", "--node-limit", "10"], 3, "the node limit was reached"),
    ];
    for (args, code, message) in cases {
        let failed = run(&[&["render", "-o", file.to_str().unwrap()], args].concat(), "");
        assert!(failed.code == code && failed.err.contains(message), "{failed:?}");
        assert_eq!(std::fs::read_to_string(&file).unwrap(), "old");
    }
    assert_eq!(run(&["render", "1 2/3 0", "-o", file.to_str().unwrap()], "").code, 0);
    assert_eq!(texts_of(&std::fs::read_to_string(&file).unwrap()), ["1", "2", "3"]);
}

#[test]
fn the_largest_board_is_drawn_but_not_as_a_strip() {
    let largest = Goal::Standard.board(Shape::new(256, 256).unwrap());
    let picture = Picture::of_board(&largest);
    assert_eq!(picture.board().matches("<text").count(), 65_535);
    assert!(matches!(
        picture.strip(&"U".parse().unwrap()),
        Err(RenderError::TooManyMoves { most: 0, .. })
    ));
    let endless = "UD".repeat(5001).parse().unwrap();
    assert!(matches!(picture.animation(&endless), Err(RenderError::TooManyMoves { .. })));
    assert!(matches!(picture.animation(&"D".parse().unwrap()), Err(RenderError::Illegal(_))));
}

/// What `compare` prints as JSON with these arguments, and the chart that it draws.
fn compare(args: &str, input: &str) -> (Vec<serde_json::Value>, String) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("chart.svg");
    let mut all = vec!["compare", "--json", "--chart", file.to_str().unwrap()];
    all.extend(args.split(' '));
    let compared = run(&all, input);
    assert_eq!(compared.code, 0, "{compared:?}");
    (compared.json(), std::fs::read_to_string(file).unwrap())
}

fn number(node: Node<'_, '_>, attribute: &str) -> f64 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

#[test]
fn bars_are_as_long_as_the_logarithms_and_mark_the_unfinished() {
    let args = "724506831 --goal blank-first --algorithms bfs,astar --node-limit 10000";
    let (rows, svg) = compare(args, "");
    let svg = Document::parse(&svg).unwrap();
    let bars = of_class(svg.root(), "bar");
    assert_eq!(bars.len(), 5);
    let length =
        |bar: Node| number(bar.children().find(|n| n.has_tag_name("rect")).unwrap(), "width");
    let decades = |row: &serde_json::Value| row["generated"].as_f64().unwrap().log10();
    let a_decade = length(bars[0]) / decades(&rows[0]);
    for (&bar, row) in bars.iter().zip(&rows) {
        assert!((length(bar) - a_decade * decades(row)).abs() < 0.2);
        let label = texts(bar)[1].replace(',', "");
        match row["status"] == "limit" {
            true => assert_eq!(label, format!("≥ {} unfinished", row["generated"])),
            false => assert_eq!(label, row["generated"].to_string()),
        }
    }
    assert!(rows[0]["status"] == "limit" && rows[4]["status"] == "solved");
}

#[test]
fn a_bar_is_the_mean_of_the_solvable_boards() {
    let (rows, svg) = compare("- --algorithms bfs", "123456780\n123456870\n413726580\n");
    let mean = rows.iter().map(|row| row["generated"].as_f64().unwrap()).sum::<f64>() / 2.0;
    let texts = texts_of(&svg);
    assert!(texts.contains(&mean.round().to_string()), "{mean} in {texts:?}");
    assert!(texts.iter().any(|text| text.contains("mean of 2 boards")));
    assert!(compare("123456870", "").1.contains("nothing to search"));
}

#[test]
fn a_line_has_a_point_for_each_depth_that_its_search_finished() {
    let (rows, svg) = compare("--size 3x3 --depths 0..14 --seed 0 --count 3 --node-limit 2000", "");
    let dfid = || rows.iter().filter(|row| row["algorithm"] == "dfid");
    let finished = dfid().filter(|row| row["status"] == "solved").count();
    assert!(texts_of(&svg).contains(&format!("dfid, unfinished from {finished}")));
    let svg = Document::parse(&svg).unwrap();
    let points = |line: &Node| line.children().filter(|node| node.has_tag_name("path")).count();
    let points: Vec<_> = of_class(svg.root(), "series").iter().map(points).collect();
    assert_eq!(points, [finished, 15, 15]);
    assert_eq!(of_class(svg.root(), "unfinished").len(), 1);
}

#[test]
fn the_manual_shows_what_the_command_draws() {
    let drawn = run(&["render", "2 0 7 3/1 5 11 4/9 6 10 8/13 14 15 12", "--solve"], "");
    assert_eq!(drawn.out, include_str!("../../docs/images/solution.svg"));
}
