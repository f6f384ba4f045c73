//! Undo, stepping back, offers, clocks and matches.

use std::time::Duration;

use serde_json::json;

use crate::Page;

const PEOPLE: [&str; 2] = ["person", "person"];

fn press(page: &mut Page, button: &str) {
    let act = page.screen().pointer(button).unwrap()["act"].clone();
    page.send(json!({ "act": act }));
}

#[test]
fn undo_takes_back_the_bots_reply_too() {
    let mut page = Page::new();
    assert_eq!(page.screen()["can_undo"], false);
    page.type_moves("e4");
    page.wait();
    assert_eq!(page.moves().len(), 2);
    page.send(json!("undo"));
    assert_eq!(page.screen(), Page::new().screen());
}

#[test]
fn undo_brings_the_same_dice_even_after_a_reload() {
    let start = json!({ "game": "backgammon", "variant": "cubeless" });
    let mut page = Page::start(start, &PEOPLE);
    let play_on = |page: &mut Page| {
        (0..6).for_each(|_| page.make_a_move());
        page.moves()
    };
    let first = play_on(&mut page);
    while page.attempt(json!("undo")).is_ok() {}
    assert!(page.moves().is_empty());

    let mut reloaded = Page::with_secret(8);
    reloaded.send(json!({ "restore": page.stored() }));
    assert_eq!(play_on(&mut reloaded), first);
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
    page.type_moves("e4");
    press(&mut page, "/draw");
    assert_eq!(page.screen()["offer"]["text"], "Black offers a draw. Does White accept?");
    press(&mut page, "/offer/answers/0");
    assert_eq!(page.screen()["status"], "Draw: agreement");

    page.send(json!("undo"));
    assert_eq!(page.screen()["offer"], json!(null));
    assert_eq!(page.screen()["status"], "Black to move");
}

#[test]
fn a_repetition_can_be_claimed() {
    let mut page = Page::start(json!({ "game": "chess" }), &PEOPLE);
    page.type_moves("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8");
    assert_eq!(page.screen()["draw"]["label"], "Claim draw");
    press(&mut page, "/draw");
    assert!(page.screen()["status"].as_str().unwrap().starts_with("Draw: threefold"));
}

#[test]
fn one_of_three_resigns_and_the_others_play_on() {
    let mut page = Page::start(json!({ "game": "halma", "players": 3 }), &["person"; 3]);
    press(&mut page, "/resignation/answers/0");
    assert_eq!(page.screen()["players"][0]["place"], 3);
    page.make_a_move();
    press(&mut page, "/resignation/answers/0");
    assert_eq!(page.screen()["status"], "Seat 2 wins: resignation");
    assert_eq!(page.screen()["players"][2]["place"], 2);
}

#[test]
fn a_match_goes_on_with_its_score() {
    let start = json!({ "game": "backgammon", "options": ["match=2"] });
    let mut page = Page::start(start, &["person", "easy"]);
    assert_eq!(page.screen()["draw"], json!(null));
    for has_next_game in [true, false] {
        assert_eq!(page.screen()["resignation"]["answers"][0]["label"], "Offer 1 point");
        press(&mut page, "/resignation/answers/0");
        page.wait();
        assert_eq!(page.screen()["status"], "O wins: resignation");
        assert_eq!(page.screen()["has_next_game"], has_next_game);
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
    assert_eq!(page.screen(), before);
}
