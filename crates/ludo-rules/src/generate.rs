//! Which pieces can move, and what moving one does.
//!
//! The mover's spots are bits of a `u64`, so each rule is a mask over all four pieces, and pieces
//! that share a spot give one move.

use crate::board::{HOME, TAKE_OFF, TOUCH_DOWN, UNDER_FLIGHT};
use crate::packed::Selection;
use crate::{Board, HouseRule, IllegalMove, Move, Position, Seat, Spot};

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
    fn blocks(&self) -> impl Iterator<Item = (Seat, Spot)> {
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
    fn victims(&self, from: Spot, to: Spot) -> Selection {
        let hit_on = |spot| self.pieces.hit_on(self.rules, spot);
        if self.rules.board() != Board::Aeroplane {
            return hit_on(to);
        }
        let counted = self.counted(from);
        let victims = hit_on(counted).and(hit_on(to));
        if to.0 > counted.0 + 4 {
            victims.and(hit_on(TAKE_OFF)).and(hit_on(TOUCH_DOWN)).and(self.under_flight())
        } else {
            victims
        }
    }

    #[inline(always)]
    pub(crate) fn after_roll(mut self, pips: u8) -> Self {
        let counts = (pips == 6) & self.rules.has(HouseRule::ThreeSixes);
        self.sixes = (self.sixes + 1) * u8::from(counts);
        self.die = pips;
        self
    }

    #[inline(always)]
    pub(crate) fn after_pass(self) -> Self {
        self.rolling_again((self.die == 6) & (self.sixes < 3))
    }

    #[inline(always)]
    pub(crate) fn after_move(mut self, from: Spot, to: Spot) -> Self {
        let (rules, victims) = (self.rules, self.victims(from, to));
        let mut again = (self.die == 6) | (rules.has(HouseRule::HomeBonus) & (to == HOME));
        self.pieces = self.pieces.moved(from, to);
        if victims != Selection::NONE {
            self.pieces = self.pieces.sent_back(victims);
            again |= rules.has(HouseRule::CaptureBonus);
        }
        if rules.board().is_home(self.pieces.army(0)[0]) {
            self.award_best_place(self.turn);
            again = false;
        }
        self.rolling_again(again)
    }

    /// Clears the die, and unless `again` gives the turn to the next seat that is playing.
    #[inline(always)]
    pub(crate) fn rolling_again(mut self, again: bool) -> Self {
        let twice_round = u32::from(self.playing) * 0x11;
        let waiting = twice_round >> self.turn.0 & !1 | u32::from(again);
        let seats = waiting.trailing_zeros() as u8;
        self.pieces = self.pieces.turned(seats);
        self.turn = self.turn.after(seats);
        self.sixes *= u8::from(again);
        self.die = 0;
        self
    }

    /// Why the mover's piece on `from`, which is not among the movable ones, cannot play the die.
    pub(crate) fn obstacle(&self, from: Spot) -> IllegalMove {
        let (rules, pips, counted) = (self.rules, self.die, self.counted(from));
        let (army, last) = (self.pieces.army(0), rules.board().last_spot());
        let block = self.blocks().filter(|&(_, spot)| from < spot && spot <= counted);
        let block = block.min_by_key(|&(_, spot)| spot).filter(|_| rules.has(HouseRule::Blocks));
        if self.sixes == 3 {
            IllegalMove::ThirdSix
        } else if !army.contains(&from) {
            IllegalMove::NoPiece { seat: self.turn, spot: from }
        } else if from == Spot::YARD && !rules.enters(pips) {
            if rules.has(HouseRule::EvenEntry) {
                IllegalMove::NeedsEven { pips }
            } else {
                IllegalMove::NeedsSix { pips }
            }
        } else if from == last {
            IllegalMove::AlreadyHome { spot: from }
        } else if counted > last {
            IllegalMove::Overshoots { from, pips }
        } else if let Some((owner, spot)) = block {
            IllegalMove::Blocked { spot, owner }
        } else if army.contains(&counted) {
            IllegalMove::OwnPiece { spot: counted }
        } else if self.movable() == YARD {
            IllegalMove::MustEnter
        } else {
            IllegalMove::MustClear
        }
    }
}
