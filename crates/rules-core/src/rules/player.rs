//! Who acts, and in what way.

use core::fmt;

/// The most players that an outcome, a clock and a game have room for.
pub(crate) const MAX_PLAYERS: usize = 8;

/// One of a game's players, numbered from 0 without gaps. A game has at most eight.
///
/// A player is not a seat: two players of ludo sit in seats 1 and 3, and are players 0 and 1.
///
/// ```
/// use rules_core::Player;
///
/// let mut wins = [0; 3];
/// for player in Player::all(3) {
///     wins[player.index()] += 1;
/// }
/// assert_eq!(wins, [1, 1, 1]);
/// assert_eq!(Player::FIRST.next(2), Player::SECOND);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Player(u8);

impl Player {
    /// Player 0.
    pub const FIRST: Self = Self(0);
    /// Player 1.
    pub const SECOND: Self = Self(1);

    /// The player with this number, counting from 0.
    #[inline]
    pub const fn new(index: u8) -> Self {
        Self(index)
    }

    /// The player's number, counting from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The player after this one in a game of `player_count`. With two, that is the opponent.
    #[inline]
    #[must_use]
    pub const fn next(self, player_count: u8) -> Self {
        if self.0.saturating_add(1) < player_count { Self(self.0 + 1) } else { Self::FIRST }
    }

    /// The players of a game of `player_count`, in order.
    #[inline]
    pub fn all(player_count: u8) -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..player_count).map(Self)
    }
}

impl From<Player> for u8 {
    #[inline]
    fn from(player: Player) -> Self {
        player.0
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "player {}", self.0)
    }
}

/// A set of a game's players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Players(u8);

impl Players {
    pub(crate) const fn insert(&mut self, player: Player) {
        self.0 |= 1 << player.0;
    }

    pub(crate) const fn contains(self, player: Player) -> bool {
        self.0 & (1 << player.0) != 0
    }

    /// Whether every player of `other` is in this set.
    pub(crate) const fn includes(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) const fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Player> {
        Player::all(MAX_PLAYERS as u8).filter(move |&player| self.contains(player))
    }
}

impl FromIterator<Player> for Players {
    fn from_iter<I: IntoIterator<Item = Player>>(players: I) -> Self {
        let mut set = Self::default();
        for player in players {
            set.insert(player);
        }
        set
    }
}

/// What a position is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Turn {
    /// This player chooses one of the legal moves.
    Move(Player),
    /// Chance chooses for this player: the legal moves are the rolls, each with a
    /// [weight](crate::GameState::weight).
    Roll(Player),
}

impl Turn {
    /// The player who moves or rolls.
    #[inline]
    pub const fn player(self) -> Player {
        match self {
            Self::Move(player) | Self::Roll(player) => player,
        }
    }

    /// Whether chance chooses.
    #[inline]
    pub const fn is_roll(self) -> bool {
        matches!(self, Self::Roll(_))
    }
}
