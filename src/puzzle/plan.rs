//! Solvability under any rules, with a home for every tile as its witness.
//!
//! Once it is known where the blanks end, the tiles fall into [`Part`]s. The goal can be reached if
//! each part holds the labels that its targets want, in an order that its [`Freedom`] can fix.

use super::endings::{MOST_WORK, endings};
use super::pieces::select;
use super::solvability::swaps;
use super::{BLANK, Freedom, Label, Part, Piece, Solvability, Space};

/// Each piece with its parts, in which each source's target is the home of its tile.
pub(crate) struct Plan<'a>(pub Vec<(Piece<'a>, Vec<Part>)>);

impl<'a> Plan<'a> {
    /// A plan, or why there is none. That is [`Solvability::Undecided`] only if the goal leaves
    /// too many ways for the blanks to end.
    pub fn new(space: &'a Space, start: &[Label]) -> Result<Self, Solvability> {
        let (mut pieces, mut is_undecided) = (Vec::new(), false);
        for piece in Piece::all(space, start) {
            match plan_piece(&piece.space, &piece.select(start), MOST_WORK / space.len()) {
                Ok(parts) => pieces.push((piece, parts)),
                Err(Solvability::Undecided) => is_undecided = true,
                Err(reason) => return Err(reason),
            }
        }
        if is_undecided { Err(Solvability::Undecided) } else { Ok(Self(pieces)) }
    }

    /// Whether `start` can reach the goal, unless that is undecided.
    pub fn exists(space: &'a Space, start: &[Label]) -> Option<bool> {
        match Self::new(space, start) {
            Err(Solvability::Undecided) => None,
            plan => Some(plan.is_ok()),
        }
    }

    pub(super) fn verdict(space: &'a Space, start: &[Label]) -> Solvability {
        let is_open = !space.has_walls() && !space.shape.is_line();
        let has_junction = || space.cells().any(|cell| space.is_junction(cell));
        match Self::new(space, start) {
            Err(reason) => reason,
            Ok(_) if is_open && space.blanks() > 1 => Solvability::SeveralBlanks,
            Ok(_) if is_open => Solvability::Completable,
            Ok(Self(pieces)) if space.blanks() > 1 && pieces.len() == 1 && !has_junction() => {
                Solvability::Corridor { cell: space.cell(0), same_order: true }
            }
            Ok(_) => Solvability::Blocks,
        }
    }

    /// The board in which the plan for `start` ends.
    pub fn goal(&self, start: &[Label]) -> Vec<Label> {
        let mut goal = vec![BLANK; start.len()];
        for (piece, parts) in &self.0 {
            let whole = |cell: u16| usize::from(piece.cells[usize::from(cell)]);
            for (&from, &to) in parts.iter().flat_map(|it| it.sources.iter().zip(&it.targets)) {
                goal[whole(to)] = start[whole(from)];
            }
        }
        goal
    }
}

fn plan_piece(space: &Space, start: &[Label], most_tries: usize) -> Result<Vec<Part>, Solvability> {
    matching(space, start, &space.cells().collect::<Vec<_>>())?;
    let blanks: Vec<u16> = Space::blanks_of(start).collect();
    let (mut endings, mut refusal) = (endings(space), Solvability::Undecided);
    for ending in endings.by_ref().take(most_tries) {
        let parts = Part::all(space, &blanks, &ending).into_iter();
        match parts.map(|part| with_homes(space, start, part)).collect() {
            Ok(parts) => return Ok(parts),
            Err(reason) => refusal = reason,
        }
    }
    Err(if endings.next().is_none() { refusal } else { Solvability::Undecided })
}

/// Permutes a part's targets so that each gets a tile that the goal accepts there.
fn with_homes(space: &Space, start: &[Label], part: Part) -> Result<Part, Solvability> {
    let (labels, targets) = (select(start, &part.sources), &part.targets);
    let mut homes = matching(space, &labels, targets)?;
    let wanted = select(&space.goal, targets);
    let cell = || space.cell(targets[0]);
    match part.freedom {
        Freedom::Fixed | Freedom::Rotations if labels.len() > 1 => {
            let shift = first_rotation(&labels, &wanted)
                .filter(|&shift| shift == 0 || part.freedom == Freedom::Rotations)
                .ok_or_else(|| Solvability::Corridor { cell: cell(), same_order: false })?;
            homes = (shift..labels.len()).chain(0..shift).collect();
        }
        Freedom::Even if !swaps(homes.clone()).is_multiple_of(2) => {
            let is_free = |tile: usize| wanted[homes[tile]].is_none();
            let (a, b) = twins(&labels, is_free).ok_or(Solvability::OddBlock { cell: cell() })?;
            homes.swap(a, b);
        }
        _ => {}
    }
    Ok(Part { targets: homes.into_iter().map(|place| targets[place]).collect(), ..part })
}

/// For each of `labels`, the place in `targets` of a home for it.
fn matching(space: &Space, labels: &[Label], targets: &[u16]) -> Result<Vec<usize>, Solvability> {
    let wanted = |place: usize| space.goal[usize::from(targets[place])];
    let (mut tiles, mut places): (Vec<usize>, Vec<usize>) =
        (0..targets.len()).map(|it| (it, it)).unzip();
    tiles.sort_by_cached_key(|&tile| (Some(labels[tile]), targets[tile]));
    places.sort_by_cached_key(|&place| (wanted(place), targets[place]));
    let (free, named) = places.split_at(places.partition_point(|&place| wanted(place).is_none()));
    let (mut free, mut named) = (free.iter(), named.iter().peekable());
    let mut homes = vec![0; targets.len()];
    for tile in tiles {
        let own = named.next_if(|&&place| wanted(place) == Some(labels[tile]));
        homes[tile] = own.or_else(|| free.next()).copied().unwrap_or(tile);
    }
    match named.next() {
        Some(&place) => Err(Solvability::Confined { cell: space.cell(targets[place]) }),
        None => Ok(homes),
    }
}

/// Two tiles that may exchange their homes: they are equal, or both end in free cells.
fn twins(labels: &[Label], is_free: impl Fn(usize) -> bool) -> Option<(usize, usize)> {
    let mut seen = hashbrown::HashMap::new();
    (0..labels.len()).find_map(|tile| {
        let equal = seen.insert(Some(labels[tile]), tile);
        Some((tile, equal.or_else(|| is_free(tile).then(|| seen.insert(None, tile))?)?))
    })
}

/// The fewest places that `labels` must move on round a ring to be as `wanted`.
fn first_rotation(labels: &[Label], wanted: &[Option<Label>]) -> Option<usize> {
    let twice_round = wanted.repeat(2);
    if wanted.contains(&None) {
        let fits = |(wanted, &label): (&Option<Label>, _)| wanted.is_none_or(|it| it == label);
        return twice_round.windows(labels.len()).position(|it| it.iter().zip(labels).all(fits));
    }
    // Searching in text takes linear time, however the labels repeat. Each becomes four bytes.
    let letter = |&label: &Label| char::from_u32(0x10000 + u32::from(label));
    let text: String = twice_round.iter().flatten().filter_map(letter).collect();
    text.find(&labels.iter().filter_map(letter).collect::<String>()).map(|byte| byte / 4)
}
