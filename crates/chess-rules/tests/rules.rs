//! The rules one by one, as a user meets them.

use std::collections::HashSet;
use std::time::Duration;

use crate::common::{PROMOTES, START, at, play, reason};
use chess_rules::prelude::*;
use rules_core::{GameError, Reason, Settings, TimeControl};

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
fn refused_move_names_the_rule() {
    for (fen, text, message) in [
        (START, "Ke2", "the king cannot move to e2: its own pawn stands there"),
        (START, "Bc4", "the bishop on f1 cannot reach c4: e2 is occupied"),
        (START, "e5", "no white pawn on the e-file can move to e5"),
        (START, "Ke3", "the white king cannot move to e3"),
        (START, "Nd4", "no white knight can move to d4"),
        (START, "Nbf3", "no white knight on the b-file can move to f3"),
        (START, "N2f3", "no white knight on rank 2 can move to f3"),
        (START, "Ng2f3", "no white knight on g2 can move to f3"),
        (START, "xe4", "no white pawn on another file can move to e4"),
        (START, "exd3", "the pawn on e2 has nothing to capture on d3"),
        (START, "e7e5", "it is White's turn, but e7 holds a black pawn"),
        (START, "Sf3", "`S` is not a piece letter in English notation"),
        (START, "hello", "`hello` is not a move"),
        (START, "e4=Q", "only a pawn that reaches the last rank can promote"),
        (START, "O-O", "castling is blocked: f1 is occupied"),
        (PROMOTES, "c8", "a pawn that reaches c8 must promote to a queen, rook, bishop or knight"),
        (PROMOTES, "O-O", "White has no right to castle kingside"),
        ("4k3/8/8/3p4/4P3/8/8/4K3 w - -", "d5", "no white pawn on the d-file can move to d5"),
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
