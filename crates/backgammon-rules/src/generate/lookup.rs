//! Finding a play among the legal ones.

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use crate::{Board, Play, Roll, Step, generate};

/// Calls `visit` with each legal play, or with the empty one, and what it changes.
fn each_play(board: &Board, roll: Roll, visit: &mut dyn FnMut(Play, Board)) {
    generate::each(board, roll, (Play::EMPTY, Board::EMPTY), &mut |(play, sum)| visit(play, sum));
}

/// The legal play that equals `play`, with one step for each die.
pub(crate) fn find(board: &Board, roll: Roll, play: Play) -> Option<Play> {
    let wanted = play.change();
    let mut found = None;
    generate::each(board, roll, (Play::EMPTY, Board::EMPTY), &mut |(play, change)| {
        if change == wanted {
            found = Some(play);
        }
    });
    found
}

/// How many dice every legal play uses.
pub(crate) fn playable(board: &Board, roll: Roll) -> u8 {
    let mut count = 0;
    each_play(board, roll, &mut |play, _| count = play.len());
    count
}

/// `play` with a hit wherever it lands on a blot, and nowhere else.
pub(crate) fn with_true_hits(board: &Board, play: Play) -> Play {
    let steps = play.steps().map(|step| Step { hits: board.opposing(step.to) == 1, ..step });
    Play::new(steps).unwrap_or(play)
}

/// The legal plays that move the checkers as `play` does and make its hits, and perhaps more.
pub(crate) fn with_more_hits(board: &Board, roll: Roll, play: Play) -> Vec<Play> {
    let wanted = play.change();
    let mut found = Vec::new();
    each_play(board, roll, &mut |legal, change| {
        let moves_alike = change.0[2..] == wanted.0[2..];
        if moves_alike && play.steps().all(|step| !step.hits || legal.hits(step.to)) {
            found.push(legal);
        }
    });
    found
}

/// The orders in which a roll's numbers can be played, starting with the lower die first.
pub(crate) fn orders(roll: Roll) -> impl Iterator<Item = ArrayVec<u8, 4>> {
    let mut orders = ArrayVec::<_, 2>::new();
    if !roll.is_double() {
        orders.push(roll.dice().into_iter().rev().collect());
    }
    orders.push(roll.dice());
    orders.into_iter()
}
