//! The places where a piece can lie.

use core::fmt;
use core::str::FromStr;

use crate::variant::pocket::POCKET_ROLES;
use crate::{ParseSquareError, Piece, Side, Square};

const SIDE_NAMES: [&str; 2] = ["white", "black"];

/// A square, or the part of a pocket that holds one kind of piece. A drop is a step from there.
///
/// Its text is the name of the square, or that of the piece, such as `white-knight`.
///
/// ```
/// use chess_rules::variant::prelude::*;
///
/// let position: Position = "4k3/8/8/8/8/8/8/4K3/N w - - 0 1 crazyhouse".parse()?;
/// let knights = Cell::Pocket(Piece::new(Side::White, Role::Knight));
/// let step = Choice::step(knights, Square::F3.into());
/// assert_eq!(step.to_string(), "white-knight-f3");
/// assert_eq!(position.draft().choose(step)?, Some(Move::drop(Role::Knight, Square::F3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cell {
    /// A square of the board.
    Square(Square),
    /// Where pieces like this one wait to be dropped.
    Pocket(Piece),
}

impl Cell {
    /// The square, if it is one.
    #[inline]
    pub const fn square(self) -> Option<Square> {
        match self {
            Self::Square(square) => Some(square),
            Self::Pocket(_) => None,
        }
    }
}

impl From<Square> for Cell {
    #[inline]
    fn from(square: Square) -> Self {
        Self::Square(square)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Square(square) => square.fmt(f),
            Self::Pocket(Piece { side, role }) => {
                write!(f, "{}-{role}", SIDE_NAMES[*side as usize])
            }
        }
    }
}

fn read_pocket(text: &str) -> Option<Piece> {
    let (side, role) = text.split_once('-')?;
    let side = Side::ALL.into_iter().find(|&it| SIDE_NAMES[it as usize].eq_ignore_ascii_case(side));
    let role = POCKET_ROLES.into_iter().find(|it| it.name().eq_ignore_ascii_case(role));
    Some(Piece::new(side?, role?))
}

impl FromStr for Cell {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match read_pocket(text) {
            Some(piece) => Ok(Self::Pocket(piece)),
            None => text.parse().map(Self::Square),
        }
    }
}
