//! The codes that a client translates are the ones in the catalog.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use rules_core::{Action, Coded, Dice, Message, Player, Random, Settings, Start};
use serde_json::{Value, json};

use crate::{ANN, BOB, open, play, registry};

static CATALOG: LazyLock<Value> = LazyLock::new(|| serde_json::from_str(Message::CATALOG).unwrap());

/// The library words these by their arguments, and the catalog has one text for all cases.
const REWORDED: [&str; 5] =
    ["no-such-piece", "jump-compulsory", "most-pieces", "ambiguous", "no-such-square"];

/// Without what English puts between the items of a list.
fn words(text: &str) -> String {
    text.to_lowercase().replace(" or ", "").replace([' ', ','], "")
}

fn check_listed(section: &str, message: &Message) {
    let entry = &CATALOG[section][&message.code];
    assert_eq!(entry["args"], json!(message.args.keys().collect::<Vec<_>>()), "{message:?}");
    let mut text = entry["text"].as_str().unwrap().to_string();
    for (name, value) in &message.args {
        text = text.replace(&format!("{{{name}}}"), value);
    }
    if !REWORDED.contains(&message.code.as_str()) {
        assert_eq!(words(&text), words(&message.text), "{section}");
    }
}

#[test]
fn catalog_has_every_code_of_the_sources_and_its_texts_use_only_their_arguments() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates");
    let mut sources = vec![
        ("common", "rules-core/src/referee/error.rs".to_string()),
        ("common", "rules-core/src/hosting/registry/start.rs".to_string()),
        ("common", "rules-core/src/board/entry/error.rs".to_string()),
    ];
    sources
        .extend(registry().games().map(|it| (it.name, format!("{}-rules/src/codes.rs", it.name))));
    for (section, path) in sources {
        let source = std::fs::read_to_string(crates.join(path)).unwrap();
        for call in [" message(\"", " plain(\"", " about(\"", " on(\"", " between(\""] {
            for rest in source.split(call).skip(1) {
                let code = rest.split('"').next().unwrap();
                assert!(CATALOG[section][code].is_object(), "{section} lacks {code}");
            }
        }
        for (code, entry) in CATALOG[section].as_object().unwrap() {
            for rest in entry["text"].as_str().unwrap().split('{').skip(1) {
                let name = json!(rest.split('}').next());
                assert!(entry["args"].as_array().unwrap().contains(&name), "{code}: {name}");
            }
        }
    }
}

#[test]
fn refusals_of_any_game_are_listed() {
    for start in [
        Start::new("go"),
        Start::new("chess").with_variant("cubic"),
        Start::new("chess").with_position("?"),
        Start::new("ludo").with_players(7),
        Start::new("ludo").with_option("snakes"),
        Start::new("ludo").with_option("blocks=7"),
    ] {
        let opened = registry().open(&start, Settings::default(), &mut Dice::new(1));
        check_listed("common", &opened.unwrap_err().message());
    }
    for (player, action) in [
        (BOB, Action::Move("e5".into())),
        (BOB, Action::Premove("e5".into())),
        (ANN, Action::OfferTakeback),
        (ANN, Action::OfferResignation(2)),
        (Player::new(5), Action::Resign),
    ] {
        check_listed("common", &open("chess", &[]).act(player, action).unwrap_err().message());
    }
    check_listed("common", &open("chess", &[]).set_tag("a b", "c").unwrap_err().message());
}

#[test]
fn refusals_and_endings_of_random_games_are_listed() {
    let mut dice = Dice::new(1);
    for info in registry().games() {
        let mut codes = BTreeSet::new();
        let mut texts = vec!["?".to_string(), "pass".to_string()];
        let mut game = open(info.name, &["automatic-claims"]);
        for _ in 0..3000 {
            if let Some(outcome) = game.snapshot().outcome {
                check_listed(info.name, outcome.reason());
                game = open(info.name, &["automatic-claims"]);
            }
            let stranger = &texts[dice.below(texts.len() as u32) as usize];
            match game.play(stranger) {
                Ok(()) => continue,
                Err(refusal) => {
                    assert_eq!(refusal.message().text, refusal.to_string());
                    check_listed(info.name, &refusal.message());
                    codes.insert(refusal.message().code);
                }
            }
            let mut moves = game.legal_moves();
            let mv = moves.swap_remove(dice.below(moves.len() as u32) as usize);
            game.play(&mv).unwrap();
            texts.push(mv);
        }
        assert!(codes.len() >= 2, "{}: {codes:?}", info.name);
    }
}

#[test]
fn arguments_name_what_is_in_the_way() {
    let mut game = open("chess", &[]);
    play(&mut *game, "e4 e5 Qh5");
    let message = game.play("f6").unwrap_err().message();
    assert_eq!(message.code, "pinned");
    let args = serde_json::json!({ "attacker": "queen", "by": "h5", "from": "f7", "role": "pawn" });
    assert_eq!(serde_json::json!(message.args), args);
}
