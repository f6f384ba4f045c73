//! Positions for tests, rich in kings, long jumps and endings.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use rules_core::testing::{Reference, Sample, arbitrary_position, one_in, pick};
use rules_core::{GameState, Notation, Random};

use crate::{Deck, Move, ParseMoveError, Piece, Position, Role, Rules, Setup, Side, Square};

/// Jumps that strewn pieces seldom allow. One composed position in eight is searched for one.
const RARE: [fn(&Position, Move) -> bool; 3] = [
    |_, mv| mv.from() == mv.to(),
    |position, mv| position.crowns(mv) && mv.capture_count() > 1,
    |position, mv| position.jumps_like(mv).count() > 1 && mv.from() != mv.to(),
];

/// How many boards that search looks at.
const TRIES: usize = 100;

/// Positions that each try one rule, with moves to play from them.
const SUITE: &[(&str, &[&str])] = &[
    // Men jump only forward, and any capture may be chosen.
    ("B:W14,32:B18", &[]),
    ("B:W14,16,23:B9,12", &[]),
    ("B:W14,22,23:B9", &[]),
    // A king may return to its square, but jumps no piece twice.
    ("B:W10,11,18,19:BK7", &[]),
    ("B:W10,11,18,19,32:BK7", &["7x14x23x16x7", "32-28"]),
    ("B:W10,11,18,19:B7", &[]),
    // Crowning ends the move, after a step and after a jump.
    ("B:W26,27:B22", &["22x31", "27-23"]),
    ("W:W11:B6,7", &["11x2", "6-10"]),
    ("B:W20:B25", &["25-29", "20-16"]),
    // A man is no king on a square where one was captured, or that one has left.
    ("B:WK14,32:B9,10", &["9x18", "32-28", "10-14", "28-24"]),
    ("B:W32:B9,K14", &["14-18", "32-28", "9-14", "28-24"]),
    // The edges, and a side that cannot move.
    ("B:W8,13,16,21,29:BK4,K5,K12,K20,K28", &[]),
    ("B:W32:B28", &[]),
];

impl Sample for Position {
    const PLIES: u32 = 70;

    fn sample_start(random: &mut dyn Random) -> Self {
        if one_in(random, 5) {
            return Deck::Official.draw(random).position();
        }
        let rules = Rules::ENGLISH.with_giveaway(one_in(random, 2));
        Self::new(rules.with_optional_capture(one_in(random, 2)))
    }

    fn compose(&self, random: &mut dyn Random) -> Option<Self> {
        if !one_in(random, 8) {
            return self.strewn(random);
        }
        let is_wanted = pick(random, &RARE);
        let mut boards = (0..TRIES).filter_map(|_| self.strewn(random));
        boards.find(|position| position.captures().iter().any(|&mv| is_wanted(position, mv)))
    }
}

impl Reference for Position {
    fn suite(&self) -> Vec<(Self, Vec<Move>)> {
        let read = |&(fen, line): &(&str, &[&str])| {
            let setup = fen.parse::<Self>().expect(fen).to_setup();
            let start = Self::from_setup(&Setup { rules: self.rules(), ..setup }).expect(fen);
            (start, line.iter().map(|text| text.parse().expect(fen)).collect())
        };
        SUITE.iter().map(read).collect()
    }

    fn is_fair_test(&self) -> bool {
        Side::ALL.into_iter().all(|side| (1..=12).contains(&self.by_side(side).len()))
    }

    /// FEN alone, without the words for the rules and the count of quiet moves.
    fn plain_text(&self) -> String {
        self.to_string().split(' ').take(1).collect()
    }

    /// Two squares may stand for any jump with those ends.
    fn meanings(&self, text: &str) -> Vec<Move> {
        let is_short = text.split(['x', 'X', '-', ':']).count() == 2;
        match self.parse_move(text) {
            Ok(mv) if is_short && mv.is_capture() => self.jumps_like(mv).collect(),
            Ok(mv) => alloc::vec![mv],
            Err(ParseMoveError::Ambiguous(jumps)) => jumps,
            Err(_) => Vec::new(),
        }
    }

    /// A king can go round a loop in either direction.
    fn has_twins(&self, mv: Move) -> bool {
        let is_twin = |other| other != mv && self.play_unchecked(other) == self.play_unchecked(mv);
        mv.capture_count() >= 4 && self.jumps_like(mv).any(is_twin)
    }
}

impl Position {
    /// The jumps with the same ends as `mv`.
    fn jumps_like(&self, mv: Move) -> impl Iterator<Item = Move> {
        let jumps = self.captures().into_iter();
        jumps.filter(move |other| (other.from(), other.to()) == (mv.from(), mv.to()))
    }

    /// Half of the boards have the mover on one set of rows and its prey on the rows between, which
    /// makes for long and circular jumps.
    fn strewn(&self, random: &mut dyn Random) -> Option<Self> {
        let mut setup = Setup::new(self.rules());
        setup.turn = pick(random, &[Side::Black, Side::White]);
        let own_rows = pick(random, &[None, None, Some(0), Some(1)]);
        let percent_filled = 8 + random.below(82);
        for square in Square::all() {
            let (is_own, percent) = match own_rows {
                Some(parity) if square.row() % 2 == parity => (true, percent_filled / 4),
                Some(_) => (false, percent_filled),
                None => (one_in(random, 2), percent_filled),
            };
            if random.below(100) >= percent {
                continue;
            }
            let side = if is_own { setup.turn } else { setup.turn.opponent() };
            let king_row = if side == Side::Black { 7 } else { 0 };
            let is_king = square.row() == king_row || one_in(random, 2);
            let role = if is_king { Role::King } else { Role::Man };
            setup.pieces.push((square, Piece::new(side, role)));
        }
        if one_in(random, 8) {
            // On both sides of the 40-move rule.
            setup.quiet_plies = pick(random, &[78, 79, 80]);
        }
        Self::from_setup(&setup).ok()
    }
}

arbitrary_position!(Position);
