//! The list of games. Nothing else in the family has one.

#[cfg(feature = "learning")]
#[allow(unused_imports, reason = "a build may have no game")]
use {crate::learning::Encoded, rules_learn::Learnable};

use crate::Games;

/// The parts that every game of the family has, with its encoder, its file formats and its solved endings.
#[allow(unused_macros, reason = "a build may have no game")]
macro_rules! parts {
    ($position:ty, $encoder:expr $(, $format:ident)* $(; $is_small:expr)?) => {{
        let parts = crate::Parts::<$position>::with_formats(&[$(crate::FileFormat::$format),*]);
        #[cfg(feature = "bots")]
        let parts = parts.with_evaluator(rules_search::Heuristic);
        #[cfg(feature = "learning")]
        let parts = crate::Parts { learner: Some(|start| Box::new(Encoded(*start, $encoder(start)))), ..parts };
        $(
            #[cfg(feature = "solving")]
            let parts = parts.with_solved_endings($is_small);
        )?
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
        let games = games.with(parts!(
            chess_rules::variant::Position,
            crate::learning::ChessByRules::of,
            Pgn,
            Epd
        ));
        #[cfg(feature = "backgammon")]
        let games = games.with(parts!(backgammon_rules::Position, Learnable::encoder, MatchText));
        #[cfg(feature = "checkers")]
        let games = games.with(parts!(checkers_rules::Position, Learnable::encoder, Pdn; |position| {
            checkers_rules::Side::ALL.iter().flat_map(|&side| position.by_side(side)).count() <= 4
        }));
        #[cfg(feature = "draughts")]
        let games = games.with(parts!(draughts_rules::Position, Learnable::encoder, Pdn; |position| {
            draughts_rules::Side::ALL.iter().flat_map(|&side| position.by_side(side)).count() <= 3
        }));
        #[cfg(feature = "halma")]
        let games = games.with(parts!(halma_rules::Position, Learnable::encoder));
        #[cfg(feature = "ludo")]
        let games = games.with(parts!(ludo_rules::Position, Learnable::encoder));
        #[cfg(feature = "tictactoe")]
        let games = games.with(parts!(tictactoe_rules::Position, Learnable::encoder; |_| true));
        games
    }
}
