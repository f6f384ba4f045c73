//! The crate against a naive game that walks square by square, written from the rules.

use crate::common;
use crate::common::{all_rules, positions, scattered, spot};
use ludo_rules::Setup;
use ludo_rules::prelude::*;
use proptest::prelude::*;
use rules_core::testing::random_positions;

const YARD: i32 = -1;

#[derive(Clone)]
struct Naive {
    setup: Setup,
    pieces: [[i32; 4]; 4],
    mover: usize,
    captured: bool,
}

impl Naive {
    fn new(position: &Position) -> Self {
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
                self.pieces[seat][index] = YARD;
                self.captured = true;
            }
        }
    }

    fn fly(&mut self) {
        if self.has(HouseRule::FlightCapture) {
            for piece in self.pieces[(self.mover + 2) % 4].iter_mut().filter(|n| **n == 53) {
                *piece = YARD;
                self.captured = true;
            }
        }
        self.land(30);
    }

    /// Moves one piece if it can move, and returns where it ends.
    fn advance(&mut self, index: usize, pips: u8) -> Option<i32> {
        let mut n = self.pieces[self.mover][index];
        let last = if self.is(Board::Maedn) { 43 } else { 56 };
        let enters = pips == 6 || self.has(HouseRule::EvenEntry) && pips.is_multiple_of(2);
        if n == last || n == YARD && !enters {
            return None;
        }
        let mut way = 1;
        for _ in 0..if n == YARD { 1 } else { pips } {
            if n == last {
                if !self.has(HouseRule::Bounce) {
                    return None;
                }
                way = -1;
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
    fn moves(&self) -> Vec<(Move, Setup)> {
        if Seat::ALL.iter().filter(|seat| self.is_playing(seat)).count() == 1 {
            return Vec::new();
        }
        let Some(pips) = self.setup.die else {
            let roll = |pips| {
                let mut setup = self.setup.clone();
                let counts = pips == 6 && self.has(HouseRule::ThreeSixes);
                setup.die = Some(pips);
                setup.sixes = if counts { setup.sixes + 1 } else { 0 };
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

fn agrees_with_naive(position: &Position) {
    let with_result = |mv| (mv, position.play(mv).unwrap().to_setup());
    let moves: Vec<_> = position.legal_moves().into_iter().map(with_result).collect();
    assert_eq!(moves, Naive::new(position).moves(), "{position}");
}

proptest! {
    #![proptest_config(common::config())]

    #[test]
    fn generator_agrees_with_the_naive_one(position in positions(), seed: u64) {
        random_positions(&position, seed).take(20).for_each(|later| agrees_with_naive(&later));
    }

    #[test]
    fn damaged_text_never_panics(position in positions(), at in 0..200_usize, letter in "[-0-9y,/ é]") {
        let mut text = position.to_string();
        let at = at % text.len();
        text.replace_range(at..=at, &letter);
        if let Ok(read) = text.parse::<Position>() {
            agrees_with_naive(&read);
        }
    }
}

#[test]
fn whole_games_agree_with_the_naive_generator_under_every_set_of_rules() {
    for (seed, rules) in (0..).zip(all_rules()) {
        random_positions(&scattered(rules, seed), seed)
            .take(600)
            .for_each(|p| agrees_with_naive(&p));
    }
}
