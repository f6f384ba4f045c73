//! The move generator: which pieces can move, where they end and what they capture.
//!
//! The mover's spots are bits of a `u64`, so each rule is a mask over all four pieces, and pieces
//! that share a spot give one move.

use crate::board::{HOME, TAKE_OFF, TOUCH_DOWN, UNDER_FLIGHT};
use crate::packed::Selection;
use crate::{Board, HouseRule, Move, Position, Seat, Spot};

/// For each board and each spot that the die counts to, where the piece ends. Counts beyond home
/// bounce back.
static ENDS: [[Spot; 64]; 3] = {
    let boards = [Board::Aeroplane, Board::Cross, Board::Maedn];
    let mut table = [[Spot::YARD; 64]; 3];
    let mut entry = 0;
    while entry < 3 * 64 {
        let (board, count) = (boards[entry / 64], entry as u8 % 64);
        table[board as usize][count as usize] =
            if count > HOME.0 { Spot(2 * HOME.0 - count) } else { board.carried_to(Spot(count)) };
        entry += 1;
    }
    table
};

const YARD: u64 = Spot::YARD.bit();
const ENTRY: u64 = Spot::ENTRY.bit();

impl Position {
    /// The spots from which the mover can play the die that it has rolled.
    #[inline(always)]
    pub(crate) fn movable(&self) -> u64 {
        let (rules, pips) = (self.rules, self.die);
        let [a, b, c, d] = self.pieces.army(0);
        let own = a.bit() | b.bit() | c.bit() | d.bit();
        let last = rules.board().last_spot();
        let furthest = last.0 - if rules.has(HouseRule::Bounce) { 1 } else { pips };
        let mut walking = own & ((2 << furthest) - ENTRY);
        let mut entering = own & u64::from(rules.enters(pips));

        if rules.board().is_maedn() {
            walking &= !(own >> pips);
            entering &= !(own >> 1);
            let urgent = (entering | walking & ENTRY) * (own & YARD);
            return core::hint::select_unpredictable(urgent == 0, walking, urgent);
        }
        if rules.has(HouseRule::Blocks) {
            for (_, block) in self.blocks() {
                walking &= !(block.bit() - (block.bit() >> pips).max(1));
                entering &= u64::from(block != Spot::ENTRY);
            }
        }
        if self.sixes == 3 { 0 } else { walking | entering }
    }

    /// The rivals' blocks that lie on the mover's way, as the mover counts.
    #[inline(always)]
    pub(crate) fn blocks(&self) -> impl Iterator<Item = (Seat, Spot)> {
        let mover = self.turn;
        self.pieces.chosen(self.pieces.paired_rivals()).filter_map(move |(rival, spot)| {
            let square = Board::Cross.ring_square(Seat(rival), spot)?;
            Some((mover.after(rival), Board::Cross.spot_on(Seat::FIRST, square)?))
        })
    }

    /// What the die counts to from `from`, before any jump, flight or bounce.
    #[inline(always)]
    pub(crate) fn counted(&self, from: Spot) -> Spot {
        core::hint::select_unpredictable(from == Spot::YARD, Spot::ENTRY, Spot(from.0 + self.die))
    }

    /// The move of the lowest of the `movable` spots.
    #[inline(always)]
    pub(crate) fn first_move(&self, movable: u64) -> Move {
        let from = Spot(movable.trailing_zeros() as u8);
        Move::new(from, self.end_from(from))
    }

    #[inline(always)]
    pub(crate) fn end_from(&self, from: Spot) -> Spot {
        ENDS[self.rules.board() as usize][usize::from(self.counted(from).0 % 64)]
    }

    /// The pieces that a flight passes over and captures.
    #[inline(always)]
    pub(crate) fn under_flight(&self) -> Selection {
        if self.rules.has(HouseRule::FlightCapture) {
            self.pieces.on(2, UNDER_FLIGHT)
        } else {
            Selection::NONE
        }
    }

    #[inline(always)]
    pub(crate) fn victims(&self, from: Spot, to: Spot) -> Selection {
        let hit_on = |spot| self.pieces.hit_on(self.rules, spot);
        if self.rules.board() != Board::Aeroplane {
            return hit_on(to);
        }
        let counted = self.counted(from);
        let victims = hit_on(counted).union(hit_on(to));
        if to.0 > counted.0 + 4 {
            victims.union(hit_on(TAKE_OFF)).union(hit_on(TOUCH_DOWN)).union(self.under_flight())
        } else {
            victims
        }
    }
}

/// A set of at most four bits, followed by what is left as each is taken away from below.
#[inline(always)]
pub(crate) const fn suffixes(all: u64) -> [u64; 4] {
    let second = all & all.wrapping_sub(1);
    let third = second & second.wrapping_sub(1);
    [all, second, third, third & third.wrapping_sub(1)]
}

/// How many moves these [`suffixes`] give. None at all gives a pass.
#[inline(always)]
pub(crate) const fn choices([_, second, third, fourth]: [u64; 4]) -> u32 {
    1 + (second != 0) as u32 + (third != 0) as u32 + (fourth != 0) as u32
}
