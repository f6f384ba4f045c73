//! The bounds of alpha-beta search.

use super::table::Bound;
use crate::POINT;

pub(super) const INFINITY: i64 = i64::MAX / 2;
/// Values beyond this are wins. The best place but one, of eight, is worth 5/7 of a point.
const WON: i64 = POINT * 9 / 10;

/// The values that still matter: those above `alpha` and below `beta`.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: i64,
    pub(super) beta: i64,
}

impl Window {
    pub(super) const FULL: Self = Self { alpha: -INFINITY, beta: INFINITY };

    /// The window for a position one ply on, whose value will pass through [`one_ply_later`].
    pub(super) fn for_child(self) -> Self {
        let highest_that_gives =
            |value: i64| value + i64::from(value >= WON) - i64::from(value < -WON);
        Self { alpha: highest_that_gives(self.alpha), beta: -highest_that_gives(-self.beta) }
    }

    /// The null window that asks only whether a move beats the mover's best so far.
    pub(super) fn null(self, maximizes: bool) -> Self {
        if maximizes {
            Self { beta: self.alpha + 1, ..self }
        } else {
            Self { alpha: self.beta - 1, ..self }
        }
    }

    pub(super) fn narrow(&mut self, value: i64, maximizes: bool) {
        if maximizes {
            self.alpha = self.alpha.max(value);
        } else {
            self.beta = self.beta.min(value);
        }
    }

    pub(super) fn contains(self, value: i64) -> bool {
        self.alpha < value && value < self.beta
    }

    pub(super) fn is_closed(self) -> bool {
        self.alpha >= self.beta
    }

    pub(super) fn is_null(self) -> bool {
        self.alpha + 1 == self.beta
    }

    pub(super) fn bound_of(self, value: i64) -> Bound {
        if value <= self.alpha {
            Bound::AtMost
        } else if value >= self.beta {
            Bound::AtLeast
        } else {
            Bound::Exact
        }
    }
}

/// Win soon, lose late.
pub(super) fn one_ply_later(value: i64) -> i64 {
    if value.abs() > WON { value - value.signum() } else { value }
}
