use halma_rules::{Board, Cell, Move, Position, Seat};
use rules_core::{GameState, Player};

use super::race::among_free_places;
use crate::{Evaluator, Heuristic, POINT};

/// The value of one unit of [`cost`].
const UNIT: i64 = 300;
/// How many lines before the target are kept clear for a rival to leave by.
const CLEARANCE: u8 = 3;
/// How many steps past those lines a seat's pieces may take in all, since so few cannot build a wall.
const HARMLESS_PRESSURE: i64 = 12;
/// The most pieces that a player has.
const MAX_ARMY: usize = 19;

/// The steps still to go, against those of the leading rival.
impl Evaluator<Position> for Heuristic {
    fn evaluate(&self, position: &Position, player: Player) -> i64 {
        let rules = position.rules();
        let Some(seat) = rules.seat(player) else { return 0 };
        let is_rival = |other: &Seat| *other != seat && position.place(other.player()).is_none();
        let leader = rules.seats().filter(is_rival).map(|rival| position.distance(rival)).min();
        let lead = i64::from(leader.unwrap_or(0)) - cost(position, seat);
        let value = among_free_places(position, UNIT * lead);
        // To stay in the way would put off losing for ever, so it has to count for less than a loss.
        let is_spoiling = rules.seats().filter(is_rival).any(|rival| spoils(position, seat, rival));
        if is_spoiling { value - 2 * POINT } else { value }
    }

    /// The longest advance first, but after the killer moves.
    fn priority(&self, position: &Position, mv: Move) -> i32 {
        -(position.play_unchecked(mv).distance(position.seat_to_move()) as i32)
    }
}

/// Whether only the pieces of `seat` keep `rival` from filling its target.
fn spoils(position: &Position, seat: Seat, rival: Seat) -> bool {
    let owners = position.rules().target(rival).map(|cell| position.seat_at(cell));
    let holds = |someone| owners.clone().any(|owner| owner == Some(someone));
    let is_full = owners.clone().all(|owner| owner == Some(seat) || owner == Some(rival));
    // At the start a camp is full of its own pieces, which are in nobody's way yet.
    is_full && holds(seat) && holds(rival)
}

/// How far a seat is from finishing. The distance alone would leave the last pieces stuck beside a
/// target whose holes are on its other side.
fn cost(position: &Position, seat: Seat) -> i64 {
    let board = position.board();
    let mut cells = [None; MAX_ARMY];
    for (slot, cell) in cells.iter_mut().zip(position.rules().target(seat)) {
        *slot = Some(cell);
    }
    let target = cells.iter().flatten().copied();
    let Some(tip) = tip_of(board, target.clone()) else { return 0 };
    let holes = cells.map(|cell| cell.filter(|&cell| position.seat_at(cell) != Some(seat)));

    let to_nearest_hole =
        |from| holes.iter().flatten().filter_map(|&to| board.distance(from, to)).min();
    let outside = position.pieces_of(seat).filter(|&cell| !cells.contains(&Some(cell)));
    let detour: i64 = outside.clone().filter_map(to_nearest_hole).map(i64::from).sum();
    let straggler = position.pieces_of(seat).filter_map(|cell| board.distance(cell, tip)).max();
    let home = tip_of(board, position.rules().camp(seat)).unwrap_or(tip);
    // Pieces that keep to the middle can hop over each other. A step aside must cost less than it can
    // save in detour, or the holes at the target's edge would never be filled.
    let straying: i64 = outside.filter_map(|cell| half_steps_aside(board, cell, home, tip)).sum();

    2 * i64::from(position.distance(seat))
        + 3 * detour
        + 2 * i64::from(straggler.unwrap_or(0))
        + straying
        + 10 * crowding(position, seat, target, tip)
}

/// The cell of a camp that lies furthest in its corner.
fn tip_of(board: Board, camp: impl Iterator<Item = Cell>) -> Option<Cell> {
    camp.min_by_key(|&cell| board.neighbors(cell).count())
}

/// How far `cell` is from the line between `start` and `end`.
fn half_steps_aside(board: Board, cell: Cell, start: Cell, end: Cell) -> Option<i64> {
    let (end_x, end_y) = board.coordinates(end)?;
    let from_end = |cell| {
        let (x, y) = board.coordinates(cell)?;
        Some((i64::from(x - end_x), i64::from(y - end_y)))
    };
    let (x, y) = from_end(cell)?;
    let (line_x, line_y) = from_end(start)?;
    let cross_product = x * line_y - y * line_x;
    (2 * cross_product.abs()).checked_div(board.distance(start, end)?.into())
}

/// How much a seat's pieces wall in the rivals that are still in its target. Neither could finish then.
fn crowding(
    position: &Position,
    seat: Seat,
    target: impl Iterator<Item = Cell> + Clone,
    tip: Cell,
) -> i64 {
    let board = position.board();
    let is_rival = |&cell: &Cell| position.seat_at(cell).is_some_and(|owner| owner != seat);
    let line = |cell: Cell| match board {
        Board::Star => board.distance(tip, cell).unwrap_or(0),
        _ => tip.row().abs_diff(cell.row()) + tip.column().abs_diff(cell.column()),
    };
    // To count a rival who is free to go would make a search hang back, for fear that one who has left
    // might step in again.
    let is_stuck = |&cell: &Cell| !can_leave(position, cell, target.clone(), &mut 0);
    let stuck_rivals = target.clone().filter(is_rival).filter(is_stuck);
    let Some(deepest_rival) = stuck_rivals.map(line).min() else { return 0 };
    let waiting_line = target.map(line).max().unwrap_or(0) + CLEARANCE;
    let in_the_way = position.pieces_of(seat).map(line).filter(|&line| line > deepest_rival);
    let pressure: i64 = in_the_way.map(|line| i64::from(waiting_line.saturating_sub(line))).sum();
    (pressure - HARMLESS_PRESSURE).max(0)
}

/// Whether a piece on `from` could get out of `camp` in one move. `visited` has a bit for each cell of
/// the camp that its chain has passed.
fn can_leave(
    position: &Position,
    from: Cell,
    camp: impl Iterator<Item = Cell> + Clone,
    visited: &mut u32,
) -> bool {
    let Some(index) = camp.clone().position(|cell| cell == from) else { return true };
    let is_start = *visited == 0;
    if *visited & (1 << index) != 0 {
        return false;
    }
    *visited |= 1 << index;

    let board = position.board();
    let is_empty = |&cell: &Cell| position.seat_at(cell).is_none();
    board.neighbors(from).any(|next| {
        if is_empty(&next) {
            return is_start && camp.clone().all(|cell| cell != next);
        }
        let landing = cell_behind(board, from, next).filter(is_empty);
        landing.is_some_and(|landing| can_leave(position, landing, camp.clone(), visited))
    })
}

/// Where a hop from `from` over its neighbour lands.
fn cell_behind(board: Board, from: Cell, neighbor: Cell) -> Option<Cell> {
    let (from_x, from_y) = board.coordinates(from)?;
    let (x, y) = board.coordinates(neighbor)?;
    board.cell_at((2 * x - from_x, 2 * y - from_y))
}
