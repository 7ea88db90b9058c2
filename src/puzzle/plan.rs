//! Solvability under any rules, and a home for every tile as its witness.
//!
//! Walls may cut a board into pieces, and each is judged alone. Its blank is walked to its goal
//! cell. Then a ring allows the rotations of its tiles, and any other block of a grid exactly their
//! even permutations (Wilson, 1974). Further blanks pass for tiles, so with them a plan shows that
//! there is a solution, but its lack shows nothing.

use super::{BLANK, Block, Label, Slide, Solvability, Space};

/// The cells that may be visited in trying one root after another.
const MOST_WORK: usize = 1 << 26;

pub(crate) struct Plan {
    /// Steps that take a blank of each piece to its root. Some may exchange two blanks.
    pub opening: Vec<Slide>,
    pub roots: Vec<u16>,
    /// The board after the opening, and for each of its cells, where what it holds must go.
    pub cells: Vec<Label>,
    pub homes: Vec<u16>,
}

impl Plan {
    /// A plan, or else the verdict: which may be positive, where several blanks share a corridor.
    pub fn new(space: &Space, start: &[Label]) -> Result<Self, Solvability> {
        let homes = (0..space.len()).map(|cell| cell as u16).collect();
        let mut plan =
            Self { opening: Vec::new(), roots: Vec::new(), cells: start.to_vec(), homes };
        let mut without_plan = None;
        for piece in pieces(space) {
            match plan.add_piece(space, &piece) {
                Err(verdict) if verdict.is_unsolvable() => return Err(verdict),
                Err(verdict) if without_plan != Some(Solvability::Undecided) => {
                    without_plan = Some(verdict)
                }
                _ => {}
            }
        }
        without_plan.map_or(Ok(plan), Err)
    }

    pub(super) fn verdict(space: &Space, start: &[Label]) -> Solvability {
        match Self::new(space, start) {
            Err(verdict) => verdict,
            Ok(_) if space.has_walls() || space.shape.is_line() => Solvability::Blocks,
            Ok(_) if space.blanks() > 1 => Solvability::SeveralBlanks,
            Ok(_) => Solvability::Completable,
        }
    }

    /// The board in which the plan ends.
    pub fn goal(&self) -> Vec<Label> {
        let mut goal = self.cells.clone();
        self.homes
            .iter()
            .zip(&self.cells)
            .for_each(|(&home, &label)| goal[usize::from(home)] = label);
        goal
    }

    fn add_piece(&mut self, space: &Space, piece: &[u16]) -> Result<(), Solvability> {
        let is_blank = |cell: &u16| self.cells[usize::from(*cell)] == BLANK;
        let blanks: Vec<u16> = piece.iter().copied().filter(is_blank).collect();
        let Some((&blank, others)) = blanks.split_first() else {
            return piece
                .iter()
                .try_for_each(|&cell| matching(space, &self.cells, &[cell]).map(drop));
        };
        matching(space, &self.cells, piece)?;
        let wanting =
            |wanted| piece.iter().copied().filter(move |&c| space.goal[usize::from(c)] == wanted);
        let placed = wanting(Some(BLANK)).count();
        let roots = wanting(Some(BLANK)).chain(wanting(None).filter(|_| placed < blanks.len()));
        // A move of another blank changes the parity.
        let mut first_moves = vec![None];
        space.for_each_slide(&blanks, None, |slide| {
            first_moves.extend((slide.from != blank).then_some(Some(slide)))
        });
        let mut tries = roots.flat_map(|root| first_moves.iter().map(move |&first| (first, root)));

        let mut refusal = Solvability::Undecided;
        for (first, root) in tries.by_ref().take(MOST_WORK / space.len()) {
            match self.add_root(space, first, blank, root) {
                Ok(()) => return Ok(()),
                Err(reason) => refusal = reason,
            }
        }
        Err(match tries.next() {
            None if others.is_empty() => refusal,
            _ => corridor(space, &self.cells, piece).unwrap_or(Solvability::Undecided),
        })
    }

    /// Plays `first`, walks `blank` to `root`, and finds homes in every block.
    fn add_root(
        &mut self,
        space: &Space,
        first: Option<Slide>,
        blank: u16,
        root: u16,
    ) -> Result<(), Solvability> {
        let walk = space.walk(blank, &space.steps_to([root]));
        let steps: Vec<_> =
            first.into_iter().chain(walk.windows(2).map(|it| space.step(it[0], it[1]))).collect();
        let (mut cells, mut homes) = (self.cells.clone(), self.homes.clone());
        steps.iter().for_each(|&step| space.slide(&mut cells, step));
        for block in Block::all(space, root) {
            let order = match block.is_ring {
                true => rotation(space, &cells, &block.cells),
                false => even_matching(space, &cells, &block.cells),
            };
            for (&cell, place) in block.cells.iter().zip(order?) {
                homes[usize::from(cell)] = block.cells[place];
            }
        }
        (self.cells, self.homes) = (cells, homes);
        self.opening.extend(steps);
        self.roots.push(root);
        Ok(())
    }
}

