//! Positions for tests: stacks, pieces near home, runs of sixes, finishers and leavers.

use rules_core::testing::{Reference, Sample, arbitrary_position, one_in, pick};
use rules_core::{GameState, Random};

use crate::{HouseRule, Move, Position, Rules, Seat, Setup, Spot, Variant};

impl Sample for Position {
    const PLIES: u32 = 400;

    fn sample_start(random: &mut dyn Random) -> Self {
        let mut rules = Rules::new(pick(random, Variant::ALL));
        if one_in(random, 2) {
            for &option in HouseRule::ALL {
                if one_in(random, 2) {
                    rules = rules.with(option).unwrap_or(rules);
                } else {
                    rules = rules.without(option);
                }
            }
        }
        let rules = rules.with_players(pick(random, &[2, 3, 4])).unwrap_or(rules);
        Self::by_lot(rules, random)
    }

    fn compose(&self, random: &mut dyn Random) -> Option<Self> {
        let rules = self.rules();
        let mut setup = Setup::new(rules);
        setup.turn = rules.seat(random.lot(rules.player_count()))?;
        let is_ending = one_in(random, 3);
        for seat in rules.seats() {
            let home = if is_ending { pick(random, &[2, 3, 3, 4]) } else { 0 };
            add_army(&mut setup, seat, home, random)?;
        }
        if !one_in(random, 8) {
            setup.die = Some(random.die());
        }
        if rules.has(HouseRule::ThreeSixes) {
            setup.sixes = match setup.die {
                None => pick(random, &[0, 1, 2]),
                Some(6) => pick(random, &[1, 2, 3]),
                Some(_) => 0,
            };
        }
        let mut position = Self::from_setup(&setup).ok()?;
        while one_in(random, 12) {
            position = position.after_leaving(random.lot(rules.player_count()))?;
        }
        Some(position)
    }
}

arbitrary_position!(Position);

impl Reference for Position {
    /// Any of the pieces in the yard or in a stack makes the same move.
    fn has_twins(&self, mv: Move) -> bool {
        !self.is_pass(mv)
    }
}

/// Puts `home` pieces home and strews the others. One that may not stand where it falls stays in
/// the yard.
fn add_army(setup: &mut Setup, seat: Seat, home: usize, random: &mut dyn Random) -> Option<()> {
    let board = setup.rules.board();
    let last = board.last_spot().progress()?;
    for index in 0..home {
        let short_of_last = if board.is_maedn() { index as u8 } else { 0 };
        setup.spots[seat.index()][index] = Spot::new(last - short_of_last)?;
    }
    if home == 4 {
        setup.finished.push(seat);
    }
    for index in home..4 {
        let near_home = Spot::new(last - random.below(7) as u8)?;
        let anywhere = Spot::new(random.below(last.into()) as u8)?;
        let stacked = setup.spots[seat.index()][index.saturating_sub(1)];
        setup.spots[seat.index()][index] = match random.below(8) {
            0 => Spot::YARD,
            1 => Spot::ENTRY,
            2 => near_home,
            3 | 4 if home > 0 => near_home,
            3 | 4 => stacked,
            _ => anywhere,
        };
        if Position::from_setup(setup).is_err() {
            setup.spots[seat.index()][index] = Spot::YARD;
        }
    }
    Some(())
}
