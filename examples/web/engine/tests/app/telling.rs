//! What the page says is happening.

use serde_json::json;

use crate::Page;

#[test]
fn the_last_game_of_a_match_names_its_winner_and_score() {
    let mut page = Page::at("backgammon", "XGID=-A----------------------b-:0:0:1:21:2:1:0:3:10");
    assert_eq!(page.screen()["status"], "X to play 2-1");
    page.type_moves("1/off");
    let screen = page.screen();
    assert_eq!(screen["status"], "X wins the match 3-1");
    assert_eq!(screen["players"][0]["score"], 3);
    assert!(screen["board"]["picture"].as_str().unwrap().contains("score 3 of 3"));
}

#[test]
fn a_double_is_told_and_the_points_keep_their_numbers() {
    let mut page = Page::at("backgammon", "XGID=-b----E-C---eE---c-e----B-:0:0:-1:00:0:0:0:0:10");
    let numbers = |page: &Page| {
        let picture = page.screen()["board"]["picture"].as_str().unwrap().to_string();
        picture.split("<text").find(|text| text.contains(">24<")).unwrap().to_string()
    };
    assert_eq!(page.screen()["status"], "O to roll or double");
    assert_eq!(page.screen()["choices"][0], json!({ "name": "no-double", "label": "roll" }));
    assert_eq!(page.refusal(json!({ "click": "13" })), "choose first: roll or double");
    page.type_moves("double");
    assert_eq!(page.screen()["status"], "O doubles to 2. X to take or drop");
    let on_os_roll = numbers(&page);
    page.type_moves("take");
    page.make_a_move();
    assert_eq!(numbers(&page), on_os_roll);
}

#[test]
fn ludo_names_the_colour_the_roll_the_cells_and_a_capture() {
    let mut page = Page::at("ludo", "cross y,y,y,24/-/y,y,y,1/- 1 3 0 -");
    assert_eq!(page.screen()["status"], "Red to play 3");
    page.make_a_move();
    let listed = page.moves().remove(0);
    assert_eq!(listed, "o8-m9 takes Yellow");
    assert_eq!(page.screen()["recent"], format!("Red played {listed}"));

    page.send(json!("undo"));
    page.type_moves("o8-m9");
    assert_eq!(page.moves(), [listed]);
}

#[test]
fn a_person_who_finishes_is_told_at_once() {
    let start =
        json!({ "game": "ludo", "position": "cross 55,56,56,56/y,y,y,y/y,y,y,y/y,y,y,y 1 1 0 -" });
    let mut page = Page::start(start, &["person", "easy", "easy", "easy"]);
    page.make_a_move();
    let screen = page.screen();
    assert_eq!(screen["finishers"], "Red finishes 1st. The others play on.");
    assert_eq!(screen["job"]["pause_ms"], 0);
    assert!(page.moves()[0].ends_with("-home"));
}

#[test]
fn a_draw_has_no_first_place() {
    let mut page = Page::new();
    page.open("", b"1. e4 e5 1/2-1/2", 0).unwrap();
    assert!(page.screen()["status"].as_str().unwrap().starts_with("Draw"));
    assert_eq!(page.screen()["players"][1]["place"], "Draw");
}

#[test]
fn the_opening_is_that_of_the_position_on_the_screen() {
    let mut page = Page::start(json!({ "game": "chess" }), &["person"; 2]);
    page.type_moves("e4 c5");
    assert_eq!(page.screen()["notes"], json!(["B20 Sicilian Defense"]));
    page.send(json!({ "show": 0 }));
    assert_eq!(page.screen()["notes"], json!([]));
}

#[test]
fn a_solved_ending_has_a_verdict() {
    for (game, position, verdict) in [
        ("tictactoe", ".../.../...", "A draw with best play"),
        ("tictactoe", "XO./.../...", "X wins in 3 moves with best play"),
        ("tictactoe", "XO./XO./X..", ""),
        ("checkers", "B:W14:B10", "Black wins in 1 move with best play"),
    ] {
        let mut page = Page::at(game, position);
        page.wait();
        assert_eq!(page.screen()["notes"][0].as_str().unwrap_or_default(), verdict);
    }
}
