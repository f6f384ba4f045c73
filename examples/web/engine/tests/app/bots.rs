//! Jobs and their answers.

use std::cell::Cell;
use std::time::Duration;

use rules_web_engine::think;
use serde_json::json;

use crate::Page;

#[test]
fn an_answer_for_an_old_position_is_dropped() {
    let mut page = Page::new();
    page.type_moves("e4");
    let late = page.answer().unwrap();
    page.send(json!("undo"));
    page.type_moves("d4");
    page.send(late);
    assert_eq!(page.moves(), ["d4"]);

    let late = page.answer().unwrap();
    page.send(json!({ "seat": [1, "person"] }));
    page.send(late);
    assert_eq!(page.moves(), ["d4"]);
}

#[test]
fn a_person_cannot_move_for_a_bot() {
    let mut page = Page::new();
    page.type_moves("e4");
    assert_eq!(page.refusal(json!({ "type": "e5" })), "it is Black's turn");
}

#[test]
fn a_job_does_not_hold_the_key_of_the_dice() {
    let page = Page::start(json!({ "game": "ludo", "players": 2 }), &["hard", "hard"]);
    let stored: serde_json::Value = serde_json::from_str(&page.stored()).unwrap();
    let job = page.screen()["job"]["text"].clone();
    assert!(!job.as_str().unwrap().contains(stored["key"].as_str().unwrap()));
}

#[test]
fn a_hint_is_shown_and_not_played() {
    let mut page = Page::at("chess", "7k/8/6K1/8/8/8/8/R7 w - - 0 1");
    page.send(json!("hint"));
    page.wait();
    assert_eq!(page.screen()["status"], "Hint: Ra8#");
    assert!(page.screen()["board"]["picture"].as_str().unwrap().contains(r#"class="arrow""#));
    assert!(page.moves().is_empty());
}

#[test]
fn a_bot_takes_a_draw_unless_it_is_ahead() {
    for (position, status, remarks) in [
        ("4k3/8/8/8/8/8/8/R3K3 w - - 0 9", "Draw: agreement", json!([])),
        ("r3k3/8/8/8/8/8/7P/4K3 w - - 0 9", "White to move", json!(["Black declines"])),
    ] {
        let start = json!({ "game": "chess", "position": position });
        let mut page = Page::start(start, &["person", "easy"]);
        page.press("/draw/answers/0");
        page.wait();
        assert_eq!(page.screen()["status"], status);
        assert_eq!(page.screen()["remarks"], remarks);
    }
}

#[test]
fn bots_finish_a_game_with_dice() {
    let start = json!({ "game": "backgammon", "variant": "hypergammon" });
    let mut page = Page::start(start, &["easy", "easy"]);
    page.wait();
    assert!(page.screen()["status"].as_str().unwrap().contains(" wins"));
    assert!(!page.moves().iter().any(|mv| mv.contains("roll")), "{:?}", page.moves());
}

#[test]
fn a_slow_machine_gets_the_answer_of_a_short_search() {
    let job = |seat| {
        let page = Page::start(json!({ "game": "checkers" }), &[seat, "person"]);
        page.screen()["job"]["text"].as_str().unwrap().to_string()
    };
    let seconds = Cell::new(0);
    let slow_clock = || Duration::from_secs(seconds.replace(seconds.get() + 5));
    let hurried = think(&job("hard"), &slow_clock).unwrap();
    assert_eq!(json!(hurried), json!(think(&job("medium"), &|| Duration::ZERO).unwrap()));
}
