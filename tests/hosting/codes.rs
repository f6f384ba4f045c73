//! The codes that a client translates are the ones in the manual.

use std::collections::BTreeSet;

use rules_core::{Coded, Dice, Message, Random};

use crate::{open, play, registry};

const MANUAL: &str = include_str!("../../crates/rules-core/guide/codes.md");

fn check_listed(section: &str, message: &Message) {
    let mut sections = MANUAL.split("\n## ");
    let text = sections.find(|text| text.starts_with(&format!("`{section}`"))).unwrap();
    let args: Vec<&str> = message.args.keys().map(String::as_str).collect();
    let entry = format!("`{}({})`", message.code, args.join(", ")).replace("()", "");
    assert!(text.contains(&entry), "{section}: {entry} is not in guide/codes.md");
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
