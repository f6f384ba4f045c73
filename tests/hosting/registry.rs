//! Opening games by name.

use rules_core::{Coded, Dice, LoadError, OptionValue, Registry, Settings, Start};
use serde_json::{Value, json};

use crate::{open, open_start, play, registry, settings};

fn position(start: Value) -> String {
    open_start(&serde_json::from_value(start).unwrap(), &[]).position()
}

#[test]
fn everything_listed_can_be_opened() {
    let registry = registry();
    assert_eq!(registry.games().len(), 7);
    for game in registry.games() {
        let default = Start::new(game.name).with_variant(game.variants[0].name);
        assert_eq!(open_start(&default, &[]).position(), open(game.name, &[]).position());
        for variant in &game.variants {
            let start = Start::new(game.name).with_variant(variant.name);
            let plain = open_start(&start, &[]);
            assert_eq!(plain.player_count(), variant.players);
            for &count in &variant.player_counts {
                assert_eq!(
                    open_start(&start.clone().with_players(count), &[]).player_count(),
                    count
                );
            }
            for (name, value) in &variant.options {
                let same = start.clone().with_option(format!("{name}={value}"));
                assert_eq!(open_start(&same, &[]).position(), plain.position());
                // The Crawford rule is only for matches.
                if let OptionValue::Switch(on) = value
                    && *name != "crawford"
                {
                    let other = start.clone().with_option(format!("{name}={}", !on));
                    assert_ne!(open_start(&other, &[]).position(), plain.position(), "{name}");
                }
            }
            for number in variant.drawn.iter().flat_map(|all| [*all.start(), *all.end()]) {
                let name = format!("{}-{number}", variant.name);
                assert!(!open_start(&Start::new(game.name).with_variant(name), &[]).is_over());
            }
        }
    }
}

#[test]
fn variant_players_and_options_go_together() {
    let ludo = json!({
        "game": "ludo", "variant": "classic", "players": 2, "options": ["blocks=off", "bounce"]
    });
    assert!(position(ludo).ends_with(" bounce three-sixes"));
    let ballot = json!({ "game": "checkers", "variant": "ballot-1" });
    let giveaway = json!({ "game": "checkers", "variant": "ballot-1", "options": ["giveaway"] });
    assert_eq!(position(giveaway), position(ballot) + " giveaway");
    for options in [["crawford=off", "match=7"], ["match=7", "crawford=off"]] {
        let text = position(json!({ "game": "backgammon", "options": options }));
        let rules = text.parse::<backgammon_rules::Position>().unwrap().rules();
        assert_eq!(rules.to_string(), "match=7 no-crawford");
    }
}

#[test]
fn drawn_start_follows_the_dice() {
    for (game, variant) in [("chess", "chess960"), ("checkers", "ballot")] {
        let start = Start::new(game).with_variant(variant);
        let draw = |seed| {
            registry().open(&start, Settings::default(), &mut Dice::new(seed)).unwrap().position()
        };
        assert_eq!(draw(1), draw(1));
        assert_ne!(draw(1), draw(2));
    }
}

#[test]
fn refusal_to_open_says_what_there_is() {
    let backgammon = |options: &[&str]| json!({ "game": "backgammon", "options": options });
    for (start, code, says) in [
        (json!({ "game": "go" }), "unknown-game", "chess, backgammon"),
        (json!({ "game": "chess", "variant": "chess960-960" }), "unknown-variant", "chess960-959"),
        (json!({ "game": "ludo", "players": 5 }), "player-count", "2 or 3 or 4"),
        (json!({ "game": "chess", "options": ["fast"] }), "unknown-option", "it has none"),
        (json!({ "game": "ludo", "options": ["blocks"] }), "unknown-option", "bounce"),
        (json!({ "game": "ludo", "options": ["bounce=3"] }), "option-value", "`3`"),
        (json!({ "game": "ludo", "options": ["bounce", "bounce=off"] }), "option-value", "`off`"),
        (backgammon(&["match=7", "jacoby"]), "option-value", "`jacoby`"),
        (backgammon(&["match=99999"]), "option-value", "`99999`"),
        (backgammon(&["cube-limit=3"]), "option-value", "`3`"),
        (backgammon(&["match"]), "option-value", "`match`"),
        (json!({ "game": "chess", "position": "8/8" }), "invalid-position", "ranks"),
        (json!({ "game": "chess", "position": "", "players": 2 }), "position-and-variant", "own"),
    ] {
        let start = serde_json::from_value(start).unwrap();
        let refused = registry().open(&start, Settings::default(), &mut Dice::new(1));
        let message = refused.unwrap_err().message();
        assert!(message.code == code && message.text.contains(says), "{message:?}");
    }
    for lines in [&["starting-time 0 60"][..], &["per-turn 60", "starting-time 2 60"]] {
        let refused = registry().open(&Start::new("chess"), settings(lines), &mut Dice::new(1));
        assert_eq!(refused.unwrap_err().message().code, "starting-time");
    }
}

#[test]
fn games_are_exported_and_imported_in_their_own_formats() {
    for (name, moves, extension, holds) in [
        ("chess", "e4", "pgn", "1. e4"),
        ("checkers", "11-15", "pdn", "1. 11-15"),
        ("backgammon", "65 24/13", "mat", "65: 24/"),
    ] {
        let mut game = open(name, &[]);
        play(&mut *game, moves);
        let file = registry().export(&*game).unwrap();
        assert!(file.extension == extension && file.text.contains(holds), "{file:?}");
        let imported = registry().import(name, file.text.as_bytes()).unwrap().next();
        assert_eq!(imported.unwrap().unwrap().game.history(), game.history());
        assert!(Registry::new().export(&*game).is_err());
        let unknown = Registry::new().load(&game.save()).unwrap_err();
        assert_eq!(unknown, LoadError::UnknownGame(name.into()));
    }
}

#[test]
fn every_games_rules_have_a_serde_form() {
    fn round_trip<R: serde::Serialize + serde::de::DeserializeOwned>(rules: R) -> R {
        let rules: R = serde_json::from_value(json!(rules)).unwrap();
        postcard::from_bytes(&postcard::to_allocvec(&rules).unwrap()).unwrap()
    }
    let checkers = checkers_rules::Rules::GIVEAWAY;
    assert_eq!(json!(checkers), json!({ "giveaway": true, "optional_capture": false }));
    assert_eq!(round_trip(checkers), checkers);
    let backgammon = backgammon_rules::Rules::default().with_match_length(5);
    assert_eq!(round_trip(backgammon), backgammon);
    let halma = halma_rules::Rules::new(halma_rules::Variant::Square8);
    assert_eq!(round_trip(halma), halma);
    let ludo = ludo_rules::Rules::new(ludo_rules::Variant::Classic);
    assert_eq!(round_trip(ludo), ludo);
}
