//! Each variant's own rules, by name.

use chess_rules::variant::prelude::*;
use rules_core::Coded;

use super::{after, at};

/// The code and the text of a move's refusal.
fn refusal(position: &str, text: &str) -> String {
    let message = at(position).parse_move(text).unwrap_err().message();
    format!("{}: {message}", message.code)
}

fn win(side: Side, ending: Ending) -> Option<Outcome<Ending>> {
    Some(Outcome::win(side.player(), ending))
}

#[test]
fn antichess_compels_a_capture_even_en_passant() {
    assert_eq!(
        refusal("8/8/8/8/Pp6/8/8/7R b - a3 0 1 antichess", "b3"),
        "must-capture: a capture is compulsory, and the pawn on b4 can capture"
    );
    assert_eq!(
        refusal("4k3/8/8/8/8/8/8/4K2R w K - 0 1 antichess", "O-O"),
        "no-castling: there is no castling in antichess"
    );
}

#[test]
fn antichess_is_won_with_no_piece_or_no_move() {
    let bare = after(at("1r6/8/8/8/8/8/8/K7 w - - 0 1 antichess"), "Kb1 Rxb1");
    assert_eq!(bare.outcome(), win(Side::White, Ending::AllPiecesLost));
    let blocked = at("8/8/8/p7/P7/8/8/7R b - - 0 1 antichess");
    assert_eq!(blocked.outcome(), win(Side::Black, Ending::Stalemate));
}

#[test]
fn an_explosion_spares_pawns_and_ends_castling_rights() {
    let position = after(Position::new(Variant::Atomic), "Nf3 a6 Ng5 a5 Nxh7");
    assert_eq!(position, at("rnbqkb2/1pppppp1/8/p7/8/8/PPPPPPPP/RNBQKB1R b KQq - 0 3 atomic"));
}

#[test]
fn exploding_the_king_wins_even_from_check() {
    let position = after(at("4k3/3p4/8/8/8/8/3R4/r3K3 w - - 0 1 atomic"), "Rxd7");
    assert_eq!(position.outcome(), win(Side::White, Ending::KingExploded));
}

#[test]
fn an_explosion_may_neither_reach_nor_expose_the_own_king() {
    assert_eq!(
        refusal("8/8/8/8/8/4k3/R2n4/4K3 w - - 0 1 atomic", "Rxd2"),
        "explodes-own-king: a capture on d2 would explode the mover's own king on e1"
    );
    assert_eq!(
        refusal("4r2k/8/8/8/4Nn2/8/5R2/4K3 w - - 0 1 atomic", "Rxf4"),
        "explosion-exposes-king: the explosion on f4 would leave the king in check from the rook on e8"
    );
}

#[test]
fn touching_kings_are_not_in_check() {
    assert!(!at("8/8/8/8/8/4k3/r3K3/8 w - - 0 1 atomic").is_check());
    let castled = after(at("5r2/8/8/8/8/8/6k1/4K2R w K - 0 1 atomic"), "O-O");
    assert_eq!(castled, at("5r2/8/8/8/8/8/6k1/5RK1 b - - 1 1 atomic"));
}

#[test]
fn a_promoted_piece_is_pocketed_as_a_pawn() {
    let position = after(at("r3k3/1P6/2b5/8/8/8/8/4K3/ w - - 0 1 crazyhouse"), "bxa8=Q Bxa8");
    assert_eq!(position.to_string(), "b3k3/8/8/8/8/8/8/4K3/Rp w - - 0 2 crazyhouse");
}

#[test]
fn a_refused_drop_names_its_rule() {
    let position = "4k3/8/8/8/8/8/8/r3K3/PN w - - 0 1 crazyhouse";
    for (text, code) in [
        ("R@d1", "not-in-pocket"),
        ("K@d1", "not-in-pocket"),
        ("N@a1", "drop-on-piece"),
        ("P@d1", "pawn-drop-on-back-rank"),
        ("N@d4", "in-check"),
        ("Nd1", "no-such-piece"),
        ("X@d1", "unknown-letter"),
        ("N@", "syntax"),
    ] {
        assert!(refusal(position, text).starts_with(code), "{text}");
    }
    assert!(refusal("4k3/8/8/8/8/8/8/R3K3 w - - 0 1 atomic", "N@f6").starts_with("no-drops"));
}

#[test]
fn crazyhouse_has_no_limit_on_quiet_moves() {
    let position = at("4k3/8/8/8/8/8/8/4K3/ w - - 150 90 crazyhouse");
    assert_eq!((position.outcome(), position.claimable_draw(1)), (None, None));
    let position = at("4k3/8/8/8/8/8/8/4K3 w - - 150 90 king-of-the-hill");
    assert_eq!(position.outcome(), Some(Outcome::draw(Ending::SeventyFiveMoves)));
}

#[test]
fn a_crazyhouse_position_can_come_back_after_captures() {
    let mut game = Game::new(at("4k3/8/8/8/8/8/8/4K3/Nn w - - 0 1 crazyhouse"));
    for round in 2..=3 {
        for text in "N@d8 Kxd8 Kf1 N@e1 Kxe1 Ke7 Kd1 Kd7 Ke1 Ke8".split(' ') {
            game.play(game.position().parse_move(text).unwrap()).unwrap();
        }
        assert_eq!(game.occurrences(), round);
    }
}

