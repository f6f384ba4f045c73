//! Moves, lists of them, and why one is refused.

use alloc::vec::{self, Vec};
use core::fmt;
use core::ops::{Deref, DerefMut};

use crate::{Board, Cell, Seat};

/// A whole turn: the two ends of a step or a chain of hops, or a pass.
///
/// Several routes between the same ends are one move. Its own text is the ends, `c1-g5`, or `pass`;
/// [`move_text`](rules_core::Notation::move_text) writes the route.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u32);

impl Move {
    /// The only move of a player whose pieces cannot move.
    pub const PASS: Self = Self(u32::MAX);

    /// The move between two cells.
    #[inline]
    pub const fn new(from: Cell, to: Cell) -> Self {
        Self((from.0 as u32) << 16 | to.0 as u32)
    }

    /// Whether this is a pass.
    #[inline]
    pub const fn is_pass(self) -> bool {
        self.0 == Self::PASS.0
    }

    /// Where the piece starts and where it stops, or `None` for a pass.
    #[inline]
    pub const fn ends(self) -> Option<(Cell, Cell)> {
        if self.is_pass() { None } else { Some((Cell((self.0 >> 16) as u16), Cell(self.0 as u16))) }
    }

    /// Where the piece starts, or `None` for a pass.
    #[inline]
    pub fn from(self) -> Option<Cell> {
        self.ends().map(|(from, _)| from)
    }

    /// Where the piece stops, or `None` for a pass.
    #[inline]
    pub fn to(self) -> Option<Cell> {
        self.ends().map(|(_, to)| to)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.ends() {
            Some((from, to)) => write!(f, "{from}-{to}"),
            None => f.write_str("pass"),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Move({self})")
    }
}

/// One leg of a move: its single step, or one hop of its chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Step {
    /// Where the leg starts.
    pub from: Cell,
    /// Where it lands.
    pub to: Cell,
    /// The piece that a hop passes over, which stays on the board. `None` for a plain step.
    pub over: Option<Cell>,
}

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// A player who can move must do so.
    #[error("a player may pass only when no piece can move")]
    MustMove,
    /// The board has no such cell.
    #[error("the {board} board has no cell {cell}")]
    #[non_exhaustive]
    OffBoard {
        /// The cell.
        cell: Cell,
        /// The board.
        board: Board,
    },
    /// The move starts from an empty cell.
    #[error("there is no piece on {cell}: the cell is empty")]
    #[non_exhaustive]
    NoPiece {
        /// The cell.
        cell: Cell,
    },
    /// The piece is another player's.
    #[error("the piece on {cell} belongs to {owner}, and it is the turn of {mover}")]
    #[non_exhaustive]
    NotYours {
        /// The cell.
        cell: Cell,
        /// Whose piece it is.
        owner: Seat,
        /// Whose turn it is.
        mover: Seat,
    },
    /// The move ends where it began.
    #[error("a move cannot end on {cell}, where it began")]
    #[non_exhaustive]
    Unmoved {
        /// The cell.
        cell: Cell,
    },
    /// The piece lands on another.
    #[error("{cell} is occupied by {owner}, and a piece lands only on an empty cell")]
    #[non_exhaustive]
    Occupied {
        /// The cell.
        cell: Cell,
        /// Whose piece stands there.
        owner: Seat,
    },
    /// The move would take both a step and a hop.
    #[error("a step and a hop cannot be combined, as from {from} to {to}")]
    #[non_exhaustive]
    StepAndHop {
        /// Where the move starts.
        from: Cell,
        /// The cell that it would take both to reach.
        to: Cell,
    },
    /// A route goes on with a second step.
    #[error("a turn has only one step, so the piece cannot go on from {from} to {to}")]
    #[non_exhaustive]
    SecondStep {
        /// Where the first step ended.
        from: Cell,
        /// Where the second would end.
        to: Cell,
    },
    /// A leg of a route is neither a step nor a hop.
    #[error("{from} to {to} is neither a step nor a hop over one piece halfway along a clear line")]
    #[non_exhaustive]
    NotAHop {
        /// Where the leg starts.
        from: Cell,
        /// Where it would land.
        to: Cell,
    },
    /// No route joins the two ends.
    #[error("neither one step nor a chain of hops leads from {from} to {to}")]
    #[non_exhaustive]
    Unreachable {
        /// Where the move starts.
        from: Cell,
        /// Where it would end.
        to: Cell,
    },
    /// Under `stay-in-target`, the piece would leave its target.
    #[error("the piece on {from} must stay in its target, and {to} is outside (stay-in-target)")]
    #[non_exhaustive]
    LeavesTarget {
        /// Where the move starts.
        from: Cell,
        /// Where it would end.
        to: Cell,
    },
    /// Under `no-parking`, the move would end in a foreign corner.
    #[error("{cell} is in a corner that is neither the mover's camp nor its target (no-parking)")]
    #[non_exhaustive]
    Parking {
        /// Where the move would end.
        cell: Cell,
    },
    /// A [`MoveBuilder`](crate::MoveBuilder) was given a second piece.
    #[error("a turn moves one piece, and that piece is now on {cell}")]
    #[non_exhaustive]
    OtherPiece {
        /// Where the moving piece stands.
        cell: Cell,
    },
}

/// A list of moves, used as a slice.
///
/// It lives on the heap and grows to fit any position. One that is reused through
/// [`generate`](rules_core::GameState::generate) soon stops allocating.
#[derive(Clone, Default)]
pub struct MoveList {
    /// Longer than `len`, so that the generator can write first and decide afterwards.
    buffer: Vec<Move>,
    len: usize,
}

impl MoveList {
    /// Enough for all but crowded positions.
    const FIRST_CAPACITY: usize = 192;

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }

    /// Lends `fill` the `room` entries after the last move, and keeps as many as it returns.
    #[inline(always)]
    pub(crate) fn append(&mut self, room: usize, fill: impl FnOnce(&mut [Move]) -> usize) {
        let end = self.len + room;
        if self.buffer.len() < end {
            self.grow(end);
        }
        self.len += fill(&mut self.buffer[self.len..end]);
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        self.buffer.resize(len.next_multiple_of(Self::FIRST_CAPACITY), Move::PASS);
    }

    #[inline]
    pub(crate) fn push(&mut self, mv: Move) {
        self.append(1, |room| {
            room[0] = mv;
            1
        });
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.buffer[..self.len]
    }
}

impl DerefMut for MoveList {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.buffer[..self.len]
    }
}

impl PartialEq for MoveList {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for MoveList {}

impl fmt::Debug for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = core::slice::Iter<'a, Move>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = IntoIter;

    #[inline]
    fn into_iter(mut self) -> IntoIter {
        self.buffer.truncate(self.len);
        IntoIter(self.buffer.into_iter())
    }
}

/// The moves of a [`MoveList`], by value.
#[derive(Clone, Debug)]
pub struct IntoIter(vec::IntoIter<Move>);

impl Iterator for IntoIter {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.0.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for IntoIter {}