/// The sets of cells that walls keep apart.
fn pieces(space: &Space) -> Vec<Vec<u16>> {
    let mut is_seen = vec![false; space.len()];
    let mut is_new = |cell: u16| !std::mem::replace(&mut is_seen[usize::from(cell)], true);
    let mut piece_from = |first: u16| {
        let (mut piece, mut done) = (is_new(first).then(|| vec![first])?, 0);
        while let Some(&cell) = piece.get(done) {
            piece.extend(space.around(cell).filter(|&next| is_new(next)));
            done += 1;
        }
        Some(piece)
    };
    (0..space.len()).filter_map(|first| piece_from(first as u16)).collect()
}

/// For each of `part`, the place in `part` of a home for what it holds.
fn matching(space: &Space, cells: &[Label], part: &[u16]) -> Result<Vec<usize>, Solvability> {
    let cell = |place: usize| usize::from(part[place]);
    let (mut tiles, mut targets): (Vec<usize>, Vec<usize>) =
        (0..part.len()).map(|it| (it, it)).unzip();
    tiles.sort_unstable_by_key(|&place| (cells[cell(place)], cell(place)));
    targets.sort_unstable_by_key(|&place| (space.goal[cell(place)], cell(place)));
    let (free, named) =
        targets.split_at(targets.partition_point(|&it| space.goal[cell(it)].is_none()));
    let (mut free, mut named) = (free.iter(), named.iter().peekable());
    let mut homes = vec![0; part.len()];
    for tile in tiles {
        let own = named.next_if(|&&place| space.goal[cell(place)] == Some(cells[cell(tile)]));
        homes[tile] = own.or_else(|| free.next()).copied().unwrap_or(tile);
    }
    named
        .next()
        .map_or(Ok(homes), |&place| Err(Solvability::Confined { cell: space.cell(part[place]) }))
}

fn even_matching(space: &Space, cells: &[Label], block: &[u16]) -> Result<Vec<usize>, Solvability> {
    let mut homes = matching(space, cells, block)?;
    if super::solvability::swaps(homes.clone()).is_multiple_of(2) {
        return Ok(homes);
    }
    // Two equal tiles may exchange their homes, and so may any two that end in free cells.
    let mut seen = hashbrown::HashMap::new();
    let mut twin = |place: usize| {
        let is_free = space.goal[usize::from(block[homes[place]])].is_none();
        let equal = seen.insert(Some(cells[usize::from(block[place])]), place);
        equal.or_else(|| is_free.then(|| seen.insert(None, place))?).map(|other| (place, other))
    };
    let (a, b) = (0..block.len())
        .find_map(&mut twin)
        .ok_or(Solvability::OddBlock { cell: space.cell(block[0]) })?;
    homes.swap(a, b);
    Ok(homes)
}

fn rotation(space: &Space, cells: &[Label], ring: &[u16]) -> Result<Vec<usize>, Solvability> {
    matching(space, cells, ring)?;
    let turned = |shift: usize| (shift..ring.len()).chain(0..shift);
    let fits = |&shift: &usize| {
        ring.iter().zip(turned(shift)).all(|(&cell, home)| {
            space.goal[usize::from(ring[home])]
                .is_none_or(|label| label == cells[usize::from(cell)])
        })
    };
    let shift = (0..ring.len()).find(fits);
    shift
        .map(|shift| turned(shift).collect())
        .ok_or(Solvability::Corridor { cell: space.cell(ring[0]), same_order: false })
}

/// The verdict on a piece with any number of blanks, if it has no junction and no free cell.
fn corridor(space: &Space, cells: &[Label], piece: &[u16]) -> Option<Solvability> {
    let degree = |&cell: &u16| space.around(cell).count();
    piece.iter().all(|cell| degree(cell) <= 2).then_some(())?;
    let mut order = vec![piece.iter().copied().min_by_key(degree)?];
    while order.len() < piece.len() {
        let before = order.len().checked_sub(2).map(|place| order[place]);
        order.push(space.around(order[order.len() - 1]).find(|&next| Some(next) != before)?);
    }
    let mut tiles: Vec<_> = order.iter().map(|&cell| cells[usize::from(cell)]).collect();
    let mut wanted: Vec<_> =
        order.iter().map(|&cell| space.goal[usize::from(cell)]).collect::<Option<_>>()?;
    [&mut tiles, &mut wanted].into_iter().for_each(|labels| labels.retain(|&label| label != BLANK));
    let turns = if degree(&order[0]) == 2 { tiles.len().max(1) } else { 1 };
    let same_order =
        (0..turns).any(|shift| tiles[shift..].iter().chain(&tiles[..shift]).eq(&wanted));
    Some(Solvability::Corridor { cell: space.cell(order[0]), same_order })
}
