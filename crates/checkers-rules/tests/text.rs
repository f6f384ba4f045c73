//! FEN, move text, saves and drawings.

use checkers_rules::prelude::*;

#[test]
fn fen_is_read_in_every_spelling() {
    for (text, canonical) in [
        ("W:B12,3:WK9,021.", "W:WK9,21:B3,12"),
        ("W:WK1-3,30:B9-10", "W:WK1,K2,K3,30:B9,10"),
        (" B: W 21, K 22 : B 1 . giveaway ", "B:W21,K22:B1 giveaway"),
        ("W:Wa1, Kc3:Bb8", "W:WK22,29:B1"),
        ("W:W:BK10", "W:W:BK10"),
        ("W:W21", "W:W21:B"),
        ("W:W21:B1:WK5", "W:WK5,21:B1"),
        ("B:W21:B1 quiet=0 optional-capture giveaway", "B:W21:B1 giveaway optional-capture"),
    ] {
        assert_eq!(text.parse::<Position>().unwrap().to_string(), canonical);
    }
}

#[test]
fn bad_fen_is_refused_with_its_cause() {
    for (text, cause) in [
        ("", "such as"),
        ("B::", "such as"),
        ("?:W21:B1", "side to move"),
        ("B:?21:B1", "must start with"),
        ("B:W33:B1", "no square `33`"),
        ("B:W257:B2", "no square `257`"),
        ("B:W2 1:B5", "no square `2 1`"),
        ("B:Wa2:B1", "no square `a2`"),
        ("B:W32-21:B1", "range"),
        ("B:W21,5:B5", "5 is named twice"),
        ("B:W1:B5", "king row"),
        ("B:W21:B1 flying", "`flying`"),
        ("B:W21:B1 quiet=-1", "`quiet=-1`"),
        ("B:W21:B1 quiet=1 quiet=2", "`quiet=2`"),
    ] {
        let message = text.parse::<Position>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn moves_are_read_in_every_spelling() {
    let start = Position::default();
    for text in
        ["9-13", "09-13", "9 - 13", "9x13", "9X13", "9:13", "b6-a5", "b6a5", "9–13", "9-13(?)"]
    {
        assert_eq!(start.parse_move(text).unwrap().to_string(), "9-13", "{text}");
    }
    for text in ["", "9", "9-", "-13", "9 13", "9--13", "9-13z", "9-269", "b6 a5", "9-13-17"] {
        assert!(start.parse_move(text).is_err(), "{text}");
    }
}

#[cfg(feature = "serde")]
#[test]
fn saved_game_loads_and_is_stored_again() {
    let game: Game<Position> = serde_json::from_str(include_str!("fixtures/save-v1.json")).unwrap();
    assert_eq!(game.history(), ["10x19x26", "32-28", "1-5"]);
    assert_eq!(game.outcome().unwrap().winner(), Some(Side::Black.player()));

    let first = game.moves().next().unwrap().1;
    let values = (*game.start(), first, Ending::FortyMoves, game);
    let json = serde_json::to_string(&values).unwrap();
    assert!(json.contains(r#"quiet=3","10x19x26","forty-moves""#));
    assert_eq!(values, serde_json::from_str(&json).unwrap());
    assert_eq!(values, postcard::from_bytes(&postcard::to_allocvec(&values).unwrap()).unwrap());
    assert!(serde_json::from_str::<Position>(r#""B:W1:B5""#).is_err());
}

#[test]
fn flipped_diagram_has_square_32_at_the_top() {
    let text = Position::default().diagram(&View::default().flip());
    assert!(text.starts_with("1     w     w     w     w  |    32    31    30    29\n"), "{text}");
}

#[cfg(feature = "svg")]
#[test]
fn picture_has_a_crown_for_each_king() {
    let position: Position = "B:WK1,21:BK32".parse().unwrap();
    assert_eq!(position.svg(&View::default()).matches("<path").count(), 2);
}
