//! Checkers for the command.

use checkers_rules::prelude::*;

use super::cli_game::CliGame;
use crate::formats::FileFormat;

const MAN: i64 = 100;
const KING: i64 = 150;

/// How many plies of an exchange are played out before a position is judged.
const EXCHANGE: u32 = 6;

fn material(position: &Position, side: Side) -> i64 {
    let advance = |man: Square| if side == Side::Black { man.row() } else { 7 - man.row() };
    let men = position.by_piece(Piece::new(side, Role::Man));
    let kings = position.by_piece(Piece::new(side, Role::King));
    men.map(|man| MAN + 2 * i64::from(advance(man))).sum::<i64>() + KING * kings.len() as i64
}

/// How far the kings of `side` are from their nearest prey, all together.
fn distance(position: &Position, side: Side) -> i64 {
    let nearest = |king: Square| {
        let apart = |prey: Square| {
            king.row().abs_diff(prey.row()).max(king.column().abs_diff(prey.column()))
        };
        position.by_side(side.opponent()).map(apart).min().map_or(0, i64::from)
    };
    position.by_piece(Piece::new(side, Role::King)).map(nearest).sum()
}

/// How well the side to move stands once the jumps have been played: a quiescence search.
fn settle(position: &Position, plies: u32) -> i64 {
    if plies > 0 && position.can_capture() {
        let scores = position.captures().into_iter().map(|mv| position.play_unchecked(mv));
        return scores.map(|next| -settle(&next, plies - 1)).max().unwrap_or(0);
    }
    let (us, them) = (position.side_to_move(), position.side_to_move().opponent());
    let lead = material(position, us) - material(position, them);
    if position.rules().is_giveaway() {
        return -lead;
    }
    // The side that is ahead closes in and trades down.
    let leader = if lead > 0 { us } else { them };
    let pieces = (position.by_side(us).len() + position.by_side(them).len()) as i64;
    let pressure = 48 - 2 * pieces - 2 * distance(position, leader);
    lead + if lead.abs() >= KING - MAN { lead.signum() * pressure } else { 0 }
}

impl CliGame for Position {
    const FORMATS: &'static [FileFormat] = &[super::pdn::FORMAT];

    fn evaluate(&self, player: Player) -> i64 {
        let score = settle(self, EXCHANGE);
        if self.side_to_move().player() == player { score } else { -score }
    }
}
