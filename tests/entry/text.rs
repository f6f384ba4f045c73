//! The text and serde forms, and what a client can get wrong in them.

use rules_core::entry::EntryError;
use rules_core::{Coded, Registry, View};
use serde_json::json;

use crate::{entry, registry};

const CHESS: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

#[test]
fn scene_in_mid_move_as_json() {
    let mut entry = entry("checkers", "W:W20:B8,16");
    let first = json!([
        { "text": "20-11", "from": "20", "to": "11", "drag": false },
        { "text": "20-4", "from": "20", "to": "4", "drag": true },
    ]);
    assert_eq!(json!(entry.scene().choices), first);

    assert_eq!(entry.choose("20-11").unwrap(), None);
    let expected = json!({
        "turn": { "move": 1 },
        "pieces": [["8", { "player": 0, "kind": "man" }], ["11", { "player": 1, "kind": "man" }]],
        "dice": [],
        "cube": null,
        "choices": [{ "text": "11-4", "from": "11", "to": "4", "drag": false }],
        "made": ["20-11"],
        "moving": "11",
        "finished": null,
    });
    assert_eq!(json!(entry.scene()), expected);

    let copy = entry.clone();
    assert_eq!(entry.choose("11-4").unwrap(), entry.scene().finished);
    assert_eq!(json!(copy.scene()), expected);
}

#[test]
fn dice_cube_layout_and_effects_as_json() {
    let mut backgammon =
        entry("backgammon", "XGID=-b----E-C---eE---c-e----B-:1:-1:1:42:0:0:0:0:10");
    backgammon.choose("X8-X6").unwrap();
    let scene = json!(backgammon.scene());
    assert_eq!(scene["dice"], json!([{ "pips": 4, "used": false }, { "pips": 2, "used": true }]));
    assert_eq!(scene["cube"], json!({ "value": 2, "owner": 1, "offered": null }));

    let tictactoe = entry("tictactoe", ".../.../...");
    let layout = json!(tictactoe.layout(false));
    assert_eq!(layout["size"], json!([360.0, 360.0]));
    let area = json!({ "x": 30.0, "y": 30.0, "width": 100.0, "height": 100.0 });
    assert_eq!(layout["cells"][0], json!(["a3", area]));
    let place =
        json!({ "effect": "place", "cell": "b2", "token": { "player": 0, "kind": "cross" } });
    assert_eq!(json!(tictactoe.effects("b2").unwrap()), json!([place]));
    assert_eq!(tictactoe.move_cells("b2").unwrap(), ["b2"]);
}

#[test]
fn choices_are_read_with_spaces_and_in_capitals() {
    assert_eq!(entry("chess", CHESS).choose(" e2 - e4\r\n").unwrap().unwrap(), "e4");
    let mut backgammon = entry("backgammon", "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10");
    assert_eq!(backgammon.choose("No-Double").unwrap().unwrap(), "no-double");
}

#[test]
fn bad_choices_are_refused_and_change_nothing() {
    let mut entry = entry("chess", CHESS);
    let before = entry.scene();
    let long = "e".repeat(1 << 20);
    let cases = [
        ("", "choice-syntax"),
        ("-", "choice-syntax"),
        ("e2-", "choice-syntax"),
        ("e2-e9", "choice-syntax"),
        ("e2-e3-e4", "choice-syntax"),
        ("é2-♞", "choice-syntax"),
        ("double", "choice-syntax"),
        ("e4", "choice-not-open"),
        ("pass", "choice-not-open"),
        ("queen", "cannot-promote"),
        ("e7-e5", "wrong-side"),
        (&long, "text-too-long"),
    ];
    for (text, code) in cases {
        assert_eq!(entry.choose(text).unwrap_err().message().code, code);
    }
    assert_eq!(entry.scene(), before);
    assert!(!entry.undo());

    assert_eq!(
        entry.choose("\x1b[2J").unwrap_err().to_string(),
        "` [2J` is not a choice: write a cell, or two cells joined by `-`, \
         or one of queen, rook, bishop, knight, king"
    );
    assert_eq!(entry.effects("Qh5").unwrap_err().message().code, "blocked");
    entry.choose("e2-e4").unwrap();
    assert_eq!(entry.choose("d2-d4").unwrap_err().message().code, "entry-complete");
}

#[test]
fn refusal_keeps_the_games_own_error() {
    let Err(EntryError::Illegal(boxed)) = entry("chess", CHESS).choose("e4-e5") else { panic!() };
    assert!(matches!(boxed.downcast_ref(), Some(chess_rules::IllegalMove::NoPiece { .. })));
}

#[test]
fn bad_views_are_refused() {
    let star = entry("halma", &halma_rules::Position::default().to_string());
    let code = |view| {
        let view: View<String> = serde_json::from_value(view).unwrap();
        star.svg(&view).map(drop).map_err(|refusal| refusal.message().code)
    };
    assert_eq!(code(json!({})), Ok(()));
    assert_eq!(
        code(json!({ "selected": "d1", "arrows": [["d2", "e6"]], "flipped": true })),
        Ok(())
    );
    assert_eq!(code(json!({ "chosen": ["a2"] })), Err("no-such-cell".into()));
    assert_eq!(code(json!({ "arrows": [["a1", "\"><script>"]] })), Err("no-such-cell".into()));
    assert_eq!(code(json!({ "selected": " ".repeat(101) })), Err("text-too-long".into()));
    assert_eq!(code(json!({ "last_move": vec!["a1"; 1001] })), Err("view-too-large".into()));
    assert!(serde_json::from_value::<View<String>>(json!({ "fliped": true })).is_err());
}

#[test]
fn entry_needs_a_known_game_and_a_valid_position() {
    let code = |registry: Registry, game, position| {
        registry.entry(game, position).unwrap_err().message().code
    };
    assert_eq!(code(registry(), "go", ""), "unknown-game");
    assert_eq!(code(registry(), "chess", "8/8"), "invalid-position");
}

#[test]
fn game_is_added_with_its_move_entry_and_its_picture() {
    let registry = Registry::new().with::<chess_rules::Position>();
    let picture = registry.entry("chess", CHESS).unwrap().svg(&View::default()).unwrap();
    assert!(picture.starts_with("<svg"));
}

#[test]
#[should_panic(expected = "the registry has another game named `chess`")]
fn game_never_replaces_another_of_its_name() {
    let _ = registry().with::<chess_rules::Position>();
}

#[test]
fn game_takes_the_place_of_one_that_was_removed() {
    let registry = registry().without("chess").with::<chess_rules::Position>();
    let again = registry.clone().with_entry::<chess_rules::Position>();
    assert!(again.games().eq(registry.games()));
    assert!(again.entry("chess", CHESS).unwrap().svg(&View::default()).is_ok());
}