#[test]
fn repetition_and_keys_tell_pockets_marks_checks_and_variants_apart() {
    let positions = [
        "R3K3 w - - 0 1",
        "R3K3 w - - 0 1 atomic",
        "R3K3/ w - - 0 1 crazyhouse",
        "R~3K3/ w - - 0 1 crazyhouse",
        "R3K3/P w - - 0 1 crazyhouse",
        "R3K3/p w - - 0 1 crazyhouse",
        "R3K3 w - - 0 1 +1+0 three-check",
        "R3K3 w - - 0 1 +0+1 three-check",
    ]
    .map(|rest| at(&format!("4k3/8/8/8/8/8/8/{rest}")));
    for (index, one) in positions.iter().enumerate() {
        for other in &positions[..index] {
            assert!(!one.repeats(other) && one.key() != other.key(), "{one} and {other}");
        }
    }
}

#[test]
fn a_double_step_from_the_first_rank_cannot_be_taken_en_passant() {
    let position = after(at("4k3/8/8/8/8/1p6/8/P7 w - - 0 1 horde"), "a3");
    assert_eq!(position.en_passant(), None);
    assert!(position.parse_move("bxa2").is_err());
}

#[test]
fn the_horde_loses_with_its_last_piece_and_draws_by_stalemate() {
    let position = after(at("4k3/8/8/8/8/1p6/8/P7 w - - 0 1 horde"), "a2 bxa2");
    assert_eq!(position.outcome(), win(Side::Black, Ending::HordeCaptured));
    let blocked = at("8/8/8/k7/P7/8/8/8 w - - 0 1 horde");
    assert_eq!(blocked.outcome(), Some(Outcome::draw(Ending::Stalemate)));
}

#[test]
fn the_hill_must_be_reached_safely() {
    assert!(
        refusal("3rk3/8/8/8/8/2K5/8/8 w - - 0 1 king-of-the-hill", "Kd4").starts_with("into-check")
    );
    let position = after(Position::new(Variant::KingOfTheHill), "e3 e6 Ke2 Ke7 Kd3 Kd6 Ke4");
    assert_eq!(position.outcome(), win(Side::White, Ending::KingOnTheHill));
    assert_eq!(refusal(&position.to_string(), "a6"), "game-over: the game is over");
}

#[test]
fn racing_kings_forbids_even_a_discovered_check() {
    assert_eq!(
        refusal("8/8/8/8/k2K3R/8/8/8 w - - 0 1 racing-kings", "Kd5"),
        "gives-check: the rook on h4 would give check, which racing kings does not allow"
    );
}

#[test]
fn black_has_one_move_to_follow_in_the_race() {
    let arrived = after(at("8/1k4K1/8/8/8/8/8/8 w - - 0 1 racing-kings"), "Kg8");
    assert_eq!(arrived.outcome(), None);
    assert_eq!(after(arrived, "Kb8").outcome(), Some(Outcome::draw(Ending::RaceFinished)));
    assert_eq!(after(arrived, "Kb6").outcome(), win(Side::White, Ending::RaceFinished));
    let too_far = at("6K1/8/1k6/8/8/8/8/8 b - - 0 1 racing-kings");
    assert_eq!(too_far.outcome(), win(Side::White, Ending::RaceFinished));
}

#[test]
fn a_double_check_counts_once_and_the_third_wins() {
    let position = after(at("4k3/8/8/8/4N3/8/8/4RK2 w - - 0 1 +1+0 three-check"), "Nf6");
    assert_eq!((position.checks_given(Side::White), position.outcome()), (2, None));
    assert_eq!(after(position, "Kf7 Re7").outcome(), win(Side::White, Ending::ThirdCheck));
}

#[test]
fn who_can_still_win() {
    for (board, variant, expected) in [
        ("8/8/8/8/8/8/8/B4b2", "antichess", [false, false]),
        ("8/8/8/8/8/8/8/BB3b2", "antichess", [false, true]),
        ("8/8/8/8/8/8/8/N5n1", "antichess", [true, false]),
        ("8/8/8/8/8/8/8/N6n", "antichess", [false, true]),
        ("4k3/8/8/8/8/8/8/B1B1K3", "atomic", [false, false]),
        ("4k3/8/8/8/8/8/8/BB2K3", "atomic", [true, false]),
        ("4k3/8/8/8/8/8/8/R3K3", "atomic", [false, false]),
        ("4k3/8/8/8/8/8/8/NN2K3", "atomic", [false, false]),
        ("4k3/8/8/8/8/8/8/NB2K3", "atomic", [true, false]),
        ("4k3/8/8/8/8/8/8/Q3K3", "atomic", [true, false]),
        ("b3k3/8/8/8/8/8/8/B3K3", "atomic", [false, false]),
        ("1b2k3/8/8/8/8/8/8/B3K3", "atomic", [true, true]),
        ("4k3/8/8/8/8/8/8/Q7", "horde", [false, true]),
        ("4k3/8/8/8/8/8/8/RB6", "horde", [false, true]),
        ("4k3/8/8/8/8/8/8/RN6", "horde", [true, true]),
        ("4k3/8/8/8/8/8/8/BNB5", "horde", [true, true]),
        ("4k3/8/8/8/8/8/8/NBB5", "horde", [true, true]),
        ("4k3/p7/8/8/8/8/8/Q7", "horde", [true, true]),
        ("4k3/8/8/8/8/8/8/4K3", "three-check", [false, false]),
        ("4k3/8/8/8/8/8/8/4K3", "crazyhouse", [true, true]),
        ("4k3/8/8/8/8/8/8/4K3", "king-of-the-hill", [true, true]),
        ("8/4k3/8/8/8/8/8/4K3", "racing-kings", [true, true]),
    ] {
        let position = at(&format!("{board} w - - 0 1 {variant}"));
        assert_eq!(Side::ALL.map(|side| position.can_win(side.player())), expected, "{position}");
        let is_drawn = position.outcome() == Some(Outcome::draw(Ending::InsufficientMaterial));
        assert_eq!(is_drawn, expected == [false, false], "{position}");
    }
}
