//! Moves and lists of them.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

use crate::Cell;

/// A whole turn: the two ends of a step or a chain of hops, or a pass.
///
/// Several routes between the same ends are one move. Its own text is the ends, `c1-g5`, or `pass`;
/// [`move_text`](rules_core::Notation::move_text) writes the route.
///
/// ```
/// use halma_rules::prelude::*;
///
/// let start = Position::new(Rules::new(Variant::Star3));
/// let hop = Move::new("c1".parse()?, "e5".parse()?);
/// assert_eq!(hop.to_string(), "c1-e5");
/// assert_eq!(start.move_text(hop), "c1:e5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Move(u32);

impl Move {
    /// The only move of a player whose pieces cannot move.
    pub const PASS: Self = Self(u32::MAX);

    /// The move between two cells.
    #[inline]
    pub const fn new(from: Cell, to: Cell) -> Self {
        Self(((from.0 as u32) << 16) | to.0 as u32)
    }

    /// Whether this is a pass.
    #[inline]
    pub const fn is_pass(self) -> bool {
        self.0 == Self::PASS.0
    }

    /// Where the piece starts and where it stops, or `None` for a pass.
    #[inline]
    pub const fn ends(self) -> Option<(Cell, Cell)> {
        if self.is_pass() {
            return None;
        }
        let from = Cell((self.0 >> 16) as u16);
        let to = Cell(self.0 as u16);
        Some((from, to))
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

/// A list of moves, used as a slice.
///
/// It lives on the heap and grows to fit any position. One that is reused through
/// [`generate`](rules_core::GameState::generate) soon stops allocating.
///
/// ```
/// use halma_rules::MoveList;
/// use halma_rules::prelude::*;
///
/// let mut position = Position::default();
/// let mut moves = MoveList::default();
/// for _ in 0..10 {
///     position.generate(&mut moves);
///     assert_eq!(moves.len(), position.count_moves());
///     position = position.play(moves[0])?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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

rules_core::support::move_list!(MoveList, Move, IntoIter);
