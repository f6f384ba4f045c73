//! Clicks, drags and what they animate.

use serde_json::{Value, json};

use crate::{Page, every_variant};

fn routes(motion: &Value) -> Value {
    motion["slides"].as_array().unwrap().iter().map(|slide| slide["route"].clone()).collect()
}

#[test]
fn every_variant_is_played_by_clicks_against_bots_and_survives_a_reload() {
    for (start, players) in every_variant() {
        let mut seats = vec!["easy"; players];
        seats[0] = "person";
        let mut page = Page::start(start.clone(), &seats);
        for _ in 0..2 {
            page.wait();
            page.make_a_move();
        }
        let mut other = Page::new();
        other.send(json!({ "restore": page.stored() }));
        for part in ["position", "board", "players", "moves", "status", "variant"] {
            assert_eq!(other.screen()[part], page.screen()[part], "{start}");
        }
    }
}

#[test]
fn a_person_sits_at_the_bottom() {
    for game in ["chess", "checkers", "draughts"] {
        for (seats, player) in [(["person", "easy"], 0), (["easy", "person"], 1)] {
            let screen = Page::start(json!({ "game": game }), &seats).screen();
            let picture = screen["board"]["picture"].as_str().unwrap();
            let after = |text: &'_ str, mark: &str| -> String {
                text.split_once(mark).unwrap().1.to_string()
            };
            let piece = after(&after(picture, &format!("piece player-{player}")), "data-on=");
            let cell = piece.split('>').next().unwrap();
            let place = after(&after(picture, &format!("data-cell={cell}")), " y=\"");
            let y: f32 = place.split('"').next().unwrap().parse().unwrap();
            assert!(y > 300.0, "{game}, {seats:?}: {cell} is at {y}");
        }
    }
}

#[test]
fn a_refused_move_names_its_rule() {
    let mut page = Page::at("chess", "4k3/4r3/8/8/8/8/4N3/4K3 w - - 0 1");
    page.click("e2");
    assert_eq!(page.screen()["board"]["open"], json!([]));
    assert!(page.refusal(json!({ "click": "c3" })).contains("e7"));
    assert!(page.refusal(json!({ "click": "e8" })).contains("another player"));
    assert!(page.refusal(json!({ "type": "<b>" })).contains("<b>"));
    assert!(page.moves().is_empty());
}

#[test]
fn a_click_picks_another_piece_up_or_puts_the_same_back() {
    let mut page = Page::new();
    page.click("e2 g1");
    assert_eq!(page.screen()["board"]["open"], json!(["f3", "h3"]));
    page.click("g1");
    assert_eq!(page.screen()["board"]["has_piece_in_hand"], false);
}

#[test]
fn a_promotion_is_chosen_or_taken_back() {
    let mut page = Page::at("chess", "7k/P7/8/8/8/8/7P/K7 w - - 0 1");
    page.click("a7 a8");
    assert_eq!(page.screen()["choices"].as_array().unwrap().len(), 4);
    page.send(json!("undo"));
    assert_eq!(page.screen()["choices"], json!([]));
    page.click("a7 a8");
    page.send(json!({ "choose": "knight" }));
    assert_eq!(page.moves(), ["a8=N"]);
}

#[test]
fn a_multiple_jump_is_entered_hop_by_hop_or_at_once() {
    let mut by_hops = Page::at("checkers", "W:W20:B8,16,1");
    assert_eq!(routes(&by_hops.click("20 11")), json!([["20", "11"]]));
    let last_hop = by_hops.click("4");
    assert_eq!(routes(&last_hop), json!([["11", "4"]]));
    assert_eq!(last_hop["gone"], json!([["8", 0]]));

    let mut at_once = Page::at("checkers", "W:W20:B8,16,1");
    at_once.send(json!({ "lift": "20" }));
    assert_eq!(routes(&at_once.send(json!({ "drop": "4" }))), json!([["20", "11", "4"]]));
    assert_eq!(at_once.moves(), by_hops.moves());
}

#[test]
fn castling_slides_both_pieces_there_and_back() {
    let mut page = Page::at("chess", "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    assert_eq!(routes(&page.click("e1 g1")), json!([["e1", "g1"], ["h1", "f1"]]));
    let back = routes(&page.send(json!("undo")));
    assert!(back.as_array().unwrap().contains(&json!(["g1", "e1"])), "{back}");
    assert!(back.as_array().unwrap().contains(&json!(["f1", "h1"])), "{back}");
}

#[test]
fn a_drop_from_a_pocket_is_a_step() {
    let start = json!({ "game": "chess", "variant": "crazyhouse" });
    let mut page = Page::start(start, &["person", "person"]);
    page.type_moves("e4 d5 exd5 Qxd5");
    let liftable = page.screen()["board"]["liftable"].clone();
    let is_pocket = |cell: &&str| cell.parse::<chess_rules::Square>().is_err();
    let pocket = liftable.as_array().unwrap().iter().filter_map(Value::as_str).find(is_pocket);
    page.click(&format!("{} e4", pocket.unwrap()));
    assert!(page.moves()[4].ends_with("@e4"));
}

#[test]
fn a_lone_person_on_the_star_plays_from_the_bottom() {
    for (seats, is_turned) in [(["person", "easy"], true), (["easy", "person"], false)] {
        let screen = Page::start(json!({ "game": "halma" }), &seats).screen();
        assert_eq!(screen["board"]["is_turned"], is_turned);
    }
}

#[test]
fn a_jump_must_be_finished_before_another_piece_is_touched() {
    let mut page = Page::at("checkers", "W:W20,30:B8,16,1");
    page.click("20 11");
    assert_eq!(page.refusal(json!({ "click": "30" })), "finish the jump of the piece on 11 first");
}
