//! A move of a variant as a player enters it and as the pieces make it.

mod cell;
mod draft;

use alloc::vec;
use alloc::vec::Vec;

pub use cell::Cell;
pub use draft::MoveDraft;
use rules_core::GameState;
use rules_core::entry::{Effect, Entry, Layout};

use super::{Move, Position, Variant, draw};
use crate::entry::token;
use crate::{Bitboard, ChessPosition, Piece, Role, Square, Step};

impl Entry for Position {
    type Draft = MoveDraft;

    const NAMED_CHOICES: &'static [&'static str] = &["queen", "rook", "bishop", "knight", "king"];

    #[inline]
    fn draft(&self) -> MoveDraft {
        MoveDraft::new(self)
    }

    fn layout(&self, flipped: bool) -> Layout<Cell> {
        draw::layout(self.rules(), flipped)
    }

    fn effects(&self, mv: Move) -> Vec<Effect<Cell>> {
        if self.check(mv).is_err() {
            return Vec::new();
        }
        if let Some(role) = mv.dropped() {
            let piece = Piece::new(self.side_to_move(), role);
            let from = Cell::Pocket(piece);
            return vec![Effect::Slide { from, to: mv.to().into(), token: token(piece) }];
        }
        let mut effects = Vec::new();
        for Step { piece, from, to, victim, promotion } in self.base.steps(mv.0) {
            // In Chess960 the king or the rook may castle without moving.
            if from != to {
                effects.push(Effect::Slide {
                    from: from.into(),
                    to: to.into(),
                    token: token(piece),
                });
            }
            if let Some((square, taken)) = victim {
                if self.rules() == Variant::Atomic {
                    self.explode(piece, from, to, &mut effects);
                    break;
                }
                self.take(square, taken, &mut effects);
            }
            if let Some(role) = promotion {
                let into = token(Piece::new(piece.side, role));
                effects.push(Effect::Change { cell: to.into(), token: token(piece), into });
            }
        }
        effects
    }
}

impl Position {
    fn take(&self, square: Square, taken: Piece, effects: &mut Vec<Effect<Cell>>) {
        let cell = square.into();
        if self.rules() != Variant::Crazyhouse {
            effects.push(Effect::Remove { cell, token: token(taken) });
            return;
        }
        let role = if self.promoted().contains(square) { Role::Pawn } else { taken.role };
        let pocketed = Piece::new(self.side_to_move(), role);
        effects.push(Effect::Change { cell, token: token(taken), into: token(pocketed) });
        effects.push(Effect::Slide {
            from: cell,
            to: Cell::Pocket(pocketed),
            token: token(pocketed),
        });
    }

    fn explode(&self, taker: Piece, from: Square, to: Square, effects: &mut Vec<Effect<Cell>>) {
        effects.push(Effect::Remove { cell: to.into(), token: token(taker) });
        for square in Bitboard(self.base.board.blast(from, to) & !from.bit()) {
            let removal = |piece| Effect::Remove { cell: square.into(), token: token(piece) };
            effects.extend(self.piece_at(square).map(removal));
        }
    }
}
