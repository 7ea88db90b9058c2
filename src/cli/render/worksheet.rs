//! `render` for several boards: a worksheet to print, and its answer key.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use slidetab::render::{Pages, Worksheet};
use slidetab::text::Target;
use slidetab::{Answer, Board, Puzzle, Query, Status};

use super::save;
use crate::cli::failure::{Failure, note};
use crate::cli::puzzles::reason;
use crate::cli::rules::RuleArgs;
use crate::cli::session::Session;

#[derive(clap::Args)]
#[group(id = "sheet", conflicts_with_all = ["moves", "animate"])]
#[command(next_help_heading = "Worksheets")]
pub struct Args {
    /// Draw A4 pages of exercises, as for a file of several boards; with --solve, their key
    #[arg(long)]
    worksheet: bool,
    /// Also write the answer key to this file
    #[arg(long, value_name = "FILE", conflicts_with = "solve")]
    key: Option<PathBuf>,
    /// Take the boards two at a time, as start and goal
    #[arg(long, conflicts_with = "goal")]
    pub pairs: bool,
    /// Draw only this page
    #[arg(long, value_name = "N")]
    page: Option<NonZeroUsize>,
}

impl Args {
    pub fn is_given(&self) -> bool {
        self.worksheet || self.key.is_some() || self.pairs || self.page.is_some()
    }

    pub fn puzzles(
        &self,
        boards: &[Board],
        target: &Target,
        rules: RuleArgs,
    ) -> Result<Vec<Puzzle>, Failure> {
        let puzzle = |(number, boards): (usize, &[Board])| {
            let puzzle = match boards {
                [start, goal] => rules.pose(&Target::Written(goal.clone()), start.clone()),
                [start] if !self.pairs => rules.pose(target, start.clone()),
                _ => Err("it has no goal after it".into()),
            };
            puzzle.map_err(|cause| Failure::usage(format!("board {number}: {cause}")))
        };
        (1..).zip(boards.chunks(if self.pairs { 2 } else { 1 })).map(puzzle).collect()
    }

    fn svg(&self, pages: &Pages) -> Result<String, Failure> {
        let Some(page) = self.page else { return Ok(pages.svg()) };
        let past_the_end = || format!("there is no page {page}; the last is {}", pages.count());
        pages.page(page.get() - 1).ok_or_else(|| Failure::usage(past_the_end()))
    }
}

pub fn run(args: &super::Args, puzzles: &[Puzzle]) -> Result<(), Failure> {
    let (output, key) = (args.output.as_path(), args.sheet.key.as_deref());
    let worksheet = Worksheet::new(puzzles).map_err(Failure::usage)?.notation(args.notation.get());
    let worksheet = args.caption.iter().fold(worksheet, Worksheet::title);
    warn_of_unsolvable(puzzles);

    let key = key.or((args.solve || args.fast).then_some(output));
    let mut files: Vec<(&Path, String)> = Vec::new();
    if key != Some(output) {
        files.push((output, args.sheet.svg(&worksheet.exercises())?));
    }
    if let Some(path) = key {
        let pages = worksheet.answer_key(&answers(args, puzzles)?).map_err(Failure::usage)?;
        files.push((path, args.sheet.svg(&pages)?));
    }
    files.iter().try_for_each(|(path, svg)| save(path, svg))
}

fn warn_of_unsolvable(puzzles: &[Puzzle]) {
    for (number, puzzle) in (1..).zip(puzzles) {
        let solvability = puzzle.solvability();
        if solvability.is_unsolvable() {
            let why = reason(puzzle, solvability);
            note(format_args!("slidetab: warning: board {number} is unsolvable: {why}"));
        }
    }
}

fn answers(args: &super::Args, puzzles: &[Puzzle]) -> Result<Vec<Answer>, Failure> {
    let session = Session::new(&args.limits);
    let mut answers = Vec::new();
    let receive = |_: &Puzzle, answer: Answer| {
        if let Status::Limit(limit) = answer.status {
            session.cancel.cancel();
            let (number, failure) = (answers.len() + 1, super::not_drawn(limit, &answer));
            return Err(Failure::limit(format!("board {number}: {failure}")));
        }
        answers.push(answer);
        Ok(())
    };
    let query = if args.fast { Query::Fast } else { Query::Shortest };
    session.search(|solver| solver.answer_all(puzzles, query, receive))?;
    Ok(answers)
}
