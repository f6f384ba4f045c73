//! Variants and house rules.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use rules_core::Player;
use rules_core::support::{OptionRow, OptionTable, text_by_name};

use crate::camps::{LAYOUTS, Layout};
use crate::set::CellSet;
use crate::{Board, Cell, Seat};

/// A board with its seats and armies. Its text is its name in lower case, such as `star2x10`.
///
/// ```
/// use halma_rules::prelude::*;
///
/// let variant: Variant = "square16".parse()?;
/// assert_eq!((variant.player_count(), variant.pieces_each()), (2, 19));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Two players with 15 pieces, at the top and bottom of the star.
    #[default]
    Star2,
    /// Two players with 10 pieces, as on all the other stars.
    Star2x10,
    /// Three players, each facing an empty corner.
    Star3,
    /// Four players, in two facing pairs.
    Star4,
    /// Five players. The top left corner is empty.
    Star5,
    /// Six players.
    Star6,
    /// Halma for two, with 19 pieces each.
    Square16,
    /// Halma for four, with 13 pieces each.
    Square16x4,
    /// Two players with 15 pieces on 10 × 10.
    Square10,
    /// Two players with 10 pieces on 8 × 8.
    Square8,
}

impl Variant {
    /// Every variant, the default first.
    pub const ALL: &'static [Self] = &[
        Self::Star2,
        Self::Star2x10,
        Self::Star3,
        Self::Star4,
        Self::Star5,
        Self::Star6,
        Self::Square16,
        Self::Square16x4,
        Self::Square10,
        Self::Square8,
    ];

    pub(crate) const NAMES: &'static [&'static str] = &[
        "star2",
        "star2x10",
        "star3",
        "star4",
        "star5",
        "star6",
        "square16",
        "square16x4",
        "square10",
        "square8",
    ];

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The board it is played on.
    #[inline]
    pub const fn board(self) -> Board {
        self.layout().board
    }

    /// How many players start.
    #[inline]
    pub const fn player_count(self) -> u8 {
        self.layout().seats
    }

    /// How many pieces each player has.
    #[inline]
    pub const fn pieces_each(self) -> u8 {
        self.layout().pieces
    }

    #[inline]
    pub(crate) const fn layout(self) -> &'static Layout {
        &LAYOUTS[self as usize]
    }
}

/// An option. Its text is the word in position text, such as `long-hops`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HouseRule {
    /// A player finishes when its target is full and holds at least one of its pieces, so a rival
    /// cannot block the win by staying at home. Every variant starts with it.
    AntiSpoiling,
    /// A hop may pass over a piece any number of cells away and land as far beyond it, if the rest
    /// of that line is empty.
    LongHops,
    /// Star only: a move may pass through another corner than the mover's camp or target, but not
    /// end there.
    NoParking,
    /// A piece that starts its move in its target must end it there.
    StayInTarget,
}

/// One bit for each [`HouseRule`].
type OptionBits = u8;

const _: () = assert!(
    HouseRule::ALL.len() <= OptionBits::BITS as usize,
    "a new option needs a wider `OptionBits`, and keys have room for 23 options"
);

impl HouseRule {
    /// Every option, in alphabetical order.
    pub const ALL: &'static [Self] =
        &[Self::AntiSpoiling, Self::LongHops, Self::NoParking, Self::StayInTarget];

    /// The word in position text.
    pub const fn name(self) -> &'static str {
        match self {
            Self::AntiSpoiling => "anti-spoiling",
            Self::LongHops => "long-hops",
            Self::NoParking => "no-parking",
            Self::StayInTarget => "stay-in-target",
        }
    }

    const fn bit(self) -> OptionBits {
        1 << self as u8
    }
}

/// Why a variant and options are not a set of [`Rules`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidRules {
    /// No variant has this name.
    #[error("{0:?} is not a variant: the variants are {names}", names = Variant::NAMES.join(", "))]
    UnknownVariant(String),
    /// No option has this name.
    #[error("{0:?} is not an option: the options are {names}", names = Vec::from_iter(Rules::OPTIONS.names()).join(", "))]
    UnknownOption(String),
    /// The option does not fit the board.
    #[error("{option} is for the star board, not for {board}")]
    #[non_exhaustive]
    WrongBoard {
        /// The option.
        option: HouseRule,
        /// The board.
        board: Board,
    },
}

/// A variant with its options. The default is [`Variant::Star2`] with its [usual ones](Self::new).
///
/// ```
/// use halma_rules::{HouseRule, Rules, Variant};
///
/// let fast = Rules::new(Variant::Star6).with(HouseRule::LongHops)?;
/// assert!(fast.has(HouseRule::LongHops));
/// assert!(Rules::new(Variant::Square8).with(HouseRule::NoParking).is_err());
/// # Ok::<(), halma_rules::InvalidRules>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "stored::Rules", try_from = "stored::Rules")
)]
pub struct Rules {
    variant: Variant,
    options: OptionBits,
}

