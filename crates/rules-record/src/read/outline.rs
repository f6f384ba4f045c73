//! Finding where a game ends, and where its tags and moves are, without playing it.
//!
//! Reading, skipping and sharing out a file all start here, so they agree on what its games are.
//! Nothing is remembered from one game to the next, so reading can start at any game's offset.

use alloc::vec::Vec;

use super::lexer::{Lexer, Token};
use super::prose::{Sequel, sequel};
use super::tag::{Form, TagSpan};
use crate::{Dialect, limits};

/// The parts of the game that a text starts with.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Outline {
    /// One more than the limit at most.
    pub(super) tags: Vec<TagSpan>,
    pub(super) moves_start: usize,
    /// Where prose begins, if it follows the moves in place of a result.
    pub(super) prose_start: Option<usize>,
    /// Up to the next game.
    pub(super) length: usize,
}

/// What a text starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Found {
    Game,
    /// Comments and blanks alone.
    Nothing,
    /// More of the text is needed to tell where the game ends.
    Undecided,
}

/// Fills `outline` for the first game of `text`. `is_whole` says that no more text follows.
pub(super) fn find(text: &[u8], is_whole: bool, dialect: Dialect, outline: &mut Outline) -> Found {
    outline.tags.clear();
    outline.prose_start = None;
    let mut search = Search { lexer: Lexer::new(text, 0, dialect), outline };
    let length = match search.header() {
        Header::EndsGame(length) => {
            search.outline.moves_start = length;
            length
        }
        Header::MovesAt(start) => {
            search.outline.moves_start = start;
            search.moves(start)
        }
    };
    if !is_whole && search.lexer.is_near_end() {
        return Found::Undecided;
    }
    outline.length = length;
    if outline.tags.is_empty() && outline.moves_start == length {
        return Found::Nothing;
    }
    Found::Game
}

enum Header {
    MovesAt(usize),
    /// The game has tags alone, and this length.
    EndsGame(usize),
}

/// What the main line has had so far.
#[derive(Default)]
struct MainLine {
    /// Counted up to two.
    moves: u8,
    has_numbers: bool,
    ends_in_word: bool,
    /// No prose that starts before this runs on to the next game.
    prose_ruled_out: usize,
}

struct Search<'a, 'b> {
    lexer: Lexer<'a>,
    outline: &'b mut Outline,
}

