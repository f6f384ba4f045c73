//! FEN and SAN in the forms of other programs, and what is refused.

use chess_rules::variant::prelude::*;

use super::at;

#[test]
fn packed_positions_are_read_as_lichess_writes_them_too() {
    let start = Position::default();
    for variant_byte in [2, 3] {
        let bytes = [start.pack(), vec![0, 0, variant_byte]].concat();
        assert_eq!(Position::unpack(&bytes), Ok(start));
    }
    let crazyhouse = Position::new(Variant::Crazyhouse);
    let with_empty_pockets = [crazyhouse.pack(), vec![0; 5]].concat();
    assert_eq!(Position::unpack(&with_empty_pockets), Ok(crazyhouse));
}

#[test]
fn other_forms_are_written_as_lichess_does() {
    for (read, written) in [
        ("4K3[qNPP] w - - 0 9 crazyhouse", "4K3/PPNq w - - 0 9 crazyhouse"),
        ("4K3/qPNP w - - 0 9 crazyhouse", "4K3/PPNq w - - 0 9 crazyhouse"),
        ("4K3[] w - - 0 9 crazyhouse", "4K3/ w - - 0 9 crazyhouse"),
        ("4K3[-] w - - crazyhouse", "4K3/ w - - 0 1 crazyhouse"),
        ("N~B~2K2R~ w - - 0 9 crazyhouse", "N~B~2K2R~/ w - - 0 9 crazyhouse"),
        ("4K3 w - - 1+3 0 9 three-check", "4K3 w - - 0 9 +2+0 three-check"),
        ("4K3 w - - 0 9 three-check\r\n", "4K3 w - - 0 9 +0+0 three-check"),
        ("4K3 w KQkq - 0 9 antichess", "4K3 w - - 0 9 antichess"),
        ("1R4KR w KQ - 0 9 +1+0 chess960 three-check", "1R4KR w HB - 0 9 +1+0 three-check"),
    ] {
        let ranks = "4k3/8/8/8/8/8/8";
        assert_eq!(at(&format!("{ranks}/{read}")).to_string(), format!("{ranks}/{written}"));
    }
}

#[test]
fn absurd_positions_are_refused_with_the_reason() {
    let pawns = format!("4k3/8/8/8/8/8/8/4K3/{} w - - crazyhouse", "P".repeat(63));
    let more_pawns = pawns.replace('P', "PPPPP");
    for (text, reason) in [
        ("8/8/8/8/8/8/8/8 w - - antichess", "the board is empty"),
        ("7n/8/8/8/8/8/8/P7 w - - antichess", "a pawn on a1"),
        ("8/8/8/8/8/8/8/R6r w - - atomic", "both kings are gone"),
        ("4k3/8/8/8/8/8/8/K3K3 w - - atomic", "2 kings"),
        ("4k3/8/8/8/8/8/4R3/K7 w - - atomic", "Black is in check"),
        ("4k3/8/8/8/8/8/8/4K3 w K - atomic", "castling right of h1"),
        ("4k3/8/8/8/8/8/8/4K3[] w - - atomic", "only crazyhouse"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 +0+0 atomic", "only three-check"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 atomic horde", "`atomic` follows"),
        ("4k3/8/8/8/8/8/8/4K3/K w - - crazyhouse", "cannot hold a king"),
        ("4k3/8/8/8/8/8/8/4K3[X] w - - crazyhouse", "not `X`"),
        ("4k3/8/8/8/8/8/8/4K3[Q w - - crazyhouse", "not `[Q`"),
        ("4k3/8/8/8/8/8/8/4K3/Q/q w - - crazyhouse", "10 ranks"),
        ("4k3/8/8/8/8/8/8/4K~3 w - - crazyhouse", "e1 is marked as promoted"),
        ("4k3/8/8/8/8/8/8/4~K3 w - - crazyhouse", "rank 1 holds '~'"),
        (&pawns, "than the 64 squares"),
        (&more_pawns, "than the 64 squares"),
        ("4k3/8/8/8/8/8/P7/4K3 w - - horde", "the horde has none"),
        ("4k3/8/8/8/8/8/P7/p7 w - - horde", "a pawn on a1"),
        ("4k3/8/8/8/8/Pp6/8/8 b - a2 horde", "en passant square a2"),
        ("8/8/8/8/8/8/k5PK/8 w - - racing-kings", "has no pawns"),
        ("8/8/8/8/8/8/k5RK/8 b - - racing-kings", "allows no check"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 +4+0 three-check", "given 4 checks"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 +3+3 three-check", "first to give 3"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 4+3 0 1 three-check", "not `4+3`"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 3+3 three-check", "not `3+3`"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 3+3 0 1 +0+0 three-check", "either those given"),
    ] {
        let refusal = text.parse::<Position>().unwrap_err().to_string();
        assert!(refusal.contains(reason), "{text}: {refusal}");
    }
}

#[test]
fn moves_are_read_loosely_and_written_in_san() {
    for (position, read, written) in [
        ("4k3/8/8/8/8/8/8/4K3/PB w - - crazyhouse", "@e4", "P@e4"),
        ("4k3/8/8/8/8/8/8/4K3/PB w - - crazyhouse", "p@d7", "P@d7+"),
        ("4k3/8/8/8/8/8/8/4K3/PB w - - crazyhouse", "b@b5+!", "B@b5+"),
        ("k7/2K5/8/1N6/8/8/8/8/Pp w - - crazyhouse", "P@b7", "P@b7#"),
        ("8/P7/8/8/8/8/8/7n w - - antichess", "a7a8k", "a8=K"),
        ("7n/8/8/8/8/8/8/K1K5 w - - antichess", "a1b2", "Kab2"),
        ("1r6/8/8/8/8/8/8/1K6 b - - antichess", "Rb1", "Rxb1#"),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 0 9 +2+1 three-check", "Ra8+", "Ra8#"),
        ("4k2r/8/8/8/8/8/8/P7 b k - horde", "e8g8", "O-O"),
        ("6K1/1k6/8/8/8/8/8/8 b - - racing-kings", "Kb6", "Kb6#"),
        // The other knight's move would give check.
        ("8/8/8/8/8/8/k2N3R/3K2N1 w - - racing-kings", "Ngf3", "Nf3"),
    ] {
        let position = at(position);
        assert_eq!(position.move_text(position.parse_move(read).unwrap()), written);
    }
}

#[test]
fn a_move_to_its_own_square_is_no_drop() {
    assert!("e4e4q".parse::<Move>().is_err());
    assert!(at("4k3/8/8/8/8/8/8/4K3/Q w - - crazyhouse").parse_move("e4e4q").is_err());
}

#[cfg(feature = "serde")]
#[test]
fn serde_forms_are_the_texts() {
    let pocket = Cell::Pocket(Piece::new(Side::Black, Role::Rook));
    let values =
        (Variant::ThreeCheck, Move::drop(Role::Pawn, Square::E4), pocket, Ending::ThirdCheck);
    let json = serde_json::to_string(&values).unwrap();
    assert_eq!(json, r#"["three-check","P@e4","black-rook","third-check"]"#);
    assert_eq!(serde_json::from_str::<(Variant, Move, Cell, Ending)>(&json).unwrap(), values);
}
