//! Entering a move one hop at a time, and the legs of a move.

mod draft;
mod route;

use alloc::vec::Vec;

pub use draft::MoveDraft;
pub use route::Step;
use rules_core::entry::{Effect, Entry, Layout, Token};

use crate::{Cell, Move, Position, Seat, draw};

const fn token(seat: Seat) -> Token {
    Token::new(seat.player(), "marble")
}

impl Entry for Position {
    type Draft = MoveDraft;

    const NAMED_CHOICES: &'static [&'static str] = &["stop", "pass"];

    #[inline]
    fn draft(&self) -> MoveDraft {
        MoveDraft::new(self)
    }

    fn layout(&self, _flipped: bool) -> Layout<Cell> {
        draw::layout(self.board())
    }

    fn effects(&self, mv: Move) -> Vec<Effect<Cell>> {
        let token = token(self.seat_to_move());
        let slide = |Step { from, to, .. }| Effect::Slide { from, to, token };
        self.steps(mv).into_iter().map(slide).collect()
    }
}
