//! The stored game, which links hold too.

use std::time::Duration;

use rules_core::{AnyGame, Game};
use serde_json::{Value, json};

use crate::Page;

#[test]
fn a_reload_keeps_the_time_that_has_run() {
    let start = json!({ "game": "chess" });
    let mut page = Page::start_with(start, &["person", "hard"], &["sudden-death 60"]);
    page.now = Duration::from_secs(20);
    let mut reloaded = Page::new();
    reloaded.send(json!({ "restore": page.stored() }));
    assert_eq!(reloaded.screen()["players"], page.screen()["players"]);
    assert_eq!(reloaded.screen()["flag_in_ms"], 40_000);
}

#[test]
fn a_bad_stored_game_is_refused_and_the_game_is_kept() {
    let mut page = Page::new();
    page.type_moves("e4");
    let before = page.stored();
    let with = |pointer: &str, value: Value| {
        let mut stored: Value = serde_json::from_str(&before).unwrap();
        *stored.pointer_mut(pointer).unwrap() = value;
        stored.to_string()
    };
    for (bad, cause) in [
        (before[..before.len() - 8].to_string(), "EOF"),
        (" ".repeat(2_000_001), "limit of 2 MB"),
        ("[]".into(), "invalid length"),
        (with("/setup/seats", json!(["person"])), "needs 2 seats"),
        (with("/key", json!("7")), "64 hexadecimal digits"),
        (with("/game/game", json!("go")), "`go`"),
        (with("/game/last_change", json!(9)), "checksum"),
    ] {
        let refusal = page.refusal(json!({ "restore": bad }));
        assert!(refusal.contains(cause), "{refusal}");
        assert_eq!(page.stored(), before);
    }
}

#[test]
fn a_game_that_never_ends_is_stopped_while_it_can_still_be_stored() {
    let mut game: Box<dyn AnyGame> = Box::new(Game::new(halma_rules::Position::default()));
    let mut to_and_fro = Vec::new();
    for _ in 0..2 {
        to_and_fro.push(game.legal_moves().into_iter().min_by_key(String::len).unwrap());
        game.play(to_and_fro.last().unwrap()).unwrap();
    }
    for index in 0..2 {
        to_and_fro.push(to_and_fro[index].rsplit('-').collect::<Vec<_>>().join("-"));
    }
    let mut save_after = |plies| {
        while game.plies() < plies {
            game.play(&to_and_fro[game.plies() % 4]).unwrap();
        }
        serde_json::to_vec(&game.save()).unwrap()
    };

    let mut page = Page::new();
    page.open("", &save_after(9_950), 0).unwrap();
    assert_eq!(page.screen()["status"], "Stopped without a result");
    assert!(page.stored().len() < rules_web_engine::wasm::max_bytes());
    assert!(page.open("", &save_after(10_001), 0).unwrap_err().contains("limit of 10000 plies"));
}

/// Each line has what version 0.1.1 stored, what it showed, and what it logged as play went on.
#[test]
fn a_game_of_version_0_1_1_opens_whole_and_goes_on_with_the_same_dice() {
    let events = |page: &Page| {
        let stored: Value = serde_json::from_str(&page.stored()).unwrap();
        stored["game"]["events"].as_array().unwrap().clone()
    };
    for line in include_str!("../data/version-0.1.1.jsonl").lines() {
        let old: Value = serde_json::from_str(line).unwrap();
        let mut page = Page::new();
        page.send(json!({ "restore": old["stored"] }));
        page.send(json!({ "restore": page.stored() }));
        let screen = page.screen();
        assert_eq!(screen["position"], old["position"]);
        assert_eq!(page.moves().len(), old["moves"]);
        assert_eq!(
            json!([screen["players"][0]["name"], screen["players"][1]["name"]]),
            old["names"]
        );

        let known = events(&page).len();
        let later = old["later_events"].as_array().unwrap();
        for (_, mv) in later.iter().filter_map(|event| event.as_str()?.split_once(" move ")) {
            page.send(json!({ "type": mv }));
        }
        assert_eq!(&events(&page)[known..], later);
    }
}
