//! A value with its length, as one number that orders them.

use rules_core::{Outcome, Player};

use super::Value;

/// What a position is worth to the player to move. A quick win is the greatest, a quick loss the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Worth(i32);

impl Worth {
    /// More plies than any game that fits in a graph.
    const HORIZON: i32 = 1 << 30;

    pub(super) const DRAW: Self = Self(0);
    pub(super) const LOST: Self = Self(-Self::HORIZON);

    pub(super) fn of<E>(outcome: &Outcome<E>, mover: Player) -> Self {
        let lead = outcome.rank(mover.next(2)).cmp(&outcome.rank(mover));
        Self(lead as i32 * Self::HORIZON)
    }

    /// The worth of a move that leads to a position of this worth.
    #[inline]
    pub(super) const fn before(self, passes_turn: bool) -> Self {
        let later = self.0 - self.0.signum();
        Self(if passes_turn { -later } else { later })
    }

    #[inline]
    pub(super) const fn plies(self) -> Option<u32> {
        if self.0 == 0 { None } else { Some((Self::HORIZON - self.0.abs()) as u32) }
    }

    pub(super) const fn value(self) -> Value {
        match self.0 {
            ..0 => Value::Loss,
            0 => Value::Draw,
            1.. => Value::Win,
        }
    }

    /// The stored form. It is small for a short game, and never 0, which stands for "not solved".
    #[inline]
    pub(super) const fn code(self) -> u32 {
        match self.plies() {
            None => 1,
            Some(plies) => 2 + 2 * plies + (self.0 > 0) as u32,
        }
    }

    #[inline]
    pub(super) const fn from_code(code: u32) -> Option<Self> {
        let size = Self::HORIZON - (code / 2).saturating_sub(1) as i32;
        match code {
            0 => None,
            1 => Some(Self::DRAW),
            _ if code % 2 == 1 => Some(Self(size)),
            _ => Some(Self(-size)),
        }
    }
}
