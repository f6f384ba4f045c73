//! The variants, each as one table of rules.

use core::fmt;
use core::str::FromStr;

use rules_core::Player;

use crate::draws::{self, Draws};
use crate::geometry::{self, Bit, Geometry};
use crate::{Side, Square};

/// Which game of draughts is played. Its text is its [name](Self::name). English draughts is in the
/// `checkers-rules` crate.
///
/// ```
/// use draughts_rules::prelude::*;
///
/// let russian: Variant = "russian".parse()?;
/// assert_eq!((russian.name(), russian.game_type(), russian.board_size()), ("russian", 25, 8));
/// assert_eq!(Position::new(russian).legal_moves().len(), 7);
/// # Ok::<(), draughts_rules::ParseVariantError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Variant {
    /// On 10×10. Men also capture backward, kings fly, and the longest capture must be made.
    #[default]
    International,
    /// On 8×8. Any capture may be chosen, and a man is crowned in mid-capture.
    Russian,
    /// The international rules on 8×8.
    Brazilian,
    /// American pool checkers, on 8×8. Any capture may be chosen, and Black starts.
    Pool,
    /// On 8×8. Kings do not fly, and a man cannot take one.
    Italian,
    /// On 8×8. Men capture forward only, and kings fly.
    Spanish,
    /// The international rules on 12×12.
    Canadian,
    /// On 10×10. Captures also run along ranks and files.
    Frisian,
    /// Frisian draughts with five men a side.
    Frysk,
    /// On all squares of 8×8, along ranks and files.
    Turkish,
    /// The international moves, but the player who cannot move wins.
    Antidraughts,
    /// The international moves, but the first king wins.
    Breakthrough,
    /// On 8×8. Men capture forward only, kings fly, and a king must capture if one can.
    Czech,
}

/// The lines along which pieces step and capture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lines {
    Diagonal,
    /// Steps are diagonal, and captures go all eight ways. Kings have the Frisian limit on steps.
    Frisian,
    /// Ranks and files. A victim leaves the board at once, and a piece may not turn straight back.
    Turkish,
}

impl Lines {
    /// As differences of bits, which are negative toward the top.
    pub(crate) const fn steps(self) -> &'static [i8] {
        match self {
            Self::Diagonal | Self::Frisian => &[-7, -6, 6, 7],
            Self::Turkish => &[-8, -1, 1, 8],
        }
    }

    pub(crate) const fn jumps(self) -> &'static [i8] {
        match self {
            Self::Frisian => &[-13, -7, -6, -1, 1, 6, 7, 13],
            _ => self.steps(),
        }
    }
}

/// Whether a direction leads toward the own back row of `side`. Sideways does not.
#[inline(always)]
pub(crate) const fn is_backward(direction: i8, side: Side) -> bool {
    match side {
        Side::White => direction > 1,
        Side::Black => direction < -1,
    }
}

/// Which captures may be chosen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Priority {
    Any,
    MostPieces,
    /// The most pieces, and then the most kings.
    Spanish,
    /// The most pieces, then with a king, then the most kings, then the kings met earliest.
    Italian,
    /// The most value, where a king is worth a little less than two men. Then with a king.
    Frisian,
}

impl Priority {
    /// What a capture scores before its first victim. Only those with the highest score are legal.
    #[inline]
    pub(crate) const fn first_score(self, by_king: bool) -> u32 {
        match self {
            Self::Italian => (by_king as u32) << 20,
            Self::Frisian => by_king as u32,
            _ => 0,
        }
    }

    /// What a victim adds, after `earlier` others.
    #[inline]
    pub(crate) const fn worth(self, is_king: bool, earlier: u32) -> u32 {
        const PIECE: u32 = 1 << 24;
        match (self, is_king) {
            (Self::Any, _) => 0,
            (_, false) | (Self::MostPieces, true) => PIECE,
            (Self::Spanish, true) => PIECE + 1,
            (Self::Italian, true) => PIECE + (1 << 16) + (1_u32 << 15).unbounded_shr(earlier),
            (Self::Frisian, true) => 2 * PIECE - 2,
        }
    }
}

/// How a game is won.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The side to move loses when it has no move.
    LastMove,
    /// It wins then.
    NoMove,
    /// As `LastMove`, but the first king also wins.
    FirstKing,
}

