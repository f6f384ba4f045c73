//! Watching a game go by, and building a tree from what is seen.

use alloc::string::String;
use alloc::vec::Vec;

use super::Text;
use crate::{NodeId, Ply, Record};
use rules_core::GameState;

/// Receives the parts of a game as [`Reader::visit_game`](super::Reader::visit_game) checks them,
/// for work that needs no tree. Calls stop at a game's first fault. `()` ignores everything.
///
/// ```
/// use chess_rules::pgn::{Ply, Reader, Visitor};
/// use chess_rules::prelude::*;
///
/// struct Captures(u32);
///
/// impl Visitor<Position> for Captures {
///     fn ply(&mut self, before: &Position, _: Ply<Move>, after: &Position) {
///         if after.occupied().len() < before.occupied().len() {
///             self.0 += 1;
///         }
///     }
/// }
///
/// let mut captures = Captures(0);
/// Reader::new("1. e4 d5 2. exd5 Qxd5 *".as_bytes()).visit_game(&mut captures).unwrap()?;
/// assert_eq!(captures.0, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[allow(unused_variables)]
pub trait Visitor<P: GameState> {
    /// A tag.
    fn tag(&mut self, name: &str, value: Text<'_>) {}
    /// The tags are over, and the game starts from this position.
    fn start(&mut self, position: &P) {}
    /// A ply, with the positions before and after it.
    fn ply(&mut self, before: &P, ply: Ply<P::Move>, after: &P) {}
    /// A comment.
    fn comment(&mut self, text: Text<'_>) {}
    /// A numeric annotation glyph. Marks such as `!?` come as their numbers. One above 255 comes as a comment.
    fn nag(&mut self, nag: u8) {}
    /// Whether the variation that comes next is passed over, unread and unchecked.
    ///
    /// ```
    /// use chess_rules::Position;
    /// use chess_rules::pgn::{Reader, Visitor};
    ///
    /// struct MainLine;
    ///
    /// impl Visitor<Position> for MainLine {
    ///     fn skips_variation(&mut self) -> bool {
    ///         true
    ///     }
    /// }
    ///
    /// let mut reader = Reader::new("1. e4 (1. e5) e5 *".as_bytes());
    /// assert_eq!(reader.visit_game(&mut MainLine).unwrap()?.plies, 2);
    /// # Ok::<(), chess_rules::pgn::ReadError>(())
    /// ```
    fn skips_variation(&mut self) -> bool {
        false
    }
    /// A variation begins, in place of the last ply.
    fn begin_variation(&mut self) {}
    /// The variation ends, and the line that it interrupted goes on.
    fn end_variation(&mut self) {}
}

impl<P: GameState> Visitor<P> for () {}

pub(super) struct Builder<P: GameState> {
    pub(super) record: Record<P>,
    at: NodeId,
    /// Where each open variation interrupted its line.
    interrupted: Vec<NodeId>,
    /// The notes of a variation that has no move yet.
    early: Option<Notes>,
}

#[derive(Default)]
struct Notes {
    comments: Vec<String>,
    nags: Vec<u8>,
}

impl<P: GameState + Default> Builder<P> {
    pub(super) fn new() -> Self {
        let record = Record::default();
        Self { at: record.root(), record, interrupted: Vec::new(), early: None }
    }
}

impl<P: GameState> Visitor<P> for Builder<P> {
    fn tag(&mut self, name: &str, value: Text<'_>) {
        self.record.tags.push(name, value.decode().into());
    }

    fn start(&mut self, position: &P) {
        self.record.set_start(position.clone());
    }

    fn ply(&mut self, _: &P, ply: Ply<P::Move>, after: &P) {
        self.at = self.record.add(self.at, ply, after.clone());
        if let Some(early) = self.early.take() {
            self.record[self.at].comments_before = early.comments;
            self.record[self.at].nags = early.nags;
        }
    }

    fn comment(&mut self, text: Text<'_>) {
        let comments = match &mut self.early {
            Some(early) => &mut early.comments,
            None => &mut self.record[self.at].comments,
        };
        comments.push(text.decode().into());
    }

    fn nag(&mut self, nag: u8) {
        match &mut self.early {
            Some(early) => early.nags.push(nag),
            None => self.record[self.at].nags.push(nag),
        }
    }

    fn begin_variation(&mut self) {
        self.interrupted.push(self.at);
        self.at = self.record[self.at].parent().unwrap_or(self.at);
        self.early = Some(Notes::default());
    }

    fn end_variation(&mut self) {
        self.at = self.interrupted.pop().unwrap_or(self.at);
        if let Some(early) = self.early.take() {
            self.record[self.at].comments.extend(early.comments);
            self.record[self.at].nags.extend(early.nags);
        }
    }
}
