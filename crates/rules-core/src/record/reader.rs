//! Reading games one after the other, with every move checked.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::ops::Range;
use std::io::Read;

use super::error::Details;
use super::lexer::{Flaw, Lexer, Token};
use super::visitor::Builder;
use super::{Dialect, Fault, Format, Ply, ReadError, Record, Score, Tags, Text, Visitor, limits};
use crate::GameState;
use crate::input::decode;

/// Signs that annotators put between moves, with their glyph numbers.
#[rustfmt::skip]
const SIGNS: [(&str, u8); 25] = [
    ("□", 7), ("=", 10), ("∞", 13), ("~", 13), ("+=", 14), ("+/=", 14), ("⩲", 14), ("=+", 15),
    ("=/+", 15), ("⩱", 15), ("+/-", 16), ("±", 16), ("-/+", 17), ("∓", 17), ("+-", 18), ("+−", 18),
    ("+--", 20), ("-+", 19), ("−+", 19), ("--+", 21), ("↑", 36), ("→", 40), ("⇆", 132), ("N", 146),
    ("TN", 146),
];

/// What is left of a sound game once it has been checked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary<P> {
    /// The moves of the main line, null moves included.
    pub plies: u64,
    /// The position after the main line.
    pub position: P,
    /// The result, as [`Record::score`] gives it.
    pub score: Score,
}

type Checked<F> = Result<Summary<<F as Format>::Position>, ReadError<<F as Format>::Error>>;

/// A streaming reader of PGN or PDN that checks every move, those in variations included.
///
/// As an iterator it gives a [`Record`] for each game. [`check_game`](Self::check_game) and
/// [`visit_game`](Self::visit_game) build none, and are several times faster. Memory does not grow
/// with the input. A faulty game gives an error, and the next game is still read.
#[derive(Debug)]
pub struct Reader<R, F> {
    lexer: Lexer<R>,
    format: F,
    games: u64,
    /// Comments that were read while looking past the end of a game, and belong to the next.
    preamble: Vec<Vec<u8>>,
    /// The starts of the names of the current game's tags.
    names: Vec<u64>,
}

impl<R: Read, F: Format> Reader<R, F> {
    /// Reads from `input`, which needs no buffer of its own. A byte slice will do.
    pub fn new(input: R) -> Self
    where
        F: Default,
    {
        Self::with_format(input, F::default())
    }

    /// Reads from `input` with the options of `format`.
    pub fn with_format(input: R, format: F) -> Self {
        Self { lexer: Lexer::new(input), format, games: 0, preamble: Vec::new(), names: Vec::new() }
    }

    /// Checks the next game, or gives `None` at the end of the input.
    pub fn check_game(&mut self) -> Option<Checked<F>> {
        self.visit_game(&mut ())
    }

    /// Checks the next game while showing its parts to `visitor`.
    pub fn visit_game(&mut self, visitor: &mut impl Visitor<F::Position>) -> Option<Checked<F>> {
        self.games += 1;
        self.names.clear();
        let line = Line { before: None, position: F::Position::default() };
        let mut pass = Pass {
            reader: self,
            visitor,
            line,
            outer: Vec::new(),
            started: false,
            plies: 0,
            items: 0,
            comment_bytes: 0,
            score: Score::Unknown,
            error: None,
        };
        let found = pass.header();
        if found {
            pass.moves();
        }
        if pass.reader.lexer.source.rest().is_empty()
            && let Some(error) = pass.reader.lexer.source.error.take()
        {
            pass.error = None;
            pass.fail(Fault::Io(error));
        }
        let Pass { plies, line, score, error, .. } = pass;
        error.map(Err).or(found.then_some(Ok(Summary { plies, position: line.position, score })))
    }
}

impl<R: Read, F: Format> Iterator for Reader<R, F> {
    type Item = Result<Record<F::Position>, ReadError<F::Error>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut builder = Builder::new();
        Some(self.visit_game(&mut builder)?.map(|summary| {
            builder.record.score = summary.score;
            builder.record
        }))
    }
}

/// Without the control characters too, which a writer turns into spaces.
fn trimmed(mut text: &[u8]) -> &[u8] {
    while let [0..=b' ' | 0x7f, rest @ ..] | [rest @ .., 0..=b' ' | 0x7f] = text {
        text = rest;
    }
    text
}

struct Line<P> {
    /// Where a variation would start.
    before: Option<P>,
    position: P,
}

/// The reading of one game. After a fault it only looks for the game's end.
struct Pass<'a, R, F: Format, V> {
    reader: &'a mut Reader<R, F>,
    visitor: &'a mut V,
    line: Line<F::Position>,
    /// The lines that open variations have interrupted, the main one first.
    outer: Vec<Line<F::Position>>,
    started: bool,
    plies: u64,
    items: usize,
    comment_bytes: usize,
    score: Score,
    error: Option<ReadError<F::Error>>,
}

