//! The move generator: which pieces can move, where they end and what they capture.
//!
//! The mover's spots are bits of a `u64`, so each rule is a mask over all four pieces, and pieces
//! that share a spot give one move.

use core::hint::select_unpredictable;

use rules_core::Random;

use crate::board::{HOME, TAKE_OFF, TOUCH_DOWN, UNDER_FLIGHT};
use crate::packed::Selection;
use crate::{Board, HouseRule, Move, MoveList, Position, Seat, Spot};

/// For each board and each spot that the die counts to, where the piece ends. Counts beyond home
/// bounce back.
static ENDS: [[Spot; 64]; 3] = {
    let boards = [Board::Aeroplane, Board::Cross, Board::Maedn];
    let mut table = [[Spot::YARD; 64]; 3];
    let mut entry = 0;
    while entry < 3 * 64 {
        let board = boards[entry / 64];
        let count = entry as u8 % 64;
        table[board as usize][count as usize] =
            if count > HOME.0 { Spot(2 * HOME.0 - count) } else { board.carried_to(Spot(count)) };
        entry += 1;
    }
    table
};

const YARD: u64 = Spot::YARD.bit();
const ENTRY: u64 = Spot::ENTRY.bit();

/// Replaces `out` with the legal rolls or moves.
#[inline(always)]
pub(crate) fn list(position: &Position, out: &mut MoveList) {
    if position.die == 0 {
        out.0 = [1, 2, 3, 4, 5, 6].map(Move::rolled).into();
        out.0.truncate(count(position));
        return;
    }
    // Writing every entry and then cutting the list short takes no branch.
    let movable = suffixes(position.movable());
    let [first, second, third, fourth] = movable.map(|spots| position.first_move(spots));
    let first = select_unpredictable(movable[0] == 0, Move::PASS, first);
    out.0 = [first, second, third, fourth, fourth, fourth].into();
    out.0.truncate(choices(movable) as usize);
}

#[inline(always)]
pub(crate) fn count(position: &Position) -> usize {
    match position.die {
        0 if position.is_over() => 0,
        0 => 6,
        _ => choices(suffixes(position.movable())) as usize,
    }
}

/// One of the legal rolls or moves, drawn without listing them.
#[inline(always)]
pub(crate) fn pick<R: Random + ?Sized>(position: &Position, random: &mut R) -> Option<Move> {
    if position.die == 0 {
        if position.is_over() {
            return None;
        }
        return Some(Move::rolled(random.below(6) as u8 + 1));
    }
    let movable = suffixes(position.movable());
    Some(match movable {
        [0, ..] => Move::PASS,
        [only, 0, ..] => position.first_move(only),
        _ => position.first_move(movable[random.below(choices(movable)) as usize % 4]),
    })
}

impl Position {
    /// The spots from which the mover can play the die that it has rolled.
    #[inline(always)]
    pub(crate) fn movable(&self) -> u64 {
        let rules = self.rules;
        let pips = self.die;
        let [a, b, c, d] = self.pieces.army(0);
        let own = a.bit() | b.bit() | c.bit() | d.bit();
        let last = rules.board().last_spot();
        let furthest_start = last.0 - if rules.has(HouseRule::Bounce) { 1 } else { pips };
        let entry_to_furthest = (2 << furthest_start) - ENTRY;
        let mut walking = own & entry_to_furthest;
        // The yard is bit 0, so a `bool` serves as its mask.
        let mut entering = own & u64::from(rules.enters(pips));

        if rules.board().is_maedn() {
            let lands_on_own = own >> pips;
            let enters_on_own = own >> 1;
            walking &= !lands_on_own;
            entering &= !enters_on_own;
            // While a piece waits in the yard, entering and clearing the entry go first.
            let clearing = walking & ENTRY;
            let is_waiting = own & YARD;
            let forced = (entering | clearing) * is_waiting;
            return select_unpredictable(forced == 0, walking, forced);
        }
        if rules.has(HouseRule::Blocks) {
            for (_, block) in self.blocks() {
                let first_stopped = (block.bit() >> pips).max(1);
                let stopped = block.bit() - first_stopped;
                walking &= !stopped;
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
        select_unpredictable(from == Spot::YARD, Spot::ENTRY, Spot(from.0 + self.die))
    }

    /// The move of the lowest of the `movable` spots.
    #[inline(always)]
    fn first_move(&self, movable: u64) -> Move {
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
        let has_flown = to.0 > counted.0 + 4;
        if has_flown {
            victims.union(hit_on(TAKE_OFF)).union(hit_on(TOUCH_DOWN)).union(self.under_flight())
        } else {
            victims
        }
    }
}

/// A set of at most four bits, and then that set without its lowest one, two and three bits.
#[inline(always)]
const fn suffixes(all: u64) -> [u64; 4] {
    let second = all & all.wrapping_sub(1);
    let third = second & second.wrapping_sub(1);
    [all, second, third, third & third.wrapping_sub(1)]
}

/// How many moves these [`suffixes`] give. None at all gives a pass.
#[inline(always)]
const fn choices([_, second, third, fourth]: [u64; 4]) -> u32 {
    1 + (second != 0) as u32 + (third != 0) as u32 + (fourth != 0) as u32
}
