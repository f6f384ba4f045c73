//! Cutting PGN and PDN into tokens. Every token takes at least one byte, and none is looked at
//! more than a few times, so any input takes time in proportion to its length.

use core::ops::Range;
use std::io::Read;

use super::source::Source;
use super::tags::is_name_byte;
use super::{Dialect, Score, limits};

/// Ranges are in the source's buffer, and hold until the next token is read.
#[derive(Clone, Debug)]
pub(super) enum Token {
    Word(Range<usize>),
    Tag {
        name: Range<usize>,
        value: Range<usize>,
    },
    Setup(Range<usize>),
    Comment(Range<usize>),
    Nag(u8),
    Open,
    Close,
    Score(Score),
    Bad(Flaw),
    /// A tag that is not well formed.
    BadTag(Flaw),
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Flaw {
    Syntax(&'static str),
    Limit(&'static str, usize),
}

/// Whether a byte can go on a word. Bytes past ASCII need a closer look.
static IN_WORD: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], b'!');
    while byte < 127 {
        table[byte as usize] = !matches!(
            byte,
            b'{' | b'}' | b'(' | b')' | b'[' | b']' | b';' | b'%' | b'$' | b'*' | b'!' | b'?'
        );
        byte += 1;
    }
    table
};

/// The length of the no-break space, byte order mark or ellipsis that `text` starts with.
fn wide_filler(text: &[u8]) -> usize {
    match text {
        [0xa0 | 0x85, ..] => 1,
        [0xc2, 0xa0, ..] => 2,
        [0xef, 0xbb, 0xbf, ..] | [0xe2, 0x80, 0x80..=0x8b | 0xa6 | 0xaf, ..] => 3,
        _ => 0,
    }
}

#[inline(always)]
fn span(text: &[u8], fits: impl Fn(u8) -> bool) -> usize {
    text.iter().position(|&byte| !fits(byte)).unwrap_or(text.len())
}

fn blanks(text: &[u8]) -> usize {
    span(text, |byte| byte.is_ascii_whitespace())
}

#[inline(always)]
fn word_length(text: &[u8]) -> usize {
    let mut length = span(text, |byte| IN_WORD[usize::from(byte)]);
    while let Some(&lead @ 0x80..) = text.get(length)
        && wide_filler(&text[length..]) == 0
    {
        length += 1 + if lead >= 0xc2 {
            span(&text[length + 1..], |byte| byte & 0xc0 == 0x80)
        } else {
            0
        };
        length += span(&text[length..], |byte| IN_WORD[usize::from(byte)]);
    }
    length
}

/// A PDN move may have white space round its separators.
fn spaced_move_length(text: &[u8]) -> usize {
    let is_separator = |byte: &u8| b"-xX:".contains(byte);
    let mut length = word_length(text);
    loop {
        let next = length + blanks(&text[length..]);
        let goes_on = match (&text[length - 1], text.get(next)) {
            _ if !text[0].is_ascii_alphanumeric() => false,
            (last, Some(first)) if is_separator(last) => first.is_ascii_alphanumeric(),
            (_, Some(first)) if is_separator(first) => {
                let after = &text[next + 1..];
                after.get(blanks(after)).is_some_and(u8::is_ascii_alphanumeric)
            }
            _ => false,
        };
        if !goes_on {
            return length;
        }
        length = next + word_length(&text[next..]);
    }
}

fn glyph(marks: &[u8]) -> Option<u8> {
    let known: [&[u8]; 6] = [b"!", b"?", b"!!", b"??", b"!?", b"?!"];
    // A longer run only insists.
    known.iter().position(|&mark| mark == &marks[..marks.len().min(2)]).map(|at| at as u8 + 1)
}

/// Where the value of a tag or setup lies in `text`, and where the whole ends after its `closer`.
///
/// A quote ends the value only if the closer follows, so bare quotes inside it do no harm.
fn quoted(text: &[u8], from: usize, closer: u8) -> Option<(Range<usize>, usize)> {
    let start = from + span(&text[from..], |byte| byte.is_ascii_whitespace()) + 1;
    let mut escaped = None;
    for at in memchr::memchr3_iter(
        b'"',
        b'\n',
        b'\r',
        text.get(start..).filter(|_| text[start - 1] == b'"')?,
    ) {
        let at = start + at;
        if text[at] != b'"' {
            break;
        }
        let after = at + 1 + span(&text[at + 1..], |byte| byte.is_ascii_whitespace());
        if text.get(after) == Some(&closer) {
            let slashes = text[start..at].iter().rev().take_while(|&&byte| byte == b'\\').count();
            escaped = Some((start..at, after + 1));
            if slashes.is_multiple_of(2) {
                break;
            }
        }
    }
    // With no other end on the line, a backslash before the quote was meant as itself.
    escaped
}

