//! The pieces of every game of draughts, and how FEN lists them.

use core::fmt::{self, Display};

/// What a piece is. [`Piece`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Role {
    /// Never steps backward.
    Man,
    /// A crowned piece, which also goes backward.
    King,
}

impl Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Man { "man" } else { "king" })
    }
}

/// A man or king of one side. The type of the sides is the game's own.
///
/// ```
/// use checkers_rules::prelude::*;
///
/// assert_eq!(Piece::new(Side::White, Role::King).to_string(), "White's king");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Piece<S> {
    /// Whose it is.
    pub side: S,
    /// What it is.
    pub role: Role,
}

impl<S> Piece<S> {
    /// The piece of this side and role.
    #[inline]
    pub const fn new(side: S, role: Role) -> Self {
        Self { side, role }
    }
}

impl<S: Display> Display for Piece<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}'s {}", self.side, self.role)
    }
}

/// Writes a FEN from White's and Black's squares, each with whether a king stands on it.
///
/// ```
/// let mut fen = String::new();
/// rules_record::pdn::write_fen(&mut fen, true, [vec![(31, false), (32, true)], vec![(1, false)]])?;
/// assert_eq!(fen, "W:W31,K32:B1");
/// # Ok::<(), std::fmt::Error>(())
/// ```
///
/// # Errors
///
/// Those of `out`.
pub fn write_fen(
    out: &mut impl fmt::Write,
    is_white_to_move: bool,
    white_and_black: [impl IntoIterator<Item = (impl Display, bool)>; 2],
) -> fmt::Result {
    out.write_str(if is_white_to_move { "W" } else { "B" })?;
    for (label, squares) in [":W", ":B"].into_iter().zip(white_and_black) {
        out.write_str(label)?;
        for (nth, (square, is_king)) in squares.into_iter().enumerate() {
            let comma = if nth > 0 { "," } else { "" };
            let crown = if is_king { "K" } else { "" };
            write!(out, "{comma}{crown}{square}")?;
        }
    }
    Ok(())
}
