//! Saves of every release open with the history, result and clocks that they had.
//!
//! `fixtures/saves-v1.jsonl` was written by release 0.1.0, with what that release read from each
//! save. It uses every kind of event and clock, and must never be edited.

use rules_core::{AnyGame, Game, Player, SavedGame};
use serde_json::{Value, json};

#[derive(serde::Deserialize)]
struct Fixture {
    name: String,
    save: SavedGame,
    /// The same save in postcard, as hexadecimal digits.
    postcard: String,
    expected: Value,
}

fn fixtures() -> Vec<Fixture> {
    let lines = include_str!("fixtures/saves-v1.jsonl").lines();
    lines.map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn load(saved: &SavedGame) -> Box<dyn AnyGame> {
    match saved.name() {
        "backgammon" => Box::new(Game::<backgammon_rules::Position>::load(saved).unwrap()),
        "checkers" => Box::new(Game::<checkers_rules::Position>::load(saved).unwrap()),
        "chess" => Box::new(Game::<chess_rules::Position>::load(saved).unwrap()),
        "halma" => Box::new(Game::<halma_rules::Position>::load(saved).unwrap()),
        "ludo" => Box::new(Game::<ludo_rules::Position>::load(saved).unwrap()),
        _ => Box::new(Game::<tictactoe_rules::Position>::load(saved).unwrap()),
    }
}

fn facts(game: &dyn AnyGame) -> Value {
    let clock = game.clock().map(|clock| {
        let remaining: Vec<String> = Player::all(game.player_count())
            .map(|player| format!("{:?}", clock.remaining(player)))
            .collect();
        json!({
            "remaining": remaining,
            "this_turn": format!("{:?}", clock.this_turn()),
            "called": clock.is_called(),
        })
    });
    let resignation =
        game.resignation_offer().map(|offer| json!([offer.player, offer.level, offer.points]));
    json!({
        "history": game.history(),
        "position": game.position(),
        "outcome": game.outcome(),
        "clock": clock,
        "draw_offers": game.draw_offers(),
        "resignation": resignation,
    })
}

fn bytes(hex: &str) -> Vec<u8> {
    let pairs = (0..hex.len()).step_by(2).map(|at| &hex[at..at + 2]);
    pairs.map(|pair| u8::from_str_radix(pair, 16).unwrap()).collect()
}

#[test]
fn version_1_saves_open_as_they_were() {
    let fixtures = fixtures();
    assert_eq!(fixtures.len(), 56);
    for Fixture { name, save, postcard, expected } in fixtures {
        assert_eq!(facts(&*load(&save)), expected, "{}: {name}", save.name());
        let binary: SavedGame = postcard::from_bytes(&bytes(&postcard)).unwrap();
        assert_eq!(binary, save, "{name}");
    }
}

#[test]
fn version_1_saves_stay_as_they_were_when_saved_again() {
    for Fixture { name, save, expected, .. } in fixtures() {
        let mut game = load(&save);
        for _ in 0..2 {
            let text = serde_json::to_string(&game.save()).unwrap();
            game = load(&serde_json::from_str(&text).unwrap());
            assert_eq!(facts(&*game), expected, "{}: {name}", save.name());
        }
    }
}
