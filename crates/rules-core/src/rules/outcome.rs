//! How a game ended.

use core::fmt;

use crate::rules::player::{MAX_PLAYERS, Player};

/// The result of a finished game: a rank for each player, the points won, and the reason.
///
/// Rank 1 is best. Players who tie share the better rank, so a draw is `[1, 1]`, and `[2, 2]`
/// says that both lose.
///
/// ```
/// use rules_core::{Outcome, Player};
///
/// let gammon = Outcome::win(Player::SECOND, "gammon").with_points(2);
/// assert_eq!(gammon.ranks(), [2, 1]);
/// assert_eq!(gammon.winner(), Some(Player::SECOND));
///
/// let race = Outcome::from_ranks(&[2, 2, 1], "all home")?;
/// assert_eq!(race.rank(Player::FIRST), Some(2));
/// # Ok::<(), rules_core::InvalidRanks>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Outcome<E> {
    ranks: [u8; MAX_PLAYERS],
    player_count: u8,
    points: u32,
    reason: E,
}

/// Why a list of numbers is not the ranks of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidRanks {
    /// There are no ranks, or more than a game has players.
    #[error("a game has 1 to {MAX_PLAYERS} players, not {0}")]
    PlayerCount(usize),
    /// A rank is 0, or worse than last.
    #[error("{player} has rank {rank}, but ranks run from 1 to {last}")]
    #[non_exhaustive]
    OutOfRange {
        /// Whose rank it is.
        player: Player,
        /// The rank given.
        rank: u8,
        /// The worst rank there is.
        last: u8,
    },
}

impl<E> Outcome<E> {
    /// A win worth one point in a game of two.
    ///
    /// # Panics
    ///
    /// If `winner` is neither the first nor the second player.
    #[inline]
    pub const fn win(winner: Player, reason: E) -> Self {
        assert!(winner.index() < 2, "a game of two has players 0 and 1");
        let mut ranks = [2, 2, 0, 0, 0, 0, 0, 0];
        ranks[winner.index()] = 1;
        Self { ranks, player_count: 2, points: 1, reason }
    }

    /// A draw in a game of two.
    #[inline]
    pub const fn draw(reason: E) -> Self {
        Self { ranks: [1, 1, 0, 0, 0, 0, 0, 0], player_count: 2, points: 0, reason }
    }

    /// Any result, from one rank for each player. It is worth a point if one player alone wins.
    ///
    /// ```
    /// use rules_core::Outcome;
    ///
    /// let shared_win = Outcome::from_ranks(&[1, 1, 3], "agreement")?;
    /// assert_eq!(shared_win.winner(), None);
    /// assert!(!shared_win.is_draw());
    /// assert!(Outcome::from_ranks(&[0, 1], "ranks count from 1").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there are not one to eight ranks, or one is 0 or beyond the last place. A lone player
    /// may have rank 2, for a loss.
    #[inline]
    pub fn from_ranks(ranks: &[u8], reason: E) -> Result<Self, InvalidRanks> {
        if !(1..=MAX_PLAYERS).contains(&ranks.len()) {
            return Err(InvalidRanks::PlayerCount(ranks.len()));
        }
        let player_count = ranks.len() as u8;
        let last = player_count.max(2);
        let mut outcome = Self { ranks: [0; MAX_PLAYERS], player_count, points: 0, reason };
        for (player, &rank) in Player::all(player_count).zip(ranks) {
            if !(1..=last).contains(&rank) {
                return Err(InvalidRanks::OutOfRange { player, rank, last });
            }
            outcome.ranks[player.index()] = rank;
        }
        outcome.points = u32::from(outcome.winner().is_some());
        Ok(outcome)
    }

    /// The same result, worth `points` to the winner.
    #[inline]
    #[must_use]
    pub const fn with_points(mut self, points: u32) -> Self {
        self.points = points;
        self
    }

    /// Each player's rank, in the players' order.
    #[inline]
    pub fn ranks(&self) -> &[u8] {
        &self.ranks[..usize::from(self.player_count)]
    }

