//! Sides and pieces.

pub use rules_record::pdn::Role;

/// One of the two sides.
///
/// ```
/// use checkers_rules::prelude::*;
///
/// assert_eq!(Position::default().side_to_move(), Side::Black);
/// assert_eq!(Side::Black.player(), Player::FIRST);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Side {
    /// Starts on the low numbers and moves first. It is also called Red.
    Black,
    /// Starts on the high numbers.
    White,
}

rules_core::support::two_sides!(Side { Black, White });

/// A man or king of one side, with the fields `side` and `role`.
///
/// ```
/// use checkers_rules::prelude::*;
///
/// assert_eq!(Piece::new(Side::White, Role::King).to_string(), "White's king");
/// ```
pub type Piece = rules_record::pdn::Piece<Side>;
