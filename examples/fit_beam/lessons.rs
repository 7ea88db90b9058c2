//! The random boards that each file of weights is fitted on.

use std::ops::RangeInclusive;

use crate::features::{CLASSES, MAX_SIDE, TABLES};
use crate::model::Model;
use crate::puzzle::{BLANK, FAR, Label, Metric, Shape, SolvableBoards, Space};
use crate::random::Random;
use crate::weights::parse;

#[derive(Clone, Debug)]
pub struct Lesson {
    pub boards: usize,
    metric: Metric,
    sides: RangeInclusive<usize>,
    /// A side is the least of so many draws. Large boards teach much more, and may crowd out others.
    draws: usize,
    /// Boards with fewer cells than this get wider beams, in proportion.
    pub wider_below: usize,
    blanks: RangeInclusive<usize>,
    /// The percentage of the boards that have walls, and the greatest percentage of their cells.
    walls: (usize, usize),
    /// The percentage of the goals that have free cells.
    free: usize,
    /// The percentage of the boards that are nearly in order.
    windows: usize,
}

/// The weights to start from, and the lessons in order. The classic weights start from Manhattan
/// distance, and the others from them.
pub fn course(name: &str) -> Option<(Model, Vec<Lesson>)> {
    let mut tables = parse(include_str!("../../data/weights/classic.txt"));
    let (metric, blanks, walls, free) = match name {
        "classic" => (Metric::SingleTile, 1..=1, (0, 0), 0),
        "multi-tile" => (Metric::MultiTile, 1..=1, (15, 20), 8),
        "walls" => (Metric::SingleTile, 1..=1, (90, 30), 15),
        "blanks" => (Metric::SingleTile, 2..=5, (40, 25), 15),
        _ => return None,
    };
    if name == "classic" {
        tables = vec![[[0; CLASSES]; CLASSES]; TABLES.len()];
        for (rows, cols) in
            (0..MAX_SIDE).flat_map(|rows| (0..MAX_SIDE).map(move |cols| (rows, cols)))
        {
            tables[0][rows][cols] = 30 * (rows + cols) as i16;
        }
    }
    let stages = match name {
        "classic" => vec![(1500, 4..=6, 1), (600, 5..=8, 1), (200, 8..=11, 1), (7000, 4..=11, 3)],
        // On larger boards, a narrow beam with several blanks mostly stalls.
        "blanks" => vec![(1000, 4..=6, 1), (500, 5..=7, 1)],
        "walls" => vec![(1500, 4..=6, 1), (300, 7..=10, 1), (900, 4..=10, 1), (1500, 4..=6, 1)],
        _ => vec![(1500, 4..=6, 1), (600, 5..=8, 1), (400, 8..=11, 1), (2500, 4..=11, 1)],
    };
    let (wider_below, windows) = if name == "classic" { (100, 15) } else { (0, 0) };
    let lesson = |(boards, sides, draws)| Lesson {
        boards,
        metric,
        sides,
        draws,
        wider_below,
        blanks: blanks.clone(),
        walls,
        free,
        windows,
    };
    Some((Model::new(&tables), stages.into_iter().map(lesson).collect()))
}

impl Lesson {
    /// A space of distinct tiles, and a random solvable board in it.
    pub fn board(&self, random: &mut Random) -> (Space, Vec<Label>) {
        if self.windows > 0 && random.index(100) < self.windows {
            return self.window(random);
        }
        loop {
            let Some(space) = self.space(random) else { continue };
            let Some(boards) = SolvableBoards::new(&space) else { continue };
            let cells = boards.draw(&space, |len| random.index(len));
            return (space, cells);
        }
    }

    /// A roughly sorted 9×9, like a window of the sweep that ends a large board.
    fn window(&self, random: &mut Random) -> (Space, Vec<Label>) {
        let lesson = Self { sides: 9..=9, ..self.clone() };
        let space = lesson.space(random).expect("it has no walls");
        let mut cells = space.filled_goal(|_| ());
        for _ in 0..300 + random.index(900) {
            let slides = space.slides(&cells);
            space.slide(&mut cells, slides[random.index(slides.len())]);
        }
        (space, cells)
    }

    /// A random space, unless its walls cut it in two.
    fn space(&self, random: &mut Random) -> Option<Space> {
        let mut pick =
            |range: &RangeInclusive<usize>| range.start() + random.index(range.clone().count());
        let (rows, blanks) =
            ((0..self.draws).map(|_| pick(&self.sides)).min()?, pick(&self.blanks));
        let shape = Shape::new(rows, pick(&(rows - 1..=rows))).expect("the sides are short");
        let (has_walls, has_free) =
            (pick(&(1..=100)) <= self.walls.0, pick(&(1..=100)) <= self.free);
        // Large boards get as many walls as a 7×7, or else few would be solved.
        let most_walls = shape.cells().min(49) * self.walls.1 / 100;
        let len = shape.cells() - if has_walls { pick(&(1..=most_walls.max(1))) } else { 0 };
        let named = if has_free { pick(&(2..=len - blanks - 2)) } else { len - blanks };

        let mut places: Vec<u16> = (0..shape.cells() as u16).collect();
        random.shuffle(&mut places);
        places.truncate(len);
        places.sort_unstable();
        let mut goal: Vec<_> = (1..=named as Label).map(Some).collect();
        goal.resize(len, (!has_free).then_some(BLANK));
        // Every second round of a search goes from the goal to the start, where a blank is anywhere.
        if !has_free && random.index(2) == 0 {
            random.shuffle(&mut goal);
        }
        let mut counts = [vec![blanks], vec![1; named]].concat();
        counts.extend(has_free.then_some(len - blanks - named));
        let space = Space::on(shape, self.metric, places, goal, counts);
        (!space.steps_to([0]).contains(&FAR)).then_some(space)
    }
}
