//! A naive game, written from the rules with nothing but coordinates, and crowded test positions.

#![allow(dead_code, unreachable_pub)]

use std::collections::{BTreeMap, BTreeSet};

use halma_rules::Setup;
use halma_rules::prelude::*;

/// `(x, row)`. On the star x counts half holes from the middle, so a row's holes are 2 apart.
pub type Point = (i32, i32);

const STAR_ROWS: [i32; 17] = [1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1];

pub struct Naive {
    setup: Setup,
    cells: BTreeMap<Point, Cell>,
    pieces: BTreeMap<Cell, Seat>,
}

impl Naive {
    pub fn new(position: &Position) -> Self {
        let (setup, board) = (position.to_setup(), position.board());
        let cells = board.cells().map(|cell| (point(board, cell), cell)).collect();
        Self { cells, pieces: setup.pieces.iter().copied().collect(), setup }
    }

    fn directions(&self) -> &'static [Point] {
        match self.setup.rules.board() {
            Board::Star => &[(2, 0), (-2, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)],
            _ => &[(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)],
        }
    }

    fn along(&self, from: Cell, (dx, dy): Point, count: i32) -> Option<Cell> {
        let (x, y) = point(self.setup.rules.board(), from);
        self.cells.get(&(x + dx * count, y + dy * count)).copied()
    }

    pub fn steps(&self, from: Cell) -> Vec<Cell> {
        let near = self.directions().iter().filter_map(|&way| self.along(from, way, 1));
        near.filter(|cell| !self.pieces.contains_key(cell)).collect()
    }

    /// Each hop from `from` as the cell passed over and the landing.
    pub fn hops(&self, lifted: Cell, from: Cell) -> Vec<(Cell, Cell)> {
        let longest = if self.setup.rules.has(HouseRule::LongHops) { 8 } else { 1 };
        let full = |cell: &Cell| *cell != lifted && self.pieces.contains_key(cell);
        let mut hops = Vec::new();
        for &way in self.directions() {
            for k in 1..=longest {
                let fits = |n| self.along(from, way, n).is_some_and(|cell| full(&cell) == (n == k));
                if (1..=2 * k).all(fits) {
                    hops.extend(self.along(from, way, k).zip(self.along(from, way, 2 * k)));
                }
            }
        }
        hops
    }

    /// The fewest hops to each cell that the piece can reach.
    pub fn chains(&self, from: Cell) -> BTreeMap<Cell, usize> {
        let (mut reached, mut front) = (BTreeMap::from([(from, 0)]), vec![from]);
        for length in 1.. {
            let landings = front.iter().flat_map(|&at| self.hops(from, at)).map(|(_, to)| to);
            front = landings.filter(|to| !reached.contains_key(to)).collect();
            front.sort();
            front.dedup();
            if front.is_empty() {
                break;
            }
            reached.extend(front.iter().map(|&to| (to, length)));
        }
        reached.remove(&from);
        reached
    }

    fn piece_moves(&self, seat: Seat) -> BTreeSet<Move> {
        let rules = self.setup.rules;
        let (camp, target): (Vec<_>, Vec<_>) =
            (rules.camp(seat).collect(), rules.target(seat).collect());
        let in_corner = |cell| {
            let (x, row) = point(Board::Star, cell);
            (row - 8).abs() > 4 || x.abs() + (row - 8).abs() > 8
        };
        let mut moves = BTreeSet::new();
        for (&from, _) in self.pieces.iter().filter(|&(_, &owner)| owner == seat) {
            for to in self.steps(from).into_iter().chain(self.chains(from).into_keys()) {
                let leaves = target.contains(&from) && !target.contains(&to);
                let parks = rules.has(HouseRule::NoParking)
                    && in_corner(to)
                    && !camp.contains(&to)
                    && !target.contains(&to);
                if !(parks || rules.has(HouseRule::StayInTarget) && leaves) {
                    moves.insert(Move::new(from, to));
                }
            }
        }
        moves
    }

    /// The seats without a place, clockwise from the mover.
    fn playing(&self) -> Vec<Seat> {
        let mut seats: Vec<Seat> = self.setup.rules.seats().collect();
        seats.rotate_left(self.setup.turn.player().index());
        seats.retain(|seat| !self.setup.finished.contains(seat) && !self.setup.left.contains(seat));
        seats
    }

    pub fn moves(&self) -> BTreeSet<Move> {
        let (playing, moves) = (self.playing(), self.piece_moves(self.setup.turn));
        if playing.len() == 1 {
            BTreeSet::new()
        } else if moves.is_empty() && playing.iter().any(|&s| !self.piece_moves(s).is_empty()) {
            BTreeSet::from([Move::PASS])
        } else {
            moves
        }
    }

    pub fn play(mut self, mv: Move) -> Setup {
        let (rules, mover, mut order) = (self.setup.rules, self.setup.turn, self.playing());
        if let Some((from, to)) = mv.ends() {
            self.pieces.remove(&from);
            self.pieces.insert(to, mover);
        }
        for &seat in &order {
            let owners: Vec<_> = rules.target(seat).map(|c| self.pieces.get(&c).copied()).collect();
            let done = if rules.has(HouseRule::AntiSpoiling) {
                !owners.contains(&None) && owners.contains(&Some(seat))
            } else {
                owners.iter().all(|&owner| owner == Some(seat))
            };
            if done && self.playing().len() > 1 {
                self.setup.finished.push(seat);
            }
        }
        order.rotate_left(1);
        self.setup.turn = *order.iter().find(|seat| !self.setup.finished.contains(seat)).unwrap();
        self.setup.pieces = self.pieces.into_iter().collect();
        self.setup
    }
}

