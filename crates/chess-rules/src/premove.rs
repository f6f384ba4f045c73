//! Where a piece might be able to go once the opponent has moved.

use crate::{Bitboard, ChessPosition, File, Role, Side, Square, attacks};

pub(crate) fn targets(position: &impl ChessPosition, from: Square) -> Bitboard {
    let Some(piece) = position.piece_at(from) else { return Bitboard::EMPTY };
    let attacked = attacks::piece(piece, from, Bitboard::EMPTY);
    match piece.role {
        Role::Pawn => attacked | pawn_steps(piece.side, from),
        Role::King => {
            attacked | castling(from, position.castling_rooks() & position.by_side(piece.side))
        }
        _ => attacked,
    }
}

fn pawn_steps(side: Side, from: Square) -> Bitboard {
    let forward = if side == Side::White { 1 } else { -1 };
    let step = Bitboard::of_square(from).shift(0, forward);
    // In horde, a pawn on the first rank has a double step too.
    let has_double_step = from.relative(side).rank().index() < 2;
    if has_double_step { step | step.shift(0, forward) } else { step }
}

fn castling(king: Square, rooks: Bitboard) -> Bitboard {
    let mut targets = rooks;
    for (corner, target) in [(File::A, File::C), (File::H, File::G)] {
        if king.file() == File::E && rooks.contains(Square::at(corner, king.rank())) {
            targets |= Bitboard::of_square(Square::at(target, king.rank()));
        }
    }
    targets
}
