//! Whether a side has the material to win, with the opponent's help.
//!
//! Only cases that the material alone settles are known. In doubt a side can win.

use super::{Position, Variant, horde};
use crate::board::Board;
use crate::tables::has_several;
use crate::{Bitboard, Role, Side};

pub(super) const COLORS: [u64; 2] = [Bitboard::DARK.0, !Bitboard::DARK.0];

pub(super) fn on_one_color(squares: u64) -> bool {
    COLORS.into_iter().any(|color| squares & color == 0)
}

impl Position {
    /// Whether the pieces would let `side` win. If not, the opponent's flag fall is a draw.
    ///
    /// ```
    /// use chess_rules::variant::prelude::*;
    ///
    /// let position: Position = "4k3/8/8/8/8/8/8/4KN2 w - - 0 1 three-check".parse()?;
    /// assert!(position.has_winning_material(Side::White));
    /// assert!(!position.has_winning_material(Side::Black));
    /// # Ok::<(), chess_rules::ParsePositionError>(())
    /// ```
    pub fn has_winning_material(&self, side: Side) -> bool {
        let board = &self.base.board;
        match self.rules() {
            Variant::Standard => self.base.has_mating_material(side),
            Variant::Antichess => can_lose_all(board, side),
            Variant::Atomic => can_explode_or_mate(board, side),
            Variant::Horde => side == Side::Black || horde::can_mate(board),
            Variant::ThreeCheck => board.men_of(side) & !board.men.kings() != 0,
            Variant::Crazyhouse | Variant::KingOfTheHill | Variant::RacingKings => true,
        }
    }
}

fn can_lose_all(board: &Board, side: Side) -> bool {
    let own = board.men_of(side);
    let others = board.men_of(side.opponent());
    let occupied = own | others;
    if occupied == board.men.of(Role::Bishop) {
        let cannot_be_taken = |color: u64| own & color != 0 && others & color == 0;
        return !COLORS.into_iter().any(cannot_be_taken);
    }
    if occupied == board.men.knights() && own.count_ones() == 1 && others.count_ones() == 1 {
        // A knight changes colour with each move, and can be taken only from the other colour.
        return on_one_color(occupied) == (side == board.side);
    }
    true
}

fn can_explode_or_mate(board: &Board, side: Side) -> bool {
    let men = &board.men;
    if men.kings() & board.men_of(side.opponent()) == 0 {
        return true;
    }
    let own = board.men_of(side) & !men.kings();
    let others = board.men_of(side.opponent()) & !men.kings();
    if own == 0 {
        return false;
    }
    if bishops_never_meet(board, own, others) {
        // Nothing can explode. A checked king has two or more neighbours of the other colour, which
        // only its own bishops can take from it.
        return has_several(others);
    }
    if others != 0 || own & (men.pawns() | men.of(Role::Queen)) != 0 {
        return true;
    }
    let is_two_knights = own == men.knights() && own.count_ones() == 2;
    has_several(own) && !is_two_knights
}

/// Whether the two sets are all the bishops and nothing else, each on a colour of its own.
pub(super) fn bishops_never_meet(board: &Board, own: u64, others: u64) -> bool {
    let are_apart = |color: u64| own & color == 0 && others & !color == 0;
    own | others == board.men.of(Role::Bishop) && COLORS.into_iter().any(are_apart)
}