fn point(board: Board, cell: Cell) -> Point {
    let (row, column) = (i32::from(cell.row()), i32::from(cell.column()));
    match board {
        Board::Star => (2 * column + 1 - STAR_ROWS[row as usize], row),
        _ => (column, row),
    }
}

/// Every variant with every set of options that fits it.
pub fn all_rules() -> Vec<Rules> {
    let subset =
        |bits: usize| (0..4).filter(move |n| bits >> n & 1 == 1).map(|n| HouseRule::ALL[n]);
    let of = |&variant| (0..16).filter_map(move |n| Rules::from_options(variant, subset(n)).ok());
    Variant::ALL.iter().flat_map(of).collect()
}

/// Pieces strewn at random, with anything from none to nearly all in the targets.
pub fn scattered(rules: Rules, seed: u64) -> Position {
    let mut dice = Dice::new(seed);
    loop {
        let mut setup = Setup::new(rules);
        let mut free: Vec<Cell> = rules.board().cells().collect();
        let (arrived, mut waiting) = (dice.below(10), Vec::new());
        for seat in rules.seats() {
            for cell in rules.target(seat) {
                if dice.below(10) < arrived {
                    free.retain(|&other| other != cell);
                    setup.pieces.push((cell, seat));
                } else {
                    waiting.push(seat);
                }
            }
        }
        // Keeping to the first rows crowds the pieces, which makes for long chains.
        free.truncate(waiting.len() * (1 + dice.below(6) as usize));
        for seat in waiting {
            setup.pieces.push((free.swap_remove(dice.below(free.len() as u32) as usize), seat));
        }
        setup.turn = rules.seat(dice.lot(rules.variant().player_count())).unwrap();
        if let Ok(position) = Position::from_setup(&setup) {
            return position;
        }
    }
}

/// The start of `rules` with some pieces carried elsewhere, as in `a1>i5 b1>i6`.
pub fn carried(rules: impl Into<Rules>, changes: &str) -> Position {
    let mut setup = Position::new(rules.into()).to_setup();
    for (from, to) in changes.split(' ').map(|change| change.split_once('>').unwrap()) {
        let piece = setup.pieces.iter_mut().find(|(at, _)| *at == cell(from)).unwrap();
        piece.0 = cell(to);
    }
    Position::from_setup(&setup).unwrap()
}

pub fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}