/// The first line of `text` that looks like a tag after an empty line.
fn next_game(text: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'[', text).find(|&at| {
        let name = span(&text[at + 1..], is_name_byte);
        let after_gap = matches!(
            text[..at],
            [.., b'\n', b'\n'] | [.., b'\n', b'\r', b'\n'] | [.., b'\r', b'\r']
        );
        let starts_line = matches!(text[..at], [.., b'\n' | b'\r']);
        (after_gap || starts_line && text[at + 1..].starts_with(b"Event "))
            && name > 0
            && text[at + 1 + name..].starts_with(b" \"")
    })
}

#[derive(Debug)]
pub(super) struct Lexer<R> {
    pub(super) source: Source<R>,
    /// Where the last token began.
    pub(super) start: usize,
    /// No `}` lies between the reading position and this offset of the input.
    no_brace_before: u64,
}

impl<R: Read> Lexer<R> {
    pub(super) fn new(input: R) -> Self {
        Self { source: Source::new(input), start: 1, no_brace_before: 0 }
    }

    #[inline(always)]
    pub(super) fn text(&self, range: Range<usize>) -> &[u8] {
        &self.source.buffer[range]
    }

    /// The last token as it stands in the file.
    pub(super) fn last(&self) -> &[u8] {
        self.text(self.start..self.source.at)
    }

    /// Lets the last token be read again.
    pub(super) fn put_back(&mut self) {
        self.source.at = self.start;
    }

    /// Passes over white space, and tells whether it held an empty line.
    pub(super) fn skip_gap(&mut self) -> bool {
        let (mut feeds, mut returns) = (0_u64, 0_u64);
        loop {
            self.source.ensure(1);
            match self.source.rest().first() {
                Some(b'\n') => feeds += 1,
                Some(b'\r') => returns += 1,
                Some(b' ' | b'\t') => {}
                _ => return feeds.max(returns) > 1,
            }
            self.source.at += 1;
        }
    }

    #[inline(always)]
    fn take(&mut self, length: usize, token: Token) -> Token {
        self.source.at += length;
        token
    }

    /// The next token. Move numbers say nothing that the moves do not, and are passed over.
    #[inline(always)]
    pub(super) fn next(&mut self, dialect: Dialect) -> Token {
        loop {
            self.source.ensure(limits::TAG + 1);
            // Most tokens follow one space or line feed, which then needs no round of its own.
            self.source.at += usize::from(matches!(self.source.rest().first(), Some(b' ' | b'\n')));
            self.start = self.source.at;
            let rest = self.source.rest();
            let rest = &rest[..rest.len().min(limits::TAG)];
            let Some(&first) = rest.first() else { return Token::End };
            self.source.at += match first {
                b'a'..=b'z' | b'A'..=b'Z' => return self.word(dialect),
                b' ' | b'\t'..=b'\r' | b'.' | 0x1a => 1,
                b'1'..=b'9' => {
                    let digits = span(rest, |byte| byte.is_ascii_digit());
                    match rest.get(digits) {
                        Some(b'.') => digits + 1,
                        Some(0x85 | 0xe2) if wide_filler(&rest[digits..]) > 0 => digits,
                        Some(b' ' | b'\t'..=b'\r') if dialect == Dialect::Pgn => digits,
                        _ => return self.word(dialect),
                    }
                }
                b'{' => return self.braced_comment(),
                b'[' => return self.tag(),
                0x80.. if wide_filler(rest) > 0 => wide_filler(rest),
                _ => return self.rare(first, dialect),
            };
        }
    }

    #[inline(always)]
    fn word(&mut self, dialect: Dialect) -> Token {
        let rest = self.source.rest();
        let rest = &rest[..rest.len().min(limits::MOVE + 1)];
        let length =
            if dialect == Dialect::Pdn { spaced_move_length(rest) } else { word_length(rest) };
        if length > limits::MOVE {
            return self.take(length, Token::Bad(Flaw::Limit("bytes in a move", limits::MOVE)));
        }
        if !rest[0].is_ascii_alphabetic()
            && let Some(score) = Score::read(&rest[..length])
            && (dialect == Dialect::Pdn || score != Score::BothLose)
        {
            return self.take(length, Token::Score(score));
        }
        self.take(length, Token::Word(self.start..self.start + length))
    }

