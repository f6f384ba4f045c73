//! Sides and pieces.

pub use rules_record::pdn::Role;

/// One of the two sides. [`Variant::player`](crate::Variant::player) tells which moves first.
///
/// ```
/// use draughts_rules::Side;
///
/// assert_eq!(Side::ALL.map(Side::opponent), [Side::Black, Side::White]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Side {
    /// Starts at the bottom of a diagram.
    White,
    /// Starts at the top.
    Black,
}

rules_core::support::two_sides!(Side { White, Black } without players);

impl Side {
    #[inline(always)]
    pub(crate) const fn new(is_white: bool) -> Self {
        if is_white { Self::White } else { Self::Black }
    }
}

/// A man or king of one side, with the fields `side` and `role`.
///
/// ```
/// use draughts_rules::prelude::*;
///
/// assert_eq!(Piece::new(Side::White, Role::King).to_string(), "White's king");
/// ```
pub type Piece = rules_record::pdn::Piece<Side>;
