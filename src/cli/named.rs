//! `slidetab solve` with a named algorithm, its trace and tree, or with `--all`.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::builder::TypedValueParser;
use slidetab::render::Tree;
use slidetab::search::{Algorithm, Heuristic, Search};
use slidetab::{Answer, Lengths, Puzzle, SolutionCount, Solver, Status};

use super::argument::one_of;
use super::failure::Failure;
use super::puzzles::PuzzleArgs;
use super::report::{self, Style};
use super::session::{Limits, Session};
use super::{files, trace};

#[derive(clap::Args)]
#[group(id = "named")]
#[command(next_help_heading = "Textbook searches")]
pub struct Args {
    /// Run this algorithm in place of the tuned solver
    #[arg(long, value_name = "NAME", value_parser = algorithm(), ignore_case = true,
          conflicts_with_all = ["fast", "shard"])]
    algorithm: Option<Algorithm>,
    /// The algorithm's heuristic [default: manhattan]
    #[arg(long, value_name = "H", value_parser = heuristic(), ignore_case = true,
          requires = "algorithm")]
    heuristic: Option<Heuristic>,
    /// List each node that the algorithm expands, with g, h and c = g + h
    #[arg(long, requires = "algorithm", conflicts_with = "export")]
    trace: bool,
    /// Write the algorithm's search tree to this file, as Graphviz DOT
    #[arg(long, value_name = "FILE", requires = "algorithm")]
    tree: Option<PathBuf>,
    /// Draw only the first N nodes of the tree, and the solution
    #[arg(long, value_name = "N", requires = "tree", default_value_t = 200,
          value_parser = clap::value_parser!(u16).range(1..=10_000))]
    tree_nodes: u16,
    /// List every shortest solution, in alphabetical order
    #[arg(long, conflicts_with_all = ["algorithm", "heuristic", "trace", "tree", "fast", "shard", "csv"])]
    all: bool,
    /// Print only the number of solutions that --all would list
    #[arg(long, requires = "all", conflicts_with_all = ["steps", "algorithm", "fast", "shard", "csv", "any"])]
    count: bool,
    /// Also list the solutions up to N moves longer that repeat no board
    #[arg(long, value_name = "N", requires = "all", conflicts_with_all = ["algorithm", "fast", "shard", "csv", "any"])]
    slack: Option<u64>,
}

pub fn algorithm() -> impl TypedValueParser<Value = Algorithm> {
    one_of(Algorithm::ALL.iter().map(|algorithm| algorithm.name()))
}

pub fn heuristic() -> impl TypedValueParser<Value = Heuristic> {
    one_of(Heuristic::ALL.iter().map(|heuristic| heuristic.name()))
}

impl Args {
    /// Whether these flags take the place of the tuned solver.
    pub fn is_given(&self) -> bool {
        self.algorithm.is_some() || self.all
    }

    pub fn run(
        &self,
        puzzles: &PuzzleArgs,
        within: Option<u64>,
        style: &Style,
        limits: &Limits,
    ) -> Result<(), Failure> {
        let search = self.search()?.map(|search| search.within(within));
        let session = Session::new(limits).outliving_reader(self.tree.is_some());
        let lengths = Lengths { within, slack: self.slack.unwrap_or(0) };
        let mut answered = 0;
        puzzles.for_each_batch(|batch| {
            if self.tree.is_some() && answered + batch.len() > 1 {
                return Err(Failure::usage("--tree draws the search of one board, not of several"));
            }
            for puzzle in batch {
                if answered > 0 && (self.all || self.trace) && !(style.export.json || self.count) {
                    session.print(|out| writeln!(out))?;
                }
                let answer = match &search {
                    Some(search) => self.solve(&session, puzzle, search, style)?,
                    None if self.count => count_all(&session, puzzle, lengths, style)?,
                    None => list_all(&session, puzzle, lengths, style)?,
                };
                session.flush()?;
                session.end_board(matches!(answer.status, Status::Limit(_)))?;
                answered += 1;
            }
            Ok(())
        })?;
        session.finish()
    }

