//! A series of games.

use rules_core::{Game, Outcome, Reason};

use crate::rules::MAX_SCORE;
use crate::setup::check_score;
use crate::{InvalidPosition, Position, Rules, Side};

/// The score of a match or a money session. It starts each game, and applies the Crawford rule.
///
/// ```
/// use backgammon_rules::prelude::*;
///
/// let mut contest = Match::new(Rules::default().with_match_length(5));
/// let mut dice = Dice::new(1);
/// while let Some(start) = contest.next_game() {
///     let outcome = start.playout(&mut dice, u64::MAX).outcome.ok_or("unfinished")?;
///     contest.record(&outcome)?;
/// }
/// let winner = contest.winner().ok_or("no winner")?;
/// assert!(contest.score(winner) >= 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Unchecked")
)]
pub struct Match {
    rules: Rules,
    score: [u32; 2],
    crawford_game: bool,
}

/// Why a result cannot be added to a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError {
    /// This side has already won.
    #[error("the match is over: {0} has won")]
    Over(Side),
    /// The result has no winner among two players.
    #[error("a game of backgammon is won by X or by O, and this result has no such winner")]
    NoWinner,
    /// A money session has no length, and so cannot be won or forfeited.
    #[error("a money session has no length, so only its games can be forfeited")]
    MoneySession,
}

impl Match {
    /// A match at 0–0. If the rules have no match length it is a money session, which never ends.
    pub fn new(rules: Rules) -> Self {
        Self { rules: rules.normalized(), score: [0; 2], crawford_game: false }
    }

