//! Who could win by material in save formats 1 and 2. The events of such saves are judged by this.
//!
//! It differs from today's rule in atomic with only bishops, and for White in horde.

use rules_core::support::Format2;
use rules_core::{GameState, Outcome, Player};

use super::material::{bishops_never_meet, on_one_color};
use super::{Ending, Position, Variant};
use crate::board::Board;
use crate::tables::has_several;
use crate::{Role, Side};

pub(super) const RULINGS: Format2<Position> =
    Format2 { outcome, can_win, is_proved_unable_to_win, ..Format2::UNCHANGED };

const STANDARD: Format2<crate::Position> = crate::Position::FORMAT_2;

fn outcome(position: &Position) -> Option<Outcome<Ending>> {
    match position.as_standard() {
        Some(standard) => Some((STANDARD.outcome)(standard)?.map_reason(Ending::from)),
        None => position.outcome_by(has_winning_material),
    }
}

fn can_win(position: &Position, player: Player) -> bool {
    match position.as_standard() {
        Some(standard) => (STANDARD.can_win)(standard, player),
        None => Side::from_player(player).is_some_and(|side| has_winning_material(position, side)),
    }
}

fn is_proved_unable_to_win(position: &Position, player: Player) -> bool {
    match position.as_standard() {
        Some(standard) => (STANDARD.is_proved_unable_to_win)(standard, player),
        None => !can_win(position, player),
    }
}

fn has_winning_material(position: &Position, side: Side) -> bool {
    let board = &position.base.board;
    let kings = board.men.kings();
    let own = board.men_of(side) & !kings;
    let others = board.men_of(side.opponent()) & !kings;
    let has_rival_king = kings & board.men_of(side.opponent()) != 0;
    match position.rules() {
        Variant::Atomic if has_rival_king && bishops_never_meet(board, own, others) => {
            others == 0 && has_several(own)
        }
        Variant::Horde if side == Side::White => horde_can_mate(board),
        _ => position.has_winning_material(side),
    }
}

fn horde_can_mate(board: &Board) -> bool {
    let men = &board.men;
    let horde = board.men_of(Side::White);
    if has_several(board.men_of(Side::Black)) {
        return horde != 0;
    }
    let bishops = men.of(Role::Bishop);
    let knights = men.knights();
    let only_minor_pieces = horde == bishops | knights;
    let is_rook_and_bishop = bishops != 0 && horde == bishops | men.of(Role::Rook);
    match horde.count_ones() {
        0 | 1 => false,
        2 => !only_minor_pieces && !is_rook_and_bishop,
        _ => !only_minor_pieces || !on_one_color(bishops) || has_several(knights),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OLD: Format2<Position> = Position::FORMAT_2;

    #[test]
    fn old_saves_keep_who_could_win() {
        for (text, then, now) in [
            ("6bk/7b/8/8/8/8/8/K1B5 w - - 0 1 atomic", [false, false], [true, false]),
            ("4k3/8/8/8/8/8/8/B1B1K3 w - - 0 1 atomic", [true, false], [false, false]),
            ("b3k3/8/8/8/8/8/8/B3K3 w - - 0 1 atomic", [false, false], [false, false]),
            ("4k3/4q3/8/8/8/8/8/R7 b - - 0 1 horde", [true, true], [false, true]),
            ("4k3/8/8/8/8/8/8/BNB5 b - - 0 1 horde", [false, true], [true, true]),
            ("4k3/8/8/8/8/8/8/R3K3 w - - 0 1", [true, false], [true, false]),
        ] {
            let position: Position = text.parse().unwrap();
            let players = Side::ALL.map(Side::player);
            assert_eq!(players.map(|it| position.can_win(it)), now, "{text}");
            assert_eq!(players.map(|it| (OLD.can_win)(&position, it)), then, "{text}");
            let is_able = |player| !(OLD.is_proved_unable_to_win)(&position, player);
            assert_eq!(players.map(is_able), then, "{text}");

            let draw = Outcome::draw(Ending::InsufficientMaterial);
            let was_drawn = then == [false, false];
            assert_eq!((OLD.outcome)(&position), was_drawn.then_some(draw), "{text}");
        }
    }
}
