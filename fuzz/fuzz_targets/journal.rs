//! Settings and journals: a first line of settings parted by `;`, and then one change a line.
#![no_main]

use libfuzzer_sys::fuzz_target;
use rules_core::{Change, Game, Notation, Settings};

fn follow<P: Notation + Default>(settings: Settings, changes: &str) {
    let mut game = Game::with_settings(P::default(), settings);
    for text in changes.lines() {
        let before = game.snapshot();
        if game.apply(&Change::new(game.last_change() + 1, text)).is_err() {
            assert_eq!(game.snapshot(), before);
        }
    }
    let loaded = Game::<P>::load(&game.save()).unwrap();
    assert_eq!((loaded.snapshot(), &loaded), (game.snapshot(), &game));
}

fuzz_target!(|text: &str| {
    let Some((first, changes)) = text.split_once('\n') else { return };
    let lines: Vec<&str> = first.split_terminator(';').collect();
    let Ok(settings) = serde_json::from_value(lines.into()) else { return };
    follow::<backgammon_rules::Position>(settings, changes);
    follow::<ludo_rules::Position>(settings, changes);
    follow::<tictactoe_rules::Position>(settings, changes);
});
