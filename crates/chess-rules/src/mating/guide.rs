//! How far a position looks from a mate. It only orders the search, so it need not be right.
//!
//! The weights were fitted to composed positions, so that the search keeps few positions.

use super::reach::ahead;
use crate::board::Board;
use crate::tables::{FILE, SQUARES, knight_attacks, sideways, slide_diagonal, slide_straight};
use crate::{Bitboard, Role, Side, Square};

const DARK: u64 = Bitboard::DARK.0;

/// In steps along files and ranks.
fn walk(from: Square, to: Square) -> usize {
    from.file().index().abs_diff(to.file().index())
        + from.rank().index().abs_diff(to.rank().index())
}

fn count(set: u64) -> usize {
    Bitboard(set).len()
}

/// The position as the winner sees it.
struct Hunt<'a> {
    board: &'a Board,
    winner: Side,
    own: u64,
    /// The loser's king.
    king: Square,
    /// The loser's other pieces, without the pawns.
    helpers: u64,
    flights: usize,
    is_check: bool,
    /// How far the winner's king is from standing opposite the loser's.
    king_walk: usize,
}

pub(super) fn distance(board: &Board, winner: Side) -> usize {
    let hunt = Hunt::new(board, winner);
    if hunt.own & board.men.straight() != 0 {
        return hunt.with_rook_or_queen();
    }
    match hunt.to_promotion(winner) {
        Some(steps) => {
            let other_pawns = board.men.pawns() & !hunt.own;
            26 + 6 * steps + 2 * count(other_pawns) + hunt.flights
        }
        None => 45 + hunt.with_minor_pieces(),
    }
}

impl<'a> Hunt<'a> {
    #[inline(always)]
    fn new(board: &'a Board, winner: Side) -> Self {
        let men = &board.men;
        let own = board.men_of(winner);
        let other = board.men_of(winner.opponent());
        let king = Square::lowest(other & men.kings());
        let own_king = Square::lowest(own & men.kings());
        let occupied = men.occupied() ^ king.bit();
        let mut covered = SQUARES[own_king.index()].king;
        covered |= sideways(ahead(own & men.pawns(), winner)) | knight_attacks(own & men.knights());
        for square in Bitboard(own & men.diagonal()) {
            covered |= slide_diagonal(square, occupied);
        }
        for square in Bitboard(own & men.straight()) {
            covered |= slide_straight(square, occupied);
        }
        Self {
            board,
            winner,
            own,
            king,
            helpers: other & !(men.kings() | men.pawns()),
            flights: count(SQUARES[king.index()].king & !(other | covered)),
            is_check: covered & king.bit() != 0,
            king_walk: walk(king, own_king).saturating_sub(2),
        }
    }

    fn net(&self) -> usize {
        2 * self.flights + 2 * self.king_walk + if self.is_check { 0 } else { 4 }
    }

    /// The king should go to an edge, and its pieces off the board.
    fn with_rook_or_queen(&self) -> usize {
        let to_end = |line: usize| line.min(7 - line);
        let to_edge = to_end(self.king.file().index()).min(to_end(self.king.rank().index()));
        let has_queen = self.own & self.board.men.of(Role::Queen) != 0;
        self.net() + 2 * to_edge + 4 * count(self.helpers) + if has_queen { 0 } else { 6 }
    }

    /// The king should go to a corner that suits the bishops, with a piece beside it that blocks a
    /// flight and cannot parry the check.
    fn with_minor_pieces(&self) -> usize {
        let men = &self.board.men;
        let knights = self.own & men.knights();
        let bishops = self.own & men.diagonal();
        let on_dark = if bishops & DARK != 0 { DARK } else { 0 };
        let on_light = if bishops & !DARK != 0 { !DARK } else { 0 };
        let colors = if knights != 0 { !0 } else { on_dark | on_light };
        let corners = Bitboard(0x8100_0000_0000_0081 & colors).into_iter();
        let to_corner = corners.map(|corner| walk(self.king, corner)).min().unwrap_or(0);

        let fit_to_block = if knights != 0 {
            !men.of(Role::Queen)
        } else {
            men.knights() | (men.of(Role::Bishop) & !colors)
        };
        let nearest = |set| Bitboard(set).into_iter().map(|man| man.distance(self.king)).min();
        let to_block = match nearest(self.helpers & fit_to_block) {
            Some(steps) => 2 * usize::from(steps),
            None => self.to_promotion(self.winner.opponent()).map_or(0, |steps| 20 + 2 * steps),
        };
        let to_check = usize::from(nearest(knights).unwrap_or(0).saturating_sub(2));
        let in_the_way = count(self.helpers & !fit_to_block);
        self.net() + 3 * to_corner + to_block + 2 * to_check + 2 * in_the_way
    }

    /// The steps that the best pawn of `side` needs, and some more for each man in its way.
    fn to_promotion(&self, side: Side) -> Option<usize> {
        let men = &self.board.men;
        let cost = |pawn: Square| {
            let below = pawn.bit() - 1;
            let onward = if side == Side::White { !below } else { below };
            let way = SQUARES[pawn.index()].lines[FILE] & onward;
            let is_blocked = ahead(pawn.bit(), side) & men.occupied() != 0;
            7 - pawn.rank().relative(side).index()
                + 3 * count(way & men.pawns())
                + usize::from(is_blocked)
        };
        Bitboard(men.pawns() & self.board.men_of(side)).into_iter().map(cost).min()
    }
}
