//! Turning and mirroring a board.

use core::fmt;

use crate::{Diagram, Player};

/// The angles that take a square or a six-pointed star onto itself.
const ANGLES: [u16; 8] = [0, 60, 90, 120, 180, 240, 270, 300];

/// A way to lay a board onto itself, as its picture shows it: perhaps a mirror that exchanges left
/// and right, and then a clockwise turn.
///
/// ```
/// use rules_core::Symmetry;
///
/// assert_eq!(Symmetry::turn(90).inverse(), Symmetry::turn(270));
/// assert_eq!(Symmetry::turn(180).after_mirror(), Symmetry::TOP_BOTTOM);
/// assert_eq!(Symmetry::TOP_BOTTOM.to_string(), "mirror and turn 180°");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symmetry {
    mirrors: bool,
    degrees: u16,
}

impl Symmetry {
    /// Nothing moves.
    pub const IDENTITY: Self = Self::turn(0);
    /// The board is turned half round.
    pub const HALF_TURN: Self = Self::turn(180);
    /// Left and right change places.
    pub const LEFT_RIGHT: Self = Self::IDENTITY.after_mirror();
    /// Top and bottom change places.
    pub const TOP_BOTTOM: Self = Self::HALF_TURN.after_mirror();

    /// A clockwise turn.
    pub const fn turn(degrees: u16) -> Self {
        Self { mirrors: false, degrees: degrees % 360 }
    }

    /// The symmetry that exchanges left and right, and then does what this one does.
    #[must_use]
    pub const fn after_mirror(self) -> Self {
        Self { mirrors: !self.mirrors, degrees: self.degrees }
    }

    /// Whether it begins with a mirror.
    pub const fn mirrors(self) -> bool {
        self.mirrors
    }

    /// How far it turns, from 0 to 359.
    pub const fn degrees(self) -> u16 {
        self.degrees
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        if self.mirrors { self } else { Self::turn(360 - self.degrees) }
    }

    /// For a game's own symmetries: where a column and row land on a square board of `side` by
    /// `side`. Both count from 0 at the top left.
    ///
    /// It is `None` off the board, and for a turn that is not by right angles.
    ///
    /// ```
    /// use rules_core::Symmetry;
    ///
    /// assert_eq!(Symmetry::turn(90).on_square(8, (0, 0)), Some((7, 0)));
    /// assert_eq!(Symmetry::turn(60).on_square(8, (0, 0)), None);
    /// ```
    pub const fn on_square(self, side: u8, (column, row): (u8, u8)) -> Option<(u8, u8)> {
        if column >= side || row >= side {
            return None;
        }
        let last = side - 1;
        let column = if self.mirrors { last - column } else { column };
        match self.degrees {
            0 => Some((column, row)),
            90 => Some((last - row, column)),
            180 => Some((last - column, last - row)),
            270 => Some((row, last - column)),
            _ => None,
        }
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.mirrors, self.degrees) {
            (false, 0) => f.write_str("identity"),
            (false, degrees) => write!(f, "turn {degrees}°"),
            (true, 0) => f.write_str("mirror"),
            (true, degrees) => write!(f, "mirror and turn {degrees}°"),
        }
    }
}

/// A game whose positions can be turned or mirrored into others that play alike.
///
/// Where a symmetry takes one player's side of the board to another's, the pieces and the turn
/// change hands with it. The images of moves, cells and players are meaningful only under a symmetry
/// that the position has. Any other gives some value, not a panic.
///
/// ```
/// use chess_rules::prelude::*;
/// use rules_core::Symmetry;
///
/// let start = Position::default();
/// let swap = Symmetry::TOP_BOTTOM;
/// assert!(start.symmetries().eq([Symmetry::IDENTITY, swap]));
///
/// let image = start.image(swap).unwrap();
/// let mv = start.move_image(start.parse_move("Nf3")?, swap);
/// assert_eq!(image.move_text(mv), "Nf6");
/// assert_eq!(start.cell_image(Square::E1, swap), Square::E8);
/// assert_eq!(start.player_image(Player::FIRST, swap), Player::SECOND);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Symmetric: Diagram {
    /// The position under `symmetry`, or `None` if the rules do not have that symmetry here.
    ///
    /// ```
    /// use rules_core::Symmetry;
    /// use tictactoe_rules::prelude::*;
    ///
    /// let corner: Position = "X../.../...".parse()?;
    /// assert_eq!(corner.image(Symmetry::turn(90)), Some("..X/.../...".parse()?));
    /// assert_eq!(corner.image(Symmetry::turn(60)), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn image(&self, symmetry: Symmetry) -> Option<Self>;

    /// The move of the [`image`](Self::image) that matches a move of this position.
    fn move_image(&self, mv: Self::Move, symmetry: Symmetry) -> Self::Move;

    /// Where a cell lands.
    fn cell_image(&self, cell: Self::Cell, symmetry: Symmetry) -> Self::Cell;

    /// Who has a player's pieces in the [`image`](Self::image).
    fn player_image(&self, player: Player, symmetry: Symmetry) -> Player;

    /// The symmetries that this position has, the identity first. Every later position of the game
    /// has them too.
    ///
    /// The provided method tries those of a square and of a six-pointed star.
    fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        let turns = ANGLES.map(Symmetry::turn);
        let mirrors = turns.map(Symmetry::after_mirror);
        turns.into_iter().chain(mirrors).filter(|&symmetry| self.image(symmetry).is_some())
    }
}