impl Rules {
    /// The options by name, for listing and setting them from text.
    ///
    /// ```
    /// use halma_rules::{HouseRule, Rules};
    ///
    /// assert!(Rules::OPTIONS.names().eq(HouseRule::ALL.iter().map(|option| option.name())));
    /// let rules = Rules::OPTIONS.set(Rules::default(), "long-hops", true)?;
    /// assert!(rules.has(HouseRule::LongHops));
    /// # Ok::<(), halma_rules::InvalidRules>(())
    /// ```
    pub const OPTIONS: OptionTable<Self, InvalidRules> = {
        use HouseRule::{AntiSpoiling, LongHops, NoParking, StayInTarget};

        const ROWS: [OptionRow<Rules, InvalidRules>; HouseRule::ALL.len()] = [
            OptionRow::flag(
                AntiSpoiling.name(),
                |r| r.has(AntiSpoiling),
                |r, on| r.set(AntiSpoiling, on),
            ),
            OptionRow::flag(LongHops.name(), |r| r.has(LongHops), |r, on| r.set(LongHops, on)),
            OptionRow::flag(NoParking.name(), |r| r.has(NoParking), |r, on| r.set(NoParking, on)),
            OptionRow::flag(
                StayInTarget.name(),
                |r| r.has(StayInTarget),
                |r, on| r.set(StayInTarget, on),
            ),
        ];
        OptionTable::new(&ROWS, InvalidRules::UnknownOption)
    };

    /// A variant with its usual options: `anti-spoiling`, and on a square also `stay-in-target`.
    pub const fn new(variant: Variant) -> Self {
        let on_square = if variant.board().is_star() { 0 } else { HouseRule::StayInTarget.bit() };
        Self { variant, options: HouseRule::AntiSpoiling.bit() | on_square }
    }

    /// A variant with exactly these options.
    ///
    /// ```
    /// use halma_rules::prelude::*;
    ///
    /// let rules = Rules::from_options(Variant::Square8, [HouseRule::LongHops])?;
    /// assert!(rules.has(HouseRule::LongHops));
    /// assert!(!rules.has(HouseRule::StayInTarget));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If one does not fit the board.
    pub fn from_options(
        variant: Variant,
        options: impl IntoIterator<Item = HouseRule>,
    ) -> Result<Self, InvalidRules> {
        options.into_iter().try_fold(Self { variant, options: 0 }, Self::with)
    }

    /// These rules with an option on.
    ///
    /// ```
    /// use halma_rules::prelude::*;
    ///
    /// assert!(Rules::new(Variant::Star2).with(HouseRule::NoParking).is_ok());
    /// // A square board has no spare corners to park in.
    /// assert!(Rules::new(Variant::Square8).with(HouseRule::NoParking).is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// If it does not fit the board.
    pub fn with(self, option: HouseRule) -> Result<Self, InvalidRules> {
        if option == HouseRule::NoParking && !self.board().is_star() {
            return Err(InvalidRules::WrongBoard { option, board: self.board() });
        }
        Ok(Self { options: self.options | option.bit(), ..self })
    }

    /// These rules with an option off.
    ///
    /// ```
    /// use halma_rules::prelude::*;
    ///
    /// let rules = Rules::new(Variant::Square16);
    /// assert!(rules.options().eq([HouseRule::AntiSpoiling, HouseRule::StayInTarget]));
    /// assert!(rules.without(HouseRule::StayInTarget).options().eq([HouseRule::AntiSpoiling]));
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

    /// The variant.
    #[inline]
    pub const fn variant(self) -> Variant {
        self.variant
    }

    /// The board.
    #[inline]
    pub const fn board(self) -> Board {
        self.variant.board()
    }

    /// The seats in use, in the order of play.
    pub fn seats(self) -> impl ExactSizeIterator<Item = Seat> + Clone {
        (0..self.variant.player_count()).map(Seat)
    }

    /// The seat of a player, if the game has that player.
    #[inline]
    pub fn seat(self, player: Player) -> Option<Seat> {
        let index = u8::from(player);
        if index < self.variant.player_count() { Some(Seat(index)) } else { None }
    }

    /// The cells where a seat's pieces start, in reading order. An unused seat has none.
    pub fn camp(self, seat: Seat) -> impl Iterator<Item = Cell> + Clone {
        self.board().cells_in(self.layout().armies[seat.index()].camp)
    }

    /// The cells that a seat must fill, in reading order: the camp opposite its own.
    ///
    /// ```
    /// use halma_rules::prelude::*;
    ///
    /// let rules = Rules::new(Variant::Star2);
    /// let rival = rules.seat(Player::SECOND).unwrap();
    /// assert!(rules.target(Seat::FIRST).eq(rules.camp(rival)));
    /// ```
    pub fn target(self, seat: Seat) -> impl Iterator<Item = Cell> + Clone {
        self.board().cells_in(self.target_set(seat))
    }

    /// The seats in use, one bit each.
    pub(crate) const fn seat_bits(self) -> u8 {
        (1 << self.variant.player_count()) - 1
    }

    #[inline]
    pub(crate) const fn target_set(self, seat: Seat) -> CellSet {
        self.layout().armies[seat.index()].target
    }

    #[inline]
    pub(crate) const fn layout(self) -> &'static Layout {
        self.variant.layout()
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
        write!(f, "Rules({}", self.variant)?;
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

    use super::{HouseRule, InvalidRules, Variant};

    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(super) struct Rules {
        variant: Variant,
        options: Vec<HouseRule>,
    }

    impl From<super::Rules> for Rules {
        fn from(rules: super::Rules) -> Self {
            Self { variant: rules.variant(), options: rules.options().collect() }
        }
    }

    impl TryFrom<Rules> for super::Rules {
        type Error = InvalidRules;

        fn try_from(stored: Rules) -> Result<Self, InvalidRules> {
            Self::from_options(stored.variant, stored.options)
        }
    }
}
