//! Presets and house rules.

use alloc::string::String;
use core::fmt;

use rules_core::Player;
use rules_core::support::{OptionRow, OptionTable, text_by_name};

use crate::board::is_starred;
use crate::{Board, Seat};

/// A board with a well-known set of options. Its text is its name, such as `safe-squares`.
///
/// ```
/// use ludo_rules::prelude::*;
///
/// let variant: Variant = "safe-squares".parse()?;
/// assert!(Rules::new(variant).has(HouseRule::CaptureBonus));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Jumps and flights, with `bounce`.
    #[default]
    Aeroplane,
    /// The cross, with `blocks` and `three-sixes`.
    Classic,
    /// The cross as in most apps: `capture-bonus`, `home-bonus`, `safe-squares` and `three-sixes`.
    SafeSquares,
    /// Mensch ärgere Dich nicht, which takes no options.
    Maedn,
}

impl Variant {
    /// Every preset, the default first.
    pub const ALL: &'static [Self] =
        &[Self::Aeroplane, Self::Classic, Self::SafeSquares, Self::Maedn];

    pub(crate) const NAMES: &'static [&'static str] =
        &["aeroplane", "classic", "safe-squares", "maedn"];

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// An option. Its text is the word in position text, such as `three-sixes`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HouseRule {
    /// Cross only: others can neither land on nor pass two pieces of one seat on a ring square.
    Blocks,
    /// A piece that overshoots home walks back. Without this it may not move.
    Bounce,
    /// A capture gives another roll.
    CaptureBonus,
    /// A 2 or a 4 also enters a piece.
    EvenEntry,
    /// Aeroplane only: a flight also captures the opposite seat's pieces on their 53.
    FlightCapture,
    /// Bringing a piece home gives another roll.
    HomeBonus,
    /// Cross only: nothing is captured on the four entries or eight squares after each.
    SafeSquares,
    /// The third 6 in a row is not played, and ends the turn.
    ThreeSixes,
}

/// One bit for each [`HouseRule`].
type OptionBits = u16;

const _: () = assert!(
    HouseRule::ALL.len() <= OptionBits::BITS as usize,
    "a new option needs a wider `OptionBits`, and keys have room for 23 options"
);

impl HouseRule {
    /// Every option, in alphabetical order.
    pub const ALL: &'static [Self] = &[
        Self::Blocks,
        Self::Bounce,
        Self::CaptureBonus,
        Self::EvenEntry,
        Self::FlightCapture,
        Self::HomeBonus,
        Self::SafeSquares,
        Self::ThreeSixes,
    ];

    const NAMES: [&'static str; 8] = [
        "blocks",
        "bounce",
        "capture-bonus",
        "even-entry",
        "flight-capture",
        "home-bonus",
        "safe-squares",
        "three-sixes",
    ];

    /// The word in position text.
    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Whether the option can be used on `board`.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// assert!(HouseRule::Blocks.fits(Board::Cross));
    /// assert!(!HouseRule::Blocks.fits(Board::Aeroplane));
    /// ```
    pub const fn fits(self, board: Board) -> bool {
        match self {
            Self::Blocks | Self::SafeSquares => matches!(board, Board::Cross),
            Self::FlightCapture => matches!(board, Board::Aeroplane),
            _ => !board.is_maedn(),
        }
    }

    const fn bit(self) -> OptionBits {
        1 << self as u8
    }

    const fn boards(self) -> &'static str {
        match (self.fits(Board::Aeroplane), self.fits(Board::Cross)) {
            (true, true) => "the aeroplane and cross boards",
            (true, false) => "the aeroplane board",
            (false, _) => "the cross board",
        }
    }
}

/// Why a board, a number of players and options are not a set of [`Rules`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidRules {
    /// No board has this name.
    #[error("{0:?} is not a board: the boards are aeroplane, cross and maedn")]
    UnknownBoard(String),
    /// No preset has this name.
    #[error("{0:?} is not a variant: the variants are {names}", names = Variant::NAMES.join(", "))]
    UnknownVariant(String),
    /// No option has this name.
    #[error("{0:?} is not an option: the options are {names}", names = HouseRule::NAMES.join(", "))]
    UnknownOption(String),
    /// The option does not fit the board.
    #[error("{option} is for {}, not for {board}", option.boards())]
    #[non_exhaustive]
    WrongBoard {
        /// The option.
        option: HouseRule,
        /// The board.
        board: Board,
    },
    /// There are too few or too many players.
    #[error("ludo is for 2 to 4 players, not {0}")]
    PlayerCount(u8),
}

