//! Cutting PGN and PDN into tokens. Every token takes at least one byte, and none is looked at
//! more than a few times, so any input takes time in proportion to its length.

pub(super) mod tag;
pub(super) mod word;

use core::cell::Cell;
use core::ops::Range;
use core::str::FromStr;

use self::tag::TagSpan;
use super::Text;
use super::error::Flaw;
use crate::scan::{self, LANES};
use crate::spelling::{first, is_blank, is_line_end, run, span, trim_end};
use crate::{Dialect, Score, limits};

/// No comment within the limit has more bytes, with any characters and however it is wrapped.
const MAX_COMMENT_BYTES: usize = 5 * limits::COMMENT;

const COMMENT_TOO_LONG: Flaw =
    Flaw::Limit("characters in a comment, or it is not closed", limits::COMMENT);

/// The token's own text is [`Lexer::last`].
#[derive(Clone, Debug)]
pub(super) enum Token {
    Word,
    Number(u32),
    Comment {
        inside: Range<usize>,
        /// Whether it may have swallowed moves by mistake.
        is_doubtful: bool,
    },
    BadComment(Flaw),
    Tag(TagSpan),
    Setup(Range<usize>),
    Nag(u8),
    Open,
    Close,
    /// In PGN, [`Score::BothLose`] may also be castling.
    Score(Score),
    Bad(Flaw),
    End,
}

/// The most that the blanks before a token hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gap {
    None,
    LineEnd,
    EmptyLine,
}

/// A place in a text. To look ahead, read from a copy.
#[derive(Clone, Copy)]
pub(super) struct Lexer<'a> {
    pub(super) text: &'a [u8],
    pub(super) dialect: Dialect,
    /// Where the last token starts.
    pub(super) start: usize,
    /// Where it ends, and reading goes on.
    pub(super) end: usize,
    /// How far this lexer and its copies have looked.
    reach: &'a Cell<usize>,
}

impl<'a> Lexer<'a> {
    pub(super) const fn new(text: &'a [u8], dialect: Dialect, reach: &'a Cell<usize>) -> Self {
        Self { text, dialect, start: 0, end: 0, reach }
    }

    /// A copy that reads from `place`.
    pub(super) const fn at(self, place: usize) -> Self {
        Self { start: place, end: place, ..self }
    }

    /// A copy that reads the last token again.
    pub(super) const fn rewound(self) -> Self {
        self.at(self.start)
    }

