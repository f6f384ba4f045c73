//! Matches. The latest game holds those before it, so it is all that has to be stored or exported.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::Game;
use crate::{Coded, GameState, Message, Notation, Outcome, Player};

/// How a match stands. [`Game::match_score`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct MatchScore {
    /// The points that win it. A session for money has no length.
    pub length: Option<u32>,
    /// Each player's points, with those of the present game once it is over.
    pub points: Vec<u32>,
    /// Who has won the match.
    pub winner: Option<Player>,
    /// The results of the games that are held, oldest first.
    pub results: Vec<Outcome<Message>>,
}

impl MatchScore {
    /// For a game's own [`Notation::match_score`]: a match of this length at these points.
    ///
    /// ```
    /// use rules_core::{MatchScore, Player};
    ///
    /// assert_eq!(MatchScore::new(Some(7), vec![3, 8]).winner, Some(Player::SECOND));
    /// ```
    pub fn new(length: Option<u32>, points: Vec<u32>) -> Self {
        let winner = length.and_then(|length| points.iter().position(|&won| won >= length));
        let winner = winner.map(|index| Player::new(index as u8));
        Self { length, points, winner, results: Vec::new() }
    }
}

/// Why no game follows. [`Registry::next_game`](crate::Registry::next_game) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoNextGame {
    /// This player has won the match.
    #[error("the match is over: {0} has won")]
    Won(Player),
    /// The game ended without a winner, and the match with it.
    #[error("the match was aborted")]
    Aborted,
    /// The game is not over.
    #[error("the game is still in play")]
    InPlay,
    /// Such games keep no score.
    #[error("the game is not part of a match")]
    NoMatch,
}

impl Coded for NoNextGame {
    fn message(&self) -> Message {
        match self {
            Self::Won(player) => Message::new("match-won", self).with("player", player.index()),
            Self::Aborted => Message::new("match-aborted", self),
            Self::InPlay => Message::new("game-in-play", self),
            Self::NoMatch => Message::new("no-match", self),
        }
    }
}

impl<P: GameState> Game<P> {
    /// The games of the match before this one, oldest first. [`following`](Self::following) has an example.
    pub fn earlier_games(&self) -> impl DoubleEndedIterator<Item = &Self> + ExactSizeIterator {
        self.earlier.iter().map(|game| &**game)
    }

    /// This game as the one that follows `previous` in a match. It holds that game and those before
    /// it, and takes over its names and tags.
    ///
    /// ```
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut first = Game::new(Position::default());
    /// first.set_name(Player::FIRST, "Ann")?;
    /// first.act(Player::SECOND, Action::Resign)?;
    ///
    /// let second = Game::new(Position::default()).following(&first);
    /// assert!(second.earlier_games().eq([&first]));
    /// assert_eq!(second.names(), ["Ann", ""]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn following(mut self, previous: &Self) -> Self {
        let mut last = previous.clone();
        self.earlier = core::mem::take(&mut last.earlier);
        self.earlier.push(Arc::new(last));
        self.tags = previous.tags.clone();
        self.tags.names.resize(self.start().player_count().into(), Default::default());
        for (seat, earlier) in self.seating.seats.iter_mut().zip(previous.seats()) {
            seat.auto_move = earlier.auto_move;
        }
        self
    }
}

impl<P: Notation> Game<P> {
    /// How the match stands, in a game that keeps a score.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::new(Rules::default().with_match_length(7)));
    /// game.abandon(Player::FIRST)?;
    /// let score = game.match_score().unwrap();
    /// assert_eq!(score.points, [0, 7]);
    /// assert_eq!(score.winner, Some(Player::SECOND));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn match_score(&self) -> Option<MatchScore> {
        let mut score = P::match_score(self)?;
        let games = self.earlier_games().chain([self]);
        score.results = games.filter_map(Self::coded_outcome).collect();
        Some(score)
    }

    pub(crate) fn why_no_next_game(&self) -> NoNextGame {
        match P::match_score(self) {
            None => NoNextGame::NoMatch,
            Some(MatchScore { winner: Some(winner), .. }) => NoNextGame::Won(winner),
            Some(_) if self.is_over() => NoNextGame::Aborted,
            Some(_) => NoNextGame::InPlay,
        }
    }
}
