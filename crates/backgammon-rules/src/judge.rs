//! Finding a play among the legal ones, and naming the rule that any other breaks.

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use crate::{Board, IllegalMove, Play, Point, Roll, Step, enumerate};

/// Calls `visit` with each legal play, or with the empty one, and what it changes.
fn each_play(board: &Board, roll: Roll, visit: &mut dyn FnMut(Play, Board)) {
    enumerate::each(board, roll, (Play::EMPTY, Board::EMPTY), |(play, sum)| visit(play, sum));
}

/// The legal play that equals `play`, with one step for each die.
pub(crate) fn find(board: &Board, roll: Roll, play: Play) -> Option<Play> {
    let (wanted, mut found) = (play.change(), None);
    enumerate::each(board, roll, (Play::EMPTY, Board::EMPTY), |(play, change)| {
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
    let (wanted, mut found) = (play.change(), Vec::new());
    each_play(board, roll, &mut |legal, change| {
        if change.0[2..] == wanted.0[2..] && play.steps().all(|s| !s.hits || legal.hits(s.to)) {
            found.push(legal);
        }
    });
    found
}

/// The first point on which `play` lands although the opponent holds it.
pub(crate) fn blocked(board: &Board, play: Play) -> Option<Point> {
    play.steps().map(Step::to).find(|&to| board.opposing(to) > 1)
}

/// The rule broken by a play that is not legal.
pub(crate) fn explain(board: &Board, roll: Roll, play: Play) -> IllegalMove {
    let left = |point: Point| {
        let net =
            play.steps().map(|step| i32::from(step.to == point) - i32::from(step.from == point));
        i32::from(board.checkers(point)) + net.sum::<i32>()
    };
    let back = Point::all().find(|&point| left(point) > 0).unwrap_or(Point::OFF);
    if back == Point::BAR && play.steps().any(|step| step.from != Point::BAR) {
        return IllegalMove::EnterFirst;
    }
    if let Some(point) = Point::all().find(|&point| left(point) < 0) {
        return IllegalMove::NoChecker(point);
    }
    if let Some(point) = blocked(board, play) {
        return IllegalMove::Blocked(point);
    }
    let mut borne_off = play.steps().filter(|step| step.to == Point::OFF);
    if back.0 > 6 && borne_off.clone().next().is_some() {
        return IllegalMove::NotAllHome(back);
    }
    if let Some(step) = play.steps().find(|step| step.hits && board.opposing(step.to) == 0) {
        return IllegalMove::NoBlot(step.to);
    }
    let landings = with_more_hits(board, roll, play).into_iter().flat_map(Play::steps);
    let unmarked = |step: &Step| board.opposing(step.to) == 1 && !play.hits(step.to);
    if let Some(step) = play.steps().chain(landings).find(unmarked) {
        return IllegalMove::UnmarkedHit(step.to);
    }
    if let Some(played) = dice_used(board, roll, play) {
        return match playable(board, roll) {
            playable if roll.is_double() => IllegalMove::MoreDice { played, playable },
            2 => IllegalMove::BothDice,
            _ => IllegalMove::HigherDie(roll.high()),
        };
    }
    let is_thrown = |pips| pips == roll.high() || pips == roll.low();
    if borne_off
        .any(|step| step.from < back && step.from.0 < roll.high() && !is_thrown(step.from.0))
    {
        return IllegalMove::HigherChecker(back);
    }
    let no_route = play.steps().find(|&step| has_no_route(board, roll, step));
    no_route.map_or(IllegalMove::WrongDice(roll), IllegalMove::NoRoute)
}

/// Whether `step` takes several dice and is stopped on the way in every order of them.
fn has_no_route(board: &Board, roll: Roll, step: Step) -> bool {
    let (pips, high, low) = (step.from.0 - step.to.0, roll.high(), roll.low());
    let held = |pips| board.opposing(Point(step.from.0 - pips)) > 1;
    if roll.is_double() {
        pips % high == 0 && pips <= 4 * high && (1..pips / high).any(|nth| held(nth * high))
    } else {
        pips == high + low && held(high) && held(low)
    }
}

/// How many dice it takes to move the checkers as `play` does, if legal steps can do it at all.
fn dice_used(board: &Board, roll: Roll, play: Play) -> Option<u8> {
    fn search(board: &Board, goal: &Board, dice: &[u8]) -> Option<u8> {
        if board.0[..2] == goal.0[..2] {
            return Some(0);
        }
        let (&die, rest) = dice.split_first()?;
        enumerate::steps(board, die)
            .find_map(|step| Some(1 + search(&step.apply(board), goal, rest)?))
    }
    let goal = board.plus(&play.change().flip());
    orders(roll).find_map(|dice| search(board, &goal, &dice))
}

/// The orders in which a roll's numbers can be played, the lower die first in the first.
pub(crate) fn orders(roll: Roll) -> impl Iterator<Item = ArrayVec<u8, 4>> {
    let low_first = (!roll.is_double()).then(|| roll.dice().into_iter().rev().collect());
    low_first.into_iter().chain([roll.dice()])
}
