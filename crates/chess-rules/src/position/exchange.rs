//! Static exchange evaluation, by the swap algorithm.

use arrayvec::ArrayVec;

use crate::board::Board;
use crate::tables::BACK_RANKS;
use crate::{Bitboard, Move, Position, Role};

impl Position {
    /// Static exchange evaluation: what a legal move wins or loses if both sides then go on capturing on
    /// its square, each with its least valuable piece and for as long as that pays.
    ///
    /// `values` are those of a pawn, knight, bishop, rook and queen. Pieces behind others join in, a pawn
    /// that recaptures on the last rank becomes a queen, and a king takes only what is undefended. As is
    /// usual, pins are ignored, and so is a recapture en passant. Castling is worth 0.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// const VALUES: [i32; 5] = [100, 300, 300, 500, 900];
    /// let position: Position = "1k1r3q/1ppn3p/p4b2/4p3/8/P2N2P1/1PP1R1BP/2K1Q3 w - - 0 1".parse()?;
    /// assert_eq!(position.exchange_value(position.parse_move("Nxe5")?, VALUES), -200);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "see")]
    pub fn exchange_value(&self, mv: Move, values: [i32; 5]) -> i32 {
        let (Some(mover), None) = (self.role_at(mv.from()), self.castling_wing(mv)) else {
            return 0;
        };
        let value = |role: Role| values.get(role.index()).copied().map_or(0, i64::from);
        let square = mv.to();
        let mut occupied = self.occupied() - mv.from().into();
        if self.is_en_passant(mv) {
            occupied -= Board::passer(square).into();
        }
        let mut standing = mv.promotion().unwrap_or(mover);
        // What each capture gains by itself.
        let mut gains = ArrayVec::<i64, 32>::new();
        gains.push(self.captured(mv).map_or(0, value) + value(standing) - value(mover));
        let mut side = self.side_to_move();
        loop {
            side = !side;
            let attackers = self.attackers_through(square, side, occupied);
            let first_of = |role| Some((role, (attackers & self.by_role(role)).first()?));
            let Some((role, from)) = Role::ALL.into_iter().find_map(first_of) else { break };
            occupied -= from.into();
            if role == Role::King && !self.attackers_through(square, !side, occupied).is_empty() {
                break;
            }
            let promotes = role == Role::Pawn && Bitboard(BACK_RANKS).contains(square);
            let becomes = if promotes { Role::Queen } else { role };
            gains.push(value(standing) + value(becomes) - value(role));
            standing = becomes;
        }
        let best_reply = gains[1..].iter().rev().fold(0, |reply, gain| (gain - reply).max(0));
        (gains[0] - best_reply).clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }
}
