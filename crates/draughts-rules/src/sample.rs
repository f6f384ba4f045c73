//! Positions for tests, rich in kings, long captures and counted endgames.

use alloc::vec::Vec;

use rules_core::Random;
use rules_core::testing::{Sample, arbitrary_position, one_in, pick};

use crate::geometry::Bit;
use crate::rules::{Goal, Lines};
use crate::set::Set;
use crate::{Piece, Position, Role, Side, Variant};

impl Position {
    /// Adds up to `count` pieces on `squares`.
    fn scatter(&mut self, side: Side, count: u32, squares: u128, random: &mut dyn Random) {
        let kings_in_four = pick(random, &[0, 1, 1, 3]);
        let has_kings = self.variant.table().goal != Goal::FirstKing;
        for _ in 0..count {
            let free: Vec<Bit> = (squares & !self.board.occupied()).members().collect();
            if free.is_empty() {
                return;
            }
            let is_king = has_kings && random.below(4) < kings_in_four;
            let piece = Piece::new(side, if is_king { Role::King } else { Role::Man });
            // A man that falls on its king row is left out.
            self.put(self.variant.name_of(pick(random, &free)), piece).ok();
        }
    }

    /// Adds a king to each side, often one on the long diagonal, and a few more pieces.
    fn add_endgame(&mut self, random: &mut dyn Random) {
        let geometry = self.variant.geometry();
        let weaker = pick(random, &Side::ALL);
        let (fewer, more) = pick(random, &[(0, 0), (0, 1), (0, 2), (0, 2), (1, 1), (2, 3)]);
        // The mirrored boards have theirs the other way, where no rule speaks of it.
        let is_on_diagonal = geometry.long_diagonal != 0 && one_in(random, 2);
        let refuge = if is_on_diagonal { geometry.long_diagonal } else { geometry.all };
        for (side, squares) in [(weaker, refuge), (weaker.opponent(), geometry.all)] {
            let free: Vec<Bit> = (squares & !self.board.occupied()).members().collect();
            // In breakthrough, the side to move can have no king.
            self.put(self.variant.name_of(pick(random, &free)), Piece::new(side, Role::King)).ok();
        }
        self.scatter(weaker, fewer, geometry.all, random);
        self.scatter(weaker.opponent(), more, geometry.all, random);
    }

    /// Gives each side that can have one a run of king steps.
    fn with_runs(self, random: &mut dyn Random) -> Option<Self> {
        let mut setup = self.to_setup();
        for (side, run) in Side::ALL.into_iter().zip(&mut setup.king_runs) {
            let has_man = !self.by_piece(Piece::new(side, Role::Man)).is_empty();
            let king = self.by_piece(Piece::new(side, Role::King)).next().filter(|_| has_man);
            *run = king.map(|king| (king, pick(random, &[1, 2, 3, 3])));
        }
        Self::from_setup(&setup).ok()
    }

    /// Sets each count that runs here to about its limit.
    fn near_draws(mut self, random: &mut dyn Random) -> Self {
        for (count, limit) in self.endgame_limits().into_iter().enumerate() {
            if let Some(moves) = limit {
                self.endgame_plies[count] = 2 * moves - random.below(3) as u8;
            }
        }
        self.quiet = pick(random, &[0, 0, 0, 0, 0, 29, 39, 49, 59, 79]);
        self
    }
}

impl Sample for Position {
    const PLIES: u32 = 90;

    fn sample_start(random: &mut dyn Random) -> Self {
        Self::new(pick(random, Variant::ALL))
    }

    /// Half of the boards have a few pieces of the mover among prey on every other row, which makes
    /// for long and circular captures. A quarter are endgames.
    fn compose(&self, random: &mut dyn Random) -> Option<Self> {
        let table = self.variant.table();
        let geometry = table.geometry;
        let army = u32::from(table.most_pieces);
        let mover = pick(random, &Side::ALL);
        let mut position = Self::empty(self.variant, mover);
        if one_in(random, 4) {
            position.add_endgame(random);
        } else if one_in(random, 3) {
            for side in Side::ALL {
                position.scatter(side, 1 + random.below(army), geometry.all, random);
            }
        } else {
            let rows = (random.below(2) as u8..geometry.size).step_by(2);
            let prey_squares = rows.fold(0, |squares, row| squares | geometry.rows(row, 1));
            position.scatter(mover, 1 + random.below(4), geometry.all ^ prey_squares, random);
            position.scatter(mover.opponent(), 1 + random.below(army), prey_squares, random);
        }
        if table.lines == Lines::Frisian && one_in(random, 2) {
            position = position.with_runs(random)?;
        }
        Some(if one_in(random, 2) { position.near_draws(random) } else { position })
    }
}

arbitrary_position!(Position);
