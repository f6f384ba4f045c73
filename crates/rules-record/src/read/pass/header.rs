//! What comes before the moves: titles, comments, tags and the start that they give.

use core::ops::Range;

use super::{Line, Pass, Step};
use crate::read::error::Flaw;
use crate::read::lexer::Token;
use crate::read::lexer::tag::{self, Form, TagSpan};
use crate::read::prose;
use crate::read::raw::name_and_value;
use crate::{Fault, Format, Tags, Text, Visitor, WarningKind, limits};
use rules_core::support::plain_punctuation;

/// A Bloom filter with one hash, which spares most tags the search for an earlier one of their name.
struct NameFilter(u64);

impl NameFilter {
    /// Adds a name, and tells whether it may have been there, in any case.
    #[inline(always)]
    fn insert(&mut self, name: &str) -> bool {
        // The low five bits of a letter are the same in both cases.
        let initial = name.bytes().next().unwrap_or(0) % 32;
        let bit = 1 << ((usize::from(initial) + 11 * name.len()) % 64);
        let was_there = self.0 & bit != 0;
        self.0 |= bit;
        was_there
    }
}

impl<F: Format, V: Visitor<F::Position>> Pass<'_, F, V> {
    #[inline(never)]
    pub(super) fn header(&mut self) -> Step<F> {
        let game = self.game;
        let mut start_tags = Tags::default();
        let mut start_place = 0..0;
        let mut result = None;
        let mut names = NameFilter(0);
        let mut end = 0;
        // Checking all the names for UTF-8 at once is several times faster than one by one.
        let text = str::from_utf8(&game.bytes()[..game.outline.moves_start]).unwrap_or_default();
        for (index, tag) in game.outline.tags.iter().enumerate() {
            self.around_tags(end..tag.whole.start)?;
            self.check_tag(index, tag)?;
            end = tag.whole.end;
            let name = text.get(tag.name.clone()).unwrap_or_default();
            let value = Text::value(&game.bytes()[tag.value.clone()]);
            if names.insert(name) {
                self.check_repeat(index, name);
            }
            self.visitor.tag(self.format.sides().tag_name(name), value);
            if name.eq_ignore_ascii_case("Result") {
                result = Some((value, tag.whole.clone()));
            } else if let Some(name) =
                F::START_TAGS.iter().find(|tag| name.eq_ignore_ascii_case(tag))
            {
                start_tags.push(name, plain_punctuation(&value.decode()).into());
                if start_place.is_empty() || start_tags.get("FEN").is_none() || *name == "FEN" {
                    start_place = tag.whole.clone();
                }
            }
        }
        self.around_tags(end..game.outline.moves_start)?;
        self.start(&start_tags, start_place)?;
        if let Some((value, place)) = result {
            self.result_tag = Some(self.read_result_tag(&value.decode(), place));
        }
        Ok(())
    }

    /// Reads a part of the header that holds no tag.
    #[inline(always)]
    fn around_tags(&mut self, part: Range<usize>) -> Step<F> {
        match &self.game.bytes()[part.clone()] {
            b"" | b"\n" | b"\r\n" | b"\n\n" => Ok(()),
            _ => self.comments_and_titles(part),
        }
    }

    #[inline(never)]
    fn comments_and_titles(&mut self, part: Range<usize>) -> Step<F> {
        self.lexer.end = part.start;
        loop {
            let token = self.lexer.next();
            if self.lexer.start >= part.end {
                return Ok(());
            }
            match token {
                Token::Comment { inside, .. } => self.comment(inside)?,
                _ => {
                    prose::skip_line(&mut self.lexer);
                    // Among the tags, this may be what is left of one that matters.
                    if part.start > 0 && part.end < self.game.outline.moves_start {
                        return Err(self.error(Flaw::Syntax(tag::SYNTAX)));
                    }
                    self.warn(self.last_token(), WarningKind::TextBeforeGame);
                }
            }
        }
    }

    #[inline(always)]
    fn check_tag(&mut self, index: usize, tag: &TagSpan) -> Step<F> {
        let place = tag.whole.clone();
        let flaw = if index == limits::TAGS {
            Some(Flaw::Limit("tags in a game", limits::TAGS))
        } else if place.len() > limits::TAG && self.is_too_long(tag) {
            Some(Flaw::Limit("characters in a tag", limits::TAG))
        } else if tag.form == Form::Malformed {
            Some(Flaw::Syntax(tag::SYNTAX))
        } else {
            None
        };
        if let Some(flaw) = flaw {
            return Err(self.error_at(place, flaw.into_fault()));
        }
        if tag.form == Form::Wrapped {
            self.warn(place, WarningKind::WrappedTag);
        }
        Ok(())
    }

    fn check_repeat(&mut self, index: usize, name: &str) {
        let game = self.game;
        let tags = &game.outline.tags;
        if tags[..index].iter().any(|earlier| earlier.is_named(game.bytes(), name.as_bytes())) {
            self.warn(tags[index].whole.clone(), WarningKind::RepeatedTag);
        }
    }

    /// Counts characters and not bytes, so that a tag that was read can be read again once it is
    /// written with escapes.
    #[cold]
    fn is_too_long(&self, tag: &TagSpan) -> bool {
        const PUNCTUATION: usize = "[ \"\"]".len();

        let (name, value) = name_and_value(self.game.bytes(), tag);
        let length = name.len() + PUNCTUATION + value.decode().chars().count();
        tag.form == Form::Malformed || length > limits::TAG
    }

    fn start(&mut self, tags: &Tags, place: Range<usize>) -> Step<F> {
        let start = match self.format.read_start(tags) {
            Ok(start) => start,
            Err(error) => {
                let Some((start, repaired)) = self.format.repair_start(tags) else {
                    return Err(self.error_at(place.start..place.start, Fault::Start(error)));
                };
                self.warn(place.clone(), repaired);
                start
            }
        };
        let has_fen = tags.get("FEN").is_some_and(|fen| !matches!(fen.trim(), "" | "?"));
        if !has_fen && tags.get("SetUp") == Some("1") {
            self.warn(place, WarningKind::MissingFen);
        }
        self.numbering.is_free = has_fen;
        self.has_start = true;
        self.visitor.start(&start);
        self.line = Line::new(start);
        Ok(())
    }
}
