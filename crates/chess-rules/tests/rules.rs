//! The rules one by one, as a user meets them.

use std::collections::HashSet;
use std::time::Duration;

use chess_rules::prelude::*;
use chess_rules::{Language, Setup};
use rules_core::{GameError, Reason, Settings, TimeControl};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const CASTLES: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
const PROMOTES: &str = "3r3k/2P5/8/8/8/8/8/K7 w - - 0 1";

fn at(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn play(game: &mut Game<Position>, moves: &str) {
    for text in moves.split(' ') {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
}

fn reason(game: &Game<Position>) -> Option<Reason<Ending>> {
    game.outcome().map(|outcome| *outcome.reason())
}

#[test]
fn move_and_position_are_small() {
    assert_eq!(size_of::<Move>(), 2);
    assert!(size_of::<Position>() <= 80);
}

#[test]
fn keys_are_those_of_the_polyglot_specification() {
    let key_after = |moves| {
        let mut game = Game::default();
        play(&mut game, moves);
        game.position().key()
    };
    assert_eq!([Position::default().key(), at(START).key()], [0x463b_9618_1691_fc9c; 2]);
    assert_eq!(key_after("e4 d5 e5 f5"), 0x22a4_8b5a_8e47_ff78);
    assert_eq!(key_after("e4 d5 e5 f5 Ke2 Kf7"), 0x00fd_d303_c946_bdd9);
    assert_eq!(key_after("a4 b5 h4 b4 c4 bxc3 Ra3"), 0x5c3f_9b82_9b27_9560);
}

#[test]
fn chess960_has_960_starts_and_518_is_the_usual_one() {
    assert_eq!((0..960).filter_map(Position::chess960).collect::<HashSet<_>>().len(), 960);
    assert_eq!(Position::chess960(518), Some(Position::default()));
    assert_eq!(Position::chess960(960), None);
    assert_eq!(
        Position::variant("chess960-0").unwrap().to_string(),
        "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf - 0 1"
    );
}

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
        ("", "lacks its board"),
        ("k7/8/8/8/8/8/K7 w - -", "7 ranks"),
        ("k8/8/8/8/8/8/8/K7 w - -", "rank 8 has 9 squares"),
        ("k7/8/8/8/8/8/8/Ké6 w - -", "rank 1 holds 'é'"),
        ("k7/8/8/8/8/8/8/K7 w", "lacks its castling"),
        ("k7/8/8/8/8/8/8/K7 x - -", "not `x`"),
        ("k7/8/8/8/8/8/8/K7 w - - -1 1", "not `-1`"),
        ("k7/8/8/8/8/8/8/K7 w - - 0 1 x", "`x` follows"),
        ("8/8/8/8/8/8/8/K7 w - -", "Black has 0 kings"),
        ("k6P/8/8/8/8/8/8/K7 w - -", "h8"),
        ("k7/8/8/8/8/8/R7/K7 w - -", "Black is in check from a2"),
        ("k7/8/8/8/8/PPPPPPPP/PPPPPPPP/K7 w - -", "17 men"),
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

#[test]
fn refused_move_names_the_rule() {
    for (fen, text, message) in [
        (START, "Ke2", "the king cannot move to e2: its own pawn stands there"),
        (START, "Bc4", "the bishop on f1 cannot reach c4: e2 is occupied"),
        (START, "e5", "no such white pawn can move to e5"),
        (START, "exd3", "the pawn on e2 has nothing to capture on d3"),
        (START, "e7e5", "it is White's turn, but e7 holds a black pawn"),
        (START, "Sf3", "`S` is no piece letter in English notation"),
        (START, "hello", "`hello` is not a move"),
        (START, "e4=Q", "only a pawn that reaches the last rank can promote"),
        (START, "O-O", "castling is blocked: f1 is occupied"),
        (PROMOTES, "c8", "a pawn that reaches c8 must promote to a queen, rook, bishop or knight"),
        (PROMOTES, "O-O", "White has no right to castle kingside"),
        ("4k3/8/8/3p4/4P3/8/8/4K3 w - -", "d5", "no such white pawn can move to d5"),
        ("4k3/8/8/8/1b6/2N5/8/4K3 w - -", "Nd5", "the knight on c3 is pinned by the bishop on b4"),
        ("4r1k1/8/8/8/8/8/8/4K2R w K -", "Rh2", "the king is in check from the rook on e8"),
        (
            "4r1k1/8/8/8/8/8/8/4K2R w K -",
            "Ke2",
            "the king would be in check on e2 from the rook on e8",
        ),
        (
            "5rk1/8/8/8/8/8/8/4K2R w K -",
            "e1g1",
            "the king cannot castle through check: the rook on f8 attacks f1",
        ),
        (
            "4k3/8/8/3pP3/8/8/8/4K3 w - -",
            "exd6",
            "the pawn on d5 can be taken en passant only right after its double step",
        ),
        (
            "4k3/8/8/8/8/8/4K3/R6R w - -",
            "Rd1",
            "the move is ambiguous: the rooks on a1 and h1 can go to d1",
        ),
        ("R6k/8/6K1/8/8/8/8/8 b - -", "Kh7", "the game is over"),
    ] {
        assert_eq!(at(fen).parse_move(text).unwrap_err().to_string(), message);
    }
}

#[test]
fn position_knows_its_endings() {
    for (fen, ending) in [
        ("R6k/8/6K1/8/8/8/8/8 b - - 150 99", Some(Ending::Checkmate)),
        ("7k/5Q2/6K1/8/8/8/8/8 b - -", Some(Ending::Stalemate)),
        ("7k/8/6K1/8/8/8/8/R7 w - - 150 99", Some(Ending::SeventyFiveMoves)),
        ("7k/8/6K1/8/8/8/8/R7 w - - 149 99", None),
        ("7k/8/6K1/8/8/8/8/N7 w - -", Some(Ending::InsufficientMaterial)),
        ("1b5k/8/6K1/8/8/8/8/2B1B3 w - -", Some(Ending::InsufficientMaterial)),
        ("b6k/8/6K1/8/8/8/8/2B5 w - -", None),
        ("n6k/8/6K1/8/8/8/8/N7 w - -", None),
    ] {
        assert_eq!(at(fen).outcome().map(|outcome| *outcome.reason()), ending, "{fen}");
    }
}

#[test]
fn third_occurrence_is_a_claim_and_the_fifth_ends_the_game() {
    let mut game = Game::default();
    play(&mut game, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1");
    assert_eq!(game.act(Player::SECOND, Action::ClaimDraw), Err(GameError::NoClaim));
    let [other, back] = ["e5", "Ng8"].map(|text| game.position().parse_move(text).unwrap());
    assert_eq!(game.act(Player::SECOND, Action::ClaimDrawWith(other)), Err(GameError::NoClaim));
    game.act(Player::SECOND, Action::ClaimDrawWith(back)).unwrap();
    assert_eq!(reason(&game), Some(Reason::Rules(Ending::ThreefoldRepetition)));
    game.undo();
    play(&mut game, "Ng8 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8");
    assert_eq!(reason(&game), Some(Reason::Rules(Ending::FivefoldRepetition)));
}

#[test]
fn only_a_legal_en_passant_capture_tells_positions_apart() {
    for (fen, occurrences) in
        [("7k/3p4/8/K3P2r/8/8/8/7N b - -", 2), ("7k/3p4/8/K3P3/8/8/8/7N b - -", 1)]
    {
        let mut game = Game::new(at(fen));
        play(&mut game, "d5 Nf2 Kg8 Nh1 Kh8");
        assert_eq!(game.occurrences(), occurrences);
    }
}

#[test]
fn fifty_moves_are_a_claim() {
    let mut game = Game::new(at("7k/8/6K1/8/8/8/8/R7 w - - 99 80"));
    assert_eq!(game.claimable_draw(), None);
    play(&mut game, "Rb1");
    game.act(Player::SECOND, Action::ClaimDraw).unwrap();
    assert_eq!(reason(&game), Some(Reason::Rules(Ending::FiftyMoves)));
}

#[test]
fn flag_fall_is_a_draw_if_the_opponent_cannot_mate() {
    let settings = Settings::default()
        .with_time_control(TimeControl::SuddenDeath { base: Duration::from_secs(9) });
    for (fen, ranks) in [
        ("7k/8/8/8/8/8/8/KQ6 w - -", [1, 1]),
        ("6nk/8/8/8/8/8/8/KQ6 w - -", [1, 1]),
        ("6nk/8/8/8/8/8/8/KR6 w - -", [2, 1]),
        ("6bk/8/8/8/8/8/8/KR6 w - -", [1, 1]),
        ("6bk/8/8/8/8/8/P7/K7 w - -", [2, 1]),
    ] {
        let mut game = Game::with_settings(at(fen), settings);
        game.elapse(Duration::from_secs(9));
        assert_eq!(
            (game.outcome().unwrap().ranks(), reason(&game)),
            (&ranks[..], Some(Reason::Time)),
            "{fen}"
        );
    }
}

#[cfg(feature = "serde")]
#[test]
fn stored_forms_of_version_1_still_open() {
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
