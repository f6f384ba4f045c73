//! Testing your own enumerator of plays against this one.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use rules_core::testing::{Sampler, catch_panic};

use crate::{Board, Position, Roll, Variant};

/// How many sampled boards follow the built-in ones.
const SAMPLES: usize = 600;

type Points = [i8; 26];

/// Boards that each try one rule with some roll, as points and the checkers on them.
const SUITE: &[&[(usize, i8)]] = &[
    // Either die can be played but not both, or both in only one order.
    &[(24, 1), (13, -2)],
    &[(24, 1), (18, -2), (20, -2)],
    &[(24, 1), (8, 1), (13, -2), (18, -2), (2, -2), (3, -2)],
    &[(13, 1), (6, 2), (2, -2), (4, -2), (7, -2)],
    // Doubles that run out, and blots on the way.
    &[(24, 1), (20, -2), (15, -2), (12, -2)],
    &[(13, 2), (12, -1), (11, -1), (10, -1), (9, -1), (7, -1)],
    &[(13, 15), (9, -15)],
    // The bar.
    &[(25, 1), (13, 2), (24, -2), (22, -1), (19, -2)],
    &[(25, 2), (13, 2), (24, -2), (22, -1), (19, -2), (0, -1)],
    &[(25, 5), (13, 2), (22, -1)],
    &[(25, 1), (14, -2), (16, -2), (18, -2)],
    &[(25, 1), (6, 2), (24, -2), (23, -2), (22, -2), (21, -2), (20, -2), (19, -2)],
    &[(25, 1), (3, 5), (20, -2)],
    // Bearing off: with gaps, with a straggler, against contact, and the last checker.
    &[(6, 1), (4, 2), (1, 2), (24, -2)],
    &[(3, 2), (2, 1), (24, -2)],
    &[(7, 1), (5, 2), (2, 2), (24, -2)],
    &[(8, 1), (7, 1), (3, 2), (24, -2)],
    &[(6, 2), (3, 2), (1, -2), (2, -2), (0, -1)],
    &[(5, 1), (4, -1), (2, -2)],
    &[(6, 1), (2, 1), (5, -2), (1, -1)],
    &[(1, 1), (24, -2)],
];

/// A board and dice for which an enumerator is wrong. `Display` and `Debug` both give a report of
/// several lines. [`check_plays`] has an example.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The board, as the enumerator was given it.
    pub points: [i8; 26],
    /// The dice, in the order that it was given them.
    pub dice: [u8; 2],
    /// The boards that legal plays lead to and that it lacks.
    pub missing: Vec<[i8; 26]>,
    /// The boards that it has and should not have.
    pub extra: Vec<[i8; 26]>,
    /// The message of the enumerator's panic.
    pub panic: Option<String>,
}

/// Tests your enumerator on built-in and sampled boards, with each of the 36 throws.
///
/// `enumerate` is given a board as [`Board::to_points`] gives it, and two dice. It returns the
/// board after each legal play, still seen by the mover. Order and repeats do not matter, and if
/// nothing can be played it may return no board or the same one. Every run asks the same questions.
///
/// ```
/// use backgammon_rules::prelude::*;
/// use backgammon_rules::{Variant, testing};
///
/// // It loses the last play of a double.
/// let enumerate = |points: [i8; 26], [first, second]: [u8; 2]| {
///     let board = Board::from_points(points, Variant::Backgammon).unwrap();
///     let results = board.successors(Roll::new(first, second).unwrap());
///     let kept = results.len() - usize::from(first == second);
///     results.into_iter().take(kept).map(|board| board.flip().to_points())
/// };
/// let fault = testing::check_plays(enumerate).unwrap_err();
/// assert_eq!((fault.dice, fault.missing.len()), ([1, 1], 1));
/// ```
///
/// # Errors
///
/// The first board and dice for which the enumerator is wrong or, with `std`, panics.
pub fn check_plays<I: IntoIterator<Item = [i8; 26]>>(
    mut enumerate: impl FnMut([i8; 26], [u8; 2]) -> I,
) -> Result<(), Box<Fault>> {
    let sampled = Sampler::new().with_start(Position::default()).positions(0).take(SAMPLES);
    let boards = SUITE.iter().map(|stacks| board_of(stacks)).chain([Board::default()]);
    for board in boards.chain(sampled.map(|position| position.board())) {
        if board.is_over() {
            continue;
        }
        let points = board.to_points();
        for roll in Roll::ALL {
            let legal = board.successors(roll).into_iter().map(|next| next.flip().to_points());
            let legal = distinct(legal, points);
            let orders = [[roll.high(), roll.low()], [roll.low(), roll.high()]];
            for dice in orders.into_iter().skip(roll.is_double().into()) {
                let (missing, extra, panic) =
                    match catch_panic(|| distinct(enumerate(points, dice), points)) {
                        Ok(found) if found == legal => continue,
                        Ok(found) => (without(&legal, &found), without(&found, &legal), None),
                        Err(panic) => (Vec::new(), Vec::new(), Some(panic)),
                    };
                return Err(Box::new(Fault { points, dice, missing, extra, panic }));
            }
        }
    }
    Ok(())
}

fn board_of(stacks: &[(usize, i8)]) -> Board {
    let mut points = [0; 26];
    for &(point, count) in stacks {
        points[point] = count;
    }
    Board::from_points(points, Variant::Backgammon).expect("the suite's boards are valid")
}

/// Sorted and without repeats. No board at all stands for the `unchanged` one.
fn distinct(boards: impl IntoIterator<Item = Points>, unchanged: Points) -> Vec<Points> {
    let mut boards: Vec<Points> = boards.into_iter().collect();
    if boards.is_empty() {
        boards.push(unchanged);
    }
    boards.sort_unstable();
    boards.dedup();
    boards
}

fn without(boards: &[Points], sorted: &[Points]) -> Vec<Points> {
    boards.iter().filter(|board| sorted.binary_search(board).is_err()).copied().collect()
}

impl Fault {
    /// Writes the points that differ from the board before the play, as in `[13] 5 to 4;`.
    fn write_change(&self, f: &mut fmt::Formatter<'_>, after: &Points) -> fmt::Result {
        if *after == self.points {
            return f.write_str(" no play");
        }
        for point in (0..26).rev().filter(|&point| after[point] != self.points[point]) {
            write!(f, " [{point}] {} to {};", self.points[point], after[point])?;
        }
        Ok(())
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "points: {:?}\ndice: {:?}", self.points, self.dice)?;
        for (label, boards) in [("missing", &self.missing), ("extra", &self.extra)] {
            for board in boards {
                write!(f, "\n{label}:")?;
                self.write_change(f, board)?;
            }
        }
        self.panic.iter().try_for_each(|panic| write!(f, "\npanic: {panic}"))
    }
}

// A test that unwraps or returns a fault shows this form.
impl fmt::Debug for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the enumerator differs\n{self}")
    }
}

impl core::error::Error for Fault {}
