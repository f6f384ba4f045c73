//! Writing a record in export format.

#[cfg(feature = "std")]
mod copyist;
mod page;
mod tags;

use alloc::format;
use alloc::string::{String, ToString};

#[cfg(feature = "std")]
pub(crate) use self::copyist::Copyist;
use self::page::Page;
pub(crate) use self::tags::ROSTER;
use super::{Dialect, Format, NodeId, Ply, Record, Score};
use rules_core::{GameState, Player};

pub(crate) fn write<F: Format + ?Sized>(format: &F, record: &Record<F::Position>) -> String {
    let mut moves = Moves::new(format);
    moves.tree(record);
    moves.finish(record)
}

fn quoted(value: &str) -> String {
    let one_line = value.replace(|letter: char| letter.is_ascii_control(), " ");
    format!("\"{}\"", one_line.replace('\\', "\\\\").replace('"', "\\\""))
}

/// What is left to write. A stack of these takes the place of recursion.
enum Task {
    /// The continuations of this node, with the number of the next move.
    Continue(NodeId, u32),
    Variation(NodeId, u32),
    Close,
}

struct Moves<'a, F: Format + ?Sized> {
    format: &'a F,
    page: Page,
    /// Whether anything stands between the last move and the next, which then needs its number.
    interrupted: bool,
}

impl<'a, F: Format + ?Sized> Moves<'a, F> {
    fn new(format: &'a F) -> Self {
        Self { format, page: Page::default(), interrupted: true }
    }

    /// The whole game: these moves with the tags and the result of `record`.
    fn finish(mut self, record: &Record<F::Position>) -> String {
        let (tags, score) = tags::for_export(self.format, record);
        let mut text = String::new();
        for (name, value) in tags.iter() {
            text += &format!("[{name} {}]\n", quoted(value));
        }
        if !tags.is_empty() {
            text.push('\n');
        }
        // Other programs would read `0-0` in PGN as castling.
        let is_in_tag_only = F::DIALECT == Dialect::Pdn || score == Score::BothLose;
        let marker = if is_in_tag_only { Score::Unknown } else { score };
        self.page.word(&marker.to_string());
        text + &self.page.text + "\n\n"
    }

    fn comments(&mut self, comments: &[String]) {
        for comment in comments {
            self.page.comment(comment);
            self.interrupted = true;
        }
    }

    /// Writes what leads from `before` to `after`, and returns the number of the next move.
    fn ply(
        &mut self,
        before: &F::Position,
        ply: Ply<<F::Position as GameState>::Move>,
        after: &F::Position,
        number: u32,
    ) -> u32 {
        let is_first = before.turn().player() == Player::FIRST;
        let word = match ply {
            Ply::Move(mv) => Some(self.format.write_move(before, mv)),
            Ply::Null if F::DIALECT == Dialect::Pgn => Some("--".into()),
            _ => None,
        };
        let is_setup = word.is_none();
        self.page.word(&match word {
            None => format!("/FEN {}/", quoted(&self.format.write_setup(after))),
            Some(word) if is_first => format!("{number}. {word}"),
            Some(word) if self.interrupted => format!("{number}... {word}"),
            Some(word) => word,
        });
        self.interrupted = is_setup;
        if is_first || ply == Ply::Setup { number } else { number.saturating_add(1) }
    }

    /// Writes a node, and returns the number of the move after it.
    fn node(&mut self, record: &Record<F::Position>, id: NodeId, mut number: u32) -> u32 {
        let node = &record[id];
        self.comments(&node.comments_before);
        if let Some((parent, ply)) = node.parent().zip(node.ply()) {
            number = self.ply(record[parent].position(), ply, node.position(), number);
        }
        for nag in &node.nags {
            self.page.word(&format!("${nag}"));
        }
        self.comments(&node.comments);
        number
    }

    fn tree(&mut self, record: &Record<F::Position>) {
        let root = record.root();
        let number =
            self.node(record, root, self.format.first_move_number(record[root].position()));
        let mut tasks = alloc::vec![Task::Continue(root, number)];
        while let Some(task) = tasks.pop() {
            match task {
                Task::Continue(node, number) => {
                    let Some((&main, others)) = record[node].children().split_first() else {
                        continue;
                    };
                    let next = self.node(record, main, number);
                    tasks.push(Task::Continue(main, next));
                    tasks.extend(others.iter().rev().map(|&other| Task::Variation(other, number)));
                }
                Task::Variation(node, number) => {
                    self.page.open_variation();
                    self.interrupted = true;
                    let next = self.node(record, node, number);
                    tasks.extend([Task::Close, Task::Continue(node, next)]);
                }
                Task::Close => {
                    self.page.close_variation();
                    self.interrupted = true;
                }
            }
        }
    }
}