/// The rules of one variant.
pub(crate) struct RuleSet {
    pub(crate) name: &'static str,
    /// The number in PDN's `GameType` tag.
    pub(crate) game_type: u8,
    pub(crate) geometry: &'static Geometry,
    /// How many rows at each end start empty, and how many after them are full of men.
    pub(crate) start_rows: (u8, u8),
    /// The most pieces that a side may have. It bounds the search for captures.
    pub(crate) most_pieces: u8,
    pub(crate) first_side: Side,
    pub(crate) lines: Lines,
    pub(crate) men_capture_backward: bool,
    pub(crate) men_capture_kings: bool,
    pub(crate) kings_fly: bool,
    /// Whether a man that touches the far row in a capture goes on as a king.
    pub(crate) crowns_in_passing: bool,
    pub(crate) priority: Priority,
    /// Whether a man may capture only if no king can.
    pub(crate) kings_capture_first: bool,
    pub(crate) goal: Goal,
    pub(crate) draws: Draws,
    /// Whether move text names the squares by letter.
    pub(crate) writes_letters: bool,
    pub(crate) capture_sign: char,
    /// Whether a win is written `2-0`.
    pub(crate) counts_two_points: bool,
}

/// Annex 1 of the FMJD's rules.
const INTERNATIONAL: RuleSet = RuleSet {
    name: "international",
    game_type: 20,
    geometry: &geometry::TEN,
    start_rows: (0, 4),
    most_pieces: 20,
    first_side: Side::White,
    lines: Lines::Diagonal,
    men_capture_backward: true,
    men_capture_kings: true,
    kings_fly: true,
    crowns_in_passing: false,
    priority: Priority::MostPieces,
    kings_capture_first: false,
    goal: Goal::LastMove,
    draws: draws::INTERNATIONAL,
    writes_letters: false,
    capture_sign: 'x',
    counts_two_points: true,
};

/// The rules of the FMJD's section for draughts-64.
const BRAZILIAN: RuleSet = RuleSet {
    name: "brazilian",
    game_type: 26,
    geometry: &geometry::EIGHT,
    start_rows: (0, 3),
    most_pieces: 12,
    draws: draws::SIXTY_FOUR,
    writes_letters: true,
    counts_two_points: false,
    ..INTERNATIONAL
};

/// The rules of the FMJD's section for draughts-64.
const RUSSIAN: RuleSet = RuleSet {
    name: "russian",
    game_type: 25,
    crowns_in_passing: true,
    priority: Priority::Any,
    capture_sign: ':',
    ..BRAZILIAN
};

/// The rules of the American Pool Checker Association.
const POOL: RuleSet = RuleSet {
    name: "pool",
    game_type: 23,
    first_side: Side::Black,
    priority: Priority::Any,
    draws: draws::POOL,
    writes_letters: false,
    ..BRAZILIAN
};

/// The technical rules of the Federazione Italiana Dama.
const ITALIAN: RuleSet = RuleSet {
    name: "italian",
    game_type: 22,
    geometry: &geometry::ITALIAN,
    men_capture_backward: false,
    men_capture_kings: false,
    kings_fly: false,
    priority: Priority::Italian,
    draws: draws::ITALIAN,
    writes_letters: false,
    ..BRAZILIAN
};

/// The customary rules. The board's numbers are those of the PDN 3.0 standard.
const SPANISH: RuleSet = RuleSet {
    name: "spanish",
    game_type: 24,
    geometry: &geometry::SPANISH,
    men_capture_backward: false,
    priority: Priority::Spanish,
    draws: draws::SPANISH,
    writes_letters: false,
    ..BRAZILIAN
};

/// Annex 1 of the FMJD's rules, on a larger board.
const CANADIAN: RuleSet = RuleSet {
    name: "canadian",
    game_type: 27,
    geometry: &geometry::TWELVE,
    start_rows: (0, 5),
    most_pieces: 30,
    ..INTERNATIONAL
};

/// The Frisian rules of 2011.
const FRISIAN: RuleSet = RuleSet {
    name: "frisian",
    game_type: 40,
    lines: Lines::Frisian,
    priority: Priority::Frisian,
    draws: draws::FRISIAN,
    counts_two_points: false,
    ..INTERNATIONAL
};

/// As played on Lidraughts.
const FRYSK: RuleSet = RuleSet {
    name: "frysk",
    game_type: 97,
    start_rows: (0, 1),
    counts_two_points: true,
    ..FRISIAN
};

/// The rules of the Turkish draughts federation.
const TURKISH: RuleSet = RuleSet {
    name: "turkish",
    game_type: 30,
    geometry: &geometry::TURKISH,
    start_rows: (1, 2),
    most_pieces: 16,
    lines: Lines::Turkish,
    men_capture_backward: false,
    draws: draws::TURKISH,
    ..BRAZILIAN
};

/// As played on Lidraughts.
const ANTIDRAUGHTS: RuleSet = RuleSet {
    name: "antidraughts",
    game_type: 98,
    goal: Goal::NoMove,
    draws: draws::REPETITION_ONLY,
    ..INTERNATIONAL
};

