//! The list of games. Nothing else in the family has one.

use crate::Games;

/// The parts that every game of the family has, with the formats of its files.
#[allow(unused_macros, reason = "a build may have no game")]
macro_rules! parts {
    ($position:ty $(, $format:ident)*) => {{
        let parts = crate::Parts::<$position>::with_formats(&[$(crate::FileFormat::$format),*]);
        #[cfg(feature = "bots")]
        let parts = parts.with_evaluator(rules_search::Heuristic);
        #[cfg(feature = "learning")]
        let parts = parts.with_encoder();
        parts.with_diagram().with_picture()
    }};
}

impl Games {
    /// Every game whose feature is on.
    ///
    /// ```
    /// let games = rules_games::Games::all();
    /// assert!(games.games().any(|game| game.name == "backgammon"));
    /// ```
    #[allow(clippy::let_and_return, reason = "any of the games may be the last")]
    pub fn all() -> Self {
        let games = Self::new();
        #[cfg(feature = "chess")]
        let games = games.with(parts!(chess_rules::variant::Position, Pgn, Epd));
        #[cfg(feature = "backgammon")]
        let games = games.with(parts!(backgammon_rules::Position, MatchText));
        #[cfg(feature = "checkers")]
        let games = games.with(parts!(checkers_rules::Position, Pdn));
        #[cfg(feature = "draughts")]
        let games = games.with(parts!(draughts_rules::Position, Pdn));
        #[cfg(feature = "halma")]
        let games = games.with(parts!(halma_rules::Position));
        #[cfg(feature = "ludo")]
        let games = games.with(parts!(ludo_rules::Position));
        #[cfg(feature = "tictactoe")]
        let games = games.with(parts!(tictactoe_rules::Position));
        games
    }
}
