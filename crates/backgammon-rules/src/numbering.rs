//! A perfect index for tables of positions.
//!
//! Write a player's checkers as a row of balls, with a wall after each point. The places of the walls
//! are a combination, and its number in the combinatorial number system is the index.

use crate::{Board, Point, Variant};

const MOST_POINTS: u8 = 25;
const MOST_CHECKERS: u8 = 15;

/// Pascal's triangle.
static BINOMIALS: [[u64; 26]; 41] = {
    let mut table = [[0; 26]; 41];
    let mut row = 0;
    while row < 41 {
        table[row][0] = 1;
        let mut column = 1;
        while row > 0 && column < 26 {
            table[row][column] = table[row - 1][column - 1] + table[row - 1][column];
            column += 1;
        }
        row += 1;
    }
    table
};

const fn choose(from: u8, count: u8) -> u64 {
    BINOMIALS[from as usize][count as usize]
}

/// Numbers, from 0 and without gaps, the ways in which one player can have up to so many checkers on
/// their lowest points. The numbers are those of GNU Backgammon's bear-off databases, and stay the same
/// in every release.
///
/// A table for both players is keyed by `own * count + opposing`.
///
/// ```
/// use backgammon_rules::prelude::*;
/// use backgammon_rules::{Numbering, Variant};
///
/// let numbering = Numbering::BEAR_OFF;
/// assert_eq!(numbering.count(), 54_264);
///
/// // Two checkers on the 1-point, against one on the 6-point.
/// let board = numbering.board(7, 6, Variant::Backgammon).unwrap();
/// assert_eq!((board.pip_count(), board.flip().pip_count()), (2, 6));
/// assert_eq!(numbering.index(&board), Some(7));
/// assert_eq!(numbering.index(&Board::default()), None);
///
/// assert_eq!(Numbering::new(25, 3), Some(Numbering::HYPERGAMMON));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Numbering {
    points: u8,
    checkers: u8,
}

impl Numbering {
    /// Up to 15 checkers in the home board.
    pub const BEAR_OFF: Self = Self { points: 6, checkers: MOST_CHECKERS };

    /// Up to three checkers anywhere.
    pub const HYPERGAMMON: Self = Self { points: MOST_POINTS, checkers: 3 };

    /// For up to `checkers` on the points from 1 to `points`, where 25 is the bar. It is `None` past 15
    /// checkers or 25 points.
    pub const fn new(points: u8, checkers: u8) -> Option<Self> {
        if points <= MOST_POINTS && checkers <= MOST_CHECKERS {
            Some(Self { points, checkers })
        } else {
            None
        }
    }

    /// How many numbers there are.
    pub const fn count(self) -> u64 {
        choose(self.points + self.checkers, self.points)
    }

    /// The number of the checkers of the player to move, or `None` if they are too many or too far back.
    /// For the opponent's, [`flip`](Board::flip) the board.
    #[inline]
    pub fn index(self, board: &Board) -> Option<u64> {
        if board.back_point().number() > self.points {
            return None;
        }
        let mut index = 0;
        let mut checkers = 0;
        for (walls, point) in (1..).zip((1..=self.points).rev()) {
            checkers += board.checkers(Point(point));
            index += choose(checkers + walls - 1, walls);
        }
        if checkers <= self.checkers { Some(index) } else { None }
    }

    /// The board on which the player to move has the checkers numbered `own`, and the opponent those
    /// numbered `opposing`. The rest of the variant's checkers are off.
    ///
    /// It is `None` if a number is too large, both players would stand on one point, neither has a
    /// checker, or one has more than the variant.
    pub fn board(self, own: u64, opposing: u64, variant: Variant) -> Option<Board> {
        let own = self.counts(own)?;
        let opposing = self.counts(opposing)?;
        let mut points = [0; 26];
        for (at, (&own, &opposing)) in own.iter().zip(opposing.iter().rev()).enumerate() {
            if own > 0 && opposing > 0 {
                return None;
            }
            points[at] = own as i8 - opposing as i8;
        }
        Board::from_points(points, variant).ok()
    }

    /// The checkers on each point, in their owner's numbering.
    fn counts(self, mut index: u64) -> Option<[u8; 26]> {
        if index >= self.count() {
            return None;
        }
        let mut counts = [0; 26];
        let mut checkers = self.checkers;
        for (point, walls) in (1..).zip((1..=self.points).rev()) {
            // Those that are not on this point or beyond are on the one before, or off.
            while choose(checkers + walls - 1, walls) > index {
                checkers -= 1;
                counts[point - 1] += 1;
            }
            index -= choose(checkers + walls - 1, walls);
        }
        counts[usize::from(self.points)] += checkers;
        counts[0] = 0;
        Some(counts)
    }
}
