//! Whether a side can still mate, with the other's help (FIDE Laws 5.2.2 and 6.9).
//!
//! The plan is that of Miguel Ambrona's "A Practical Algorithm for Chess Unwinnability" (FUN 2022).
//! A proof that no mate can come bounds [where each man may ever stand](reach), and finds no
//! [mating pattern](pattern) within those bounds. A [search](search) looks for a mate, and leaves out
//! what that proof or the material settles. If it runs out of positions, there is none.

mod agenda;
mod guide;
mod pattern;
mod quick;
mod reach;
mod search;

use alloc::vec::Vec;

pub(crate) use self::quick::is_hopeless;
use crate::{Move, Position, Side};

/// The answer of [`Position::can_mate`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum CanMate {
    /// These moves of both sides end in the mate. They are seldom the fewest, and there are none if the
    /// mate is on the board.
    Yes(Vec<Move>),
    /// It is proved that no series of legal moves does.
    No,
    /// The budget was spent first. An arbiter would take that as a yes.
    Unknown,
}

impl Position {
    /// Whether `side` can mate by any series of legal moves. If neither side can, the position is dead.
    ///
    /// The answer is never wrong, and is the same on every machine. Move counters and repetition are
    /// ignored. The search stops once it has kept `budget` positions, of about 100 bytes each. A million
    /// settle nearly all composed positions.
    ///
    /// ```
    /// use chess_rules::CanMate;
    /// use chess_rules::prelude::*;
    ///
    /// let locked: Position = "2b1k3/8/8/1p1p1p1p/1P1P1P1P/8/8/2B1K3 w - - 0 1".parse()?;
    /// assert_eq!(locked.can_mate(Side::White, 10_000), CanMate::No);
    ///
    /// let start = Position::default();
    /// let CanMate::Yes(line) = start.can_mate(Side::Black, 100_000) else { panic!() };
    /// let end = line.into_iter().try_fold(start, |position, mv| position.play(mv))?;
    /// assert!(end.is_checkmate() && end.side_to_move() == Side::White);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn can_mate(&self, side: Side, budget: u32) -> CanMate {
        search::run(&self.board, side, budget)
    }
}
