//! The samplers of every game, and what is built on them.

mod conformance;
mod generators;
mod planted;
mod rare;
mod shares;
mod suite;
mod unchecked;

/// Makes a test of a generic function for each game.
macro_rules! for_every_game {
    ($test:ident) => {
        mod $test {
            crate::for_every_game!($test:
                backgammon backgammon_rules, checkers checkers_rules, chess chess_rules,
                draughts draughts_rules,
                halma halma_rules, ludo ludo_rules, tictactoe tictactoe_rules
            );
        }
    };
    ($test:ident: $($name:ident $game:ident),*) => {$(
        #[test]
        fn $name() {
            super::$test::<$game::Position>();
        }
    )*};
}
use for_every_game;
