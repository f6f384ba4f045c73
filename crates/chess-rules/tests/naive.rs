//! Chess written straight from the Laws, a square at a time, to hold the fast generator to.

use crate::common::{positions, seeded, sorted};
use chess_rules::prelude::*;
use chess_rules::{FenStyle, File, Rank, Setup};
use proptest::prelude::*;

const STRAIGHT: [(i8, i8); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const DIAGONAL: [(i8, i8); 4] = [(1, 1), (-1, 1), (1, -1), (-1, -1)];
const LEAPS: [(i8, i8); 8] =
    [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

fn forward(side: Side) -> i8 {
    if side == Side::White { 1 } else { -1 }
}

fn attacked_from(setup: &Setup, from: Square) -> Vec<Square> {
    let Some(Piece { side, role }) = setup.piece_at(from) else { return Vec::new() };
    let (steps, slides) = match role {
        Role::Pawn => (vec![(-1, forward(side)), (1, forward(side))], false),
        Role::Knight => (LEAPS.to_vec(), false),
        Role::Bishop => (DIAGONAL.to_vec(), true),
        Role::Rook => (STRAIGHT.to_vec(), true),
        Role::Queen | Role::King => ([STRAIGHT, DIAGONAL].concat(), role == Role::Queen),
    };
    let mut squares = Vec::new();
    for (files, ranks) in steps {
        let mut at = from;
        while let Some(next) = at.offset(files, ranks) {
            squares.push(next);
            at = next;
            if !slides || setup.piece_at(next).is_some() {
                break;
            }
        }
    }
    squares
}

fn men(setup: &Setup, side: Side) -> impl Iterator<Item = Square> {
    Square::all().filter(move |&square| setup.piece_at(square).is_some_and(|p| p.side == side))
}

fn attackers(setup: &Setup, square: Square, side: Side) -> Bitboard {
    men(setup, side).filter(|&from| attacked_from(setup, from).contains(&square)).collect()
}

fn is_in_check(setup: &Setup, side: Side) -> bool {
    let king = Square::all().find(|&at| setup.piece_at(at) == Some(Piece::new(side, Role::King)));
    !attackers(setup, king.unwrap(), side.opponent()).is_empty()
}

fn castling_targets(king: Square, rook: Square) -> (Square, Square) {
    let (king_file, rook_file) = if rook > king { (File::G, File::F) } else { (File::C, File::D) };
    (Square::at(king_file, king.rank()), Square::at(rook_file, king.rank()))
}

fn play(setup: &Setup, mv: Move) -> Setup {
    let (from, to) = (mv.from(), mv.to());
    let side = setup.side_to_move;
    let mut next = *setup;
    let piece = setup.piece_at(from).unwrap();
    let victim = setup.piece_at(to);
    next.set(from, None);
    next.en_passant = None;
    next.halfmove_clock += 1;
    if victim.is_some_and(|victim| victim.side == side) {
        let (king_to, rook_to) = castling_targets(from, to);
        next.set(to, None);
        next.set(king_to, Some(piece));
        next.set(rook_to, victim);
    } else {
        next.set(to, Some(Piece::new(side, mv.promotion().unwrap_or(piece.role))));
        if victim.is_some() || piece.role == Role::Pawn {
            next.halfmove_clock = 0;
        }
    }
    if piece.role == Role::Pawn && from.file() != to.file() && victim.is_none() {
        next.set(Square::at(to.file(), from.rank()), None);
    }
    if piece.role == Role::Pawn && from.index().abs_diff(to.index()) == 16 {
        next.en_passant = from.offset(0, forward(side));
    }
    next.castling_rooks &= !Bitboard::from_iter([from, to]);
    if piece.role == Role::King {
        next.castling_rooks &= !Bitboard::from(side.back_rank());
    }
    next.fullmove_number += u32::from(side == Side::Black);
    next.side_to_move = side.opponent();
    next
}

fn pawn_targets(setup: &Setup, from: Square) -> Vec<Square> {
    let side = setup.side_to_move;
    let mut targets = attacked_from(setup, from);
    targets.retain(|&to| setup.piece_at(to).is_some() || setup.en_passant == Some(to));
    let is_unmoved = from.offset(0, -forward(side)).unwrap().rank() == side.back_rank();
    let steps = (1..=1 + i8::from(is_unmoved)).filter_map(|n| from.offset(0, n * forward(side)));
    targets.extend(steps.take_while(|&to| setup.piece_at(to).is_none()));
    targets
}

fn may_castle(setup: &Setup, king: Square, rook: Square) -> bool {
    let (king_to, rook_to) = castling_targets(king, rook);
    let path =
        |a: Square, b: Square| Square::all().filter(move |&at| a.min(b) <= at && at <= a.max(b));
    let is_free = |at| at == king || at == rook || setup.piece_at(at).is_none();
    path(king, king_to).chain(path(rook, rook_to)).all(is_free)
        && path(king, king_to)
            .all(|at| attackers(setup, at, setup.side_to_move.opponent()).is_empty())
}

fn legal_moves(setup: &Setup) -> Vec<Move> {
    let side = setup.side_to_move;
    let mut moves = Vec::new();
    for from in men(setup, side) {
        let role = setup.piece_at(from).unwrap().role;
        let targets =
            if role == Role::Pawn { pawn_targets(setup, from) } else { attacked_from(setup, from) };
        for to in
            targets.into_iter().filter(|&to| setup.piece_at(to).is_none_or(|p| p.side != side))
        {
            let mv = Move::new(from, to);
            if role == Role::Pawn && matches!(to.rank(), Rank::First | Rank::Eighth) {
                moves.extend(Role::ALL[1..5].iter().map(|&role| mv.with_promotion(role)));
            } else {
                moves.push(mv);
            }
        }
        if role == Role::King {
            let rooks = (setup.castling_rooks & side.back_rank().into()).into_iter();
            moves.extend(
                rooks
                    .filter(|&rook| may_castle(setup, from, rook))
                    .map(|rook| Move::new(from, rook)),
            );
        }
    }
    moves.retain(|&mv| !is_in_check(&play(setup, mv), side));
    moves.sort();
    moves
}

proptest! {
    #![proptest_config(seeded(2500))]

    #[test]
    fn generator_agrees_with_the_naive_one(position in positions()) {
        let setup = position.to_setup();
        let moves = position.legal_moves();
        prop_assert_eq!(sorted(moves.clone()), legal_moves(&setup));
        prop_assert_eq!((position.count_moves(), position.has_moves()), (moves.len(), !moves.is_empty()));
        for mv in moves {
            let next = position.play_unchecked(mv);
            let expected = play(&setup, mv);
            let from_scratch = Position::from_setup(&expected).unwrap();
            prop_assert_eq!((next, next.key()), (from_scratch, from_scratch.key()), "{}", mv);
            prop_assert_eq!(next.fen(FenStyle::default().with_every_en_passant()), expected.to_string());
            prop_assert_eq!(position.gives_check(mv), is_in_check(&expected, expected.side_to_move));
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn attackers_and_pins_agree_with_the_naive_board(position in positions()) {
        let setup = position.to_setup();
        for side in Side::ALL {
            let on_king = |setup: &Setup| attackers(setup, position.king(side), side.opponent());
            let is_pinned = |&square: &Square| {
                let mut without = setup;
                without.set(square, None);
                on_king(&without) != on_king(&setup)
            };
            prop_assert_eq!(position.pinned(side), position.by_side(side).into_iter().filter(is_pinned).collect());
            for square in Square::all() {
                prop_assert_eq!(position.attackers(square, side), attackers(&setup, square, side));
            }
        }
    }
}
