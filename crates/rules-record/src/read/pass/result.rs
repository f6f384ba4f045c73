//! The result, and what follows it.

use core::ops::Range;

use super::odd_words::plain;
use super::{Pass, Step};
use crate::read::lexer::Token;
use crate::read::prose::{self, Sequel};
use crate::score::read_points;
use crate::{Dialect, Format, Score, Sides, Visitor, WarningKind};
use rules_core::{GameState, Player};

/// The result that ends the moves.
#[derive(Clone, Copy)]
pub(super) struct Marker {
    pub(super) score: Score,
    pub(super) start: usize,
    pub(super) end: usize,
}

pub(super) struct ResultTag {
    /// `None` if it is not understood.
    score: Option<Score>,
    /// Those of a result of PDN such as `6-4`.
    points: Option<[u8; 2]>,
    place: Range<usize>,
}

impl<F: Format, V: Visitor<F::Position>> Pass<'_, F, V> {
    pub(super) fn read_result_tag(&self, value: &str, place: Range<usize>) -> ResultTag {
        let score = Score::read_tag(value, self.line.position());
        if score.is_none() && F::DIALECT == Dialect::Pdn && read_points(value).is_some() {
            return ResultTag { score: Some(Score::Unknown), points: read_points(value), place };
        }
        let names_side = value.trim_start().starts_with(char::is_alphabetic);
        let score = if names_side { score } else { score.map(|score| self.by_seat(score)) };
        ResultTag { score, points: None, place }
    }

    fn by_seat(&self, written: Score) -> Score {
        if self.format.sides() == Sides::SecondStarts { written.reversed() } else { written }
    }

    /// Whether the last word is a result such as `-` or `6-4`. That comes last, and if it could be
    /// a move the tag must say it too.
    pub(super) fn is_result_in_points(&self) -> bool {
        /// What the players share in the system of the Dutch federation.
        const ALL_POINTS: u16 = 10;

        let mut scout = self.lexer;
        let is_last = loop {
            match scout.text[scout.end..].trim_ascii_start() {
                [] | [b'\x1a', ..] => break true,
                [b'{' | b'%', ..] => drop(scout.next()),
                _ => break false,
            }
        };
        if !is_last || !self.outer.is_empty() {
            return false;
        }
        let word = plain(self.lexer.last());
        let Some(points @ [first, second]) = read_points(&word) else { return word == "-" };
        let is_in_tag = self.result_tag.as_ref().is_some_and(|tag| tag.points == Some(points));
        let adds_up = u16::from(first) + u16::from(second) == ALL_POINTS;
        is_in_tag || (adds_up && self.read_odd(word.as_bytes()).is_err())
    }

    /// Points that the tag does not have are kept as a comment.
    pub(super) fn end_in_points(&mut self) -> Step<F, Marker> {
        let points = read_points(&plain(self.lexer.last()));
        if points.is_some() && points != self.result_tag.as_ref().and_then(|tag| tag.points) {
            self.comment(self.last_token())?;
        }
        Ok(Marker { score: Score::Unknown, start: self.lexer.start, end: self.lexer.end })
    }

    fn tag_score(&self) -> Score {
        self.result_tag.as_ref().and_then(|tag| tag.score).unwrap_or_default()
    }

    /// Whether the last token, which reads as `score`, ends the moves.
    pub(super) fn is_result(&self, score: Score) -> bool {
        if !self.outer.is_empty() {
            return false;
        }
        score != Score::BothLose || F::DIALECT == Dialect::Pdn || self.is_double_forfeit()
    }

    /// In PGN, `0-0` is castling unless it comes last and either the tag agrees, or it stands
    /// where a move would have had a number.
    #[cold]
    fn is_double_forfeit(&self) -> bool {
        let can_castle = || self.read_odd(b"O-O").is_ok();
        let is_last = match prose::sequel(self.lexer) {
            Sequel::Tags => true,
            Sequel::Moves(end) if self.lexer.text[..end].ends_with(b"*") => {
                self.tag_score() == Score::BothLose && !can_castle()
            }
            _ => false,
        };
        if !is_last {
            return false;
        }
        let is_first_to_move = self.line.position().turn().player() == Player::FIRST;
        let lacks_number = match self.numbering.number {
            0 => self.plies == 0 && !self.numbering.is_free,
            _ => self.numbering.plies < self.plies,
        };
        match self.tag_score() {
            Score::Unknown => is_first_to_move && lacks_number,
            score => score == Score::BothLose,
        }
    }

    /// Weighs the marker, the tag and the last position against each other.
    #[inline(never)]
    pub(super) fn settle_result(&mut self, marker: Option<Marker>) -> Score {
        let tag_score = self.tag_score();
        let end = self.lexer.text.trim_ascii_end().len();
        let place = marker.map_or(end..end, |marker| marker.start..marker.end);
        let marked = marker.map_or(Score::Unknown, |marker| self.by_seat(marker.score));
        // PDN keeps every result in its tag alone, and PGN the one that has no marker.
        let is_tag_enough = F::DIALECT == Dialect::Pdn || tag_score == Score::BothLose;
        let leaves_it_to_tag = marked == Score::Unknown && is_tag_enough;
        if marker.is_none() {
            self.warn(place.clone(), WarningKind::MissingResult);
        } else if tag_score != Score::Unknown && tag_score != marked && !leaves_it_to_tag {
            let written = self.by_seat(tag_score).as_str();
            self.warn(place.clone(), WarningKind::ResultDiffersFromTag(written));
        }
        if marked == Score::Unknown
            && let Some(ResultTag { score: None, place, .. }) = &self.result_tag
        {
            self.warn(place.clone(), WarningKind::UnknownResult);
        }
        let score = if marked == Score::Unknown { tag_score } else { marked };
        if score != Score::Unknown
            && let Some(outcome) = self.line.position().outcome()
            && Score::from_outcome(&outcome) != score
        {
            self.warn(
                place,
                WarningKind::ResultDiffersFromPosition(Score::from_outcome(&outcome).as_str()),
            );
        }
        score
    }

    /// Keeps the comments and NAGs after the moves, and warns of anything else.
    #[inline(never)]
    pub(super) fn after_moves(&mut self, marker: Option<Marker>) -> Step<F> {
        self.lexer.text = self.game.bytes();
        let is_repeat = |score| {
            // PDN has no empty games, so a star straight after a result is the same separator.
            let is_separator = score == Score::Unknown && F::DIALECT == Dialect::Pdn;
            let stated = marker.map(|marker| marker.score);
            let stands_in = score == Score::Unknown && stated == Some(Score::BothLose);
            is_separator || stands_in || stated == Some(score)
        };
        loop {
            match self.lexer.next() {
                Token::End => return Ok(()),
                Token::Comment { inside, .. } => self.comment(inside)?,
                Token::BadComment(flaw) => return Err(self.error(flaw)),
                Token::Nag(_) if F::DIALECT == Dialect::Pdn && self.lexer.last() == b"*" => {}
                Token::Nag(nag) => self.nag(nag)?,
                Token::Score(score) if is_repeat(score) => {}
                Token::Score(_) => self.warn(self.last_token(), WarningKind::TextAfterGame),
                _ => {
                    prose::skip_line(&mut self.lexer);
                    self.warn(self.last_token(), WarningKind::TextAfterGame);
                }
            }
        }
    }
}
