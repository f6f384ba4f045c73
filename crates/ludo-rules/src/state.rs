//! The course of a game, and how it ends.

use core::fmt;

use rules_core::support::{Places, mix};
use rules_core::{GameState, Outcome, Player, Random, Turn};

use crate::board::HOME;
use crate::generate::{choices, suffixes};
use crate::packed::Selection;
use crate::{Board, HouseRule, IllegalMove, Move, MoveList, Position, Rules, Seat, Spot};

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
    #[inline(always)]
    fn after_roll(mut self, pips: u8) -> Self {
        let counts = (pips == 6) & self.rules.has(HouseRule::ThreeSixes);
        self.sixes = (self.sixes + 1) * u8::from(counts);
        self.die = pips;
        self
    }

    #[inline(always)]
    fn after_pass(self) -> Self {
        self.rolling_again((self.die == 6) & (self.sixes < 3))
    }

    #[inline(always)]
    fn after_move(mut self, from: Spot, to: Spot) -> Self {
        let (rules, victims) = (self.rules, self.victims(from, to));
        let mut again = (self.die == 6) | (rules.has(HouseRule::HomeBonus) & (to == HOME));
        self.pieces = self.pieces.moved(from, to);
        if victims != Selection::NONE {
            self.pieces = self.pieces.sent_back(victims);
            again |= rules.has(HouseRule::CaptureBonus);
        }
        if rules.board().is_home(self.pieces.army(0)[0]) {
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
        if self.die == 0 {
            out.0 = [1, 2, 3, 4, 5, 6].map(Move::rolled).into();
            out.0.truncate(self.count_moves());
            return;
        }
        let movable = suffixes(self.movable());
        let [a, b, c, d] = movable.map(|spots| self.first_move(spots));
        let a = core::hint::select_unpredictable(movable[0] == 0, Move::PASS, a);
        out.0 = [a, b, c, d, d, d].into();
        out.0.truncate(choices(movable) as usize);
    }

    fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        match (self.die(), mv.pips(), mv.ends()) {
            _ if self.is_over() => Err(IllegalMove::GameOver),
            (None, Some(_), _) => Ok(()),
            (None, None, _) => Err(IllegalMove::RollDue),
            (Some(pips), Some(_), _) => Err(IllegalMove::MoveDue { pips }),
            (Some(_), _, None) if self.movable() == 0 => Ok(()),
            (Some(_), _, None) => Err(IllegalMove::MustMove),
            (Some(_), _, Some((from, _))) if self.movable() & from.bit() == 0 => {
                Err(self.obstacle(from))
            }
            (Some(pips), _, Some((from, to))) => match self.end_from(from) {
                lands if lands == to => Ok(()),
                lands => Err(IllegalMove::WrongEnd { from, to, lands, pips }),
            },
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
        match self.die {
            0 if self.is_over() => 0,
            0 => 6,
            _ => choices(suffixes(self.movable())) as usize,
        }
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
        if self.die == 0 {
            return (!self.is_over()).then(|| Move::rolled(random.below(6) as u8 + 1));
        }
        let movable = suffixes(self.movable());
        Some(match movable {
            [0, ..] => Move::PASS,
            [only, 0, ..] => self.first_move(only),
            _ => self.first_move(movable[random.below(choices(movable)) as usize % 4]),
        })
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
