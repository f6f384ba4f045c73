//! The variants and their names.

use core::fmt;
use core::str::FromStr;

use crate::Role;

/// The rules that a [`Position`](super::Position) is played by. Its text is its [name](Self::name).
///
/// ```
/// use chess_rules::variant::Variant;
///
/// let variant: Variant = "king-of-the-hill".parse()?;
/// assert_eq!(variant, Variant::KingOfTheHill);
/// assert_eq!(variant.title(), "King of the Hill");
/// # Ok::<(), chess_rules::variant::ParseVariantError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Chess and Chess960.
    #[default]
    Standard,
    /// Captures are compulsory, the king is an ordinary piece, and a side wins by having no move.
    Antichess,
    /// A capture explodes the pieces around it, except pawns. Exploding the king wins.
    Atomic,
    /// Captured pieces change sides and can be dropped on the board.
    Crazyhouse,
    /// White has 36 pawns and no king. Black wins by capturing everything.
    Horde,
    /// A king that reaches one of the four centre squares wins.
    KingOfTheHill,
    /// No move may give check, and the first king on the eighth rank wins.
    RacingKings,
    /// The third check wins.
    ThreeCheck,
}

impl Variant {
    /// Every variant, standard chess first.
    pub const ALL: &'static [Self] = &[
        Self::Standard,
        Self::Antichess,
        Self::Atomic,
        Self::Crazyhouse,
        Self::Horde,
        Self::KingOfTheHill,
        Self::RacingKings,
        Self::ThreeCheck,
    ];

    pub(super) const NAMES: &'static [&'static str] = &[
        "standard",
        "antichess",
        "atomic",
        "crazyhouse",
        "horde",
        "king-of-the-hill",
        "racing-kings",
        "three-check",
    ];

    /// The name in a position's text and in a registry, such as `three-check`.
    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The name in a heading and in the `Variant` tag of PGN, such as `Three-check`.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Standard => "Standard",
            Self::Antichess => "Antichess",
            Self::Atomic => "Atomic",
            Self::Crazyhouse => "Crazyhouse",
            Self::Horde => "Horde",
            Self::KingOfTheHill => "King of the Hill",
            Self::RacingKings => "Racing Kings",
            Self::ThreeCheck => "Three-check",
        }
    }

    pub(super) const fn has_castling(self) -> bool {
        !matches!(self, Self::Antichess | Self::RacingKings)
    }

    /// What a pawn can become, in the order in which a board offers it.
    pub(crate) const fn promotions(self) -> &'static [Role] {
        match self {
            Self::Antichess => &[Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::King],
            _ => &[Role::Queen, Role::Rook, Role::Bishop, Role::Knight],
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The text is not the name of a [`Variant`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the variants are {}", Variant::NAMES.join(", "))]
#[non_exhaustive]
pub struct ParseVariantError;

impl FromStr for Variant {
    type Err = ParseVariantError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::ALL.iter().copied().find(|variant| variant.name() == text).ok_or(ParseVariantError)
    }
}
