//! Saved games of every kind, in JSON and postcard.
#![no_main]

use libfuzzer_sys::fuzz_target;
use rules_core::{Game, Notation, SavedGame};

fn reload<P: Notation>(saved: &SavedGame) {
    let Ok(mut game) = Game::<P>::load(saved) else { return };
    assert_eq!(
        serde_json::from_str::<Game<P>>(&serde_json::to_string(&game).unwrap()).unwrap(),
        game
    );
    assert_eq!(
        postcard::from_bytes::<Game<P>>(&postcard::to_allocvec(&game).unwrap()).unwrap(),
        game
    );
    while game.undo_event().is_some() {}
    assert_eq!((game.position(), game.occurrences()), (game.start(), 1));
}

fuzz_target!(|bytes: &[u8]| {
    let Some(saved) =
        serde_json::from_slice(bytes).ok().or_else(|| postcard::from_bytes(bytes).ok())
    else {
        return;
    };
    reload::<backgammon_rules::Position>(&saved);
    reload::<checkers_rules::Position>(&saved);
    reload::<chess_rules::Position>(&saved);
    reload::<halma_rules::Position>(&saved);
    reload::<ludo_rules::Position>(&saved);
    reload::<tictactoe_rules::Position>(&saved);
});