    fn search(&self) -> Result<Option<Search<'static>>, Failure> {
        match (self.algorithm, self.heuristic) {
            (Some(blind), Some(_)) if !blind.is_informed() => Err(Failure::usage(format!(
                "{blind} is a blind search, which takes no --heuristic; astar and idastar do"
            ))),
            (algorithm, heuristic) => Ok(algorithm
                .map(|algorithm| Search::new(algorithm).with(heuristic.unwrap_or_default()))),
        }
    }

    fn solve(
        &self,
        session: &Session,
        puzzle: &Puzzle,
        search: &Search,
        style: &Style,
    ) -> Result<Answer, Failure> {
        Search::supports(puzzle).map_err(Failure::usage)?;
        let mut tree = self.tree.as_ref().map(|path| (path, Tree::new(self.tree_nodes.into())));
        let outcome = streaming(session, |solver, print| {
            if !self.trace && tree.is_none() {
                return solver.search(puzzle, search);
            }
            solver.trace(puzzle, search, |event| {
                tree.iter_mut().for_each(|(_, tree)| tree.record(event));
                match self.trace {
                    true => print(&|out| trace::write_event(out, event, style.notation.get())),
                    false => ControlFlow::Continue(()),
                }
            })
        })?;
        if self.trace {
            let (expanded, generated) = (outcome.expanded, outcome.answer.nodes);
            session.print(|out| writeln!(out, "{expanded} expanded, {generated} generated"))?;
        }
        if tree.as_ref().is_some_and(|(path, _)| path.as_os_str() == "-") {
            // On standard output, the answer would spoil the tree for `dot`.
            let _ = style.print(&mut io::stderr(), puzzle, &outcome.answer);
        } else {
            session.print(|out| style.print(out, puzzle, &outcome.answer))?;
        }
        session.flush()?;
        if let Some((path, tree)) = tree {
            files::replace(path, |out| write!(out, "{tree}"))?;
        }
        Ok(outcome.answer)
    }
}

type Print<'a> = dyn FnMut(&dyn Fn(&mut dyn Write) -> io::Result<()>) -> ControlFlow<()> + 'a;

/// Runs a search that prints as it goes, and that breaks off if the output fails.
fn streaming<T>(
    session: &Session,
    search: impl FnOnce(&Solver, &mut Print<'_>) -> T,
) -> io::Result<T> {
    let mut printed = Ok(());
    let result = session.search(|solver| {
        search(solver, &mut |write| {
            if printed.is_ok() {
                printed = session.print(write);
            }
            if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    });
    printed.map(|()| result)
}

fn count_all(
    session: &Session,
    puzzle: &Puzzle,
    lengths: Lengths,
    style: &Style,
) -> io::Result<Answer> {
    let SolutionCount { answer, count, .. } =
        session.search(|solver| solver.count_solutions(puzzle, lengths));
    session.print(|out| match (count, answer.status) {
        // The count may be too large for any of serde's numbers.
        (count, _) if style.export.json => {
            let record = serde_json::to_string(&style.record(puzzle, &answer))?;
            let count = count.map_or("null".into(), |count| count.to_string());
            writeln!(out, "{{\"count\":{count},{}", &record[1..])
        }
        (Some(count), _) => writeln!(out, "{count}"),
        (None, status) => {
            writeln!(out, "unknown ({})", report::why(puzzle, status).unwrap_or_default())
        }
    })?;
    Ok(answer)
}

fn list_all(
    session: &Session,
    puzzle: &Puzzle,
    lengths: Lengths,
    style: &Style,
) -> io::Result<Answer> {
    // The list may be too long to hold, so in JSON it comes first and the record's fields follow.
    if style.export.json {
        session.print(|out| write!(out, "{{\"solutions\":["))?;
    }
    let mut separator = "";
    let answer = streaming(session, |solver, print| {
        solver.all_solutions(puzzle, lengths, |moves| {
            let separator = std::mem::replace(&mut separator, ",");
            print(&|out| match style.export.json {
                true => {
                    let written = style.written(puzzle, moves);
                    write!(out, "{separator}{}", serde_json::Value::from(written.to_string()))
                }
                false => {
                    style.print_solution(out, puzzle, &report::moves(moves.len() as u64), moves)
                }
            })
        })
    })?;
    session.print(|out| match answer.status {
        _ if style.export.json => {
            let record = serde_json::to_string(&style.record(puzzle, &answer))?;
            writeln!(out, "],{}", &record[1..])
        }
        Status::Solved => Ok(()),
        Status::Limit(limit) if answer.moves.is_some() => {
            writeln!(out, "limit: {limit}; there may be more")
        }
        _ => style.print(out, puzzle, &answer),
    })?;
    Ok(answer)
}