/// As played on Lidraughts.
const BREAKTHROUGH: RuleSet = RuleSet {
    name: "breakthrough",
    game_type: 96,
    goal: Goal::FirstKing,
    draws: draws::NONE,
    ..INTERNATIONAL
};

/// The customary rules. The Czech federation's rule book was not obtainable.
const CZECH: RuleSet = RuleSet {
    name: "czech",
    game_type: 29,
    men_capture_backward: false,
    priority: Priority::Any,
    kings_capture_first: true,
    draws: draws::CZECH,
    capture_sign: ':',
    ..BRAZILIAN
};

/// In the order of [`Variant`].
static TABLES: [RuleSet; 13] = [
    INTERNATIONAL,
    RUSSIAN,
    BRAZILIAN,
    POOL,
    ITALIAN,
    SPANISH,
    CANADIAN,
    FRISIAN,
    FRYSK,
    TURKISH,
    ANTIDRAUGHTS,
    BREAKTHROUGH,
    CZECH,
];

pub(crate) const NAMES: [&str; 13] = {
    let mut names = [""; 13];
    let mut at = 0;
    while at < names.len() {
        names[at] = TABLES[at].name;
        at += 1;
    }
    names
};

impl Variant {
    /// Every variant, the international first.
    pub const ALL: &'static [Self] = &[
        Self::International,
        Self::Russian,
        Self::Brazilian,
        Self::Pool,
        Self::Italian,
        Self::Spanish,
        Self::Canadian,
        Self::Frisian,
        Self::Frysk,
        Self::Turkish,
        Self::Antidraughts,
        Self::Breakthrough,
        Self::Czech,
    ];

    /// Its name in position text, in lower case.
    pub const fn name(self) -> &'static str {
        self.table().name
    }

    /// Its number in PDN's `GameType` tag.
    pub const fn game_type(self) -> u8 {
        self.table().game_type
    }

    /// How many rows the board has, and how many columns.
    pub const fn board_size(self) -> u8 {
        self.geometry().size
    }

    /// The player who has a side. The first is White, but in pool Black.
    ///
    /// ```
    /// use draughts_rules::prelude::*;
    ///
    /// assert_eq!(Variant::Russian.player(Side::White), Player::FIRST);
    /// assert_eq!(Variant::Pool.side(Player::FIRST), Some(Side::Black));
    /// ```
    #[inline]
    pub const fn player(self, side: Side) -> Player {
        Player::new(side as u8 ^ self.table().first_side as u8)
    }

    /// The side of a player, if the game has that player.
    #[inline]
    pub fn side(self, player: Player) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| self.player(side) == player)
    }

    /// `square` as this variant's move text names it, if it is played on. [`Square`] has an example.
    #[inline]
    pub fn square(self, square: Square) -> Option<Square> {
        Some(self.name_of(self.geometry().bit(square)?))
    }

    /// The square at a row and a column, if it is played on. Both count from 0 at the top left, as
    /// White sees the board.
    ///
    /// ```
    /// use draughts_rules::prelude::*;
    ///
    /// let corner = Variant::International.square_at(9, 0).unwrap();
    /// assert_eq!(corner.number(), Some(46));
    /// assert_eq!(Variant::International.row_and_column(corner), Some((9, 0)));
    /// assert_eq!(Variant::Italian.square_at(7, 0), None);
    /// ```
    pub fn square_at(self, row: u8, column: u8) -> Option<Square> {
        Some(self.name_of(self.geometry().bit_at(row, column)?))
    }

    /// Where `square` lies, as [`square_at`](Self::square_at) counts.
    #[inline]
    pub fn row_and_column(self, square: Square) -> Option<(u8, u8)> {
        Some(self.geometry().place(self.geometry().bit(square)?))
    }

    #[inline(always)]
    pub(crate) const fn table(self) -> &'static RuleSet {
        &TABLES[self as usize]
    }

    #[inline(always)]
    pub(crate) const fn geometry(self) -> &'static Geometry {
        self.table().geometry
    }

    #[inline]
    pub(crate) const fn name_of(self, bit: Bit) -> Square {
        if self.table().writes_letters {
            self.geometry().lettered(bit)
        } else {
            self.geometry().numbered(bit)
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The text is not the name of a [`Variant`].
///
/// ```
/// use draughts_rules::Variant;
///
/// let error = "english".parse::<Variant>().unwrap_err();
/// assert!(error.to_string().starts_with("the variants are international, russian"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the variants are {}", NAMES.join(", "))]
#[non_exhaustive]
pub struct ParseVariantError;

impl FromStr for Variant {
    type Err = ParseVariantError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::ALL.iter().copied().find(|variant| variant.name() == text).ok_or(ParseVariantError)
    }
}