/// A board, a number of players and options. The default is [`Variant::Aeroplane`] for four.
///
/// ```
/// use ludo_rules::prelude::*;
///
/// let rules = Rules::new(Variant::Classic).with_players(2)?.without(HouseRule::ThreeSixes);
/// assert_eq!(rules.seat(Player::SECOND), Seat::new(3));
/// assert!(rules.with(HouseRule::FlightCapture).is_err());
/// # Ok::<(), ludo_rules::InvalidRules>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "stored::Rules", try_from = "stored::Rules")
)]
pub struct Rules {
    board: Board,
    players: u8,
    options: OptionBits,
}

impl Rules {
    /// The options by name, for listing and setting them from text.
    ///
    /// ```
    /// use ludo_rules::{HouseRule, Rules};
    ///
    /// assert!(Rules::OPTIONS.names().eq(HouseRule::ALL.iter().map(|option| option.name())));
    /// let rules = Rules::OPTIONS.set(Rules::default(), "even-entry", true)?;
    /// assert!(rules.has(HouseRule::EvenEntry));
    /// # Ok::<(), ludo_rules::InvalidRules>(())
    /// ```
    pub const OPTIONS: OptionTable<Self, InvalidRules> = {
        use HouseRule::{
            Blocks, Bounce, CaptureBonus, EvenEntry, FlightCapture, HomeBonus, SafeSquares,
            ThreeSixes,
        };

        const ROWS: [OptionRow<Rules, InvalidRules>; HouseRule::ALL.len()] = [
            OptionRow::flag(Blocks.name(), |r| r.has(Blocks), |r, on| r.set(Blocks, on)),
            OptionRow::flag(Bounce.name(), |r| r.has(Bounce), |r, on| r.set(Bounce, on)),
            OptionRow::flag(
                CaptureBonus.name(),
                |r| r.has(CaptureBonus),
                |r, on| r.set(CaptureBonus, on),
            ),
            OptionRow::flag(EvenEntry.name(), |r| r.has(EvenEntry), |r, on| r.set(EvenEntry, on)),
            OptionRow::flag(
                FlightCapture.name(),
                |r| r.has(FlightCapture),
                |r, on| r.set(FlightCapture, on),
            ),
            OptionRow::flag(HomeBonus.name(), |r| r.has(HomeBonus), |r, on| r.set(HomeBonus, on)),
            OptionRow::flag(
                SafeSquares.name(),
                |r| r.has(SafeSquares),
                |r, on| r.set(SafeSquares, on),
            ),
            OptionRow::flag(
                ThreeSixes.name(),
                |r| r.has(ThreeSixes),
                |r, on| r.set(ThreeSixes, on),
            ),
        ];
        OptionTable::new(&ROWS, InvalidRules::UnknownOption)
    };

    /// A preset, for four players.
    pub const fn new(variant: Variant) -> Self {
        use HouseRule::{Blocks, Bounce, CaptureBonus, HomeBonus, SafeSquares, ThreeSixes};
        let (board, options) = match variant {
            Variant::Aeroplane => (Board::Aeroplane, Bounce.bit()),
            Variant::Classic => (Board::Cross, Blocks.bit() | ThreeSixes.bit()),
            Variant::SafeSquares => (
                Board::Cross,
                CaptureBonus.bit() | HomeBonus.bit() | SafeSquares.bit() | ThreeSixes.bit(),
            ),
            Variant::Maedn => (Board::Maedn, 0),
        };
        Self { board, players: 4, options }
    }

    /// A board with exactly these options, for four players.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// let rules = Rules::from_options(Board::Cross, [HouseRule::Blocks, HouseRule::ThreeSixes])?;
    /// assert_eq!(rules, Rules::new(Variant::Classic));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If one does not fit the board.
    pub fn from_options(
        board: Board,
        options: impl IntoIterator<Item = HouseRule>,
    ) -> Result<Self, InvalidRules> {
        options.into_iter().try_fold(Self { board, players: 4, options: 0 }, Self::with)
    }

    /// These rules for another number of players. Two take seats 1 and 3, and three take 1 to 3.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// let rules = Rules::new(Variant::Classic);
    /// assert_eq!(Position::new(rules.with_players(3)?).player_count(), 3);
    /// assert!(rules.with_players(5).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless there are two to four.
    pub fn with_players(self, players: u8) -> Result<Self, InvalidRules> {
        match players {
            2..=4 => Ok(Self { players, ..self }),
            _ => Err(InvalidRules::PlayerCount(players)),
        }
    }

