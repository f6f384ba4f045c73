//! Undo, stepping back, offers, clocks and matches.

use std::time::Duration;

use serde_json::json;

use crate::Page;

const PEOPLE: [&str; 2] = ["person", "person"];

#[test]
fn undo_takes_back_the_bots_reply_too() {
    let mut page = Page::new();
    assert_eq!(page.screen()["can_undo"], false);
    page.type_moves("e4");
    page.wait();
    assert_eq!(page.moves().len(), 2);
    page.send(json!("undo"));
    assert_eq!(page.screen()["position"], Page::new().screen()["position"]);
    assert!(page.moves().is_empty());
}

#[test]
fn undo_keeps_the_roll_and_brings_new_ones_after_it() {
    let start = json!({ "game": "backgammon", "variant": "cubeless" });
    let mut page = Page::start(start, &PEOPLE);
    let rolls = |page: &mut Page| {
        (0..6).for_each(|_| page.make_a_move());
        page.moves().iter().map(|mv| mv[..2].to_string()).collect::<Vec<_>>()
    };
    let seen = rolls(&mut page);
    while page.attempt(json!("undo")).is_ok() {}
    assert!(page.moves().is_empty());

    let mut reloaded = Page::with_secret(8);
    reloaded.send(json!({ "restore": page.stored() }));
    let after_undo = rolls(&mut page);
    assert_eq!(after_undo[0], seen[0]);
    assert_ne!(after_undo[1..], seen[1..]);
    assert_eq!(rolls(&mut reloaded), after_undo);

    page.send(json!({ "show": page.screen()["moves"][0]["ply"] }));
    page.send(json!("play-on"));
    assert_ne!(rolls(&mut page)[1..6], after_undo[1..]);
}

#[test]
fn the_side_that_waits_can_resign_and_offer_a_draw() {
    let mut page = Page::start(json!({ "game": "chess" }), &PEOPLE);
    page.type_moves("e4 e5");
    page.press("/draw/answers/1");
    assert_eq!(page.screen()["offer"]["text"], "Black offers a draw. Does White accept?");
    assert_eq!(page.screen()["resignation"]["answers"][1]["label"], "Black resigns");
    page.press("/resignation/answers/1");
    assert_eq!(page.screen()["status"], "White wins: resignation");
}

#[test]
fn undo_passes_over_forced_passes() {
    let mut page = Page::start(json!({ "game": "ludo", "players": 2 }), &PEOPLE);
    page.wait();
    assert!(page.moves().iter().all(|mv| mv.ends_with("pass")));
    assert_eq!(page.screen()["can_undo"], false);
    let before = page.screen()["position"].clone();
    page.make_a_move();
    page.wait();
    page.send(json!("undo"));
    assert_eq!(page.screen()["position"], before);
}

#[test]
fn an_earlier_position_is_shown_but_takes_no_move() {
    let mut page = Page::start(json!({ "game": "tictactoe" }), &PEOPLE);
    page.click("b2 a1 c3");
    page.send(json!({ "show": 1 }));
    assert_eq!(page.screen()["position"], ".../.X./...");
    assert!(page.refusal(json!({ "click": "a3" })).contains("earlier position"));
    assert_eq!(page.send(json!({ "show": 2 }))["added"], json!([["a1", 1]]));
    page.send(json!({ "show": 3 }));
    page.click("a3");
    assert_eq!(page.moves(), ["b2", "a1", "c3", "a3"]);
}

#[test]
fn a_draw_is_offered_accepted_and_taken_back() {
    let mut page = Page::start(json!({ "game": "chess" }), &PEOPLE);
    page.type_moves("e4 e5 Nf3");
    page.press("/draw/answers/0");
    assert_eq!(page.screen()["offer"]["text"], "Black offers a draw. Does White accept?");
    page.press("/offer/answers/0");
    assert_eq!(page.screen()["status"], "Draw: agreement");

    page.send(json!("undo"));
    assert_eq!(page.screen()["offer"], json!(null));
    assert_eq!(page.screen()["status"], "Black to move");
}

#[test]
fn a_repetition_can_be_claimed() {
    let mut page = Page::start(json!({ "game": "chess" }), &PEOPLE);
    page.type_moves("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8");
    assert_eq!(page.screen()["draw"]["text"], "Claim draw");
    page.press("/draw/answers/0");
    assert!(page.screen()["status"].as_str().unwrap().starts_with("Draw: threefold"));
}

#[test]
fn one_of_three_resigns_and_the_others_play_on() {
    let mut page = Page::start(json!({ "game": "halma", "players": 3 }), &["person"; 3]);
    page.press("/resignation/answers/0");
    assert_eq!(page.screen()["players"][0]["place"], "3rd");
    page.make_a_move();
    page.press("/resignation/answers/0");
    assert_eq!(page.screen()["status"], "Seat 2 wins: resignation");
    assert_eq!(page.screen()["players"][2]["place"], "2nd");
}

#[test]
fn a_match_goes_on_with_its_score() {
    let start = json!({ "game": "backgammon", "options": ["match=2"] });
    let mut page = Page::start(start, &["person", "easy"]);
    assert_eq!(page.screen()["draw"], json!(null));
    for (status, has_next_game) in
        [("O wins 1 point: resignation", true), ("O wins the match 2-0", false)]
    {
        assert_eq!(page.screen()["resignation"]["answers"][0]["label"], "X offers 1 point");
        page.press("/resignation/answers/0");
        page.wait();
        assert_eq!(page.screen()["status"], status);
        assert_eq!(page.screen()["next_game"].is_string(), has_next_game);
        assert_eq!(page.attempt(json!("next-game")).is_ok(), has_next_game);
    }
}

#[test]
fn a_flag_falls_even_in_mid_move_and_undo_raises_it() {
    let start = json!({ "game": "checkers", "position": "W:W20:B8,16,1" });
    let mut page = Page::start_with(start, &PEOPLE, &["sudden-death 60"]);
    let before = page.screen();
    page.click("20 11");
    page.now = Duration::from_secs(61);
    assert_eq!(page.refusal(json!({ "click": "4" })), "the game is over");
    assert_eq!(page.screen()["status"], "Black wins: time");
    page.send(json!("undo"));
    for part in ["position", "players", "status", "board"] {
        assert_eq!(page.screen()[part], before[part]);
    }
}
