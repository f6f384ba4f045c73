//! What comes before the moves: titles, comments, tags and the start that they give.

use core::ops::Range;

use super::result::ResultTag;
use super::{Pass, Step};
use crate::read::error::Flaw;
use crate::read::lexer::{Lexer, Token};
use crate::read::raw::name_and_value;
use crate::read::tag::{self, Form, TagSpan};
use crate::{Fault, Format, Score, Tags, Text, Visitor, WarningKind, limits};
use rules_core::support::plain_punctuation;

impl<F: Format, V: Visitor<F::Position>> Pass<'_, F, V> {
    #[inline(never)]
    pub(super) fn header(&mut self) -> Step<F> {
        let game = self.game;
        let mut start_tags = Tags::default();
        let mut start_place = 0..0;
        let mut result = None;
        let mut end = 0;
        // Checking all the names for UTF-8 at once is several times faster than one by one.
        let text = str::from_utf8(&game.bytes()[..game.outline.moves_start]).unwrap_or_default();
        for (index, tag) in game.outline.tags.iter().enumerate() {
            self.around_tags(end..tag.whole.start)?;
            self.check_tag(index, tag)?;
            end = tag.whole.end;
            let (name, value) = match text.get(tag.name.clone()) {
                Some(name) => (name, Text::value(&game.bytes()[tag.value.clone()])),
                None => name_and_value(game.bytes(), tag),
            };
            self.visitor.tag(name, value);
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
            let score = Score::read_tag(&value.decode(), &self.line.position);
            self.result_tag = Some(ResultTag { score, place });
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
        self.lexer = Lexer::new(self.game.bytes(), part.start, F::DIALECT);
        loop {
            let token = self.lexer.next();
            if self.lexer.start >= part.end {
                return Ok(());
            }
            match token {
                Token::Comment(inside) | Token::DoubtfulComment(inside) => self.comment(inside)?,
                _ => {
                    self.lexer.skip_prose();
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
            Some(tag::TOO_LONG)
        } else if tag.form == Form::Malformed {
            Some(Flaw::Syntax(tag::SYNTAX))
        } else {
            None
        };
        if let Some(flaw) = flaw {
            return Err(self.error_at(place, flaw.into_fault()));
        }
        if tag.form == Form::Wrapped {
            self.warn(place.clone(), WarningKind::WrappedTag);
        }
        if tag.is_repeat {
            self.warn(place, WarningKind::RepeatedTag);
        }
        Ok(())
    }

    /// Counts characters and not bytes, so that a tag that was read can be read again once it is
    /// written in UTF-8 with escapes.
    #[cold]
    fn is_too_long(&self, tag: &TagSpan) -> bool {
        const PUNCTUATION: usize = "[ \"\"]".len();

        let (name, value) = name_and_value(self.game.bytes(), tag);
        let length = name.len() + PUNCTUATION + value.decode().chars().count();
        tag.form == Form::Malformed || length > limits::TAG
    }

    fn start(&mut self, tags: &Tags, place: Range<usize>) -> Step<F> {
        self.line.position = match self.format.read_start(tags) {
            Ok(start) => start,
            Err(error) => {
                let Some((start, mended)) = self.format.mend_start(tags) else {
                    return Err(self.error_at(place.start..place.start, Fault::Start(error)));
                };
                self.warn(place.clone(), mended);
                start
            }
        };
        let has_fen = tags.get("FEN").is_some_and(|fen| !matches!(fen.trim(), "" | "?"));
        if !has_fen && tags.get("SetUp") == Some("1") {
            self.warn(place, WarningKind::MissingFen);
        }
        self.numbering.is_free = has_fen;
        self.has_start = true;
        self.visitor.start(&self.line.position);
        Ok(())
    }
}
