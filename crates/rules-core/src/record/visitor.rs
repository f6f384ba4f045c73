//! Watching a game go by, and building a tree from what is seen.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;

use super::{NodeId, Ply, Record};
use crate::GameState;
use crate::input::decode;

/// A tag's value or a comment, decoded only if it is asked for.
#[derive(Clone, Copy, Debug)]
pub struct Text<'a> {
    bytes: &'a [u8],
    is_comment: bool,
}

impl<'a> Text<'a> {
    pub(super) const fn value(bytes: &'a [u8]) -> Self {
        Self { bytes, is_comment: false }
    }

    pub(super) const fn comment(bytes: &'a [u8]) -> Self {
        Self { bytes, is_comment: true }
    }

    /// The text. A tag's escapes are undone. A comment's lines are joined by single spaces, since
    /// writers wrap them at will, and an empty line in it stays as `"\n\n"`.
    pub fn decode(self) -> Cow<'a, str> {
        let text = decode(self.bytes);
        match self.is_comment {
            true => join_lines(&text).into(),
            false if text.contains('\\') => unescape(&text).into(),
            false => text,
        }
    }
}

fn unescape(value: &str) -> String {
    let mut letters = value.chars().peekable();
    let unescaped = core::iter::from_fn(|| match letters.next()? {
        '\\' => letters.next_if(|next| matches!(next, '\\' | '"')).or(Some('\\')),
        letter => Some(letter),
    });
    unescaped.collect()
}

fn join_lines(comment: &str) -> String {
    let (mut joined, mut gap) = (String::with_capacity(comment.len()), "");
    let ending = if comment.contains('\n') { '\n' } else { '\r' };
    for line in comment.split(ending) {
        let mut words = line
            .split(|c: char| c == ' ' || c.is_ascii_control())
            .filter(|w| !w.is_empty())
            .peekable();
        if words.peek().is_none() && !joined.is_empty() {
            gap = "\n\n";
        }
        for word in words {
            joined.extend([core::mem::replace(&mut gap, " "), word]);
        }
    }
    joined
}

/// Is shown the parts of a game as [`Reader::visit_game`](super::Reader::visit_game) checks them,
/// for work that needs no tree. Calls stop at a game's first fault. `()` ignores everything.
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
    /// A numeric annotation glyph. Marks such as `!?` come as their numbers.
    fn nag(&mut self, nag: u8) {}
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
    early: Option<(Vec<String>, Vec<u8>)>,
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
        let node = &mut self.record[self.at];
        (node.comments_before, node.nags) = self.early.take().unwrap_or_default();
    }

    fn comment(&mut self, text: Text<'_>) {
        let comments = &mut self.record[self.at].comments;
        self.early.as_mut().map_or(comments, |(early, _)| early).push(text.decode().into());
    }

    fn nag(&mut self, nag: u8) {
        let nags = &mut self.record[self.at].nags;
        self.early.as_mut().map_or(nags, |(_, early)| early).push(nag);
    }

    fn begin_variation(&mut self) {
        self.interrupted.push(self.at);
        self.at = self.record[self.at].parent().unwrap_or(self.at);
        self.early = Some(Default::default());
    }

    fn end_variation(&mut self) {
        self.at = self.interrupted.pop().unwrap_or(self.at);
        if let Some((comments, nags)) = self.early.take() {
            self.record[self.at].comments.extend(comments);
            self.record[self.at].nags.extend(nags);
        }
    }
}
