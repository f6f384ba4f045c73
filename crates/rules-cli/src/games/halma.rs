//! Chinese checkers and Halma for the command.

use halma_rules::prelude::*;

use super::cli_game::CliGame;

/// What one unit of [`cost`] is worth.
const UNIT: i64 = 300;

/// The ground that a seat has to cover. The way to the nearest unfilled cell counts as well, which
/// keeps stragglers moving and leads the last piece round to the last hole.
fn cost(position: &Position, seat: Seat) -> i64 {
    let board = position.board();
    let target: Vec<Cell> = position.rules().target(seat).collect();
    let holes: Vec<&Cell> =
        target.iter().filter(|&&at| position.seat_at(at) != Some(seat)).collect();
    let to_hole = |from| holes.iter().filter_map(|&&to| board.distance(from, to)).min();
    let outside = position.pieces_of(seat).filter(|cell| !target.contains(cell));
    let detour: i64 = outside.filter_map(to_hole).map(i64::from).sum();
    2 * i64::from(position.distance(seat)) + 3 * detour + 10 * crowding(position, seat, &target)
}

/// How far a seat's pieces press in front of the deepest rival in its target. A rival that is walled
/// in there stays for good, and then the seat can never finish.
fn crowding(position: &Position, seat: Seat, target: &[Cell]) -> i64 {
    /// How many lines before the target are kept clear.
    const CLEARANCE: u8 = 3;
    let board = position.board();
    let Some(&tip) = target.iter().min_by_key(|&&cell| board.neighbors(cell).count()) else {
        return 0;
    };
    let line = |cell: Cell| match board {
        Board::Star => board.distance(tip, cell).unwrap_or(0),
        _ => tip.row().abs_diff(cell.row()) + tip.column().abs_diff(cell.column()),
    };
    let rivals = target.iter().filter(|&&at| position.seat_at(at).is_some_and(|s| s != seat));
    let Some(deepest) = rivals.copied().map(line).min() else { return 0 };
    let queue = target.iter().copied().map(line).max().unwrap_or(0) + CLEARANCE;
    let in_the_way = position.pieces_of(seat).map(line).filter(|&at| at > deepest);
    in_the_way.map(|at| i64::from(queue.saturating_sub(at))).sum()
}

impl CliGame for Position {
    /// A race: hindering rivals counts for little, since it wins nothing by itself.
    fn evaluate(&self, player: Player) -> i64 {
        let Some(seat) = self.rules().seat(player) else { return 0 };
        let rivals =
            self.rules().seats().filter(|&s| s != seat && self.place(s.player()).is_none());
        let nearest = rivals.map(|rival| self.distance(rival)).min().unwrap_or(0);
        UNIT * (i64::from(nearest) - cost(self, seat))
    }
}
