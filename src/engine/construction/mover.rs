//! A connected board on which blanks and single tiles are moved about.

use hashbrown::HashMap;

use crate::budget::{Limit, Meter};
use crate::puzzle::{Flood, Freedom, Label, Part, Space};

/// What a step takes, here and in the solution.
const BYTES_A_STEP: u64 = 8;
/// The steps between two looks at the meter.
const STRIDE: usize = 4096;

/// A tile is named by its home cell.
pub(super) type Tile = u16;
/// The cell of a blank, and the neighbour that it goes to.
pub(crate) type Step = [u16; 2];

pub(super) struct Mover<'a> {
    pub space: &'a Space,
    /// The steps that are not yet committed, and so may be taken back.
    pub steps: Vec<Step>,
    /// The cell of the blank that moved last.
    pub blank: u16,
    /// For each cell, its tile.
    pub tiles: Vec<Option<Tile>>,
    /// For each tile, its cell.
    cells: Vec<u16>,
    /// Tiles of one kind may exchange their homes. A tile that has no equal has no kind.
    kinds: Vec<Option<Tile>>,
    /// For each cell, whether [`Mover::push`] and [`Mover::fetch`] may disturb it.
    is_open: Vec<bool>,
    /// The search for the way of a tile, and that for the way of a blank.
    route: Flood<'a>,
    detour: Flood<'a>,
    /// The bytes that the committed steps leave.
    pub memory: u64,
    meter: &'a Meter<'a>,
    next_check: usize,
}

impl<'a> Mover<'a> {
    pub fn new(
        space: &'a Space,
        start: &[Label],
        parts: &[Part],
        memory: u64,
        meter: &'a Meter<'a>,
    ) -> Self {
        let (mut tiles, mut kinds) = (vec![None; space.len()], vec![None; space.len()]);
        let mut cells = vec![0; space.len()];
        for Part { sources, targets, freedom } in parts {
            let mut firsts = HashMap::new();
            for (&cell, &tile) in sources.iter().zip(targets) {
                (tiles[usize::from(cell)], cells[usize::from(tile)]) = (Some(tile), cell);
                let first = *firsts.entry(start[usize::from(cell)]).or_insert(tile);
                if first != tile && matches!(freedom, Freedom::Even | Freedom::Any) {
                    [first, tile].iter().for_each(|&it| kinds[usize::from(it)] = Some(first));
                }
            }
        }
        Self {
            space,
            steps: Vec::new(),
            blank: tiles.iter().position(Option::is_none).unwrap_or(0) as u16,
            tiles,
            cells,
            kinds,
            is_open: vec![true; space.len()],
            route: Flood::new(space),
            detour: Flood::new(space),
            memory,
            meter,
            next_check: 0,
        }
    }

    /// The board on which every tile is at home.
    pub fn at_home(&self) -> Self {
        let homes: Vec<u16> = self.tiles.iter().flatten().copied().collect();
        let part = Part { sources: homes.clone(), targets: homes, freedom: Freedom::Fixed };
        Self::new(self.space, &self.cells, &[part], self.memory, self.meter)
    }

    /// The cells that are no tile's home.
    pub fn blank_homes(&self) -> Vec<u16> {
        self.space.cells().filter(|&home| self.tile(self.cell(home)) != Some(home)).collect()
    }

    pub fn tile(&self, cell: u16) -> Option<Tile> {
        self.tiles[usize::from(cell)]
    }

    pub fn cell(&self, tile: Tile) -> u16 {
        self.cells[usize::from(tile)]
    }

    pub fn kind(&self, tile: Tile) -> Option<Tile> {
        self.kinds[usize::from(tile)]
    }

    pub fn is_home(&self, cell: u16) -> bool {
        self.tile(cell).is_none_or(|tile| tile == cell)
    }

    pub fn is_open(&self, cell: u16) -> bool {
        self.is_open[usize::from(cell)]
    }

    pub fn set_open(&mut self, cells: &[u16], is_open: bool) {
        cells.iter().for_each(|&cell| self.is_open[usize::from(cell)] = is_open);
    }

    /// Exchanges what two cells hold, without a move. For two tiles, that exchanges their homes.
    pub fn exchange(&mut self, a: u16, b: u16) {
        self.tiles.swap(a.into(), b.into());
        for cell in [a, b] {
            match self.tile(cell) {
                Some(tile) => self.cells[usize::from(tile)] = cell,
                None => self.blank = cell,
            }
        }
    }

    /// Gives the name `tile`, for good, to the one of its kind that is nearest to `target`. It says
    /// whether that is another.
    pub fn choose(&mut self, tile: Tile, target: u16) -> bool {
        let Self { tiles, kinds, is_open, route, .. } = self;
        let Some(kind) = kinds[usize::from(tile)] else { return false };
        let is_alike = |cell: u16| {
            tiles[usize::from(cell)].is_some_and(|other| kinds[usize::from(other)] == Some(kind))
        };
        let nearest = route.find(&[target], |cell| is_open[usize::from(cell)], is_alike);
        let (nearest, cell) = (nearest.expect("the tile is in an open cell"), self.cell(tile));
        self.kinds[usize::from(tile)] = None;
        self.exchange(nearest, cell);
        nearest != cell
    }

