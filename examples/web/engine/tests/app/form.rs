//! The form for a new game.

use rules_web_engine::wasm;
use serde_json::{Value, json};

use crate::{Page, every_variant};

fn preview(page: &Page, wish: &Value) -> Value {
    json!(page.app.preview(&serde_json::from_value(wish.clone()).unwrap()).unwrap())
}

#[test]
fn only_what_can_be_chosen_is_offered() {
    for (wishes, offered) in [
        (json!([]), "match=0 cube=on cube-limit=1024 jacoby=off beavers=off automatic-doubles=0"),
        (json!(["jacoby=on", "match=5"]), "match=5 cube=on cube-limit=1024 crawford=on"),
        (json!(["cube=off", "beavers=on"]), "match=0 cube=off"),
    ] {
        let wish = json!({ "game": "backgammon", "variant": "standard", "options": wishes });
        let words: Vec<&str> = offered.split(' ').chain(["opening-reroll=off"]).collect();
        assert_eq!(preview(&Page::new(), &wish)["start"]["options"], json!(words));
    }
}

#[test]
fn a_number_of_players_never_changes_the_variant() {
    for (game, variant, counts) in
        [("halma", "star3", json!([3])), ("ludo", "classic", json!([2, 3, 4]))]
    {
        let shown =
            preview(&Page::new(), &json!({ "game": game, "variant": variant, "players": 6 }));
        assert_eq!(shown["player_counts"], counts);
        assert_eq!(shown["start"]["players"], json!(null));
    }
}

#[test]
fn every_preview_is_the_game_that_is_dealt() {
    for (wish, players) in every_variant() {
        let mut page = Page::new();
        let shown = preview(&page, &wish);
        let seats = vec!["person"; players];
        let form =
            json!({ "start": shown["start"], "seats": seats, "settings": [], "hurried": false });
        page.send(json!({ "new": form }));
        let save: Value = serde_json::from_str(&page.download("json")).unwrap();
        let start = save["start"].as_str().unwrap();
        assert!(shown["picture"].as_str().unwrap().contains(start), "{wish}");
        assert_eq!(page.screen()["is_untouched"], true, "{wish}");
    }
}

#[test]
fn every_variant_and_option_has_a_title_and_help() {
    for game in serde_json::from_str::<Vec<Value>>(&wasm::games().unwrap()).unwrap() {
        for label in ["variants", "options"].iter().flat_map(|list| game[list].as_array().unwrap())
        {
            assert!(label["title"] != label["name"] && label["help"] != "", "{label}");
        }
    }
}