    /// The match as it stood before the game that `position` belongs to.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let position: Position = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:3:1:0:7:10".parse()?;
    /// let contest = Match::from_position(&position);
    /// assert_eq!((contest.score(Side::X), contest.score(Side::O)), (3, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_position(position: &Position) -> Self {
        let Position { rules, score, crawford_game, .. } = *position;
        Self { rules, score: score.map(u32::from), crawford_game }
    }

    /// The options of every game.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The points that `side` has won, which can exceed the match length.
    pub const fn score(&self, side: Side) -> u32 {
        self.score[side as usize]
    }

    /// The side that has reached the match length.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let mut contest = Match::new(Rules::default().with_match_length(1));
    /// assert_eq!(contest.winner(), None);
    /// contest.record(&Outcome::win(Side::O.player(), Ending::Single))?;
    /// assert_eq!(contest.winner(), Some(Side::O));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn winner(&self) -> Option<Side> {
        let length = self.rules.match_length()?;
        Side::ALL.into_iter().find(|&side| self.score(side) >= length)
    }

    /// Whether the next game is the Crawford game.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let mut contest = Match::new(Rules::default().with_match_length(3));
    /// contest.record(&Outcome::win(Side::X.player(), Ending::Gammon).with_points(2))?;
    /// assert!(contest.is_crawford_game());
    /// contest.record(&Outcome::win(Side::O.player(), Ending::Single))?;
    /// assert!(!contest.is_crawford_game());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn is_crawford_game(&self) -> bool {
        self.crawford_game
    }

    /// The start of the next game, or `None` once the match is won.
    ///
    /// A position's score stops at 32,767. Only a money session gets there, and its score has no
    /// bearing on play.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let mut contest = Match::new(Rules::default().with_match_length(3));
    /// let mut dice = Dice::new(7);
    /// while let Some(start) = contest.next_game() {
    ///     let random_game = start.playout(&mut dice, 10_000);
    ///     contest.record(&random_game.outcome.unwrap())?;
    /// }
    /// assert!(contest.score(contest.winner().unwrap()) >= 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn next_game(&self) -> Option<Position> {
        if self.winner().is_some() {
            return None;
        }
        Some(Position {
            score: self.score.map(|points| points.min(MAX_SCORE) as u16),
            crawford_game: self.crawford_game,
            ..Position::new(self.rules)
        })
    }

    /// Adds the result of a game, from a [`Position`] or a [`Game`](rules_core::Game).
    ///
    /// # Errors
    ///
    /// If the match is over or the result has no winner. Nothing changes.
    pub fn record<E>(&mut self, outcome: &Outcome<E>) -> Result<(), MatchError> {
        if let Some(winner) = self.winner() {
            return Err(MatchError::Over(winner));
        }
        let side = outcome.winner().and_then(Side::from_player).ok_or(MatchError::NoWinner)?;
        let before = self.score;
        self.score[side as usize] = self.score(side).saturating_add(outcome.points());
        self.crawford_game = starts_crawford(self.rules, before, self.score);
        Ok(())
    }

    /// Gives the match to the opponent of `loser`, whose score rises to the match length.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let mut contest = Match::new(Rules::default().with_match_length(7));
    /// contest.forfeit(Side::X)?;
    /// assert_eq!(contest.winner(), Some(Side::O));
    /// # Ok::<(), backgammon_rules::MatchError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the match is over or is a money session. Nothing changes.
    pub fn forfeit(&mut self, loser: Side) -> Result<(), MatchError> {
        if let Some(winner) = self.winner() {
            return Err(MatchError::Over(winner));
        }
        let length = self.rules.match_length().ok_or(MatchError::MoneySession)?;
        self.score[loser.opponent() as usize] = length;
        self.crawford_game = false;
        Ok(())
    }

    /// Adds the result of a refereed game, and starts the next one unless the match is then won.
    ///
    /// That game has the same names and tags, and holds the [earlier ones](Game::earlier_games).
    /// A match has one clock, so the next game starts with the time that each player has left.
    /// Whoever runs out of time, forfeits or abandons a game loses the match. In a money session each
    /// game stands alone, with fresh clocks.
    ///
    /// ```
    /// use std::time::Duration;
    /// use backgammon_rules::prelude::*;
    ///
    /// let mut contest = Match::new(Rules::default().with_match_length(7));
    /// let settings = Settings::default().with_time_control("delay 600 12".parse()?);
    /// let mut game = Game::with_settings(contest.next_game().unwrap(), settings);
    /// game.record_roll(game.position().parse_move("31")?)?;
    /// game.elapse(Duration::from_secs(112));
    /// game.act(Side::X.player(), Action::Resign)?;
    ///
    /// let next = contest.continue_after(&game)?.unwrap();
    /// assert_eq!(next.clock().unwrap().remaining(Side::X.player()), Duration::from_secs(500));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the match is over or the game has no winner. Nothing changes.
    pub fn continue_after(
        &mut self,
        game: &Game<Position>,
    ) -> Result<Option<Game<Position>>, MatchError> {
        self.add_game(game)?;
        let is_match = self.rules.match_length().is_some();
        let settings = if is_match { game.carried_settings() } else { game.settings() };
        Ok(self.next_game().map(|start| Game::with_settings(start, settings).following(game)))
    }

    pub(crate) fn add_game(&mut self, game: &Game<Position>) -> Result<(), MatchError> {
        let outcome = game.outcome().ok_or(MatchError::NoWinner)?;
        self.record(&outcome)?;
        if self.rules.match_length().is_some()
            && loses_match(outcome.reason())
            && self.winner().is_none()
            && let Some(winner) = outcome.winner().and_then(Side::from_player)
        {
            self.forfeit(winner.opponent())?;
        }
        Ok(())
    }
}

/// Whether a game that is lost this way loses the whole match.
pub(crate) const fn loses_match<E>(reason: &Reason<E>) -> bool {
    matches!(reason, Reason::Time | Reason::Forfeit | Reason::Abandonment)
}

/// Whether the game at `score` is the Crawford game, when the last one was played at `before`.
pub(crate) fn starts_crawford(rules: Rules, before: [u32; 2], score: [u32; 2]) -> bool {
    let is_match_point = |score| check_score(rules, score, true) != Err(InvalidPosition::Crawford);
    check_score(rules, score, true).is_ok() && !is_match_point(before)
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
#[serde(rename = "Match")]
struct Unchecked {
    rules: Rules,
    score: [u32; 2],
    crawford_game: bool,
}

#[cfg(feature = "serde")]
impl TryFrom<Unchecked> for Match {
    type Error = InvalidPosition;

    fn try_from(Unchecked { rules, score, crawford_game }: Unchecked) -> Result<Self, Self::Error> {
        let stored = Self { rules: rules.normalized(), score, crawford_game };
        let mut running = score;
        if rules.match_length().is_none() {
            // A money session's score has no limit.
            running = [0; 2];
        } else if !crawford_game && let Some(winner) = stored.winner() {
            running[winner as usize] = 0;
        }
        check_score(rules, running, crawford_game)?;
        Ok(stored)
    }
}