    /// The last token as it stands in the file.
    #[inline(always)]
    pub(super) fn last(&self) -> &'a [u8] {
        &self.text[self.start..self.end]
    }

    /// What stands between the last token and the one before.
    pub(super) fn gap(&self) -> Gap {
        let before = &self.text[..self.start];
        let blanks = &before[trim_end(before).len()..];
        let count = |ending: u8| blanks.iter().filter(|&&byte| byte == ending).count();
        match count(b'\n').max(count(b'\r')) {
            0 => Gap::None,
            1 => Gap::LineEnd,
            _ => Gap::EmptyLine,
        }
    }

    fn look_to(&self, place: usize) {
        self.reach.set(self.reach.get().max(place));
    }

    #[inline(always)]
    fn take(&mut self, length: usize, token: Token) -> Token {
        self.end += length;
        token
    }

    pub(super) fn next(&mut self) -> Token {
        let token = self.next_usual().unwrap_or_else(|| self.next_unusual());
        self.look_to(self.end);
        token
    }

    pub(super) fn peek(mut self) -> Token {
        self.next()
    }

    /// As [`next`](Self::next), but it stays in front of a comment, which it gives as empty, and
    /// of a bracket, which it gives as the end. Those can be long, and reading one for each of many
    /// guesses would take quadratic time.
    pub(super) fn glance(&mut self) -> Token {
        self.skip_filler();
        self.look_to(self.end);
        match self.text.get(self.end) {
            Some(b'{' | b';' | b'%') => self.comment(0, self.end..self.end, false),
            Some(b'[') => Token::End,
            _ => self.next(),
        }
    }

    /// The next token, if it is a move, a number or a comment as programs write them.
    #[inline(always)]
    pub(super) fn next_usual(&mut self) -> Option<Token> {
        self.end += usize::from(matches!(self.text.get(self.end), Some(b' ' | b'\n')));
        self.start = self.end;
        let rest = self.text.get(self.end..)?;
        let block: &[u8; 1 + LANES] = rest.first_chunk()?;
        // Folding the case spares a branch that would be hard to predict.
        let is_letter = (block[0] | 0x20).is_ascii_lowercase();
        if is_letter && self.dialect == Dialect::Pgn {
            let length = 1 + usual_word_length(block.last_chunk()?)?;
            return Some(self.take(length, Token::Word));
        }
        if block[0] == b'{' {
            let end = 1 + scan::find(&rest[1..], *b"{}")?;
            if rest[end] == b'{' || end > limits::COMMENT {
                return None;
            }
            let inside = self.start + 1..self.start + end;
            return Some(self.take(end + 1, Token::Comment { inside, is_doubtful: false }));
        }
        let digit = |byte: u8| u32::from(byte - b'0');
        let (number, length) = match *block {
            [tens @ b'1'..=b'9', units @ b'0'..=b'9', b'.', ..] => {
                (10 * digit(tens) + digit(units), 3)
            }
            [units @ b'1'..=b'9', b'.', ..] => (digit(units), 2),
            _ => return None,
        };
        let more_dots = if block[length..].starts_with(b"..") { 2 } else { 0 };
        Some(self.take(length + more_dots, Token::Number(number)))
    }

    /// Passes over what says nothing: blanks, punctuation and `(e.p.)`.
    fn skip_filler(&mut self) {
        const EN_PASSANT: [&[u8]; 3] = [b"(e.p.)", b"(e.p)", b"(ep)"];

        // DOS ends a file with control-Z.
        let is_filler = |letter| is_blank(letter) || matches!(letter, '.' | ',' | '…' | '\x1a');
        loop {
            self.end += run(&self.text[self.end..], is_filler);
            match EN_PASSANT.iter().find(|mark| self.text[self.end..].starts_with(mark)) {
                Some(mark) => self.end += mark.len(),
                None => break,
            }
        }
        self.start = self.end;
    }

    /// The next token, whatever it is.
    #[inline(never)]
    pub(super) fn next_unusual(&mut self) -> Token {
        self.skip_filler();
        let (before, rest) = self.text.split_at(self.end);
        let is_pdn = self.dialect == Dialect::Pdn;
        let starts_line = before.last().is_none_or(|&byte| is_line_end(byte));
        match rest.first() {
            None => Token::End,
            Some(b'0'..=b'9') => self.figures(),
            Some(b'{') => self.braced_comment(),
            Some(b';') if !is_pdn => self.line_comment(),
            Some(b'%') if is_pdn || starts_line => self.line_comment(),
            Some(b'[') => self.bracket(),
            Some(b'(') => self.parenthesis(),
            Some(b')') => self.take(1, Token::Close),
            Some(b'!' | b'?') => self.take(marks_length(rest), Token::Nag(glyph(rest))),
            Some(b'$') => self.numbered_glyph(),
            // In old PDN a star on a move marks the only good one.
            Some(b'*') if is_pdn && matches!(before, [.., b'0'..=b'9' | b'!' | b'?']) => {
                self.take(1, Token::Nag(7))
            }
            Some(b'*') => self.take(1, Token::Score(Score::Unknown)),
            Some(b'/') if is_pdn && rest.starts_with(b"/FEN") => self.setup(),
            Some(b'}') => self.bad(1, "this brace closes no comment"),
            Some(_) if rest.starts_with("½".as_bytes()) => self.figures(),
            Some(_) if first(rest, word::is_word_part) > 0 => self.word(),
            Some(_) => self.bad(1, "this character has no meaning here"),
        }
    }

    fn bad(&mut self, length: usize, why: &'static str) -> Token {
        self.take(length, Token::Bad(Flaw::Syntax(why)))
    }

    /// The rest of the text, up to this many bytes.
    fn ahead(&self, length: usize) -> &'a [u8] {
        let rest = &self.text[self.end..];
        &rest[..rest.len().min(length)]
    }

    fn word(&mut self) -> Token {
        let length = word::length(self.ahead(limits::MOVE + 1), self.dialect);
        if length > limits::MOVE {
            return self.take(length, Token::Bad(Flaw::Limit("bytes in a move", limits::MOVE)));
        }
        self.take(length, Token::Word)
    }

    /// A result, a move number, or a word that starts like one.
    fn figures(&mut self) -> Token {
        let rest = self.ahead(limits::MOVE);
        if let Some((score, length)) = Score::read_figures(rest) {
            return self.take(length, Token::Score(score));
        }
        let (digits, after) = rest.split_at(span(rest, |byte| byte.is_ascii_digit()));
        let is_bare = after.is_empty() || first(after, is_blank) > 0;
        let is_pgn = self.dialect == Dialect::Pgn;
        let mark = match after {
            [b'.', ..] => 1,
            // Zeros alone are castling or a null move.
            _ if digits.iter().all(|&digit| digit == b'0') => return self.word(),
            [b')', ..] => 1,
            [b':' | b'-', b' ', ..] if is_pgn => 1,
            _ if after.starts_with("…".as_bytes()) => 0,
            // In PDN it could also be a square.
            _ if is_bare && (is_pgn || word::starts_with_path(after)) => 0,
            _ => return self.word(),
        };
        match number(digits) {
            Some(number) => self.take(digits.len() + mark, Token::Number(number)),
            None => self.word(),
        }
    }

    /// A glyph such as `(?)`, a result in parentheses at the end of a line, or a variation.
    fn parenthesis(&mut self) -> Token {
        let inside = &self.ahead(limits::MOVE)[1..];
        let marks = marks_length(inside);
        if marks > 0 && inside[marks..].starts_with(b")") {
            return self.take(marks + 2, Token::Nag(glyph(inside)));
        }
        if let Some((score, length)) = Score::read_figures(inside)
            && score != Score::BothLose
            && matches!(inside[length..], [b')'] | [b')', b'\n' | b'\r', ..])
        {
            return self.take(length + 2, Token::Score(score));
        }
        self.take(1, Token::Open)
    }

    fn numbered_glyph(&mut self) -> Token {
        let after = &self.text[self.end + 1..];
        let digits = &after[..span(after, |byte| byte.is_ascii_digit())];
        match number(digits) {
            Some(nag) => self.take(1 + digits.len(), Token::Nag(nag)),
            None if digits.is_empty() => self.bad(1, "a NAG is `$` and a number"),
            // Programs number their own signs above the standard's 255. Those are kept as text.
            None => {
                let length = 1 + digits.len();
                self.comment(length, self.end..self.end + length, false)
            }
        }
    }

    fn setup(&mut self) -> Token {
        /// Far more than a full board needs.
        const MAX_BYTES: usize = 1 << 10;

        let Some(found) = tag::quoted(self.ahead(MAX_BYTES), "/FEN".len(), b'/') else {
            return self.bad("/FEN".len(), "a setup is written `/FEN \"...\"/`");
        };
        let fen = self.end + found.value.start..self.end + found.value.end;
        self.take(found.end, Token::Setup(fen))
    }

    fn bracket(&mut self) -> Token {
        if let Some(tag) = tag::read(self.text, self.end) {
            return self.take(tag.whole.len(), Token::Tag(tag));
        }
        let inside = span(&self.ahead(limits::MOVE)[1..], |byte| {
            byte.is_ascii_alphanumeric() || b" %#/:.-".contains(&byte)
        });
        self.bad(1 + inside, tag::SYNTAX)
    }

    fn line_comment(&mut self) -> Token {
        let line = &self.text[self.end..];
        let line = &line[..memchr::memchr2(b'\n', b'\r', line).unwrap_or(line.len())];
        let inside = self.end + 1..self.end + line.len();
        let words = line[1..].trim_ascii_start();
        let digits = span(words, |byte| byte.is_ascii_digit());
        let starts_with_number = digits > 0 && words[digits..].starts_with(b".");
        let touches_move = self.text[..self.end].last().is_some_and(u8::is_ascii_graphic);
        self.comment(line.len(), inside, starts_with_number && touches_move)
    }

    /// The limit counts characters and not bytes, so that a comment that was read can be read again
    /// once it is wrapped anew.
    fn comment(&mut self, length: usize, inside: Range<usize>, is_doubtful: bool) -> Token {
        let characters = || Text::comment(&self.text[inside.clone()]).decode().chars().count();
        let token = if inside.len() > limits::COMMENT && characters() > limits::COMMENT {
            Token::BadComment(COMMENT_TOO_LONG)
        } else {
            Token::Comment { inside, is_doubtful }
        };
        self.take(length, token)
    }

    /// A comment that was left open would swallow whole games, up to the end of one of theirs. So
    /// it is cut off at a game's tags, unless the first brace after those closes it.
    fn braced_comment(&mut self) -> Token {
        const NOT_CLOSED: Flaw = Flaw::Syntax("this comment is not closed");

        let rest = self.ahead(MAX_COMMENT_BYTES);
        let mut last_open = 0;
        for brace in memchr::memchr2_iter(b'{', b'}', rest).skip(1) {
            self.look_to(self.end + brace);
            if rest[brace] == b'}' {
                return self.comment(brace + 1, self.end + 1..self.end + brace, last_open > 0);
            }
            if let Some(game) = tag::next_game(&rest[last_open..brace]) {
                return self.take(last_open + game, Token::BadComment(NOT_CLOSED));
            }
            last_open = brace;
        }
        self.look_to(self.end + rest.len());
        match tag::next_game(&rest[last_open..]) {
            Some(game) => self.take(last_open + game, Token::BadComment(NOT_CLOSED)),
            None if rest.len() < MAX_COMMENT_BYTES => {
                self.take(rest.len(), Token::BadComment(NOT_CLOSED))
            }
            None => self.take(rest.len(), Token::BadComment(COMMENT_TOO_LONG)),
        }
    }
}

/// The length of a word's letters, digits, `-` and `=`, perhaps with a check, if a blank follows.
#[inline(always)]
fn usual_word_length(block: &[u8; LANES]) -> Option<usize> {
    let is_usual = |byte| scan::is_letter_or_digit(byte) | (byte == b'-') | (byte == b'=');
    let mut length = scan::mask::<LANES>(|index| is_usual(block[index])).trailing_ones() as usize;
    length += usize::from(*block.get(length)? == b'+');
    let next = *block.get(length)?;
    if next == b' ' || is_line_end(next) { Some(length) } else { None }
}

fn number<N: FromStr>(digits: &[u8]) -> Option<N> {
    str::from_utf8(digits).ok()?.parse().ok()
}

fn marks_length(text: &[u8]) -> usize {
    span(text, |byte| byte == b'!' || byte == b'?')
}

/// The glyph for the marks that `text` starts with. A run longer than two only insists.
fn glyph(text: &[u8]) -> u8 {
    match text {
        [b'!', b'!', ..] => 3,
        [b'?', b'?', ..] => 4,
        [b'!', b'?', ..] => 5,
        [b'?', b'!', ..] => 6,
        [b'!', ..] => 1,
        _ => 2,
    }
}
