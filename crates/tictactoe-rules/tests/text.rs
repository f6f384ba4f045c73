//! Text, keys and stored forms, none of which may change.

use tictactoe_rules::prelude::*;

#[test]
fn refusals_name_the_cause() {
    for (text, cause) in [
        ("XO./.X.", "three rows of three"),
        ("XO./.?./...", "b2 holds '?'"),
        ("XX./.../...", "the sides alternate"),
        ("XXX/OO./O..", "O moved after X had won"),
    ] {
        let message = text.parse::<Position>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn keys_never_change() {
    assert_eq!("XO./.X./...".parse::<Position>().unwrap().key(), 0o021_002);
}

#[cfg(feature = "serde")]
#[test]
fn stored_forms_of_version_1_still_open() {
    let game: Game<Position> = serde_json::from_str(include_str!("fixtures/save-v1.json")).unwrap();
    let values = (*game.position(), game.moves().next().unwrap().1, game.outcome().unwrap());
    let json =
        r#"["OOX/.X./X..","b2",{"ranks":[1,2],"points":1,"reason":{"rules":"three-in-a-row"}}]"#;
    assert_eq!(serde_json::to_string(&values).unwrap(), json);
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&values).unwrap()), Ok(values));
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&game).unwrap()), Ok(game));
}
