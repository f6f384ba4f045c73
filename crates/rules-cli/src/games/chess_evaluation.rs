//! How the bot judges a position of chess or one of its variants.

use chess_rules::prelude::*;
use chess_rules::variant::{self, Variant};

/// In hundredths of a pawn, by role.
const WORTH: [i64; 6] = [100, 310, 325, 500, 900, 0];

/// From 0 in a corner to 6 on the four middle squares.
fn centrality(square: Square) -> i64 {
    let (file, rank) = (square.file().index() as i64, square.rank().index() as i64);
    file.min(7 - file) + rank.min(7 - rank)
}

fn material(position: &Position, side: Side) -> i64 {
    let worth =
        |role| WORTH[Role::index(role)] * position.by_piece(Piece::new(side, role)).len() as i64;
    Role::ALL.into_iter().map(worth).sum()
}

fn placement(position: &Position, side: Side, is_ending: bool) -> i64 {
    let bonus = |square: Square| {
        let rank = if side == Side::White { square } else { square.mirror() }.rank().index() as i64;
        match position.piece_at(square).map(|piece| piece.role) {
            Some(Role::Pawn) if is_ending => 4 * rank * rank,
            Some(Role::Pawn) => 5 * centrality(square),
            Some(Role::Knight | Role::Bishop) => 7 * centrality(square),
            Some(Role::King) if is_ending => 10 * centrality(square),
            Some(Role::King) => -12 * centrality(square) - 15 * rank,
            _ => centrality(square),
        }
    };
    position.by_side(side).into_iter().map(bonus).sum()
}

/// The most that the side to move wins by one capture, counting a recapture. Without it the search
/// would take any piece on its last ply.
fn best_capture(position: &Position) -> i64 {
    let rival = position.side_to_move().opponent();
    let gain = |&mv: &Move| {
        let worth = |role: Option<Role>| role.map_or(0, |role| WORTH[role.index()]);
        let is_defended = !position.attackers(mv.to(), rival).is_empty();
        let at_stake = position.piece_at(mv.from()).map(|piece| piece.role).filter(|_| is_defended);
        worth(position.captured(mv)) - worth(at_stake)
    };
    position.captures().iter().map(gain).fold(0, i64::max)
}

fn standard(position: &Position) -> i64 {
    let (us, them) = (position.side_to_move(), position.side_to_move().opponent());
    let (ours, theirs) = (material(position, us), material(position, them));
    let is_ending = ours.min(theirs) < 1500;
    let mut score = ours - theirs + best_capture(position);
    score += placement(position, us, is_ending) - placement(position, them, is_ending);
    if is_ending {
        // Mating takes the king's help.
        let (own, other) = (position.king(us), position.king(them));
        let apart = own.file().index().abs_diff(other.file().index())
            + own.rank().index().abs_diff(other.rank().index());
        score -= (ours - theirs).signum() * 12 * apart as i64;
    }
    score
}

/// What one piece is worth to its owner in a variant.
fn piece_in_variant(variant: Variant, square: Square, Piece { side, role }: Piece) -> i64 {
    let rank = square.rank().index() as i64;
    match (variant, role) {
        (Variant::Antichess, _) => -100,
        (Variant::KingOfTheHill, Role::King) => 8 * centrality(square).pow(2),
        (Variant::RacingKings, Role::King) => 200 * rank,
        (_, Role::King) => -12 * centrality(square),
        (_, Role::Pawn) => {
            let advance = if side == Side::White { rank } else { 7 - rank };
            WORTH[role.index()] + 2 * advance * advance
        }
        _ => WORTH[role.index()] + 5 * centrality(square),
    }
}

fn side_in_variant(position: &variant::Position, side: Side) -> i64 {
    let own = position.pieces().filter(|(_, piece)| piece.side == side);
    let on_board: i64 =
        own.map(|(square, piece)| piece_in_variant(position.rules(), square, piece)).sum();
    let in_hand: i64 = position.pocket(side).roles().map(|role| WORTH[role.index()]).sum();
    let checks = i64::from(position.checks_given(side));
    on_board + in_hand + 200 * checks * checks
}

/// How well the side to move stands.
pub(super) fn for_mover(position: &variant::Position) -> i64 {
    if let Some(position) = position.as_standard() {
        return standard(position);
    }
    let us = position.side_to_move();
    side_in_variant(position, us) - side_in_variant(position, us.opponent())
}
