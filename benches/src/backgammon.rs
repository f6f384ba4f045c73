//! Backgammon boards from self-play.

use backgammon_rules::prelude::*;

/// How good a board is for the player who has just moved: a lead in the race, points made near
/// home, few blots within reach, and checkers brought home and off.
fn merit(after: &Board) -> i32 {
    let (own, has_contact) = (after.flip(), after.has_contact());
    let worth = |point: Point| {
        let (number, count) = (i32::from(point.number()), i32::from(own.checkers(point)));
        let is_exposed = has_contact && point.number() + after.back_point().number() > 25;
        let shape = match (number, count) {
            (0, _) => return 4 * count,
            (_, 0) => 0,
            (1..=2, _) if has_contact => -3 * count,
            _ if !is_exposed => 1,
            (_, 1) => -(25 - number) / 6,
            (4..=7, _) => 5,
            _ => 3,
        };
        shape - (count - 3).max(0) - count * i32::from(number > 6) * (1 + number / 19)
    };
    let hits = i32::from(after.checkers(Point::BAR));
    after.pip_count() as i32 / 3 + hits + Point::all().map(worth).sum::<i32>()
}

/// The boards before each turn of seeded, cubeless games between two greedy players, from the
/// opening to the bear-off. They are shuffled, so that one says nothing about the next.
pub fn boards(count: usize) -> Vec<Board> {
    let (mut dice, mut results) = (Dice::new(4), BoardList::default());
    let (mut board, mut boards) = (Board::default(), Vec::new());
    while boards.len() < count {
        let Some(roll) = Roll::new(dice.die(), dice.die()) else { continue };
        boards.push(board);
        board.generate(roll, &mut results);
        // A little noise spreads the checkers as real players do.
        let best = results.iter().copied().max_by_key(|after| merit(after) + dice.below(3) as i32);
        board = best.filter(|best| !best.is_over()).unwrap_or_default();
    }
    for last in (1..count).rev() {
        boards.swap(last, dice.below(last as u32 + 1) as usize);
    }
    boards
}

/// The 15 rolls of different dice and the 6 doubles, each with the name of its task.
pub fn rolls() -> [(&'static str, Vec<Roll>); 2] {
    let (doubles, others) = Roll::ALL.into_iter().partition(|roll| roll.is_double());
    [("non-doubles", others), ("doubles", doubles)]
}