    fn rare(&mut self, first: u8, dialect: Dialect) -> Token {
        let (is_pdn, previous) = (dialect == Dialect::Pdn, self.source.buffer[self.start - 1]);
        let rest = self.source.rest();
        let rest = &rest[..rest.len().min(limits::TAG)];
        let marks = |text| span(text, |byte| byte == b'!' || byte == b'?');
        let bad = |what| Token::Bad(Flaw::Syntax(what));
        let (length, token) = match first {
            b'(' => match (marks(&rest[1..]), glyph(&rest[1..1 + marks(&rest[1..])])) {
                (run, Some(nag)) if rest.get(1 + run) == Some(&b')') => (run + 2, Token::Nag(nag)),
                _ => (1, Token::Open),
            },
            b')' => (1, Token::Close),
            b'!' | b'?' => (marks(rest), Token::Nag(glyph(&rest[..marks(rest)]).unwrap_or(0))),
            b'$' => {
                let digits = span(&rest[1..], |byte| byte.is_ascii_digit());
                let nag = str::from_utf8(&rest[1..=digits]).ok().and_then(|nag| nag.parse().ok());
                (1 + digits, nag.map_or(bad("a glyph is `$` and a number up to 255"), Token::Nag))
            }
            // In old PDN a star on a move marks the only good one.
            b'*' if is_pdn && (previous.is_ascii_digit() || b"!?".contains(&previous)) => {
                (1, Token::Nag(7))
            }
            b'*' => (1, Token::Score(Score::Unknown)),
            b';' if !is_pdn => return self.line_comment(),
            b'%' if is_pdn || matches!(previous, b'\n' | b'\r' | 0xbf) => {
                return self.line_comment();
            }
            b'/' if is_pdn && rest.starts_with(b"/FEN") => match quoted(rest, 4, b'/') {
                Some((fen, end)) => {
                    (end, Token::Setup(self.start + fen.start..self.start + fen.end))
                }
                None => (word_length(rest), bad("a setup is written `/FEN \"...\"/`")),
            },
            b'}' => (1, bad("this brace closes no comment")),
            0x80.. => return self.word(dialect),
            _ if IN_WORD[usize::from(first)] => return self.word(dialect),
            _ => (1, bad("this character has no meaning here")),
        };
        self.take(length, token)
    }

    fn tag(&mut self) -> Token {
        let rest = self.source.rest();
        let rest = &rest[..rest.len().min(limits::TAG)];
        let from = 1 + span(&rest[1..], |byte| byte.is_ascii_whitespace());
        let to = from + span(&rest[from..], is_name_byte);
        if let Some((value, end)) = quoted(rest, to, b']').filter(|_| to > from) {
            let [name, value] =
                [from..to, value].map(|part| self.start + part.start..self.start + part.end);
            return self.take(end, Token::Tag { name, value });
        }
        let line = memchr::memchr2(b'\n', b'\r', rest);
        let flaw = match line {
            None if rest.len() == limits::TAG => Flaw::Limit("bytes in a tag", limits::TAG),
            _ => Flaw::Syntax("a tag is written `[Name \"value\"]`, on one line"),
        };
        let looks_like_tag = rest[to..].trim_ascii_start().starts_with(b"\"")
            || matches!(self.source.buffer[self.start - 1], b'\n' | b'\r') && to > from;
        let length = line.unwrap_or(rest.len());
        self.take(length, if looks_like_tag { Token::BadTag(flaw) } else { Token::Bad(flaw) })
    }

    /// The offset in the rest of the input at which `find` succeeds, searching from `from` up to
    /// the limit of a comment. Otherwise, how much was searched.
    fn search(
        &mut self,
        mut from: usize,
        find: impl Fn(&[u8]) -> Option<usize>,
    ) -> Result<usize, usize> {
        loop {
            let rest = self.source.rest();
            let rest = &rest[..rest.len().min(limits::COMMENT)];
            if let Some(found) = find(&rest[from.min(rest.len())..]) {
                return Ok(from + found);
            }
            from = rest.len();
            if from == limits::COMMENT || self.source.exhausted {
                return Err(from);
            }
            self.source.ensure(2 * from);
            self.start = self.source.at;
        }
    }

    fn line_comment(&mut self) -> Token {
        match self.search(1, |text| memchr::memchr2(b'\n', b'\r', text)) {
            Err(limits::COMMENT) => self.take(
                limits::COMMENT,
                Token::Bad(Flaw::Limit("bytes in a comment", limits::COMMENT)),
            ),
            Ok(end) | Err(end) => self.take(end, Token::Comment(self.start + 1..self.start + end)),
        }
    }

    #[inline]
    fn braced_comment(&mut self) -> Token {
        let offset = self.source.dropped + self.start as u64;
        let known = self.no_brace_before.saturating_sub(offset) as usize;
        // Most comments are settled by the first brace of either kind.
        if known == 0
            && let Ok(end) = self.search(1, |text| memchr::memchr2(b'{', b'}', text))
            && self.source.rest()[end] == b'}'
        {
            return self.take(end + 1, Token::Comment(self.start + 1..self.start + end));
        }
        let found = self.search(known.max(1), |text| memchr::memchr(b'}', text));
        let (Ok(end) | Err(end)) = found;
        self.no_brace_before = offset + end as u64;
        // A comment that was left open would swallow whole games, up to the end of one of theirs.
        let text = &self.source.rest()[..end];
        let game = next_game(text).filter(|&game| found.is_err() || text[game..].contains(&b'{'));
        let flaw = match (found, game) {
            (Ok(_), None) => {
                return self.take(end + 1, Token::Comment(self.start + 1..self.start + end));
            }
            (Err(limits::COMMENT), None) => {
                Flaw::Limit("bytes in a comment, or it is not closed", limits::COMMENT)
            }
            _ => Flaw::Syntax("this comment is not closed"),
        };
        self.take(game.unwrap_or(end), Token::Bad(flaw))
    }
}
