//! Draughts for the command.

use draughts_rules::prelude::*;

use super::cli_game::CliGame;
use crate::formats::FileFormat;

const MAN: i64 = 100;

/// How many plies of an exchange are played out before a position is judged.
const EXCHANGE: u32 = 6;

fn material(position: &Position, side: Side) -> i64 {
    let variant = position.variant();
    let king = if variant == Variant::Italian { 150 } else { 300 };
    let advance = |man: Square| {
        let (row, _) = variant.row_and_column(man).unwrap_or_default();
        if side == Side::Black { row } else { variant.board_size() - 1 - row }
    };
    let men = position.by_piece(Piece::new(side, Role::Man));
    let kings = position.by_piece(Piece::new(side, Role::King));
    men.map(|man| MAN + 2 * i64::from(advance(man))).sum::<i64>() + king * kings.len() as i64
}

/// How well the side to move stands once the captures have been played.
fn settle(position: &Position, plies: u32) -> i64 {
    if plies > 0 && position.can_capture() {
        let next = position.legal_moves().into_iter().map(|mv| position.play_unchecked(mv));
        return next.map(|next| -settle(&next, plies - 1)).max().unwrap_or(0);
    }
    let side = position.side_to_move();
    let lead = material(position, side) - material(position, side.opponent());
    if position.variant() == Variant::Antidraughts { -lead } else { lead }
}

impl CliGame for Position {
    const FORMATS: &'static [FileFormat] = &[super::pdn::FORMAT];

    fn evaluate(&self, player: Player) -> i64 {
        let score = settle(self, EXCHANGE);
        if self.turn().player() == player { score } else { -score }
    }
}
