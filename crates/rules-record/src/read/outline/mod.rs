//! Finding where a game ends, and where its tags and moves are, without playing it.
//!
//! Reading, skipping and sharing out a file all start here, so they agree on what its games are.
//! Nothing is remembered from one game to the next, so reading can start at any game's offset.
//!
//! The rules are in [`header`] and [`moves`]. [`export`] is a short cut to the same outline for
//! games as programs write them.

mod export;
mod header;
mod moves;

use alloc::vec::Vec;
use core::cell::Cell;

use super::lexer::Lexer;
use super::lexer::tag::{self, TagSpan};
use crate::Dialect;
use rules_core::support::Cpu;

/// The parts of the game that a text starts with.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Outline {
    /// One more than the limit at most.
    pub(super) tags: Vec<TagSpan>,
    pub(super) moves_start: usize,
    /// Where prose begins, if it follows the moves in place of a result.
    pub(super) prose_start: Option<usize>,
    /// Up to the next game.
    pub(super) length: usize,
}

impl Outline {
    /// Outlines the first game of `text`, or gives `false` if that depends on the text to come.
    /// `is_whole` says that there is none.
    pub(super) fn find(&mut self, text: &[u8], is_whole: bool, dialect: Dialect) -> bool {
        if dialect == Dialect::Pgn && export::find(text, Cpu::best(), self).is_some() {
            debug_assert_eq!(*self, Self::by_the_rules(text, dialect).0);
            return true;
        }
        let reach;
        (*self, reach) = Self::by_the_rules(text, dialect);
        // A token that is cut off may look like another, and none that matters is longer than a tag.
        is_whole || reach + tag::MAX_BYTES < text.len()
    }

    /// The outline, and how far the text was read to find it.
    fn by_the_rules(text: &[u8], dialect: Dialect) -> (Self, usize) {
        let reach = Cell::new(0);
        let lexer = Lexer::new(text, dialect, &reach);
        let outline = match header::read(lexer) {
            (tags, header::End::NextGame(length)) => {
                Self { tags, moves_start: length, prose_start: None, length }
            }
            (tags, header::End::Moves(moves_start)) => {
                let (prose_start, length) = moves::skip(lexer.at(moves_start), !tags.is_empty());
                Self { tags, moves_start, prose_start, length }
            }
        };
        (outline, reach.get())
    }

    /// Whether there is no game, but only comments and blanks.
    pub(super) fn is_empty(&self) -> bool {
        self.tags.is_empty() && self.moves_start == self.length
    }
}
