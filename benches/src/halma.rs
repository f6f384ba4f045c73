//! Positions of Chinese checkers and Halma.

use halma_rules::prelude::*;

/// Positions from seeded games in which each player takes the best of six random moves. They are
/// those where the mover has covered between a fifth and four fifths of the way.
pub fn mid_game(rules: Rules, count: usize) -> Vec<Position> {
    let start = Position::new(rules);
    let mut dice = Dice::new(1);
    let whole = start.distance(Seat::FIRST);
    let mut positions = Vec::new();
    let mut position = start;
    while positions.len() < count {
        let seat = position.seat_to_move();
        let moves = position.legal_moves();
        if moves.is_empty() || position.distance(seat) < whole / 5 {
            position = start;
            continue;
        }
        if position.distance(seat) < whole * 4 / 5 {
            positions.push(position);
        }
        let tries = (0..6).map(|_| moves[dice.below(moves.len() as u32) as usize]);
        let nexts = tries.map(|mv| position.play_unchecked(mv));
        position = nexts.min_by_key(|next| next.distance(seat)).unwrap_or(start);
    }
    positions
}
