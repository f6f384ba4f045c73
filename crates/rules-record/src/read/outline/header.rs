//! Where the header of a game ends: its titles, comments and tags.
//!
//! Mostly the moves end it. A game may also have no moves, and then the next game's tags do.

use alloc::vec::Vec;

use crate::limits;
use crate::read::lexer::tag::TagSpan;
use crate::read::lexer::{Gap, Lexer, Token};
use crate::read::prose::{self, Sequel};

/// What follows the header, and where.
pub(super) enum End {
    Moves(usize),
    NextGame(usize),
}

struct Header<'a> {
    lexer: Lexer<'a>,
    tags: Vec<TagSpan>,
    /// The index of the first tag that an empty line sets apart.
    after_gap: Option<usize>,
    /// Whether the first two tags are apart, so that empty lines say nothing.
    is_double_spaced: bool,
}

pub(super) fn read(lexer: Lexer<'_>) -> (Vec<TagSpan>, End) {
    let tags = Vec::with_capacity(16);
    let mut header = Header { lexer, tags, after_gap: None, is_double_spaced: false };
    let end = header.find_end();
    (header.tags, end)
}

impl Header<'_> {
    fn find_end(&mut self) -> End {
        let mut first_title = None;
        loop {
            let token = self.lexer.next();
            let start = self.lexer.start;
            let has_tags = !self.tags.is_empty();
            match token {
                Token::Tag(tag) => {
                    if let Some(next_game) = self.add(tag) {
                        return End::NextGame(next_game);
                    }
                }
                Token::Comment { .. } => {}
                // A title that no game follows is judged as moves, so that it gets an error.
                Token::End if !has_tags => return End::Moves(first_title.unwrap_or(start)),
                Token::End | Token::BadComment(_) => return End::Moves(start),
                _ if has_tags && !self.is_stray_line(&token) => {
                    return End::Moves(self.after_heading(&token).unwrap_or(start));
                }
                _ if !has_tags && prose::starts_moves(self.lexer) => return End::Moves(start),
                _ => {
                    first_title.get_or_insert(start);
                    prose::skip_line(&mut self.lexer);
                }
            }
        }
    }

    fn index_of(&self, name: &[u8]) -> Option<usize> {
        self.tags.iter().position(|tag| tag.is_named(self.lexer.text, name))
    }

    /// The index of an earlier tag with the same name.
    fn repeated_by(&self, tag: &TagSpan) -> Option<usize> {
        self.index_of(&self.lexer.text[tag.name.clone()])
    }

    /// Adds the last token, unless it shows that the next game has begun. Then it gives where.
    fn add(&mut self, tag: TagSpan) -> Option<usize> {
        let count = self.tags.len();
        let has_gap = count > 0 && self.lexer.gap() == Gap::EmptyLine;
        self.is_double_spaced |= has_gap && count == 1;
        if has_gap && !self.is_double_spaced {
            self.after_gap.get_or_insert(count);
        }
        if let Some(first) = self.first_of_next_game(&tag, has_gap) {
            let start = self.tags.get(first).unwrap_or(&tag).whole.start;
            self.tags.truncate(first);
            return Some(start);
        }
        if count <= limits::TAGS {
            self.tags.push(tag);
        }
        None
    }

    /// If `tag` shows that the next game has begun, the index of that game's first tag.
    fn first_of_next_game(&self, tag: &TagSpan, has_gap: bool) -> Option<usize> {
        let count = self.tags.len();
        let is_event = tag.is_named(self.lexer.text, b"Event");
        // `Event` after an empty line.
        if is_event && has_gap && (count == 1 || self.after_gap.is_some()) {
            return Some(count);
        }
        if count > limits::TAGS {
            return None;
        }
        // A tag from before an empty line comes again after it.
        let earlier = self.repeated_by(tag)?;
        if let Some(after_gap) = self.after_gap.filter(|&after_gap| earlier < after_gap) {
            return Some(after_gap);
        }
        // The tags start over. Real games repeat a tag now and then, so that takes a second sign.
        let is_another = |index: Option<usize>| index.is_some_and(|index| index != earlier);
        let next_repeats_too = || match self.lexer.peek() {
            Token::Tag(next) => is_another(self.repeated_by(&next)),
            _ => false,
        };
        let starts_over = (earlier == 0 || is_event)
            && (is_another(self.index_of(b"Result"))
                || next_repeats_too()
                || (has_gap && count == 1));
        if starts_over { Some(count) } else { None }
    }

    /// Whether the last token starts a line of text with more of this game's tags right after it.
    fn is_stray_line(&self, token: &Token) -> bool {
        if matches!(token, Token::Score(_) | Token::Number(_)) || prose::starts_moves(self.lexer) {
            return false;
        }
        let mut scout = self.lexer;
        prose::skip_line(&mut scout);
        let Token::Tag(tag) = scout.next() else { return false };
        let is_new = self.tags.len() <= limits::TAGS && self.repeated_by(&tag).is_none();
        is_new && self.lexer.gap() != Gap::EmptyLine && scout.gap() != Gap::EmptyLine
    }

    /// Where the moves start, if the last token starts a heading between the tags and them.
    fn after_heading(&self, token: &Token) -> Option<usize> {
        if !matches!(token, Token::Word) {
            return None;
        }
        let Sequel::FirstMove(end) = prose::sequel(self.lexer.rewound()) else { return None };
        let heading = &self.lexer.text[self.lexer.start..end];
        let may_be_broken_tag = heading.iter().any(|byte| b"[]\"".contains(byte));
        if may_be_broken_tag { None } else { Some(end) }
    }
}
