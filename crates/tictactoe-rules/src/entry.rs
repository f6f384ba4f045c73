//! Entering a move, which is one placement.

use alloc::vec;
use alloc::vec::Vec;

use rules_core::GameState;
use rules_core::entry::{Choice, Draft, Effect, Entry, EntryError, Layout, Token};

use crate::{Cell, IllegalMove, Move, Position, Side, draw};

/// The [`Draft`] of tic-tac-toe. Each choice is a placement, and completes the move. The pieces are
/// a `cross` or a `nought`.
///
/// ```
/// use tictactoe_rules::prelude::*;
///
/// let mut draft = "X../.../...".parse::<Position>()?.draft();
/// assert_eq!(draft.choices().len(), 8);
/// let refusal = draft.choose(Choice::Place("a3".parse()?)).unwrap_err();
/// assert_eq!(refusal.to_string(), "a3 is taken: X stands there");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MoveDraft {
    position: Position,
    finished: Option<Move>,
}

const fn token(side: Side) -> Token {
    let kind = match side {
        Side::X => "cross",
        Side::O => "nought",
    };
    Token::new(side.player(), kind)
}

impl MoveDraft {
    /// The board with the mark, if it has been made.
    pub(crate) fn shown(&self) -> Position {
        self.finished.map_or(self.position, |mv| self.position.play_unchecked(mv))
    }
}

impl Draft<Position> for MoveDraft {
    #[inline]
    fn position(&self) -> &Position {
        &self.position
    }

    #[inline]
    fn each_choice(&self, mut visit: impl FnMut(Choice<Cell>)) {
        if self.finished.is_none() {
            for mv in &self.position.legal_moves() {
                visit(Choice::Place(mv.cell()));
            }
        }
    }

    #[inline]
    fn choose(&mut self, choice: Choice<Cell>) -> Result<Option<Move>, EntryError<IllegalMove>> {
        if self.finished.is_some() {
            return Err(EntryError::Complete);
        }
        let Choice::Place(cell) = choice else { return Err(EntryError::NotOpen) };
        let mv = Move::new(cell);
        self.position.check(mv)?;
        self.finished = Some(mv);
        Ok(self.finished)
    }

    fn pieces(&self) -> impl Iterator<Item = (Cell, Token)> {
        let shown = self.shown();
        Cell::all().filter_map(move |cell| Some((cell, token(shown.side_at(cell)?))))
    }
}

impl Entry for Position {
    type Draft = MoveDraft;

    #[inline]
    fn draft(&self) -> MoveDraft {
        MoveDraft { position: *self, finished: None }
    }

    fn layout(&self, _flipped: bool) -> Layout<Cell> {
        draw::layout()
    }

    fn effects(&self, mv: Move) -> Vec<Effect<Cell>> {
        if self.check(mv).is_err() {
            return Vec::new();
        }
        vec![Effect::Place { cell: mv.cell(), token: token(self.side_to_move()) }]
    }
}
