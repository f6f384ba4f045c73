//! A generator that walks an array of squares and tries each move on a copy.

use chess_rules::variant::Setup;
use chess_rules::variant::prelude::*;
use chess_rules::{File, Rank};

const STRAIGHT: [(i8, i8); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const DIAGONAL: [(i8, i8); 4] = [(1, 1), (1, -1), (-1, -1), (-1, 1)];
const LEAPS: [(i8, i8); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

fn forward(side: Side) -> i8 {
    if side == Side::White { 1 } else { -1 }
}

fn own_rank(square: Square, side: Side) -> usize {
    if side == Side::White { square } else { square.mirror() }.rank().index()
}

fn neighbors(square: Square) -> impl Iterator<Item = Square> {
    STRAIGHT.into_iter().chain(DIAGONAL).filter_map(move |(x, y)| square.offset(x, y))
}

pub(crate) fn men(setup: &Setup, side: Side) -> impl Iterator<Item = (Square, Role)> {
    let pieces = Square::all().filter_map(|square| Some((square, setup.base.piece_at(square)?)));
    pieces.filter(move |(_, piece)| piece.side == side).map(|(square, piece)| (square, piece.role))
}

pub(crate) fn king(setup: &Setup, side: Side) -> Option<Square> {
    men(setup, side).find(|&(_, role)| role == Role::King).map(|(square, _)| square)
}

pub(crate) fn attacked(setup: &Setup, from: Square, Piece { side, role }: Piece) -> Vec<Square> {
    let (steps, range) = match role {
        Role::Pawn => (vec![(-1, forward(side)), (1, forward(side))], 1),
        Role::Knight => (LEAPS.to_vec(), 1),
        Role::Bishop => (DIAGONAL.to_vec(), 7),
        Role::Rook => (STRAIGHT.to_vec(), 7),
        Role::Queen => ([STRAIGHT, DIAGONAL].concat(), 7),
        Role::King => ([STRAIGHT, DIAGONAL].concat(), 1),
    };
    let mut squares = Vec::new();
    for (x, y) in steps {
        for to in (1..=range).map_while(|distance| from.offset(x * distance, y * distance)) {
            squares.push(to);
            if setup.base.piece_at(to).is_some() {
                break;
            }
        }
    }
    squares
}

fn is_unsafe(setup: &Setup, square: Square, side: Side) -> bool {
    let rival = side.opponent();
    if setup.variant == Variant::Atomic
        && king(setup, rival).is_none_or(|king| neighbors(king).any(|near| near == square))
    {
        return false;
    }
    men(setup, rival)
        .any(|(from, role)| attacked(setup, from, Piece::new(rival, role)).contains(&square))
}

pub(crate) fn is_in_check(setup: &Setup, side: Side) -> bool {
    setup.variant != Variant::Antichess
        && king(setup, side).is_some_and(|king| is_unsafe(setup, king, side))
}

pub(crate) fn victim(setup: &Setup, mv: Move) -> Option<Square> {
    let mover = setup.base.piece_at(mv.from()?)?;
    if mover.role == Role::Pawn && setup.base.en_passant == Some(mv.to()) {
        return mv.to().offset(0, -forward(mover.side));
    }
    setup.base.piece_at(mv.to()).filter(|piece| piece.side != mover.side).map(|_| mv.to())
}

/// Where the king and the rook end.
fn castling_targets(king: Square, rook: Square) -> [Square; 2] {
    let files = if rook > king { [File::G, File::F] } else { [File::C, File::D] };
    files.map(|file| Square::at(file, king.rank()))
}

fn carry(before: &Setup, next: &mut Setup, from: Square, mv: Move) {
    let to = mv.to();
    let Piece { side, role } = before.base.piece_at(from).unwrap();
    next.base.set(from, None);
    if before.base.piece_at(to).is_some_and(|piece| piece.side == side) {
        let [king_to, rook_to] = castling_targets(from, to);
        next.base.set(to, None);
        next.base.set(king_to, Some(Piece::new(side, Role::King)));
        next.base.set(rook_to, Some(Piece::new(side, Role::Rook)));
        return;
    }
    if let Some(square) = victim(before, mv) {
        next.base.set(square, None);
        next.base.halfmove_clock = 0;
        if before.variant == Variant::Atomic {
            for near in neighbors(to) {
                next.base.set(near, next.base.piece_at(near).filter(|it| it.role == Role::Pawn));
            }
            return;
        }
        if before.variant == Variant::Crazyhouse {
            let taken = before.base.piece_at(square).unwrap().role;
            let taken = if before.promoted.contains(square) { Role::Pawn } else { taken };
            let pocket = &mut next.pockets[side as usize];
            *pocket = pocket.with(taken, pocket.count(taken) + 1);
        }
    }
    next.base.set(to, Some(Piece::new(side, mv.promotion().unwrap_or(role))));
    next.promoted &= !Bitboard::from_iter([from, to]);
    let was_pawn = before.promoted.contains(from) || mv.promotion().is_some();
    if before.variant == Variant::Crazyhouse && was_pawn {
        next.promoted |= to.into();
    }
    if role == Role::Pawn {
        next.base.halfmove_clock = 0;
        if own_rank(from, side) == 1 && own_rank(to, side) == 3 {
            next.base.en_passant = from.offset(0, forward(side));
        }
    }
}

pub(crate) fn play(before: &Setup, mv: Move) -> Setup {
    let side = before.base.side_to_move;
    let mut next = *before;
    next.base.side_to_move = side.opponent();
    next.base.en_passant = None;
    next.base.halfmove_clock += 1;
    next.base.fullmove_number += side as u32;
    if let Some(from) = mv.from() {
        carry(before, &mut next, from, mv);
    } else if let Some(role) = mv.dropped() {
        next.base.set(mv.to(), Some(Piece::new(side, role)));
        let pocket = &mut next.pockets[side as usize];
        *pocket = pocket.with(role, pocket.count(role) - 1);
        if role == Role::Pawn {
            next.base.halfmove_clock = 0;
        }
    }
    let stays = |square| {
        let is_touched = mv.from() == Some(square) || mv.to() == square;
        !is_touched && next.base.piece_at(square).is_some()
    };
    let keeps_right = |&rook: &Square| {
        let owner = before.base.piece_at(rook).unwrap().side;
        stays(rook) && king(before, owner).is_some_and(stays)
    };
    next.base.castling_rooks = before.base.castling_rooks.into_iter().filter(keeps_right).collect();
    if before.variant == Variant::ThreeCheck && is_in_check(&next, side.opponent()) {
        next.checks_given[side as usize] += 1;
    }
    next
}

fn pawn_moves(setup: &Setup, from: Square, side: Side) -> Vec<Move> {
    let mut targets = attacked(setup, from, Piece::new(side, Role::Pawn));
    targets.retain(|&to| victim(setup, Move::new(from, to)).is_some());
    let range = if own_rank(from, side) <= 1 { 2 } else { 1 };
    let ahead = (1..=range).map_while(|steps| from.offset(0, steps * forward(side)));
    targets.extend(ahead.take_while(|&to| setup.base.piece_at(to).is_none()));
    let moves = targets.into_iter().map(|to| Move::new(from, to));
    if own_rank(from, side) < 6 {
        return moves.collect();
    }
    let roles = &Role::ALL[1..if setup.variant == Variant::Antichess { 6 } else { 5 }];
    moves.flat_map(|mv| roles.iter().map(move |&role| mv.with_promotion(role))).collect()
}

fn may_castle(setup: &Setup, king: Square, rook: Square) -> bool {
    let span = |one: Square, other: Square| {
        Square::all().filter(move |square| (one.min(other)..=one.max(other)).contains(square))
    };
    let [king_to, rook_to] = castling_targets(king, rook);
    let is_free =
        |square| square == king || square == rook || setup.base.piece_at(square).is_none();
    let mut lifted = *setup;
    lifted.base.set(king, None);
    // The king's last square is tested after the move.
    let mut crossed = span(king, king_to).filter(|&square| square == king || square != king_to);
    span(king, king_to).chain(span(rook, rook_to)).all(is_free)
        && !crossed.any(|square| is_unsafe(&lifted, square, setup.base.side_to_move))
}

fn pseudo_legal_moves(setup: &Setup) -> Vec<Move> {
    let side = setup.base.side_to_move;
    let mut moves = Vec::new();
    for (from, role) in men(setup, side) {
        if role == Role::Pawn {
            moves.extend(pawn_moves(setup, from, side));
            continue;
        }
        let mut targets = attacked(setup, from, Piece::new(side, role));
        targets.retain(|&to| setup.base.piece_at(to).is_none_or(|piece| piece.side != side));
        if role == Role::King {
            let rooks = setup.base.castling_rooks & side.back_rank().into();
            targets.extend(rooks.into_iter().filter(|&rook| may_castle(setup, from, rook)));
        }
        moves.extend(targets.into_iter().map(|to| Move::new(from, to)));
    }
    for role in Role::ALL.into_iter().filter(|&role| setup.pockets[side as usize].count(role) > 0) {
        let empty = Square::all().filter(|&to| setup.base.piece_at(to).is_none());
        let allowed = empty.filter(|to| role != Role::Pawn || (1..7).contains(&to.rank().index()));
        moves.extend(allowed.map(|to| Move::drop(role, to)));
    }
    moves
}

pub(crate) fn is_decided(setup: &Setup, moves: &[Move]) -> bool {
    let [white, black] = Side::ALL.map(|side| king(setup, side));
    let is_wiped_out = Side::ALL.into_iter().any(|side| men(setup, side).next().is_none());
    let is_home = |king: Option<Square>| king.is_some_and(|king| king.rank() == Rank::Eighth);
    match setup.variant {
        Variant::Antichess | Variant::Horde => is_wiped_out,
        Variant::Atomic => white.is_none() || black.is_none(),
        Variant::KingOfTheHill => [Square::D4, Square::E4, Square::D5, Square::E5]
            .into_iter()
            .any(|hill| [white, black].contains(&Some(hill))),
        Variant::RacingKings => {
            let follows = |mv: &Move| mv.from() == black && is_home(Some(mv.to()));
            is_home(black) || (is_home(white) && !moves.iter().any(follows))
        }
        Variant::ThreeCheck => setup.checks_given.contains(&3),
        _ => false,
    }
}

pub(crate) fn legal_moves(setup: &Setup) -> Vec<Move> {
    let side = setup.base.side_to_move;
    let mut moves = pseudo_legal_moves(setup);
    moves.retain(|&mv| {
        let next = play(setup, mv);
        let loses_king = king(setup, side).is_some() && king(&next, side).is_none();
        let gives_check = is_in_check(&next, side.opponent());
        !(loses_king
            || is_in_check(&next, side)
            || (setup.variant == Variant::RacingKings && gives_check))
    });
    if setup.variant == Variant::Antichess && moves.iter().any(|&mv| victim(setup, mv).is_some()) {
        moves.retain(|&mv| victim(setup, mv).is_some());
    }
    if is_decided(setup, &moves) {
        moves.clear();
    }
    moves.sort();
    moves
}
