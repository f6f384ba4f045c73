//! The course of a game, and how it ends.

use core::fmt;

use rules_core::support::{Places, mix};
use rules_core::{GameState, Outcome, Player, Random, Turn};

use crate::board::HOME;
use crate::packed::Selection;
use crate::{Board, HouseRule, IllegalMove, Move, MoveList, Position, Rules, Seat, Spot, generate};

/// How a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Ending {
    /// Every other player has finished or left.
    OnePlayerLeft,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OnePlayerLeft => "all places decided",
        })
    }
}

impl Position {
    // The die is random, so a branch on it is often mispredicted. Hence `&`, `|` and `*` on flags.

    #[inline(always)]
    fn after_roll(mut self, pips: u8) -> Self {
        let extends_run = (pips == 6) & self.rules.has(HouseRule::ThreeSixes);
        self.sixes = (self.sixes + 1) * u8::from(extends_run);
        self.die = pips;
        self
    }

    #[inline(always)]
    fn after_pass(self) -> Self {
        self.rolling_again((self.die == 6) & (self.sixes < 3))
    }

    #[inline(always)]
    fn after_move(mut self, from: Spot, to: Spot) -> Self {
        let rules = self.rules;
        let victims = self.victims(from, to);
        let home_bonus = rules.has(HouseRule::HomeBonus) & (to == HOME);
        let mut again = (self.die == 6) | home_bonus;
        self.pieces = self.pieces.moved(from, to);
        if victims != Selection::NONE {
            self.pieces = self.pieces.sent_back(victims);
            again |= rules.has(HouseRule::CaptureBonus);
        }
        let [hindmost, ..] = self.pieces.army(0);
        if rules.board().is_home(hindmost) {
            self.places.finish(self.turn.0);
            again = false;
        }
        self.rolling_again(again)
    }

    /// Clears the die, and unless `again` gives the turn to the next seat that is playing.
    #[inline(always)]
    fn rolling_again(mut self, again: bool) -> Self {
        // Two copies of the seats side by side let a shift stand for a rotation.
        let twice_round = u32::from(self.places.playing()) * 0x11;
        let others_from_mover = (twice_round >> self.turn.0) & !1;
        let waiting = others_from_mover | u32::from(again);
        let seats = waiting.trailing_zeros() as u8;
        self.pieces = self.pieces.turned(seats);
        self.turn = self.turn.after(seats);
        self.sixes *= u8::from(again);
        self.die = 0;
        self
    }
}

/// It takes no position, so that a caller's can stay in registers.
#[cold]
fn final_outcome(rules: Rules, places: Places) -> Option<Outcome<Ending>> {
    let mut ranks = [0; 4];
    for (rank, seat) in ranks.iter_mut().zip(rules.seats()) {
        *rank = places.rank(seat.0);
    }
    Outcome::from_ranks(&ranks[..rules.player_count().into()], Ending::OnePlayerLeft).ok()
}

impl GameState for Position {
    type Move = Move;
    type Moves = MoveList;
    type Illegal = IllegalMove;
    type Ending = Ending;

    #[inline]
    fn player_count(&self) -> u8 {
        self.rules.player_count()
    }

    #[inline]
    fn turn(&self) -> Turn {
        let player = self.rules.occupant(self.turn);
        if self.die == 0 { Turn::Roll(player) } else { Turn::Move(player) }
    }

    /// Rolls come from 1 to 6, and pieces from the yard to home.
    #[inline]
    fn generate(&self, out: &mut MoveList) {
        generate::list(self, out);
    }

    fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        if self.is_over() {
            return Err(IllegalMove::GameOver);
        }
        match (self.die(), mv.pips()) {
            (None, Some(_)) => Ok(()),
            (None, None) => Err(IllegalMove::RollDue),
            (Some(pips), Some(_)) => Err(IllegalMove::MoveDue { pips }),
            (Some(_), None) => self.check_play(mv),
        }
    }

    #[inline(always)]
    fn play_unchecked(&self, mv: Move) -> Self {
        match (mv.pips(), mv.ends()) {
            (Some(pips), _) => self.after_roll(pips),
            (_, Some((from, to))) => self.after_move(from, to),
            _ => self.after_pass(),
        }
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome<Ending>> {
        if self.is_over() { final_outcome(self.rules, self.places) } else { None }
    }

    #[inline]
    fn count_moves(&self) -> usize {
        generate::count(self)
    }

    #[inline]
    fn has_moves(&self) -> bool {
        !self.is_over()
    }

    #[inline]
    fn is_pass(&self, mv: Move) -> bool {
        mv.is_pass()
    }

    /// A hash of every field of the position's text.
    fn key(&self) -> u64 {
        let board = match self.board() {
            Board::Aeroplane => 0,
            Board::Cross => 1,
            Board::Maedn => 2,
        };
        let facts = [board, self.player_count(), self.turn.number(), self.die, self.sixes, 0, 0, 0];
        let options: u64 = self.rules.options().map(|option| 1 << option as u8).sum();
        let mut key = mix((options << 40) | u64::from_le_bytes(facts));
        for seat in Seat::ALL {
            let [a, b, c, d] = self.spots(seat).map(|spot| spot.progress().unwrap_or(u8::MAX));
            let place = self.places.place(seat.0).unwrap_or(0);
            key = mix(key ^ u64::from_le_bytes([a, b, c, d, place, 0, 0, 0]));
        }
        key
    }

    #[inline(always)]
    fn random_move<R: Random + ?Sized>(&self, random: &mut R, _: &mut MoveList) -> Option<Move> {
        generate::pick(self, random)
    }

    #[inline]
    fn place(&self, player: Player) -> Option<u8> {
        self.places.place(self.rules.seat(player)?.0)
    }

    /// The player's pieces go to the yard, and a roll that it has not played is lost.
    fn after_leaving(&self, player: Player) -> Option<Self> {
        let seat = self.rules.seat(player)?;
        if !self.places.is_playing(seat.0) || self.is_over() {
            return None;
        }
        let mut next = *self;
        next.pieces = self.pieces.withdrawn(self.seats_until(seat));
        next.places.leave(seat.0);
        Some(if seat == self.turn || next.is_over() { next.rolling_again(false) } else { next })
    }
}
