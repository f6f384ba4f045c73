//! A naive game that walks square by square, written from the rules, and crowded test positions.

#![allow(dead_code, unreachable_pub)]

use ludo_rules::Setup;
use ludo_rules::prelude::*;

const YARD: i32 = -1;

#[derive(Clone)]
pub struct Naive {
    setup: Setup,
    pieces: [[i32; 4]; 4],
    mover: usize,
    captured: bool,
}

fn spot(progress: i32) -> Spot {
    u8::try_from(progress).map_or(Spot::YARD, |progress| Spot::new(progress).unwrap())
}

impl Naive {
    pub fn new(position: &Position) -> Self {
        let setup = position.to_setup();
        let pieces = setup.spots.map(|army| army.map(|at| at.progress().map_or(YARD, i32::from)));
        Self { pieces, mover: setup.turn.index(), setup, captured: false }
    }

    fn has(&self, option: HouseRule) -> bool {
        self.setup.rules.has(option)
    }

    fn is(&self, board: Board) -> bool {
        self.setup.rules.board() == board
    }

    fn square(&self, seat: usize, n: i32) -> Option<i32> {
        let seat = seat as i32;
        match self.setup.rules.board() {
            Board::Aeroplane => (1..=50).contains(&n).then_some((13 * seat + n - 1) % 52),
            Board::Cross => (0..=50).contains(&n).then_some((13 * seat + n) % 52),
            _ => (0..=39).contains(&n).then_some((10 * seat + n) % 40),
        }
    }

    /// Each rival piece, as its seat and index, on the square that the mover calls `n`.
    fn rivals_on(&self, n: i32) -> Vec<(usize, usize)> {
        let Some(square) = self.square(self.mover, n) else { return Vec::new() };
        let all = (0..4).flat_map(|seat| (0..4).map(move |index| (seat, index)));
        let meets = |s, i: usize| self.square(s, self.pieces[s][i]) == Some(square);
        all.filter(|&(seat, index)| seat != self.mover && meets(seat, index)).collect()
    }

    fn land(&mut self, n: i32) {
        let starred = |square| [0, 8, 13, 21, 26, 34, 39, 47].contains(&square);
        if !(self.has(HouseRule::SafeSquares) && self.square(self.mover, n).is_some_and(starred)) {
            for (seat, index) in self.rivals_on(n) {
                (self.pieces[seat][index], self.captured) = (YARD, true);
            }
        }
    }

    fn fly(&mut self) {
        if self.has(HouseRule::FlightCapture) {
            for piece in self.pieces[(self.mover + 2) % 4].iter_mut().filter(|n| **n == 53) {
                (*piece, self.captured) = (YARD, true);
            }
        }
        self.land(30);
    }

    /// Moves one piece if it can move, and returns where it ends.
    fn advance(&mut self, index: usize, pips: u8) -> Option<i32> {
        let (mut n, last) =
            (self.pieces[self.mover][index], if self.is(Board::Maedn) { 43 } else { 56 });
        let enters = pips == 6 || self.has(HouseRule::EvenEntry) && pips.is_multiple_of(2);
        if n == last || n == YARD && !enters {
            return None;
        }
        let mut way = 1;
        for _ in 0..if n == YARD { 1 } else { pips } {
            if n == last {
                way = self.has(HouseRule::Bounce).then_some(-1)?;
            }
            n += way;
            let rivals = self.rivals_on(n);
            if self.has(HouseRule::Blocks) && rivals.windows(2).any(|two| two[0].0 == two[1].0) {
                return None;
            }
        }
        if self.is(Board::Maedn) && self.pieces[self.mover].contains(&n) {
            return None;
        }
        self.land(n);
        if self.is(Board::Aeroplane) && n % 4 == 2 && n < 50 {
            if n == 18 {
                self.fly();
                n = 30;
            }
            n += 4;
            self.land(n);
            if n == 18 {
                self.fly();
                n = 30;
            }
        }
        self.pieces[self.mover][index] = n;
        Some(n)
    }

    fn is_playing(&self, seat: &Seat) -> bool {
        self.setup.rules.seats().any(|used| used == *seat)
            && !self.setup.finished.contains(seat)
            && !self.setup.left.contains(seat)
    }