    /// One player's rank, or `None` if the game has no such player.
    #[inline]
    pub fn rank(&self, player: Player) -> Option<u8> {
        self.ranks().get(player.index()).copied()
    }

    /// The player who alone has rank 1.
    #[inline]
    pub fn winner(&self) -> Option<Player> {
        let mut best = Player::all(self.player_count).filter(|p| self.ranks[p.index()] == 1);
        let first = best.next()?;
        if best.next().is_none() { Some(first) } else { None }
    }

    /// Whether there are several players and all share rank 1.
    #[inline]
    pub fn is_draw(&self) -> bool {
        self.player_count > 1 && self.ranks().iter().all(|&rank| rank == 1)
    }

    /// How well `player` did, from -1 to 1: the players beaten less the players ahead, divided by
    /// the number of rivals. The rewards of a game of several players add up to zero.
    ///
    /// A lone player has 1 for a win and -1 for a loss, and one who is not in the game has 0.
    /// Multiply by [`points`](Self::points) to count gammons and the cube.
    ///
    /// ```
    /// use rules_core::{Outcome, Player};
    ///
    /// let race = Outcome::from_ranks(&[2, 3, 1], "all home")?;
    /// let rewards: Vec<f32> = Player::all(3).map(|player| race.reward(player)).collect();
    /// assert_eq!(rewards, [0.0, -1.0, 1.0]);
    /// assert_eq!(Outcome::from_ranks(&[2], "stuck")?.reward(Player::FIRST), -1.0);
    /// # Ok::<(), rules_core::InvalidRanks>(())
    /// ```
    #[inline]
    pub fn reward(&self, player: Player) -> f32 {
        let Some(own) = self.rank(player) else { return 0.0 };
        if self.player_count == 1 {
            return if own == 1 { 1.0 } else { -1.0 };
        }
        let beaten = self.ranks().iter().filter(|&&rank| rank > own).count();
        let ahead = self.ranks().iter().filter(|&&rank| rank < own).count();
        (beaten as f32 - ahead as f32) / f32::from(self.player_count - 1)
    }

    /// What the winner gains: 1 in most games, more with gammons and the cube, 0 in a draw.
    #[inline]
    pub const fn points(&self) -> u32 {
        self.points
    }

    /// Why the game ended.
    #[inline]
    pub const fn reason(&self) -> &E {
        &self.reason
    }

    /// The same result with its reason converted.
    #[inline]
    pub fn map_reason<F>(self, convert: impl FnOnce(E) -> F) -> Outcome<F> {
        let Self { ranks, player_count, points, reason } = self;
        Outcome { ranks, player_count, points, reason: convert(reason) }
    }
}

impl<E: fmt::Debug> fmt::Debug for Outcome<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Outcome")
            .field("ranks", &self.ranks())
            .field("points", &self.points)
            .field("reason", &self.reason)
            .finish()
    }
}

impl<E: fmt::Display> fmt::Display for Outcome<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner() {
            Some(winner) if self.points > 1 => write!(f, "{winner} wins {} points", self.points)?,
            Some(winner) => write!(f, "{winner} wins")?,
            None if self.is_draw() => f.write_str("draw")?,
            None => write!(f, "ranks {:?}", self.ranks())?,
        }
        write!(f, " ({})", self.reason)
    }
}

#[cfg(feature = "serde")]
mod stored {
    use alloc::vec::Vec;

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use super::Outcome;

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Outcome")]
    struct Fields<R, E> {
        ranks: R,
        points: u32,
        reason: E,
    }

    impl<E: Serialize> Serialize for Outcome<E> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            Fields { ranks: self.ranks(), points: self.points, reason: &self.reason }
                .serialize(serializer)
        }
    }

    impl<'de, E: Deserialize<'de>> Deserialize<'de> for Outcome<E> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let Fields { ranks, points, reason } = Fields::<Vec<u8>, E>::deserialize(deserializer)?;
            Ok(Self::from_ranks(&ranks, reason).map_err(de::Error::custom)?.with_points(points))
        }
    }
}
