//! The answers of `ChessPosition` against naive ones, in every variant and for both types.

use chess_rules::Wing;
use chess_rules::variant::Setup;
use chess_rules::variant::prelude::*;
use rules_core::testing::Sampler;

use super::{after, at, naive};

/// The pieces that would check the king of `side`, each if it were the only one beside the rival king.
fn checkers(setup: &Setup, side: Side) -> Bitboard {
    let Some(king) = naive::king(setup, side).filter(|_| naive::is_in_check(setup, side)) else {
        return Bitboard::EMPTY;
    };
    let rival = side.opponent();
    let attacks = |&(from, role): &(Square, Role)| {
        naive::attacked(setup, from, Piece::new(rival, role)).contains(&king)
    };
    naive::men(setup, rival).filter(attacks).map(|(square, _)| square).collect()
}

/// A piece is pinned if lifting it adds a check.
fn pinned(setup: &Setup, side: Side) -> Bitboard {
    let shields = |&square: &Square| {
        let mut lifted = *setup;
        lifted.base.set(square, None);
        !(checkers(&lifted, side) - checkers(setup, side)).is_empty()
    };
    naive::men(setup, side).map(|(square, _)| square).filter(shields).collect()
}

fn check_board(position: &impl ChessPosition, setup: &Setup) {
    for square in Square::all() {
        assert_eq!(position.role_at(square), setup.base.piece_at(square).map(|piece| piece.role));
    }
    for side in Side::ALL {
        let kings = naive::men(setup, side).filter(|&(_, role)| role == Role::King).count();
        let king = naive::king(setup, side).filter(|_| kings == 1);
        assert_eq!(position.king(side), king, "{position}");
        assert_eq!(position.pinned(side), pinned(setup, side), "{position}");

        let rooks = setup.base.castling_rooks & side.back_rank().into();
        let kingside = rooks.into_iter().find(|&rook| Some(rook) > king);
        let queenside = rooks.into_iter().find(|&rook| Some(rook) < king);
        assert_eq!(position.castling_rook(side, Wing::Kingside), kingside, "{position}");
        assert_eq!(position.castling_rook(side, Wing::Queenside), queenside, "{position}");
    }
    assert_eq!(position.checkers(), checkers(setup, setup.base.side_to_move), "{position}");
}

fn check_moves<P: ChessPosition<Move: Into<Move>>>(position: &P, setup: &Setup) {
    let side = setup.base.side_to_move;
    let mut legal = naive::legal_moves(setup);
    legal.sort_by_key(|mv| mv.to_bits());
    let is_stuck = legal.is_empty() && !naive::is_decided(setup, &legal);
    let is_check = naive::is_in_check(setup, side);
    assert_eq!(position.is_checkmate(), is_stuck && is_check, "{position}");
    assert_eq!(position.is_stalemate(), is_stuck && !is_check, "{position}");

    let sorted = |moves: P::Moves| {
        let mut moves: Vec<Move> = moves.iter().map(|&mv| mv.into()).collect();
        moves.sort_by_key(|mv| mv.to_bits());
        moves
    };
    let (captures, quiet): (Vec<Move>, Vec<Move>) =
        legal.iter().partition(|&&mv| naive::victim(setup, mv).is_some());
    assert_eq!(sorted(position.captures()), captures, "{position}");
    assert_eq!(sorted(position.quiet_moves()), quiet, "{position}");

    for &own in position.legal_moves().iter() {
        let mv: Move = own.into();
        let gives_check = naive::is_in_check(&naive::play(setup, mv), side.opponent());
        assert_eq!(position.gives_check(own), gives_check, "{mv} in {position}");
        let victim = naive::victim(setup, mv).and_then(|square| position.role_at(square));
        assert_eq!(position.captured(own), victim, "{mv} in {position}");

        let index = u8::try_from(legal.iter().position(|&other| other == mv).unwrap()).ok();
        assert_eq!(position.move_index(own), index, "{mv} in {position}");
        assert!(index.is_none_or(|index| position.move_at_index(index) == Some(own)));

        assert_eq!(position.uci_for(own, true).to_string(), mv.to_string());
        for text in
            [position.uci_for(own, false).to_string(), position.long_algebraic(own).to_string()]
        {
            assert_eq!(position.parse_move(&text), Ok(own), "{text} in {position}");
        }
    }
}

fn check(position: Position) {
    let setup = position.to_setup();
    check_board(&position, &setup);
    check_moves(&position, &setup);
    if let Some(standard) = position.as_standard() {
        check_board(standard, &setup);
        check_moves(standard, &setup);
    }
}

#[test]
fn answers_are_the_naive_ones_in_every_variant() {
    let positions: Vec<Position> = Sampler::new().positions(1).take(800).collect();
    for &variant in Variant::ALL.iter() {
        assert!(positions.iter().any(|position| position.rules() == variant), "no {variant}");
        let start = Position::new(variant);
        for seed in 0..10 {
            check(start.playout(&mut Dice::new(seed), 500).position);
        }
    }
    positions.into_iter().for_each(check);
}

#[test]
fn own_ending_of_a_variant_is_neither_mate_nor_stalemate() {
    let third_check = at("R5k1/5ppp/8/8/8/8/8/4K3 b - - 0+3 1 9 three-check");
    assert!(third_check.is_check() && !third_check.is_checkmate());
    assert!(at("R5k1/5ppp/8/8/8/8/8/4K3 b - - 1+3 1 9 three-check").is_checkmate());
    assert!(!at("4k3/8/8/8/3K4/8/8/8 b - - 0 1 king-of-the-hill").is_stalemate());
    assert!(at("8/8/8/p7/P7/8/8/8 w - - 0 1 antichess").is_stalemate());
}

#[test]
fn nothing_is_pinned_to_a_king_that_cannot_be_checked() {
    let pinned = |text: &str| at(text).pinned(Side::White);
    assert_eq!(pinned("8/8/8/8/1b6/2N5/7k/4K3 w - - 0 1 atomic"), Square::C3.into());
    assert_eq!(pinned("8/8/8/8/1b6/2N5/5k2/4K3 w - - 0 1 atomic"), Bitboard::EMPTY);
    assert_eq!(pinned("8/8/8/8/1b6/2N5/7k/4K3 w - - 0 1 antichess"), Bitboard::EMPTY);
}

#[test]
fn line_with_a_drop_is_numbered() {
    let position = after(Position::new(Variant::Crazyhouse), "e4 d5 exd5");
    let line = ["d8d5", "P@e4"].map(|text| text.parse().unwrap());
    assert_eq!(position.san_line(line).unwrap(), "2... Qxd5 3. P@e4");
    assert!(position.san_line([line[1]]).is_err());
}

#[test]
fn moves_after_the_256th_have_no_index() {
    check(at("2k5/8/8/8/8/8/8/4K3[QRBNP] w - - 0 1 crazyhouse"));
}
