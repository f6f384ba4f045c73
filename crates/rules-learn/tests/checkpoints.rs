//! A checkpoint resumes exactly, and a damaged one is refused.

use rules_core::prelude::*;
use rules_learn::{Batch, Encoder, Env, Learnable};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

fn stored<T: Serialize + DeserializeOwned>(value: &T) -> T {
    postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap()
}

/// Plays one batch straight through, and stores and resumes its twin before every step.
fn assert_resumes_exactly<P: Learnable + Serialize + DeserializeOwned>(model: Env<P>) {
    let mut batch = Batch::new(&model, 2);
    let mut twin = Batch::new(&model, 2);
    let mut expected = batch.storage();
    let mut found = batch.storage();
    batch.observe(&mut expected.buffers()).unwrap();
    let mut policy = Dice::new(2);
    for _ in 0..300 {
        twin = stored(&twin);
        twin.observe(&mut found.buffers()).unwrap();
        assert!(found == expected, "{batch:?}");

        let choose = |env: &Env<P>| env.random_action(&mut policy).unwrap();
        let actions: Vec<u16> = batch.envs().iter().map(choose).collect();
        batch.step(&actions, &mut expected.buffers()).unwrap();
        twin.step(&actions, &mut found.buffers()).unwrap();
        assert!(found == expected, "{batch:?}");
    }
}

fn env<P: Learnable>(start: P) -> Env<P> {
    Env::new(start, Dice::new(1).stream(3), 250).unwrap()
}

#[test]
fn every_game_resumes_exactly_at_every_step() {
    let gammon = "XGID=-D-----------o------------:1:1:1:00:0:0:0:0:10";
    assert_resumes_exactly(
        env(gammon.parse::<backgammon_rules::Position>().unwrap()).without_points(),
    );
    assert_resumes_exactly(env(backgammon_rules::Position::default()));
    assert_resumes_exactly(env(checkers_rules::Position::default()));
    assert_resumes_exactly(env(chess_rules::Position::default()));
    assert_resumes_exactly(env(chess_rules::variant::Position::variant("crazyhouse").unwrap()));
    assert_resumes_exactly(env(draughts_rules::Position::default()));
    assert_resumes_exactly(env(halma_rules::Position::default()));
    assert_resumes_exactly(env(ludo_rules::Position::default()));
    assert_resumes_exactly(env(tictactoe_rules::Position::default()));
}

#[test]
fn checkpoints_and_forks_remember_repetitions() {
    let mut env = env(chess_rules::Position::default());
    for text in ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2) {
        env = stored(&env).fork(&mut Dice::new(2));
        let mv = env.position().parse_move(text).unwrap();
        env.step(env.encoder().actions_for(env.position(), mv).unwrap()[0]).unwrap();
    }
    let draw = Outcome::draw(chess_rules::Ending::ThreefoldRepetition);
    assert_eq!(stored(&env).outcome(), Some(draw));
}

#[test]
fn a_damaged_checkpoint_is_refused() {
    type Draughts = draughts_rules::Position;

    let international = env(Draughts::default());
    let russian = env(Draughts::variant("russian").unwrap());
    let refusal = |field: &str, value: Value| {
        let mut checkpoint = json!(international);
        checkpoint[field] = value;
        serde_json::from_value::<Env<Draughts>>(checkpoint).unwrap_err().to_string()
    };
    assert!(refusal("encoder_version", json!(2)).contains("encoder version 2, not 1"));
    assert!(refusal("position", json!(russian.position())).contains("another variant"));
    assert!(refusal("actions", json!([u16::MAX])).contains("action 65535"));
    assert!(refusal("actions", json!([international.legal_actions()[0]])).contains("action"));

    let mixed = serde_json::from_value::<Batch<Draughts>>(
        json!({ "starts": [], "tables": [international, russian] }),
    );
    assert!(mixed.unwrap_err().to_string().contains("different variants"));
}

fn assert_other_variants_are_refused<P: Learnable + Notation + Serialize + DeserializeOwned>() {
    let starts: Vec<P> = P::VARIANTS.iter().filter_map(|name| P::variant(name)).collect();
    for start in &starts {
        let mut checkpoint = json!(env(start.clone()));
        for other in &starts {
            checkpoint["position"] = json!(other);
            let resumed = serde_json::from_value::<Env<P>>(checkpoint.clone());
            assert_eq!(resumed.is_ok(), other == start, "{other} in {start}");
        }
    }
}

#[test]
fn a_position_of_another_variant_in_a_checkpoint_is_refused() {
    assert_other_variants_are_refused::<draughts_rules::Position>();
    assert_other_variants_are_refused::<halma_rules::Position>();
}
