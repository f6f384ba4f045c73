//! The form for a new game.

use rules_web_engine::wasm::preview;
use serde_json::{Value, json};

use crate::Page;

#[test]
fn a_switch_shows_what_the_other_options_make_of_it() {
    for (options, crawford) in [
        (json!([]), false),
        (json!(["match=5"]), true),
        (json!(["match=5", "crawford=false"]), false),
    ] {
        let start = json!({ "game": "backgammon", "options": options });
        let shown: Value = serde_json::from_str(&preview(&start.to_string()).unwrap()).unwrap();
        assert_eq!(shown["switches"]["crawford"], crawford, "{options}");
    }
}

#[test]
fn the_variant_is_named_for_its_number_of_players() {
    for (game, asked, shown) in [("halma", "star2", "star3"), ("ludo", "classic", "classic")] {
        let start = json!({ "game": game, "variant": asked, "players": 3 });
        assert_eq!(Page::start(start, &["person"; 3]).screen()["variant"], shown);
    }
}
