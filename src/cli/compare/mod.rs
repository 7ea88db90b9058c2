//! `slidetab compare`: algorithms and heuristics side by side.

mod by_depth;
mod rows;

use std::num::NonZeroU32;
use std::path::PathBuf;

use slidetab::compare::{Comparison, Row};
use slidetab::render::Chart;
use slidetab::search::{Algorithm, Heuristic};
use slidetab::{Limit, Metric};

use super::export::Export;
use super::failure::Failure;
use super::named;
use super::puzzles::PuzzleArgs;
use super::render::save;
use super::seed;
use super::session::{Limits, Session};
use by_depth::Depths;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzles: PuzzleArgs,
    /// The algorithms, with commas between [default: all; with --depths, dfid,astar]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', ignore_case = true,
          value_parser = named::algorithm())]
    algorithms: Vec<Algorithm>,
    /// The heuristics, with commas between [default: all; with --depths, misplaced,manhattan]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', ignore_case = true,
          value_parser = named::heuristic())]
    heuristics: Vec<Heuristic>,
    /// Give mean costs on random boards of these depths, such as 2..24 or 4,8,12
    #[arg(long, value_name = "LIST", conflicts_with_all = ["inputs", "pairs"])]
    depths: Option<Depths>,
    /// How many boards of each depth [default: 100]
    #[arg(long, value_name = "N", requires = "depths", conflicts_with = "inputs")]
    count: Option<NonZeroU32>,
    /// The same seed always gives the same boards [default: a fresh one, shown on standard error]
    #[arg(long, value_name = "S", requires = "depths", conflicts_with = "inputs")]
    seed: Option<u64>,
    /// Generate the child that undoes the last move too, as the textbook counts
    #[arg(long)]
    count_undo: bool,
    #[command(flatten)]
    export: Export,
    /// Also plot the nodes generated, as an SVG picture
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    const TEXTBOOK: (&[Algorithm], &[Heuristic]) =
        (&[Algorithm::Dfid, Algorithm::AStar], &[Heuristic::Misplaced, Heuristic::Manhattan]);
    const COUNT: NonZeroU32 = NonZeroU32::new(100).unwrap();

    let usual = if args.depths.is_some() { TEXTBOOK } else { (Algorithm::ALL, Heuristic::ALL) };
    let algorithms = if args.algorithms.is_empty() { usual.0 } else { &args.algorithms };
    let heuristics = if args.heuristics.is_empty() { usual.1 } else { &args.heuristics };
    let session = Session::new(&args.limits).outliving_reader(args.chart.is_some());
    let comparison = Comparison::new(&session.solver, algorithms, heuristics);
    let comparison = if args.count_undo { comparison.counting_undo() } else { comparison };
    let export = args.export.is_given().then_some(&args.export);
    match &args.depths {
        Some(depths) => {
            let (rules, count) = (args.puzzles.goal.rules()?, args.count.unwrap_or(COUNT));
            if rules.blanks() > 1 || rules.metric() != Metric::SingleTile || !rules.has_one_goal() {
                return Err(Failure::usage(
                    "--depths takes one blank, single-tile moves and one board for the goal",
                ));
            }
            let goal = rules.goal().clone();
            let means = comparison.by_depth(&goal, depths.iter(), count, seed::or_fresh(args.seed));
            let mut plotted = Vec::new();
            let means = means.inspect(|means| plotted.extend(means.iter().flatten().cloned()));
            by_depth::print(&session, comparison.searches(), means, export)?;
            let caption = format!("Cost by solution depth, on {} boards", goal.shape());
            args.plot(&Chart::by_depth(&plotted).caption(caption))
        }
        None => {
            let mut plotted = Vec::new();
            let mut keep = |row: &_| plotted.extend(args.chart.is_some().then(|| Row::clone(row)));
            rows::print(&session, &comparison, &args.puzzles, export, &mut keep)?;
            args.plot(&Chart::by_search(&plotted))
        }
    }
}

impl Args {
    fn plot(&self, chart: &Chart<'_>) -> Result<(), Failure> {
        self.chart.as_ref().map_or(Ok(()), |path| save(path, &chart.svg()))
    }
}

/// Computes and prints each item of `work` in turn, until a signal comes.
fn print_each<T>(
    session: &Session,
    mut work: impl Iterator<Item = T>,
    mut print: impl FnMut(T) -> Result<(), Failure>,
) -> Result<(), Failure> {
    while let Some(item) = session.search(|_| work.next()) {
        print(item)?;
        session.flush()?;
        // A search that reaches its limit is a result here, and does not change the exit code.
        session.end_board(false)?;
    }
    Ok(())
}

fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4
}

/// The short name of a limit, for a table's cell.
fn limit_name(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "time limit",
        Limit::Nodes => "node limit",
        Limit::Memory => "memory limit",
        _ => "interrupted",
    }
}
