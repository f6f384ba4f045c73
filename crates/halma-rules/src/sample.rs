//! Positions for tests: crowded boards, nearly full targets, finishers and leavers.

use alloc::vec::Vec;

use rules_core::testing::{Reference, Sample, arbitrary_position, one_in, pick};
use rules_core::{GameState, Random};

use crate::{Cell, HouseRule, Move, Position, Rules, Setup, Variant};

impl Sample for Position {
    fn sample_start(random: &mut dyn Random) -> Self {
        let mut rules = Rules::new(pick(random, Variant::ALL));
        if one_in(random, 3) {
            return Self::by_lot(rules, random);
        }
        for &option in HouseRule::ALL {
            if one_in(random, 2) {
                rules = rules.with(option).unwrap_or(rules);
            } else {
                rules = rules.without(option);
            }
        }
        Self::by_lot(rules, random)
    }

    fn compose(&self, random: &mut dyn Random) -> Option<Self> {
        let mut position = if one_in(random, 3) {
            near_finish(self.rules(), random)?
        } else {
            scattered(self.rules(), random)?
        };
        while one_in(random, 10) {
            position = position.after_leaving(random.lot(self.player_count()))?;
        }
        Some(position)
    }

    /// Random moves almost never finish a game, so those that gain ground are favoured.
    fn appeal(&self, mv: Move) -> u16 {
        let seat = self.seat_to_move();
        let before = self.distance(seat);
        let after = self.play_unchecked(mv).distance(seat);
        match before.checked_sub(after) {
            None => 1,
            Some(0) => 100,
            Some(gain) => 4000 * gain.min(16) as u16,
        }
    }
}

arbitrary_position!(Position);

impl Reference for Position {
    /// Several chains of hops may have the same ends.
    fn has_twins(&self, mv: Move) -> bool {
        self.steps(mv).first().is_some_and(|step| step.over.is_some())
    }
}

fn take_any(cells: &mut Vec<Cell>, random: &mut dyn Random) -> Cell {
    cells.swap_remove(random.below(cells.len() as u32) as usize)
}

/// Pieces strewn at random, with anything from none to nearly all in the targets.
fn scattered(rules: Rules, random: &mut dyn Random) -> Option<Position> {
    let mut setup = Setup::new(rules);
    let mut free: Vec<Cell> = rules.board().cells().collect();
    let tenths_arrived = random.below(10);
    let mut waiting = Vec::new();
    for seat in rules.seats() {
        for cell in rules.target(seat) {
            if random.below(10) < tenths_arrived {
                free.retain(|&other| other != cell);
                setup.pieces.push((cell, seat));
            } else {
                waiting.push(seat);
            }
        }
    }
    // Keeping to the first rows crowds the pieces, which makes for long chains.
    free.truncate(waiting.len() * (1 + random.below(6) as usize));
    for seat in waiting {
        setup.pieces.push((take_any(&mut free, random), seat));
    }
    setup.turn = rules.seat(random.lot(rules.variant().player_count()))?;
    Position::from_setup(&setup).ok()
}

/// Full targets, but for one piece of each seat that still plays, which is a step outside.
fn near_finish(rules: Rules, random: &mut dyn Random) -> Option<Position> {
    let mut setup = Setup::new(rules);
    for seat in rules.seats() {
        setup.pieces.extend(rules.target(seat).map(|cell| (cell, seat)));
    }
    setup.turn = rules.seat(random.lot(rules.variant().player_count()))?;
    for seat in rules.seats() {
        if seat != setup.turn && one_in(random, 4) {
            setup.finished.push(seat);
            continue;
        }
        let mut exits = Vec::new();
        for (index, &(cell, _)) in setup.pieces.iter().enumerate().filter(|(_, at)| at.1 == seat) {
            let is_free = |&next: &Cell| setup.pieces.iter().all(|&(taken, _)| taken != next);
            exits.extend(rules.board().neighbors(cell).filter(is_free).map(|next| (index, next)));
        }
        if exits.is_empty() {
            return None;
        }
        let (index, outside) = pick(random, &exits);
        setup.pieces[index].0 = outside;
    }
    Position::from_setup(&setup).ok()
}
