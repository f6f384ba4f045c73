//! FEN, move text and saves.

use crate::common;
use crate::common::{CASTLES, PROMOTES, START, at};
use chess_rules::prelude::*;
use chess_rules::{Language, Setup};

#[test]
fn fen_is_read_as_people_write_it() {
    for (text, canonical) in [
        ("  4k3/8/8/8/8/8/8/4K3\tw  - -\r\n", "4k3/8/8/8/8/8/8/4K3 w - - 0 1"),
        ("4k3/8/8/8/8/8/8/4K3 b - - 7", "4k3/8/8/8/8/8/8/4K3 b - - 7 1"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 70000 0", "4k3/8/8/8/8/8/8/4K3 w - - 70000 1"),
        ("4k3/8/8/8/4P3/8/8/4K3 b - e3 0 1", "4k3/8/8/8/4P3/8/8/4K3 b - - 0 1"),
        ("8/8/8/K2pP2r/8/8/8/7k w - d6 0 1", "8/8/8/K2pP2r/8/8/8/7k w - - 0 1"),
        ("r3k2r/8/8/8/8/8/8/R3K2R w ahAH - 0 1", CASTLES),
        ("4k3/8/8/8/8/8/8/R3KRR1 w KQ - 0 1 chess960", "4k3/8/8/8/8/8/8/R3KRR1 w GA - 0 1"),
        ("B6b/8/8/8/2K5/5k2/8/b6B b - - 0 1", "B6b/8/8/8/2K5/5k2/8/b6B b - - 0 1"),
    ] {
        assert_eq!(at(text).to_string(), canonical);
    }
}

#[test]
fn refused_fen_names_its_fault() {
    for (text, says) in [
        ("", "missing its board"),
        ("k7/8/8/8/8/8/K7 w - -", "7 ranks"),
        ("k7 w - -", "has 1 rank, not 8"),
        ("k/8/8/8/8/8/8/K7 w - -", "rank 8 has 1 square, not 8"),
        ("k8/8/8/8/8/8/8/K7 w - -", "rank 8 has 9 squares"),
        ("k7/8/8/8/8/8/8/Ké6 w - -", "rank 1 holds 'é'"),
        ("k7/8/8/8/8/8/8/K7 w", "missing its castling"),
        ("k7/8/8/8/8/8/8/K7 x - -", "not `x`"),
        ("k7/8/8/8/8/8/8/K7 w - - -1 1", "not `-1`"),
        ("k7/8/8/8/8/8/8/K7 w - - 0 1 x", "`x` follows"),
        ("8/8/8/8/8/8/8/K7 w - -", "Black has 0 kings"),
        ("k6P/8/8/8/8/8/8/K7 w - -", "h8"),
        ("k7/8/8/8/8/8/R7/K7 w - -", "Black is in check from a2"),
        ("k7/8/8/8/8/PPPPPPPP/PPPPPPPP/K7 w - -", "17 pieces"),
        ("4k3/8/8/8/8/8/8/R3KR2 w KQ -", "right of h1"),
        ("4k3/8/8/8/8/8/8/R2K3R w KQ -", "chess960"),
        ("4k3/8/8/8/8/8/8/4KRR1 w FG -", "right of f1"),
        ("4k3/8/8/8/8/8/8/4K2R w KK -", "not `KK`"),
        ("4k3/8/8/8/P7/8/8/4K3 w - a3", "en passant square a3"),
    ] {
        let message = text.parse::<Position>().unwrap_err().to_string();
        assert!(message.contains(says), "{text}: {message}");
    }
}

#[test]
fn stale_rights_are_repaired_on_request() {
    let setup: Setup = "r3k3/8/8/8/8/8/8/R2K3R w KQkq e6 0 1".parse().unwrap();
    assert_eq!(Position::from_setup(&setup.repaired()), Ok(at("r3k3/8/8/8/8/8/8/R2K3R w q - 0 1")));
}

#[test]
fn moves_are_read_as_people_type_them() {
    for (fen, san, texts) in [
        (
            START,
            "Nf3",
            &["Nxf3", "Ngf3", "Ng1-f3", "g1f3", "nf3", "♘f3", "♞f3", " Nf3+!? ", "N1f3"][..],
        ),
        (START, "e4", &["e2e4", "e2-e4", "Pe4", "e2–e4", "e4#"]),
        (CASTLES, "O-O", &["0-0", "o-o", "OO", "e1g1", "e1h1", "Ke1-g1", "O–O+"]),
        (CASTLES, "O-O-O", &["0-0-0", "e1c1", "e1a1"]),
        (PROMOTES, "cxd8=Q+", &["cxd8Q", "cd8=Q", "c7d8q", "c:d8(Q)", "cxd8/Q", "cxd8=♕", "xd8Q"]),
        (PROMOTES, "c8=B", &["c8b", "c7c8b", "c8B"]),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6", &["exd6 e.p.", "exd6e.p.+", "ed6ep", "e5d6"]),
        ("4k3/8/8/8/1b6/2N3N1/8/4K3 w - -", "Ne4", &["Nge4", "Ng3e4"]),
    ] {
        for text in texts {
            let read = at(fen).parse_move(text).map(|mv| at(fen).move_text(mv));
            assert_eq!(read.as_deref(), Ok(san), "{text}");
        }
    }
}

#[test]
fn letters_mean_what_the_language_says() {
    let position = at("4k3/8/8/8/8/8/8/R3K3 w - -");
    let from = |text, language| position.parse_move_in(text, language).map(Move::from);
    assert_eq!(from("Rd1", Language::English), Ok(Square::A1));
    assert_eq!(from("Rd1", Language::French), Ok(Square::E1));
    assert_eq!(from("Крd1", Language::Russian), Ok(Square::E1));
    assert!(from("Rd1", Language::German).is_err());
}

#[cfg(feature = "serde")]
#[test]
fn stored_forms_of_version_1_still_open() {
    use std::time::Duration;

    use common::reason;

    let text = include_str!("fixtures/save-v1.json");
    let game: Game<Position> = serde_json::from_str(text).unwrap();
    assert_eq!(game.history().join(" "), "e4 Nf6 e5 d5 exd6 e6 dxc7 Be7 cxb8=N O-O");
    assert_eq!(game.clock().unwrap().remaining(Player::FIRST), Duration::from_millis(188_500));
    assert_eq!(reason(&game), Some(Reason::Resignation));
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&game).unwrap()), Ok(game));

    let values =
        (at(CASTLES), Move::new(Square::E1, Square::H1), Outcome::draw(Ending::FiftyMoves));
    let json =
        format!(r#"["{CASTLES}","e1h1",{{"ranks":[1,1],"points":0,"reason":"fifty-moves"}}]"#);
    assert_eq!(serde_json::to_string(&values).unwrap(), json);
    assert_eq!(serde_json::from_str(&json).ok(), Some(values));
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&values).unwrap()), Ok(values));
    assert!(serde_json::from_str::<Position>(r#""8/8/8/8/8/8/8/8 w - - 0 1""#).is_err());
}
