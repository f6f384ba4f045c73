//! What engine authors call: exchanges, facts about moves, set helpers, starts and texts.

use chess_rules::prelude::*;
use chess_rules::{File, Wing};
use proptest::prelude::*;

const VALUES: [i32; 5] = [100, 300, 300, 500, 900];

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn exchange(fen: &str, text: &str) -> i32 {
    let position = position(fen);
    position.exchange_value(position.parse_move(text).unwrap(), VALUES)
}

#[test]
fn exchange_stops_where_it_stops_paying() {
    assert_eq!(exchange("1k1r4/1pp4p/p7/4p3/8/P5P1/1PP4P/2K1R3 w - - 0 1", "Rxe5"), 100);
    assert_eq!(exchange("4k3/8/3p4/4p3/8/8/8/K3R3 w - - 0 1", "Rxe5+"), -400);
    assert_eq!(exchange("3qk3/8/8/3p4/4P3/2N5/8/K7 w - - 0 1", "exd5"), 100);
    assert_eq!(exchange("7k/8/3p4/8/8/8/8/K3R3 w - - 0 1", "Re5"), -500);
}

#[test]
fn exchange_counts_pieces_behind_others() {
    assert_eq!(exchange("3rk3/8/8/3p4/8/8/3R4/K7 w - - 0 1", "Rxd5"), -400);
    assert_eq!(exchange("3rk3/8/8/3p4/8/8/3R4/K2R4 w - - 0 1", "Rxd5"), 100);
}

#[test]
fn king_joins_an_exchange_only_against_an_undefended_piece() {
    assert_eq!(exchange("4k3/3p4/8/8/8/8/3R4/K7 w - - 0 1", "Rxd7"), -400);
    assert_eq!(exchange("4k3/3p4/8/8/8/8/3R4/K2R4 w - - 0 1", "Rxd7"), 100);
}

#[test]
fn exchange_knows_en_passant_promotion_and_castling() {
    assert_eq!(exchange("4k3/8/8/3pP3/8/8/8/K7 w - d6 0 1", "exd6"), 100);
    assert_eq!(exchange("4k3/8/8/3pP3/8/8/3r4/K7 w - d6 0 1", "exd6"), 0);
    assert_eq!(exchange("7k/P7/8/8/8/8/8/K7 w - - 0 1", "a8=Q+"), 800);
    assert_eq!(exchange("1r5k/P7/8/8/8/8/8/K7 w - - 0 1", "a8=Q"), -100);
    assert_eq!(exchange("Nr5k/1P6/8/8/8/8/8/2K5 b - - 0 1", "Rxa8"), 300 - 500 - 800);
    assert_eq!(exchange("4k3/8/8/8/8/8/8/4K2R w K - 0 1", "O-O"), 0);
}

#[test]
fn every_start_has_its_number() {
    for white in 0..960 {
        let black = (white * 7 + 1) % 960;
        let start = Position::double_chess960(white, black).unwrap();
        assert_eq!(Side::ALL.map(|side| start.chess960_number(side)), [Some(white), Some(black)]);
        assert_eq!(start.castling_rooks().len(), 4);
    }
    assert_eq!(Position::double_chess960(0, 960), None);
    let moved = Position::default().play(Move::new(Square::G1, Square::F3)).unwrap();
    assert_eq!(Side::ALL.map(|side| moved.chess960_number(side)), [None, Some(518)]);
}

#[test]
fn castling_for_an_engine_in_chess960_mode_is_always_onto_the_rook() {
    let mut looks_orthodox = 0;
    for start in (0..960).filter_map(Position::chess960) {
        let rooks = Wing::ALL.map(|wing| start.castling_rook(Side::White, wing).unwrap());
        let castlings = rooks.map(|rook| Move::new(start.king(Side::White), rook));
        assert!(castlings.iter().all(|&mv| start.uci_for(mv, true).to_string() == mv.to_string()));
        looks_orthodox +=
            castlings.iter().any(|&mv| start.uci_for(mv, false).to_string() != mv.to_string())
                as u32;
    }
    assert_eq!(looks_orthodox, 102);
}

