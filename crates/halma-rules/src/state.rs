//! The course of a game, and how it ends.

use core::fmt;

use rules_core::support::mix;
use rules_core::{GameState, Outcome, Player, Turn};

use crate::set::Slot;
use crate::{HouseRule, IllegalMove, Move, MoveList, Position, Seat, generate};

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
    /// None of the remaining players can move, and they share a place.
    Blocked,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OnePlayerLeft => "all places decided",
            Self::Blocked => "no player can move",
        })
    }
}

impl Position {
    #[inline]
    pub(crate) fn is_over(&self) -> bool {
        if self.places.is_decided() {
            return true;
        }
        !generate::has_plain_step(self, self.turn) && self.is_blocked()
    }

    #[cold]
    fn is_blocked(&self) -> bool {
        let mut playing = self.rules.seats().filter(|seat| self.places.is_playing(seat.0));
        playing.all(|seat| generate::count(self, seat) == 0)
    }

    #[inline]
    fn pass_turn(&mut self) {
        let playing = self.places.playing();
        let up_to_mover = 2 * self.turn.bit() - 1;
        let later = playing & !up_to_mover;
        let candidates = if later == 0 { playing } else { later };
        self.turn = Seat(candidates.trailing_zeros() as u8);
    }

    /// Targets do not overlap, so a move can finish only the seat in whose target it ends.
    #[inline]
    fn settle_arrival(&mut self, end: Slot) {
        let arrives = |&seat: &Seat| self.rules.target_set(seat).contains(end);
        let seat = if self.rules.has(HouseRule::AntiSpoiling) {
            self.rules.seats().find(arrives)
        } else {
            Some(self.turn).filter(arrives)
        };
        if let Some(seat) = seat
            && self.fills_target(seat)
        {
            self.places.finish(seat.0);
        }
    }
}

impl GameState for Position {
    type Move = Move;
    type Moves = MoveList;
    type Illegal = IllegalMove;
    type Ending = Ending;

    #[inline]
    fn player_count(&self) -> u8 {
        self.rules.variant().player_count()
    }

    #[inline]
    fn turn(&self) -> Turn {
        Turn::Move(self.turn.player())
    }

    #[inline]
    fn generate(&self, out: &mut MoveList) {
        out.clear();
        if self.places.is_decided() {
            return;
        }
        generate::list(self, self.turn, out);
        if out.is_empty() && !self.is_blocked() {
            out.push(Move::PASS);
        }
    }

    fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        match mv.ends() {
            Some((from, to)) => self.check_ends(from, to).map(drop),
            None => self.check_pass(),
        }
    }

    #[inline]
    fn play_unchecked(&self, mv: Move) -> Self {
        let mut next = *self;
        let geometry = self.geometry();
        if let Some((from, to)) = mv.ends()
            && let (Some(from), Some(to)) = (geometry.slot(from), geometry.slot(to))
        {
            next.toggle(self.turn, from);
            next.toggle(self.turn, to);
            next.settle_arrival(to);
        }
        next.pass_turn();
        next
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome<Ending>> {
        if !self.is_over() {
            return None;
        }
        let ranks = [0, 1, 2, 3, 4, 5].map(|seat| self.places.rank(seat));
        let ending = if self.places.is_decided() { Ending::OnePlayerLeft } else { Ending::Blocked };
        Outcome::from_ranks(&ranks[..usize::from(self.player_count())], ending).ok()
    }

    #[inline]
    fn count_moves(&self) -> usize {
        if self.places.is_decided() {
            return 0;
        }
        match generate::count(self, self.turn) {
            0 => usize::from(!self.is_blocked()),
            count => count,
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

    /// A hash of each piece's seat, row and column, the turn, the places, the board's rows and the
    /// options.
    fn key(&self) -> u64 {
        const STATE_TAG: u64 = 1 << 63;

        let mut state = (u64::from(self.board().rows()) << 8) | u64::from(self.turn.number());
        let mut key = 0;
        for seat in self.rules.seats() {
            let place = self.places.place(seat.0).unwrap_or(0);
            state = (state << 4) | u64::from(place);
            for slot in self.army(seat).slots() {
                let cell = self.geometry().cell(slot);
                let piece = u32::from_be_bytes([0, seat.number(), cell.row(), cell.column()]);
                key ^= mix(piece.into());
            }
        }
        let options: u64 = self.rules.options().map(|option| 1 << option as u8).sum();
        key ^ mix(STATE_TAG | (options << 40) | state)
    }

    #[inline]
    fn place(&self, player: Player) -> Option<u8> {
        self.places.place(player.into())
    }

    /// The player's pieces are taken off the board.
    fn after_leaving(&self, player: Player) -> Option<Self> {
        let seat = self.rules.seat(player)?;
        if !self.places.is_playing(seat.0) || self.is_over() {
            return None;
        }
        let mut next = *self;
        next.planes = self.planes.map(|plane| plane & !self.army(seat));
        next.places.leave(seat.0);
        if seat == self.turn {
            next.pass_turn();
        }
        Some(next)
    }
}