    /// Hands the steps over for good, so that a long solution is not held twice.
    pub fn commit(&mut self, receive: &mut impl FnMut(Step)) {
        self.memory = self.memory.saturating_sub(BYTES_A_STEP * self.steps.len() as u64);
        self.next_check = self.next_check.saturating_sub(self.steps.len());
        self.steps.drain(..).for_each(receive);
    }

    pub fn play(&mut self, steps: impl IntoIterator<Item = Step>) -> Result<(), Limit> {
        for [from, to] in steps {
            debug_assert!(self.tile(from).is_none() && self.tile(to).is_some());
            self.exchange(from, to);
            self.steps.push([from, to]);
        }
        if self.steps.len() >= self.next_check {
            self.next_check = self.steps.len() + STRIDE;
            self.meter.check()?;
            if BYTES_A_STEP * self.steps.len() as u64 > self.memory {
                return Err(Limit::Memory);
            }
        }
        Ok(())
    }

    /// Takes the blank in the first of `cells` through the others.
    pub fn walk(&mut self, cells: &[u16]) -> Result<(), Limit> {
        self.play(cells.windows(2).map(|pair| [pair[0], pair[1]]))
    }

    /// Takes back all but the first `count` steps, and gives those that it took back.
    pub fn rewind(&mut self, count: usize) -> Vec<Step> {
        let undone = self.steps.split_off(count);
        reversed(&undone).for_each(|[from, to]| self.exchange(from, to));
        undone
    }

    /// Makes one of `targets` blank, with the nearest blank that is not `kept`. It disturbs only
    /// the cells that it may enter, and leaves the kept cells blank. It gives the target.
    pub fn clear(
        &mut self,
        targets: &[u16],
        may_enter: impl Fn(u16, bool) -> bool,
        is_kept: impl Fn(u16) -> bool,
    ) -> Result<Option<u16>, Limit> {
        // A lone blank without walls can nearly always go straight there, which saves the search.
        if self.space.blanks() == 1 && !self.space.has_walls() {
            let distance = |&target: &u16| self.space.straight_steps(self.blank, target);
            let target = targets.iter().copied().min_by_key(distance).expect("there is a target");
            while let Some(next) = (self.space.towards(self.blank, target))
                .filter(|&next| may_enter(next, self.is_open(next)))
                .min_by_key(|&next| self.harm(self.blank, next))
            {
                self.play([[self.blank, next]])?;
            }
            if self.blank == target {
                return Ok(Some(target));
            }
        }
        let Self { blank, tiles, is_open, detour, .. } = self;
        let may_enter = |cell: u16| may_enter(cell, is_open[usize::from(cell)]);
        let is_spare = |cell: u16| tiles[usize::from(cell)].is_none() && !is_kept(cell);
        let Some(blank) = detour.find_towards(targets, *blank, may_enter, is_spare) else {
            return Ok(None);
        };
        let onward =
            |&cell: &u16| self.detour.nearer(cell).min_by_key(|&next| self.harm(cell, next));
        let cells: Vec<u16> = std::iter::successors(Some(blank), onward).collect();
        // A kept blank on the way goes on ahead, and the one behind takes its place.
        let mut end = cells.len() - 1;
        for place in (0..end).rev() {
            if self.tile(cells[place]).is_none() {
                self.walk(&cells[place..=end])?;
                end = place;
            }
        }
        Ok(cells.last().copied())
    }

    /// How much farther from its home a step of a blank takes a tile.
    fn harm(&self, blank: u16, next: u16) -> isize {
        let Some(tile) = self.tile(next) else { return 0 };
        let squared = |cell| {
            let [down, right] = self.space.offset(cell, tile);
            down * down + right * right
        };
        squared(blank) - squared(next)
    }

    /// Brings a blank to `target` through open cells, without disturbing the tile in `avoided`.
    pub fn fetch(&mut self, target: u16, avoided: Option<u16>) -> Result<(), Limit> {
        let may_enter = |cell, is_open| is_open && Some(cell) != avoided;
        self.clear(&[target], may_enter, |_| false)?.expect("the open cells are biconnected");
        Ok(())
    }

    /// Brings `tile` to `target` through open cells. Where no blank can get in front of it, `pass`
    /// must exchange it with the tile there.
    pub fn push(
        &mut self,
        tile: Tile,
        target: u16,
        pass: impl Fn(&mut Self, u16, u16) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        let (mut ahead, mut is_routed) = (Vec::new(), false);
        while self.cell(tile) != target {
            let here = self.cell(tile);
            let is_open = |cell| self.is_open[usize::from(cell)];
            // The blank takes the nearest of the cells ahead, so the tile zigzags, which is cheapest.
            ahead.clear();
            ahead.extend(self.space.towards(here, target).filter(|&cell| is_open(cell)));
            if !is_routed && (ahead.is_empty() || self.space.has_walls()) {
                self.route.find_towards(&[target], here, is_open, |cell| cell == here);
                is_routed = true;
            }
            if is_routed {
                ahead.splice(.., self.route.nearer(here));
            }
            match self.clear(&ahead, |cell, is_open| is_open && cell != here, |_| false)? {
                Some(next) => self.walk(&[next, here])?,
                None => pass(self, here, ahead[0])?,
            }
        }
        Ok(())
    }
}

/// The steps that take `steps` back.
pub(super) fn reversed(steps: &[Step]) -> impl Iterator<Item = Step> {
    steps.iter().rev().map(|&[from, to]| [to, from])
}