#[test]
fn long_algebraic_has_both_squares_and_the_marks() {
    let position = position("r3k3/1P6/8/8/8/8/8/4K2R w Kq - 0 1");
    let long = |text| position.long_algebraic(position.parse_move(text).unwrap()).to_string();
    assert_eq!(["bxa8=Q", "Rh8", "Kd1", "O-O"].map(long), ["b7xa8=Q+", "Rh1-h8+", "Ke1-d1", "O-O"]);
    let promotion = position.parse_move("b8=N").unwrap();
    assert_eq!(position.steps(promotion)[0].promotion, Some(Role::Knight));
}

#[test]
fn line_in_san_refuses_an_illegal_move() {
    let start = Position::default();
    let e4 = Move::new(Square::E2, Square::E4);
    assert_eq!(start.san_line([]), Ok(String::new()));
    assert_eq!(start.san_line([e4]), Ok("1. e4".into()));
    assert!(start.san_line([e4, e4]).is_err());
}

proptest! {
    #[test]
    fn facts_about_a_move_agree_with_playing_it(position: Position) {
        for mv in position.legal_moves() {
            let next = position.play_unchecked(mv);
            prop_assert_eq!(position.resets_clock(mv), next.halfmove_clock() == 0);
            let loses_right = next.castling_rooks() != position.castling_rooks();
            let is_final = loses_right || position.resets_clock(mv) || position.en_passant().is_some();
            prop_assert_eq!(position.is_irreversible(mv), is_final);
            prop_assert_eq!(position.parse_move(&position.long_algebraic(mv).to_string()), Ok(mv));
            let taken = position.captured(mv).map_or(0, |role| VALUES[role.index()]);
            prop_assert!(position.exchange_value(mv, VALUES) <= taken + 800);
        }
    }

    #[test]
    fn piece_keys_make_up_the_key(position: Position) {
        let mut setup = position.to_setup();
        setup.castling_rooks = Bitboard::EMPTY;
        setup.en_passant = None;
        setup.side_to_move = Side::Black;
        if let Ok(bare) = Position::from_setup(&setup) {
            let key = bare.pieces().fold(0, |key, (square, piece)| key ^ piece.key(square));
            prop_assert_eq!(key, bare.key());
        }
    }

    #[test]
    fn shift_moves_each_square(set: u64, files in -9_i8..10, ranks in -9_i8..10) {
        let moved = Bitboard(set).into_iter().filter_map(|square| square.offset(files, ranks));
        prop_assert_eq!(Bitboard(set).shift(files, ranks), moved.collect());
        prop_assert_eq!(Bitboard(set).last(), Bitboard(set).into_iter().next_back());
        prop_assert!(Bitboard::from(File::A).shift(i8::MIN, i8::MAX).is_empty());
    }
}

#[test]
fn every_move_value_is_legal_exactly_if_it_is_listed() {
    for position in rules_core::testing::Sampler::<Position>::new().positions(1).take(300) {
        let moves = position.legal_moves();
        for mv in (0..7 << 12).filter_map(Move::from_bits) {
            assert_eq!(position.is_legal(mv), moves.contains(&mv), "{mv} in {position}");
        }
    }
}

proptest! {
    #![proptest_config(crate::common::seeded(500))]

    #[test]
    fn attack_map_has_the_squares_with_attackers(position: Position) {
        for side in Side::ALL {
            let attacked = Square::all().filter(|&it| !position.attackers(it, side).is_empty());
            prop_assert_eq!(position.attacked_by(side), attacked.collect());
        }
    }

    #[test]
    fn quiet_moves_and_captures_make_up_the_list(position: Position) {
        let mut quiet = position.legal_moves();
        position.generate_quiet(&mut quiet);
        let mut both = [&quiet[..], &position.captures()[..]].concat();
        both.sort();
        prop_assert_eq!(both, crate::common::sorted(position.legal_moves()));
    }
}
