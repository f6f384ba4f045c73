//! Backgammon boards from self-play.

use backgammon_rules::prelude::*;

/// How good a board is for the player who has just moved: a lead in the race, points made near
/// home, few blots within reach, and checkers brought home and off.
fn merit(after: &Board) -> i32 {
    let own = after.flip();
    let has_contact = after.has_contact();
    let worth = |point: Point| {
        let number = i32::from(point.number());
        let count = i32::from(own.checkers(point));
        let is_exposed = has_contact && point.number() + after.back_point().number() > 25;
        if point == Point::OFF {
            return 4 * count;
        }
        let shape = if count == 0 {
            0
        } else if has_contact && number <= 2 {
            -3 * count
        } else if !is_exposed {
            1
        } else if count == 1 {
            -(25 - number) / 6
        } else if (4..=7).contains(&number) {
            5
        } else {
            3
        };
        shape - (count - 3).max(0) - count * i32::from(number > 6) * (1 + number / 19)
    };
    let hits = i32::from(after.checkers(Point::BAR));
    after.pip_count() as i32 / 3 + hits + Point::all().map(worth).sum::<i32>()
}

/// The boards before each turn of seeded, cubeless games between two greedy players, from the
/// opening to the bear-off. They are shuffled, so that one says nothing about the next.
pub fn boards(count: usize) -> Vec<Board> {
    let mut dice = Dice::new(4);
    let mut results = BoardList::default();
    let mut board = Board::default();
    let mut boards = Vec::new();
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
