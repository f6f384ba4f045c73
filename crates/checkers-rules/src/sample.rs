//! Positions for tests, rich in kings, long jumps and endings.

use rules_core::Random;
use rules_core::testing::{Sample, arbitrary_position, one_in, pick};

use crate::{Deck, Piece, Position, Role, Rules, Setup, Side, Square};

impl Sample for Position {
    const PLIES: u32 = 70;

    fn sample_start(random: &mut dyn Random) -> Self {
        if one_in(random, 5) {
            return Deck::Official.draw(random).position();
        }
        let rules = Rules::ENGLISH.with_giveaway(one_in(random, 2));
        Self::new(rules.with_optional_capture(one_in(random, 2)))
    }

    /// Half of the boards have the mover on one set of rows and its prey on the rows between, which
    /// makes for long and circular jumps.
    fn compose(&self, random: &mut dyn Random) -> Option<Self> {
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
