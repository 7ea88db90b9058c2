//! The weights as real numbers, and Adagrad on their softmax likelihood (Duchi and others, 2011).

use std::fmt;

use crate::displacement::{Board, Displacement};
use crate::features::{
    BLANK_CLASS, CLASSES, EDGE_CLASS, Feature, Features, IN_GOAL, ON_BOARD, TABLES, turned,
};
use crate::layers::Score;
use crate::puzzle::{Direction, Space};
use crate::weights::{Tables, Weights};

/// A board that scores this much more than another is `e` times less likely to lead to the goal.
const SCALE: f32 = 64.0;
const STEP: f32 = 0.08;

/// The features of a board, each with the times that it counts.
pub type Terms = Vec<(Feature, f32)>;

pub struct Model {
    /// For each feature, the place of its weight. The symmetries of a square share one.
    places: Vec<usize>,
    weights: Vec<f32>,
    /// For each weight, its gradient in this step, and the sum of the squares of all before.
    gradient: Vec<f32>,
    squares: Vec<f32>,
    /// The sums of the weights at some moments, and the number of those.
    sums: Vec<f32>,
    moments: usize,
}

impl Model {
    pub fn new(tables: &Tables) -> Self {
        let features = (0..TABLES.len() * CLASSES * CLASSES)
            .map(|index| [index / CLASSES / CLASSES, index / CLASSES % CLASSES, index % CLASSES]);
        let places: Vec<_> = features.map(least_image).map(index).collect();
        let weights = tables.as_flattened().as_flattened().iter();
        Self {
            weights: weights.map(|&weight| f32::from(weight) / SCALE).collect(),
            gradient: vec![0.0; places.len()],
            squares: vec![1.0; places.len()],
            sums: vec![0.0; places.len()],
            moments: 0,
            places,
        }
    }

    pub fn restart_mean(&mut self) {
        self.sums.fill(0.0);
        self.moments = 0;
    }

    pub fn add_to_mean(&mut self) {
        self.sums.iter_mut().zip(&self.weights).for_each(|(sum, weight)| *sum += weight);
        self.moments += 1;
    }

    /// The mean weights, which lack the noise of the last steps (Polyak and Juditsky, 1992).
    pub fn into_mean(self) -> Self {
        Self { weights: self.sums.iter().map(|sum| sum / self.moments as f32).collect(), ..self }
    }

    pub fn weights(&self) -> Weights {
        Weights::new(self.tables())
    }

    fn tables(&self) -> Tables {
        let mut tables = vec![[[0; CLASSES]; CLASSES]; TABLES.len()];
        for (weight, &place) in
            tables.as_flattened_mut().as_flattened_mut().iter_mut().zip(&self.places)
        {
            *weight = (self.weights[place] * SCALE).round() as i16;
        }
        tables
    }

    /// Takes one step toward giving the first of these boards the lowest score.
    pub fn prefer_first(&mut self, boards: impl Iterator<Item = Terms>) {
        let place = |(feature, times)| (self.places[index(feature)], times);
        let boards: Vec<Vec<(usize, f32)>> =
            boards.map(|terms| terms.into_iter().map(place).collect()).collect();
        let score = |terms: &Vec<(usize, f32)>| -> f32 {
            terms.iter().map(|&(place, times)| self.weights[place] * times).sum()
        };
        let scores: Vec<f32> = boards.iter().map(score).collect();
        let least = scores.iter().copied().fold(f32::MAX, f32::min);
        let odds: Vec<f32> = scores.iter().map(|score| (least - score).exp()).collect();
        let total: f32 = odds.iter().sum();
        for (number, (terms, odds)) in boards.iter().zip(odds).enumerate() {
            let error = odds / total - f32::from(number == 0);
            terms.iter().for_each(|&(place, times)| self.gradient[place] += error * times);
        }
        for &(place, _) in boards.iter().flatten() {
            let gradient = std::mem::take(&mut self.gradient[place]);
            if gradient != 0.0 {
                self.squares[place] += gradient * gradient;
                self.weights[place] += STEP * gradient / self.squares[place].sqrt();
            }
        }
    }
}

/// The weights' file, less the zeros that end a row or a table.
impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, table) in TABLES.iter().zip(self.tables()) {
            writeln!(f, "\n{name}")?;
            let rows =
                table.iter().rposition(|row| *row != [0; CLASSES]).map_or(0, |last| last + 1);
            for row in &table[..rows] {
                let last = row.iter().rposition(|&weight| weight != 0).unwrap_or(0);
                let words: Vec<_> = row[..=last].iter().map(i16::to_string).collect();
                writeln!(f, "{}", words.join(" "))?;
            }
        }
        Ok(())
    }
}

/// The terms of the score that the beam keeps up for `board`.
pub fn terms(space: &Space, features: &Features<'_>, board: &Board<128>) -> Terms {
    let mut terms = Vec::with_capacity(16 * space.len());
    for (cell, around) in space.neighbours.iter().enumerate() {
        if board.by_cell[cell] == BLANK_CLASS {
            terms.extend(features.of_blank(cell).map(|feature| (feature, 1.0)));
        } else {
            let home = Displacement::tile(board, cell as u8).into();
            features.of_tile(home, cell, |feature, times| terms.push((feature, times as f32)));
        }
        for (side, &other) in Direction::ALL.into_iter().zip(around) {
            // Two open cells are counted from the first of them.
            if other.is_some_and(|other| usize::from(other) < cell) {
                continue;
            }
            let home = |cell: usize| Displacement::tile(board, cell as u8).into();
            let bond = other.and_then(|it| features.of_neighbours(home(cell), home(it.into())));
            terms.extend(bond.map(|feature| (feature, 1.0)));
            for (table, classes) in [(ON_BOARD, &board.by_cell), (IN_GOAL, &board.by_home)] {
                let other = other.map_or(EDGE_CLASS, |other| classes[usize::from(other)]);
                let [upper, lower] = [classes[cell], other].map(|class| turned(class.into(), side));
                terms.push(([table, upper, lower], 1.0));
            }
        }
    }
    terms
}

fn index([table, row, col]: Feature) -> usize {
    (table * CLASSES + row) * CLASSES + col
}

/// The first of the features that reflections make of this one.
fn least_image([table, row, col]: Feature) -> Feature {
    let flipped = |class| turned(class, Direction::Up);
    let mirrored = |class| turned(turned(class, Direction::Left), Direction::Right);
    let [row, col] = match TABLES[table] {
        "tile" | "blank" => [row, col].min([col, row]),
        _ if table < ON_BOARD => [row, col],
        _ => {
            let images = [[row, col], [col, row].map(flipped)];
            let [a, b] = images.map(|pair| pair.min(pair.map(mirrored)));
            a.min(b)
        }
    };
    [table, row, col]
}