    fn end_turn(mut self, mut again: bool) -> Setup {
        let home = if self.is(Board::Maedn) { 40 } else { 56 };
        if self.pieces[self.mover].iter().all(|&n| n >= home) {
            self.setup.finished.push(self.setup.turn);
            again = false;
        }
        if !again {
            let mut later = (1..4).map(|count| Seat::ALL[(self.mover + count) % 4]);
            self.setup.turn = later.find(|seat| self.is_playing(seat)).unwrap();
            self.setup.sixes = 0;
        }
        self.setup.die = None;
        self.pieces.iter_mut().for_each(|army| army.sort());
        self.setup.spots = self.pieces.map(|army| army.map(spot));
        self.setup
    }

    /// Every legal move, with what it leads to.
    pub fn moves(&self) -> Vec<(Move, Setup)> {
        if Seat::ALL.iter().filter(|seat| self.is_playing(seat)).count() == 1 {
            return Vec::new();
        }
        let Some(pips) = self.setup.die else {
            let roll = |pips| {
                let mut setup = self.setup.clone();
                let counts = pips == 6 && self.has(HouseRule::ThreeSixes);
                (setup.die, setup.sixes) = (Some(pips), if counts { setup.sixes + 1 } else { 0 });
                (Move::roll(pips).unwrap(), setup)
            };
            return (1..=6).map(roll).collect();
        };
        if self.setup.sixes == 3 {
            return vec![(Move::PASS, self.clone().end_turn(false))];
        }
        let mut moves = Vec::new();
        for (index, from) in self.pieces[self.mover].into_iter().enumerate() {
            let mut next = self.clone();
            let Some(to) = next.advance(index, pips) else { continue };
            let again = pips == 6
                || next.captured && self.has(HouseRule::CaptureBonus)
                || to == 56 && self.has(HouseRule::HomeBonus);
            moves.push((Move::new(spot(from), spot(to)), next.end_turn(again)));
        }
        moves.dedup();
        let urgent = |(mv, _): &(Move, Setup)| mv.from() <= Some(Spot::ENTRY);
        if self.is(Board::Maedn) && self.pieces[self.mover][0] == YARD && moves.iter().any(urgent) {
            moves.retain(urgent);
        }
        if moves.is_empty() {
            moves.push((Move::PASS, self.clone().end_turn(pips == 6)));
        }
        moves
    }
}

/// Every board with every set of options that fits it, for two to four players.
pub fn all_rules() -> Vec<Rules> {
    let subset =
        |bits: usize| (0..8).filter(move |n| bits >> n & 1 == 1).map(|n| HouseRule::ALL[n]);
    let of = |board| (0..256).filter_map(move |bits| Rules::from_options(board, subset(bits)).ok());
    let seated = |rules: Rules| (2..=4).map(move |players| rules.with_players(players).unwrap());
    [Board::Aeroplane, Board::Cross, Board::Maedn]
        .into_iter()
        .flat_map(of)
        .flat_map(seated)
        .collect()
}

/// Pieces strewn at random, with many stacks and many near home, and a die to play.
pub fn scattered(rules: Rules, seed: u64) -> Position {
    let (mut dice, mut setup) = (Dice::new(seed), Setup::new(rules));
    let last = u32::from(rules.board().last_spot().progress().unwrap());
    for seat in rules.seats() {
        for index in 0..4 {
            let before = setup.spots[seat.index()];
            setup.spots[seat.index()][index] = match dice.below(8) {
                0 => Spot::YARD,
                1 => Spot::ENTRY,
                2 => spot((last - dice.below(7)) as i32),
                3 | 4 => before[index.saturating_sub(1)],
                _ => spot(dice.below(last) as i32),
            };
            if Position::from_setup(&setup).is_err() {
                setup.spots[seat.index()] = before;
            }
        }
    }
    setup.turn = rules.seat(dice.lot(rules.player_count())).unwrap();
    setup.die = Some(dice.die());
    if setup.die == Some(6) && rules.has(HouseRule::ThreeSixes) {
        setup.sixes = 1 + dice.below(3) as u8;
    }
    Position::from_setup(&setup).unwrap()
}
