//! Telling moves from the titles, signatures and other prose round them.

use super::lexer::{Lexer, Token};
use super::tag;
use super::word::is_move_shaped;
use crate::spelling::{is_line_end, span};
use crate::{Dialect, Score};

/// What comes after some words, and where.
pub(super) enum Sequel {
    /// A tag, or the end of the text.
    Tags,
    /// A move number 1 that starts a line.
    FirstMove(usize),
    /// Any other move, or a result. Then the words were no prose.
    Moves(usize),
}

pub(super) fn sequel(scout: &mut Lexer<'_>) -> Sequel {
    loop {
        match scout.next() {
            Token::Tag(_) | Token::End => return Sequel::Tags,
            Token::Number(1) if scout.line_ends_before() > 0 && scout.starts_game(scout.start) => {
                return Sequel::FirstMove(scout.start);
            }
            Token::Score(_) | Token::Setup(_) => return Sequel::Moves(scout.at),
            token if scout.is_move(&token) => return Sequel::Moves(scout.at),
            _ => {}
        }
    }
}

impl Lexer<'_> {
    pub(super) fn is_move(&self, token: &Token) -> bool {
        match token {
            Token::Word => is_move_shaped(self.last(), self.dialect),
            Token::Score(Score::BothLose) => self.dialect == Dialect::Pgn,
            _ => false,
        }
    }

    /// Whether moves start at `from`. After a number one of two words must be a move, which allows
    /// for a slip. Without a number both must, unless a result is on the line.
    pub(super) fn starts_moves(&mut self, from: usize) -> bool {
        self.look_from(from, |scout| match scout.glance() {
            Token::Setup(_) => true,
            Token::Number(_) => (0..2).any(|_| {
                let token = scout.glance();
                let is_on_line = scout.line_ends_before() == 0;
                let is_note = matches!(token, Token::Comment(_) | Token::Score(_)) && is_on_line;
                is_note || scout.is_move(&token)
            }),
            first if scout.is_move(&first) => {
                let second = scout.glance();
                scout.is_move(&second)
                    || !matches!(second, Token::Word)
                    || has_result_on_line(scout)
            }
            _ => false,
        })
    }

    /// Whether the first move of a game starts at `from`.
    pub(super) fn starts_game(&mut self, from: usize) -> bool {
        let is_first = self.look_from(from, |scout| match scout.glance() {
            Token::Number(1) => {
                let digits_end = from + span(&scout.text[from..], |byte| byte.is_ascii_digit());
                scout.glance();
                // The dots of `1...` and `1. ...`, or an ellipsis in either encoding.
                let between = &scout.text[digits_end..scout.start];
                let dots = between.iter().filter(|&&byte| byte == b'.').count();
                dots < 2 && !between.contains(&0xa6) && !between.contains(&0x85)
            }
            Token::Number(_) => false,
            _ => true,
        });
        is_first && self.starts_moves(from)
    }

    /// Passes over the line on which the last token starts, but stops at a tag, and at a game that
    /// follows a label such as `Game 2:`.
    pub(super) fn skip_prose(&mut self) {
        let text = self.text;
        let mut after_label = false;
        let mut at = self.start + 1;
        while at < text.len() && !is_line_end(text[at]) && !tag::opens(&text[at..]) {
            if after_label && text[at..].starts_with(b"1.") && self.starts_game(at) {
                match self.look_from(at, end_of_title) {
                    Some(end) => at = end,
                    None => break,
                }
                continue;
            }
            if text[at] != b' ' {
                after_label = matches!(text[at], b':' | b')' | b']');
            }
            at += 1;
        }
        self.at = at;
    }
}

/// How far a line is searched for what tells moves from prose.
const MAX_TOKENS: usize = 32;

fn has_result_on_line(scout: &mut Lexer<'_>) -> bool {
    for _ in 0..MAX_TOKENS {
        let token = scout.glance();
        if scout.line_ends_before() > 0 {
            break;
        }
        if matches!(token, Token::Score(_)) {
            return true;
        }
    }
    false
}

/// Where the moves on this line end, if they have no result and only name the opening of the tagged
/// game that follows.
fn end_of_title(scout: &mut Lexer<'_>) -> Option<usize> {
    scout.glance();
    for _ in 0..MAX_TOKENS {
        let end = scout.at;
        match scout.glance() {
            Token::End if tag::opens(&scout.text[scout.at..]) => return Some(end),
            Token::Number(_) | Token::Word if scout.line_ends_before() == 0 => {}
            _ => return None,
        }
    }
    None
}
