//! Fits the weights of the beam's score by self-play, and prints their file.
//!
//! ```text
//! cargo run --release --example fit_beam -- multi-tile 1 > multi-tile.txt
//! ```
//!
//! The arguments are the name of a file in `data/weights` and a seed. A narrow beam solves random
//! boards, small ones first. After each, the weights are changed so that every board on the
//! solution stands out more from the other boards of its layer. The file has the mean of the
//! weights over the last lesson.

// The beam and the puzzle's model are private to the library, so their sources are included.
#[path = "../../src/engine/beam/displacement.rs"]
mod displacement;
#[path = "../../src/engine/beam/features.rs"]
mod features;
#[allow(dead_code)]
#[path = "../../src/engine/beam/layers.rs"]
mod layers;
#[allow(dead_code, unused_imports)]
#[path = "../../src/puzzle/mod.rs"]
mod puzzle;
#[allow(dead_code)]
#[path = "../../src/generate/random.rs"]
mod random;
#[allow(dead_code)]
#[path = "../../src/engine/beam/weights.rs"]
mod weights;

mod lessons;
mod model;
mod no_text;

use std::convert::Infallible;
use std::process::ExitCode;

use displacement::Displacement;
use features::Features;
use layers::{Beam, Score};
use lessons::Lesson;
use model::Model;
use random::Random;

/// The boards of each layer that the solution's board is compared with.
const RIVALS: usize = 8;
/// The widths to try in turn. Without the boards that stall a narrow beam, the weights would grow
/// too sure of themselves, and stall wide ones too.
const WIDTHS: [usize; 3] = [200, 1200, 7200];
/// The most that a width times the square of the number of cells may be.
const MOST_WORK: usize = 8_000_000;

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let parsed = match &args[..] {
        [name, seed] => lessons::course(name).zip(seed.parse().ok()),
        _ => None,
    };
    let Some(((mut model, course), seed)) = parsed else {
        eprintln!("usage: fit_beam classic|multi-tile|walls|blanks SEED");
        return ExitCode::from(2);
    };
    let mut random = Random::new(seed);
    for lesson in course {
        let mut lengths = Vec::new();
        model.restart_mean();
        for _ in 0..lesson.boards {
            model.add_to_mean();
            lengths.extend(learn(&mut model, &lesson, &mut random));
        }
        let mean = lengths.iter().sum::<usize>() as f64 / lengths.len() as f64;
        eprintln!("{lesson:?}: {} solved, in {mean:.1} moves on average", lengths.len());
    }
    println!(
        "# Weights for the beam's score; src/engine/beam/features.rs says what they stand for."
    );
    println!("# Made by: cargo run --release --example fit_beam -- {}", args.join(" "));
    print!("{}", model.into_mean());
    ExitCode::SUCCESS
}

/// Solves one random board and learns from it. Gives the solution's length, unless the beam stalls.
fn learn(model: &mut Model, lesson: &Lesson, random: &mut Random) -> Option<usize> {
    let (space, mut cells) = lesson.board(random);
    let (weights, features) = (model.weights(), Features::new(&space));
    let score = Displacement::<128>::new(&space, &weights);
    let solve = |width| {
        let longest = 40 * space.len();
        let beam = Beam { space: &space, start: &cells, width, longest, memory: u64::MAX };
        let mut rivals = Vec::new();
        let Ok(reached) = beam.search(&score, |layer, _| {
            rivals.push([(); RIVALS].map(|()| layer[random.index(layer.len())]));
            Ok::<_, Infallible>(())
        });
        reached.is_goal.then_some((reached.slides, rivals))
    };
    let is_affordable = |width: &usize| width * space.len().pow(2) <= MOST_WORK;
    let widths = WIDTHS.map(|width| width.max(width * lesson.wider_below / space.len()));
    let (slides, rivals) = widths.into_iter().filter(is_affordable).find_map(solve)?;
    for (depth, (&slide, rivals)) in slides.iter().zip(&rivals).enumerate() {
        // Neighbouring layers teach much the same. Every third meets both parities of the depth.
        if depth % 3 == 2 {
            let best = score.board(&cells);
            let boards = [&best].into_iter().chain(rivals);
            model.prefer_first(boards.map(|board| model::terms(&space, &features, board)));
        }
        space.slide(&mut cells, slide);
    }
    Some(slides.len())
}
