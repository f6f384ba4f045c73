//! Entering a move one hop at a time.

mod draft;

use alloc::vec::Vec;

pub use draft::MoveDraft;
use rules_core::GameState;
use rules_core::entry::{Effect, Entry, Layout, Token};

use crate::{Move, MoveList, Piece, Position, Role, Square, Step, draw};

const fn token(piece: Piece) -> Token {
    let kind = match piece.role {
        Role::Man => "man",
        Role::King => "king",
    };
    Token::new(piece.side.player(), kind)
}

impl Entry for Position {
    type Draft = MoveDraft;

    #[inline]
    fn draft(&self) -> MoveDraft {
        MoveDraft::new(self)
    }

    fn layout(&self, flipped: bool) -> Layout<Square> {
        draw::layout(flipped)
    }

    fn effects(&self, mv: Move) -> Vec<Effect<Square>> {
        let mut effects = Vec::new();
        let (Ok(()), Some(piece)) = (self.check(mv), self.piece_at(mv.from())) else {
            return effects;
        };
        for Step { from, to, victim } in mv.steps() {
            effects.push(Effect::Slide { from, to, token: token(piece) });
            if let Some(cell) = victim
                && let Some(taken) = self.piece_at(cell)
            {
                effects.push(Effect::Remove { cell, token: token(taken) });
            }
        }
        if self.crowns(mv) {
            let king = token(Piece::new(piece.side, Role::King));
            effects.push(Effect::Change { cell: mv.to(), token: token(piece), into: king });
        }
        effects
    }
}

/// Entering a move.
impl Position {
    /// The legal moves of the piece on `square`.
    pub(crate) fn moves_from(&self, square: Square) -> MoveList {
        self.legal_moves().iter().copied().filter(|mv| mv.from() == square).collect()
    }

    /// The legs of a move, in order, with their victims.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    ///
    /// let position: Position = "W:W20:B8,16".parse()?;
    /// let steps = position.steps(position.parse_move("20x4")?);
    /// assert_eq!(steps.len(), 2);
    /// assert_eq!((steps[0].to, steps[0].victim), ("11".parse()?, Some("16".parse()?)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn steps(&self, mv: Move) -> Vec<Step> {
        mv.steps().collect()
    }
}
