//! The legal moves of a position of any game.

use std::fmt;
use std::sync::Arc;

use rules_core::Hosted;

use crate::AnyPosition;
use crate::typed::{Erased, Typed};

/// A list of moves with their position. The index is that of a move.
trait List: Send + Sync {
    fn position(&self) -> Arc<dyn Erased>;
    fn len(&self) -> usize;
    fn text(&self, index: usize) -> String;
    fn weight(&self, index: usize) -> Option<u32>;
    fn after(&self, index: usize) -> AnyPosition;
    fn is_of(&self, position: &AnyPosition) -> bool;
}

struct TypedList<P: Hosted> {
    before: Arc<Typed<P>>,
    moves: Box<[P::Move]>,
}

impl<P: Hosted> List for TypedList<P> {
    fn position(&self) -> Arc<dyn Erased> {
        self.before.clone()
    }

    fn len(&self) -> usize {
        self.moves.len()
    }

    fn text(&self, index: usize) -> String {
        self.before.position.move_text(self.moves[index])
    }

    fn weight(&self, index: usize) -> Option<u32> {
        let position = &self.before.position;
        if position.turn().is_roll() { Some(position.weight(self.moves[index])) } else { None }
    }

    fn after(&self, index: usize) -> AnyPosition {
        self.before.erase(self.before.position.play_unchecked(self.moves[index]))
    }

    fn is_of(&self, position: &AnyPosition) -> bool {
        std::ptr::addr_eq(Arc::as_ptr(&self.before), Arc::as_ptr(&position.0))
    }
}

/// The [legal moves](AnyPosition::legal_moves) of a position, which has an example.
#[derive(Clone)]
pub struct AnyMoves(Arc<dyn List>);

impl AnyMoves {
    pub(crate) fn of<P: Hosted>(before: Arc<Typed<P>>) -> Self {
        let mut moves = P::Moves::default();
        before.position.generate(&mut moves);
        Self(Arc::new(TypedList { moves: moves[..].into(), before }))
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none, as at the end of a game.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The move at this index.
    pub fn get(&self, index: usize) -> Option<AnyMove> {
        if index < self.len() { Some(self.at(index)) } else { None }
    }

    /// The moves, in the same order on every machine.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = AnyMove> {
        (0..self.len()).map(|index| self.at(index))
    }

    fn at(&self, index: usize) -> AnyMove {
        AnyMove { list: Arc::clone(&self.0), index }
    }

    /// The position whose moves they are.
    pub fn position(&self) -> AnyPosition {
        AnyPosition(self.0.position())
    }
}

impl fmt::Debug for AnyMoves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// One of the [legal moves](AnyPosition::legal_moves) of a position, which has an example. It prints as
/// the game writes it.
#[derive(Clone)]
pub struct AnyMove {
    list: Arc<dyn List>,
    index: usize,
}

impl AnyMove {
    /// The position in which it is legal.
    pub fn before(&self) -> AnyPosition {
        AnyPosition(self.list.position())
    }

    /// The position that it leads to.
    pub fn after(&self) -> AnyPosition {
        self.list.after(self.index)
    }

    /// Its place among the legal moves, from 0.
    pub const fn index(&self) -> usize {
        self.index
    }

    /// For a roll, in how many ways the dice can fall so.
    pub fn weight(&self) -> Option<u32> {
        self.list.weight(self.index)
    }

    pub(crate) fn is_of(&self, position: &AnyPosition) -> bool {
        self.list.is_of(position)
    }
}

impl fmt::Display for AnyMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.list.text(self.index))
    }
}

impl fmt::Debug for AnyMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
