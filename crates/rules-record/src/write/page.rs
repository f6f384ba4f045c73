//! Filling words and comments into lines.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// The most characters on a line, unless one word has more.
const WIDTH: usize = 79;

/// Words being filled into lines.
#[derive(Default)]
pub(super) struct Page {
    pub(super) text: String,
    column: usize,
    /// Opening parentheses that wait for a word to stick to.
    opening: String,
}

impl Page {
    fn end_line(&mut self) {
        if self.column > 0 {
            self.text.push('\n');
            self.column = 0;
        }
    }

    pub(super) fn open_variation(&mut self) {
        self.opening.push('(');
    }

    pub(super) fn word(&mut self, word: &str) {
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

    pub(super) fn close_variation(&mut self) {
        if self.opening.pop().is_some() {
            return;
        }
        if self.column >= WIDTH {
            self.end_line();
        }
        self.text.push(')');
        self.column += 1;
    }

    pub(super) fn comment(&mut self, comment: &str) {
        let is_control = |letter: char| letter.is_ascii_control() && letter != '\n';
        let comment = comment.replace(is_control, " ");
        if comment.contains(['{', '}']) {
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
            for word in paragraph.split_ascii_whitespace() {
                self.word(word);
            }
        }
    }
}
