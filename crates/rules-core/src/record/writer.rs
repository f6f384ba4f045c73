//! Writing a record in export format.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::{Dialect, Format, NodeId, Ply, Record, Score, Tags};
use crate::{GameState, Player};

/// The most characters on a line, unless one word or tag has more.
const WIDTH: usize = 79;

const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

fn tags_to_write<F: Format + ?Sized>(format: &F, record: &Record<F::Position>) -> Tags {
    let (mut tags, start) = (record.tags.clone(), record[record.root()].position());
    let is_pgn = F::DIALECT == Dialect::Pgn;
    // PDN has the result nowhere else, so its tag gives way unless it holds words of its own.
    let is_outdated = |stated: &str| {
        let score = Score::read(stated.trim().as_bytes());
        matches!(stated.trim(), "" | "?") || score.is_some_and(|score| score != record.score())
    };
    if !is_pgn && record.score() != Score::Unknown && tags.get("Result").is_none_or(is_outdated) {
        tags.replace("Result", record.score().to_string());
    }
    // PDN 3.0 wants the game type stated, and forbids writing spellings of FEN that it reads.
    if !is_pgn || format.read_start(&tags).ok().as_ref() != Some(start) {
        F::START_TAGS.iter().for_each(|name| drop(tags.remove(name)));
        format.write_start(start, &mut tags);
    }
    if !is_pgn {
        return tags;
    }
    if tags.get("Result").is_none() {
        tags.replace("Result", record.score().to_string());
    }
    let mut ordered = Tags::default();
    let roster = ROSTER.into_iter().chain([("Result", "*")]);
    for (name, unknown) in roster.clone() {
        let before = ordered.len();
        for (_, value) in tags.iter().filter(|(known, _)| known.eq_ignore_ascii_case(name)) {
            ordered.push(name, value.into());
        }
        if ordered.len() == before {
            ordered.push(name, unknown.into());
        }
    }
    for (name, value) in tags.iter() {
        if !roster.clone().any(|(known, _)| known.eq_ignore_ascii_case(name)) {
            ordered.push(name, value.into());
        }
    }
    ordered
}

fn quoted(value: &str) -> String {
    let one_line = value.replace(|letter: char| letter.is_ascii_control() && letter != '\t', " ");
    format!("\"{}\"", one_line.replace('\\', "\\\\").replace('"', "\\\""))
}

/// Words being filled into lines.
struct Page {
    text: String,
    column: usize,
    /// Opening parentheses that wait for a word to stick to.
    opening: String,
}

impl Page {
    fn end_line(&mut self) {
        if core::mem::take(&mut self.column) > 0 {
            self.text.push('\n');
        }
    }

    fn word(&mut self, word: &str) {
        let word = core::mem::take(&mut self.opening) + word;
        let length = word.chars().count();
        if self.column + 1 + length > WIDTH {
            self.end_line();
        }
        // At the start of a line, other programs take these for a tag or an escape even in a comment.
        if self.column > 0 || word.starts_with(['[', '%']) {
            self.text.push(' ');
            self.column += 1;
        }
        self.text += &word;
        self.column += length;
    }

    fn close_variation(&mut self) {
        if self.column >= WIDTH {
            self.end_line();
        }
        self.text.push(')');
        self.column += 1;
    }

    fn comment(&mut self, comment: &str) {
        let comment = comment.replace(|c: char| c.is_ascii_control() && !c.is_whitespace(), " ");
        if comment.contains('}') {
            // Every program passes over a `%` line, but some would play the moves in a `;` comment.
            if !self.opening.is_empty() {
                self.word("");
            }
            self.end_line();
            let words: Vec<&str> = comment.split_ascii_whitespace().collect();
            self.text += &format!("% {}\n", words.join(" "));
            return;
        }
        let braced = format!("{{ {} }}", comment.trim_ascii());
        for (number, paragraph) in braced.split("\n\n").enumerate() {
            if number > 0 && self.column > 0 {
                self.end_line();
                self.text.push('\n');
            }
            paragraph.split_ascii_whitespace().for_each(|word| self.word(word));
        }
    }
}

enum Task {
    /// The continuations of this node, with the number of the next move.
    Continue(NodeId, u32),
    Variation(NodeId, u32),
    Close,
}

struct Moves<'a, F: Format + ?Sized> {
    format: &'a F,
    record: &'a Record<F::Position>,
    page: Page,
    /// Whether anything stands between the last move and the next, which then needs its number.
    interrupted: bool,
}

impl<F: Format + ?Sized> Moves<'_, F> {
    fn comments(&mut self, comments: &[String]) {
        comments.iter().for_each(|comment| self.page.comment(comment));
        self.interrupted |= !comments.is_empty();
    }

    /// Writes a node, and returns the number of the move after it.
    fn node(&mut self, id: NodeId, number: u32) -> u32 {
        let (node, mut next) = (&self.record[id], number);
        self.comments(&node.comments_before);
        if let Some((parent, ply)) = node.parent().zip(node.ply()) {
            let before = self.record[parent].position();
            let is_first = before.turn().player() == Player::FIRST;
            let interrupted = core::mem::replace(&mut self.interrupted, false);
            let numbered = |word: &str| match is_first {
                true => format!("{number}. {word}"),
                false if interrupted => format!("{number}... {word}"),
                false => word.to_string(),
            };
            let word = match ply {
                Ply::Move(mv) => numbered(&self.format.write_move(before, mv)),
                Ply::Null if F::DIALECT == Dialect::Pgn => numbered("--"),
                _ => {
                    self.interrupted = true;
                    format!("/FEN {}/", quoted(&self.format.write_setup(node.position())))
                }
            };
            self.page.word(&word);
            next = number.saturating_add(u32::from(!is_first && ply != Ply::Setup));
        }
        node.nags.iter().for_each(|nag| self.page.word(&format!("${nag}")));
        self.comments(&node.comments);
        next
    }

    fn tree(&mut self) {
        let (record, root) = (self.record, self.record.root());
        let number = self.node(root, self.format.first_move_number(record[root].position()));
        let mut tasks = alloc::vec![Task::Continue(root, number)];
        while let Some(task) = tasks.pop() {
            match task {
                Task::Continue(node, number) => {
                    let Some((&main, others)) = record[node].children().split_first() else {
                        continue;
                    };
                    tasks.push(Task::Continue(main, self.node(main, number)));
                    tasks.extend(others.iter().rev().map(|&other| Task::Variation(other, number)));
                }
                Task::Variation(node, number) => {
                    self.page.opening.push('(');
                    self.interrupted = true;
                    tasks.extend([Task::Close, Task::Continue(node, self.node(node, number))]);
                }
                Task::Close => {
                    self.page.close_variation();
                    self.interrupted = true;
                }
            }
        }
    }
}

pub(super) fn write<F: Format + ?Sized>(format: &F, record: &Record<F::Position>) -> String {
    let tags = tags_to_write(format, record);
    let mut text: String =
        tags.iter().map(|(name, value)| format!("[{name} {}]\n", quoted(value))).collect();
    text += if tags.is_empty() { "" } else { "\n" };
    let page = Page { text, column: 0, opening: String::new() };
    let mut moves = Moves { format, record, page, interrupted: true };
    moves.tree();
    // In PGN `0-0` would be read as castling.
    let in_tag_only = F::DIALECT == Dialect::Pdn || record.score() == Score::BothLose;
    moves.page.word(&if in_tag_only { Score::Unknown } else { record.score() }.to_string());
    moves.page.text + "\n\n"
}