impl<R: Read, F: Format, V: Visitor<F::Position>> Pass<'_, R, F, V> {
    #[cold]
    fn fail_at(&mut self, line: u64, token: String, fault: Fault<F::Error>) {
        if self.error.is_none() {
            let main = self.outer.first().unwrap_or(&self.line);
            let position = self.started.then(|| main.position.to_string());
            let (game, plies) = (self.reader.games, self.plies);
            self.error =
                Some(ReadError(Box::new(Details { game, line, token, fault, plies, position })));
        }
    }

    #[cold]
    fn fail(&mut self, fault: Fault<F::Error>) {
        if self.error.is_none() {
            let lexer = &mut self.reader.lexer;
            let text = decode(lexer.last());
            let token = text.chars().take_while(|c| !matches!(c, '\n' | '\r')).take(40).collect();
            let line = lexer.source.line_of(lexer.start);
            self.fail_at(line, token, fault);
        }
    }

    fn flaw(&mut self, flaw: Flaw) {
        self.fail(match flaw {
            Flaw::Syntax(what) => Fault::Syntax(what),
            Flaw::Limit(what, limit) => Fault::Limit { what, limit },
        });
    }

    /// Counts a move, comment or glyph, and tells whether the game is still sound.
    #[inline(always)]
    fn admit(&mut self) -> bool {
        self.items += 1;
        if self.items > limits::ITEMS {
            self.flaw(Flaw::Limit("moves and notes in a game", limits::ITEMS));
        }
        self.error.is_none()
    }

    #[inline]
    fn admit_comment(&mut self, length: usize) -> bool {
        self.comment_bytes = self.comment_bytes.saturating_add(length);
        if self.comment_bytes > limits::COMMENTS {
            self.flaw(Flaw::Limit("bytes of comments in a game", limits::COMMENTS));
        }
        self.admit()
    }

    #[inline]
    fn comment(&mut self, text: Range<usize>) {
        if self.admit_comment(text.len()) {
            self.visitor.comment(Text::comment(self.reader.lexer.text(text)));
        }
    }

    fn hand_over_preamble(&mut self) {
        for comment in core::mem::take(&mut self.reader.preamble) {
            if self.admit_comment(comment.len()) {
                self.visitor.comment(Text::comment(&comment));
            }
        }
    }

    /// Reads up to the first move, and tells whether there is a game at all.
    fn header(&mut self) -> bool {
        self.hand_over_preamble();
        let (mut start_tags, mut start_line) = (Tags::default(), 0);
        let found = loop {
            let after_gap = self.reader.lexer.skip_gap();
            let (name, value) = match self.reader.lexer.next(F::DIALECT) {
                Token::Tag { name, value } => (name, value),
                Token::Comment(text) => {
                    self.comment(text);
                    continue;
                }
                Token::BadTag(flaw) => {
                    self.flaw(flaw);
                    continue;
                }
                Token::End => break !self.reader.names.is_empty(),
                _ => break true,
            };
            let Reader { lexer, names, .. } = &mut *self.reader;
            let name = lexer.text(name);
            let short =
                name.iter().fold(0_u64, |short, &byte| short.rotate_left(7) ^ u64::from(byte));
            // A tag that comes again after an empty line opens the next game: this one has no moves.
            if after_gap && names.contains(&short) {
                break true;
            }
            if names.len() == limits::TAGS {
                self.flaw(Flaw::Limit("tags in a game", limits::TAGS));
                continue;
            }
            names.push(short);
            let (bytes, value) = (lexer.text(value.clone()), Text::value(lexer.text(value)));
            if self.error.is_none() {
                self.visitor.tag(str::from_utf8(name).unwrap_or_default(), value);
            }
            if name.eq_ignore_ascii_case(b"Result") {
                self.score = Score::read(trimmed(bytes)).unwrap_or_default();
            } else if let Some(name) =
                F::START_TAGS.iter().find(|tag| name.eq_ignore_ascii_case(tag.as_bytes()))
            {
                start_tags.push(name, value.decode().into());
                start_line = lexer.source.line_of(lexer.start);
            }
        };
        self.reader.lexer.put_back();
        match self.reader.format.read_start(&start_tags) {
            Ok(_) if self.error.is_some() || !found => {}
            Ok(start) => {
                self.visitor.start(&start);
                (self.line.position, self.started) = (start, true);
            }
            Err(error) => self.fail_at(start_line, String::new(), Fault::Start(error)),
        }
        found
    }

    fn moves(&mut self) {
        let mut depth = 0_usize;
        loop {
            match self.reader.lexer.next(F::DIALECT) {
                Token::Word(word) if self.admit() => self.word(word),
                Token::Comment(text) => self.comment(text),
                Token::Nag(nag) if self.admit() => self.visitor.nag(nag),
                Token::Setup(fen) if self.admit() => {
                    let fen = Text::value(self.reader.lexer.text(fen)).decode();
                    self.advance(
                        Ply::Setup,
                        self.reader.format.read_setup(&self.line.position, &fen),
                    );
                }
                Token::Word(_) | Token::Nag(_) | Token::Setup(_) => {}
                Token::Open => {
                    depth += 1;
                    self.begin_variation();
                }
                Token::Close => {
                    depth = depth.saturating_sub(1);
                    self.end_variation();
                }
                // Some programs end a variation with a result. It is kept, as a comment.
                Token::Score(_) if depth > 0 => {
                    self.comment(self.reader.lexer.start..self.reader.lexer.source.at);
                }
                Token::Score(score) => {
                    self.score = if score == Score::Unknown { self.score } else { score };
                    return self.closing_comments();
                }
                Token::Bad(flaw) => self.flaw(flaw),
                Token::Tag { .. } | Token::BadTag(_) | Token::End => {
                    self.reader.lexer.put_back();
                    if depth > 0 {
                        self.flaw(Flaw::Syntax(
                            "the game ends inside a variation: a `)` is missing",
                        ));
                    }
                    return;
                }
            }
        }
    }

    #[inline(always)]
    fn word(&mut self, word: Range<usize>) {
        let position = &self.line.position;
        match self.reader.format.read_move(position, self.reader.lexer.text(word)) {
            Ok(mv) => {
                // Built in place: copying a position that was only just written stalls the CPU.
                let before = self.line.before.insert(position.clone());
                self.line.position = before.play_unchecked(mv);
                self.visitor.ply(before, Ply::Move(mv), &self.line.position);
                self.plies += u64::from(self.outer.is_empty());
            }
            Err(error) => self.other_word(error),
        }
    }

    #[cold]
    fn other_word(&mut self, error: F::Error) {
        let (word, is_pgn) = (decode(self.reader.lexer.last()), F::DIALECT == Dialect::Pgn);
        match (&*word, SIGNS.iter().find(|(sign, _)| *sign == word)) {
            (_, Some(&(_, nag))) => self.visitor.nag(nag),
            ("--" | "Z0" | "0000" | "@@@@", _) if is_pgn => {
                self.advance(Ply::Null, self.reader.format.play_null(&self.line.position));
            }
            // These repeat what the move before them says.
            ("e.p." | "e.p.+" | "e.p.#" | "ep" | "+" | "++" | "#", _)
                if is_pgn && self.line.before.is_some() => {}
            _ => self.fail(Fault::Move(error)),
        }
    }

    fn advance(
        &mut self,
        ply: Ply<<F::Position as GameState>::Move>,
        after: Result<F::Position, F::Error>,
    ) {
        match after {
            Ok(after) => {
                self.visitor.ply(&self.line.position, ply, &after);
                self.line.before = Some(core::mem::replace(&mut self.line.position, after));
                self.plies += u64::from(self.outer.is_empty() && ply != Ply::Setup);
            }
            Err(error) => self.fail(Fault::Move(error)),
        }
    }

    fn begin_variation(&mut self) {
        match self.line.before.clone() {
            _ if self.error.is_some() => {}
            None => {
                self.flaw(Flaw::Syntax("a variation replaces a move, but none comes before it"))
            }
            Some(_) if self.outer.len() == limits::DEPTH => {
                self.flaw(Flaw::Limit("variations inside each other", limits::DEPTH));
            }
            Some(position) => {
                self.outer
                    .push(core::mem::replace(&mut self.line, Line { before: None, position }));
                self.visitor.begin_variation();
            }
        }
    }

    fn end_variation(&mut self) {
        if self.error.is_some() {
            return;
        }
        match self.outer.pop() {
            Some(line) => {
                self.line = line;
                self.visitor.end_variation();
            }
            None => self.flaw(Flaw::Syntax("this parenthesis closes no variation")),
        }
    }

    /// Comments after the result are this game's up to an empty line, or if no other game follows.
    fn closing_comments(&mut self) {
        let (mut apart, mut held) = (false, 0);
        while held < limits::COMMENT {
            apart |= self.reader.lexer.skip_gap();
            // PDN has no empty games, so a star straight after a result is the same separator.
            if F::DIALECT == Dialect::Pdn && self.reader.lexer.source.rest().starts_with(b"*") {
                self.reader.lexer.source.at += 1;
                continue;
            }
            if !matches!(self.reader.lexer.source.rest().first(), None | Some(b'{' | b';' | b'%')) {
                return;
            }
            match self.reader.lexer.next(F::DIALECT) {
                Token::Comment(text) if apart => {
                    held += text.len() + 1;
                    self.reader.preamble.push(self.reader.lexer.text(text).to_vec());
                }
                Token::Comment(text) => self.comment(text),
                Token::End => return self.hand_over_preamble(),
                _ => return self.reader.lexer.put_back(),
            }
        }
    }
}