    /// These rules with an option on.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// let rules = Rules::new(Variant::Classic).with(HouseRule::EvenEntry)?;
    /// let rolled = Position::new(rules).play("2".parse()?)?;
    /// assert_eq!(rolled.legal_moves()[..], ["y-0".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it does not fit the board.
    pub fn with(self, option: HouseRule) -> Result<Self, InvalidRules> {
        if !option.fits(self.board) {
            return Err(InvalidRules::WrongBoard { option, board: self.board });
        }
        Ok(Self { options: self.options | option.bit(), ..self })
    }

    /// These rules with an option off.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// let rules = Rules::new(Variant::Classic).without(HouseRule::Blocks);
    /// assert!(rules.options().eq([HouseRule::ThreeSixes]));
    /// ```
    #[must_use]
    pub const fn without(self, option: HouseRule) -> Self {
        Self { options: self.options & !option.bit(), ..self }
    }

    fn set(self, option: HouseRule, on: bool) -> Result<Self, InvalidRules> {
        if on { self.with(option) } else { Ok(self.without(option)) }
    }

    /// Whether an option is on.
    #[inline]
    pub const fn has(self, option: HouseRule) -> bool {
        self.options & option.bit() != 0
    }

    /// The options that are on, in alphabetical order.
    pub fn options(self) -> impl Iterator<Item = HouseRule> + Clone {
        HouseRule::ALL.iter().copied().filter(move |&option| self.has(option))
    }

    /// The board.
    #[inline]
    pub const fn board(self) -> Board {
        self.board
    }

    /// How many players start.
    #[inline]
    pub const fn player_count(self) -> u8 {
        self.players
    }

    /// The seats in use, in the order of play.
    pub fn seats(self) -> impl ExactSizeIterator<Item = Seat> + Clone {
        (0..self.players).map(move |player| Seat(player << self.spacing()))
    }

    /// The seat of a player, if the game has that player.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// let rules = Rules::new(Variant::Classic).with_players(2)?;
    /// let opposite = rules.seat(Player::SECOND).unwrap();
    /// assert_eq!(opposite.number(), 3);
    /// assert_eq!(rules.player(opposite), Some(Player::SECOND));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn seat(self, player: Player) -> Option<Seat> {
        let index = u8::from(player);
        if index < self.players { Some(Seat(index << self.spacing())) } else { None }
    }

    /// The player in a seat, if it is used.
    #[inline]
    pub fn player(self, seat: Seat) -> Option<Player> {
        let player = self.occupant(seat);
        if self.seat(player) == Some(seat) { Some(player) } else { None }
    }

    /// The seats in use, one bit each.
    pub(crate) fn seat_bits(self) -> u8 {
        self.seats().map(Seat::bit).sum()
    }

    /// The player in a seat that is known to be used.
    #[inline]
    pub(crate) const fn occupant(self, seat: Seat) -> Player {
        Player::new(seat.0 >> self.spacing())
    }

    /// The shift from a player's index to its seat's.
    #[inline]
    const fn spacing(self) -> u8 {
        (self.players == 2) as u8
    }

    pub(crate) const fn is_safe(self, square: u8) -> bool {
        self.has(HouseRule::SafeSquares) && is_starred(square)
    }

    /// Whether this roll brings a piece out of the yard.
    #[inline]
    pub(crate) const fn enters(self, pips: u8) -> bool {
        const SIX: u8 = 1 << 6;
        const EVEN: u8 = (1 << 2) | (1 << 4) | SIX;

        let rolls = if self.has(HouseRule::EvenEntry) { EVEN } else { SIX };
        (rolls >> pips) & 1 == 1
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::new(Variant::default())
    }
}

impl From<Variant> for Rules {
    fn from(variant: Variant) -> Self {
        Self::new(variant)
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({} for {}", self.board, self.players)?;
        for option in self.options() {
            write!(f, " {option}")?;
        }
        f.write_str(")")
    }
}

text_by_name!(Variant, InvalidRules, InvalidRules::UnknownVariant);
text_by_name!(HouseRule, InvalidRules, InvalidRules::UnknownOption);

#[cfg(feature = "serde")]
mod stored {
    use alloc::vec::Vec;

    use super::{Board, HouseRule, InvalidRules};

    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(super) struct Rules {
        board: Board,
        players: u8,
        options: Vec<HouseRule>,
    }

    impl From<super::Rules> for Rules {
        fn from(rules: super::Rules) -> Self {
            Self { board: rules.board, players: rules.players, options: rules.options().collect() }
        }
    }

    impl TryFrom<Rules> for super::Rules {
        type Error = InvalidRules;

        fn try_from(stored: Rules) -> Result<Self, InvalidRules> {
            Self::from_options(stored.board, stored.options)?.with_players(stored.players)
        }
    }
}
