//! What lies on a board, and what a move does to it.

use crate::Player;

/// A piece of any game.
///
/// ```
/// use chess_rules::prelude::*;
/// use rules_core::entry::Token;
///
/// let black_king = (Square::E8, Token::new(Player::SECOND, "king"));
/// assert!(Position::default().draft().pieces().any(|piece| piece == black_king));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Token {
    /// Whose it is.
    pub player: Player,
    /// What it is, in lower case with hyphens, such as `knight`, `man` or `checker`.
    pub kind: &'static str,
}

impl Token {
    /// A player's piece of this kind.
    #[inline]
    pub const fn new(player: Player, kind: &'static str) -> Self {
        Self { player, kind }
    }
}

/// One thing that a move does to one piece.
///
/// The token tells which piece is meant where a cell has several. That can be so in mid-move in any
/// game, since a piece arrives before its victim leaves.
///
/// ```
/// use chess_rules::prelude::*;
/// use rules_core::entry::{Effect, Token};
///
/// let position: Position = "k7/8/8/3p4/4P3/8/8/K7 w - - 0 1".parse()?;
/// assert_eq!(
///     position.effects(position.parse_move("exd5")?),
///     [
///         Effect::Slide {
///             from: Square::E4,
///             to: Square::D5,
///             token: Token::new(Player::FIRST, "pawn")
///         },
///         Effect::Remove { cell: Square::D5, token: Token::new(Player::SECOND, "pawn") },
///     ]
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(tag = "effect", rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Effect<C> {
    /// A piece goes from one cell to another.
    Slide {
        /// Where it is.
        from: C,
        /// Where it goes.
        to: C,
        /// The piece.
        token: Token,
    },
    /// A piece leaves the game.
    Remove {
        /// Where it is.
        cell: C,
        /// The piece.
        token: Token,
    },
    /// A new piece appears.
    Place {
        /// Where it appears.
        cell: C,
        /// The piece.
        token: Token,
    },
    /// A piece becomes another, as in a promotion.
    Change {
        /// Where it is.
        cell: C,
        /// What it was.
        token: Token,
        /// What it becomes.
        into: Token,
    },
}

impl<C> Effect<C> {
    pub(super) fn map<D>(self, convert: impl Fn(C) -> D) -> Effect<D> {
        match self {
            Self::Slide { from, to, token } => {
                Effect::Slide { from: convert(from), to: convert(to), token }
            }
            Self::Remove { cell, token } => Effect::Remove { cell: convert(cell), token },
            Self::Place { cell, token } => Effect::Place { cell: convert(cell), token },
            Self::Change { cell, token, into } => {
                Effect::Change { cell: convert(cell), token, into }
            }
        }
    }
}

/// A die that has been thrown.
///
/// ```
/// use rules_core::entry::Die;
///
/// let dice = [Die::new(4, true), Die::new(2, false)];
/// assert_eq!(dice.iter().find(|die| !die.used).map(|die| die.pips), Some(2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Die {
    /// What it shows.
    pub pips: u8,
    /// Whether a choice has used it.
    pub used: bool,
}

impl Die {
    /// A die that shows `pips`.
    #[inline]
    pub const fn new(pips: u8, used: bool) -> Self {
        Self { pips, used }
    }
}

/// A doubling cube.
///
/// ```
/// use rules_core::entry::Cube;
///
/// let first_double = Cube::new(1, None, Some(2));
/// assert_eq!(first_double.offered.unwrap_or(first_double.value), 2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Cube {
    /// The stake, without an offer that has not been taken.
    pub value: u32,
    /// Who alone may double, or `None` while the cube is in the centre.
    pub owner: Option<Player>,
    /// The stake that is on offer and waits for an answer.
    pub offered: Option<u32>,
}

impl Cube {
    /// A cube with these parts.
    pub const fn new(value: u32, owner: Option<Player>, offered: Option<u32>) -> Self {
        Self { value, owner, offered }
    }
}