impl<'a> Search<'a, '_> {
    /// Passes over titles, comments and tags.
    fn header(&mut self) -> Header {
        let mut first_title = None;
        // The first tag that an empty line sets apart, unless the first two tags are apart too.
        let mut after_gap = None;
        let mut is_double_spaced = false;
        loop {
            let token = self.lexer.next();
            let start = self.lexer.start;
            let count = self.outline.tags.len();
            match token {
                Token::Tag(mut tag) => {
                    let has_gap = count > 0 && self.lexer.line_ends_before() > 1;
                    is_double_spaced |= has_gap && count == 1;
                    if has_gap && !is_double_spaced {
                        after_gap = after_gap.or(Some(count));
                    }
                    if let Some(count) = self.tags_before_next_game(&tag, has_gap, after_gap) {
                        let length = self.outline.tags.get(count).unwrap_or(&tag).whole.start;
                        self.outline.tags.truncate(count);
                        return Header::EndsGame(length);
                    }
                    if count <= limits::TAGS {
                        tag.is_repeat = self.index_of(self.name(&tag)).is_some();
                        self.outline.tags.push(tag);
                    }
                }
                Token::Comment(_) | Token::DoubtfulComment(_) => {}
                // Text that no game follows is judged as moves, so that it gets an error.
                Token::End => {
                    return Header::MovesAt(first_title.filter(|_| count == 0).unwrap_or(start));
                }
                Token::BadComment(_) => return Header::MovesAt(start),
                _ if count > 0 => {
                    if !self.is_among_tags(&token) {
                        return Header::MovesAt(self.after_heading(&token).unwrap_or(start));
                    }
                    self.lexer.skip_prose();
                }
                _ => {
                    if self.lexer.starts_moves(start) {
                        return Header::MovesAt(start);
                    }
                    first_title = first_title.or(Some(start));
                    self.lexer.skip_prose();
                }
            }
        }
    }

    fn name(&self, tag: &TagSpan) -> &'a [u8] {
        &self.lexer.text[tag.name.clone()]
    }

    fn index_of(&self, name: &[u8]) -> Option<usize> {
        self.outline.tags.iter().position(|tag| self.name(tag).eq_ignore_ascii_case(name))
    }

    /// If `tag` shows that the next game has begun, how many of the tags are this game's.
    ///
    /// Real games repeat a tag now and then, so one repeat alone is not enough.
    fn tags_before_next_game(
        &mut self,
        tag: &TagSpan,
        has_gap: bool,
        after_gap: Option<usize>,
    ) -> Option<usize> {
        let count = self.outline.tags.len();
        let name = self.name(tag);
        let is_event = name.eq_ignore_ascii_case(b"Event");
        if is_event && has_gap && (count == 1 || after_gap.is_some()) {
            return Some(count);
        }
        if count > limits::TAGS {
            return None;
        }
        let earlier = self.index_of(name)?;
        if let Some(gap) = after_gap.filter(|&gap| earlier < gap) {
            return Some(gap);
        }
        if earlier > 0 && !is_event {
            return None;
        }
        let has_result = self.index_of(b"Result").is_some_and(|result| result != earlier);
        let next_repeats_too = match self.lexer.look_from(tag.whole.end, Lexer::next) {
            Token::Tag(next) => self.index_of(self.name(&next)).is_some_and(|at| at != earlier),
            _ => false,
        };
        let is_apart = has_gap && count == 1;
        if has_result || next_repeats_too || is_apart { Some(count) } else { None }
    }

    /// Whether the last token starts a stray line with more of this game's tags after it.
    fn is_among_tags(&mut self, token: &Token) -> bool {
        let start = self.lexer.start;
        if matches!(token, Token::Score(_) | Token::Number(_)) || self.lexer.starts_moves(start) {
            return false;
        }
        let is_apart = self.lexer.line_ends_before() > 1;
        let (next, is_next_apart) = self.lexer.look_from(start, |scout| {
            scout.skip_prose();
            (scout.next(), scout.line_ends_before() > 1)
        });
        let Token::Tag(tag) = next else { return false };
        let is_new =
            self.outline.tags.len() <= limits::TAGS && self.index_of(self.name(&tag)).is_none();
        is_new && !is_apart && !is_next_apart
    }

    /// Where the moves start, if the last token starts a heading between the tags and them.
    fn after_heading(&mut self, token: &Token) -> Option<usize> {
        if !matches!(token, Token::Word) {
            return None;
        }
        let start = self.lexer.start;
        let Sequel::FirstMove(end) = self.lexer.look_from(start, sequel) else { return None };
        let may_be_tag = self.lexer.text[start..end].iter().any(|byte| b"[]\"".contains(byte));
        if may_be_tag { None } else { Some(end) }
    }

    /// Passes over the moves from `start` and what follows them, and returns the game's length.
    fn moves(&mut self, start: usize) -> usize {
        self.lexer.at = start;
        let mut depth = 0_usize;
        let mut seen = MainLine::default();
        loop {
            let token = self.lexer.next();
            let start = self.lexer.start;
            match token {
                // Within a line, this is more likely a remark in brackets.
                Token::Tag(TagSpan { form: Form::Malformed, .. })
                    if self.lexer.line_ends_before() == 0 => {}
                Token::Tag(_) | Token::End => return start,
                Token::Open => depth += 1,
                Token::Close => depth = depth.saturating_sub(1),
                _ if depth > 0 => {}
                Token::Score(_) if !self.lexer.is_move(&token) => return self.after_moves(),
                Token::Number(1) if self.starts_again(&seen) => return start,
                Token::Number(_) => seen.has_numbers = true,
                Token::Setup(_) => seen.moves = 0,
                Token::Word | Token::Score(_) | Token::Bad(_) => {
                    let is_apart = self.lexer.line_ends_before() > 1;
                    if is_apart && self.starts_unnumbered_game(&seen) {
                        return start;
                    }
                    if is_apart && self.starts_closing_prose(&mut seen) {
                        self.outline.prose_start = Some(start);
                        self.lexer.at = start;
                        return self.after_moves();
                    }
                    if seen.moves < 2 && self.lexer.is_move(&token) {
                        seen.moves += 1;
                    }
                }
                _ => {}
            }
            seen.ends_in_word = matches!(token, Token::Word);
        }
    }

    /// Whether the move number 1, just read, opens a game that has no tags.
    fn starts_again(&mut self, seen: &MainLine) -> bool {
        let has_tags = !self.outline.tags.is_empty();
        let may_start = match (seen.moves, self.lexer.line_ends_before()) {
            (0, _) => false,
            // After one move, `1.` may also stand for `1...`.
            (1, 0) => false,
            (1, 1) => seen.ends_in_word,
            (_, 0) => !has_tags,
            _ => true,
        };
        may_start && self.lexer.starts_game(self.lexer.start)
    }

    /// With no tags, numbers or results, only an empty line can part two games.
    fn starts_unnumbered_game(&mut self, seen: &MainLine) -> bool {
        let is_bare = self.outline.tags.is_empty() && !seen.has_numbers;
        is_bare && seen.moves > 1 && seen.ends_in_word && self.lexer.starts_game(self.lexer.start)
    }

    /// Whether the last token starts prose that runs on to the next game.
    fn starts_closing_prose(&mut self, seen: &mut MainLine) -> bool {
        let start = self.lexer.start;
        if start < seen.prose_ruled_out {
            return false;
        }
        match self.lexer.look_from(start, sequel) {
            Sequel::Tags if seen.moves > 0 || !self.outline.tags.is_empty() => true,
            Sequel::Tags => {
                seen.prose_ruled_out = usize::MAX;
                false
            }
            Sequel::FirstMove(_) if seen.moves > 0 => true,
            Sequel::FirstMove(at) | Sequel::Moves(at) => {
                seen.prose_ruled_out = at;
                false
            }
        }
    }

    /// Passes over what follows the moves, and returns the game's length. Comments that an empty
    /// line sets apart introduce the next game, if there is one.
    fn after_moves(&mut self) -> usize {
        let mut introduction = None;
        loop {
            let token = self.lexer.next();
            let start = self.lexer.start;
            match token {
                Token::End => return start,
                Token::Tag(_) => return introduction.unwrap_or(start),
                Token::Comment(_) | Token::DoubtfulComment(_) | Token::BadComment(_) => {
                    if introduction.is_none() && self.lexer.line_ends_before() > 1 {
                        introduction = Some(start);
                    }
                }
                Token::Nag(_) | Token::Score(_) => introduction = None,
                _ => {
                    if self.lexer.starts_game(start) {
                        return introduction.unwrap_or(start);
                    }
                    introduction = None;
                    self.lexer.skip_prose();
                }
            }
        }
    }
}
