//! Writing a game while it is read.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Moves;
use crate::{Format, Ply, Record, Score, Text, Visitor};
use rules_core::GameState;

/// The move numbers of a line of play.
#[derive(Clone, Copy, Default)]
struct Numbers {
    /// That of the last ply, which a variation replaces.
    last: u32,
    next: u32,
}

pub(crate) struct Copyist<'a, F: Format> {
    moves: Moves<'a, F>,
    /// The tags and the start.
    header: Record<F::Position>,
    numbers: Numbers,
    interrupted: Vec<Numbers>,
    /// Comments wait here, so that a move's NAGs come before them.
    comments: Vec<String>,
}

impl<'a, F: Format> Copyist<'a, F> {
    pub(crate) fn new(format: &'a F) -> Self {
        Self {
            moves: Moves::new(format),
            header: Record::default(),
            numbers: Numbers::default(),
            interrupted: Vec::new(),
            comments: Vec::new(),
        }
    }

    fn write_comments(&mut self) {
        self.moves.comments(&self.comments);
        self.comments.clear();
    }

    pub(crate) fn finish(mut self, score: Score) -> String {
        self.write_comments();
        self.header.score = score;
        self.moves.finish(&self.header)
    }
}

impl<F: Format> Visitor<F::Position> for Copyist<'_, F> {
    fn tag(&mut self, name: &str, value: Text<'_>) {
        self.header.tags.push(name, value.decode().into());
    }

    fn start(&mut self, position: &F::Position) {
        self.numbers.next = self.moves.format.first_move_number(position);
        self.header.set_start(position.clone());
    }

    fn ply(
        &mut self,
        before: &F::Position,
        ply: Ply<<F::Position as GameState>::Move>,
        after: &F::Position,
    ) {
        self.write_comments();
        let last = self.numbers.next;
        self.numbers = Numbers { last, next: self.moves.ply(before, ply, after, last) };
    }

    fn comment(&mut self, text: Text<'_>) {
        self.comments.push(text.decode().into());
    }

    fn nag(&mut self, nag: u8) {
        self.moves.page.word(&format!("${nag}"));
    }

    fn begin_variation(&mut self) {
        self.write_comments();
        self.interrupted.push(self.numbers);
        self.numbers.next = self.numbers.last;
        self.moves.page.open_variation();
        self.moves.interrupted = true;
    }

    fn end_variation(&mut self) {
        self.write_comments();
        self.numbers = self.interrupted.pop().unwrap_or_default();
        self.moves.page.close_variation();
        self.moves.interrupted = true;
    }
}
