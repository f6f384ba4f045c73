//! Telling moves from the titles, signatures and other prose round them.
//!
//! No position is at hand here, so a word counts as a move by its shape. A function that takes a
//! lexer by value looks ahead with that copy.

use alloc::string::String;

use super::lexer::{Gap, Lexer, Token, tag, word};
use crate::spelling::{is_line_end, span};
use crate::{Dialect, Score};

/// How far a line is searched for what tells moves from prose.
const MAX_TOKENS: usize = 32;

/// Whether the last token could be a move. In PGN, `0-0` could be castling.
pub(super) fn is_move(lexer: &Lexer<'_>, token: &Token) -> bool {
    match token {
        Token::Word => word::is_move_shaped(lexer.last(), lexer.dialect),
        Token::Score(Score::BothLose) => lexer.dialect == Dialect::Pgn,
        _ => false,
    }
}

/// What comes after some words, and where.
pub(super) enum Sequel {
    /// A tag, or the end of the text.
    Tags,
    /// A move number 1 that starts a line.
    FirstMove(usize),
    /// Any other move, or a result, which ends here. Then the words were no prose.
    Moves(usize),
}

pub(super) fn sequel(mut scout: Lexer<'_>) -> Sequel {
    loop {
        match scout.next() {
            Token::Tag(_) | Token::End => return Sequel::Tags,
            Token::Number(1) if scout.gap() != Gap::None && starts_game(scout) => {
                return Sequel::FirstMove(scout.start);
            }
            Token::Score(_) | Token::Setup(_) => return Sequel::Moves(scout.end),
            token if is_move(&scout, &token) => return Sequel::Moves(scout.end),
            _ => {}
        }
    }
}

/// Whether moves start with the last token.
pub(super) fn starts_moves(lexer: Lexer<'_>) -> bool {
    let mut scout = lexer.rewound();
    match scout.glance() {
        Token::Setup(_) => true,
        // After a number one of two tokens must fit, which allows for a slip.
        Token::Number(_) => (0..2).any(|_| match scout.glance() {
            Token::Comment { .. } | Token::Score(_) if scout.gap() == Gap::None => true,
            token => is_move(&scout, &token),
        }),
        // Without a number, a move and a word are prose, as in `e4 openings`, unless a result follows.
        first if is_move(&scout, &first) => match scout.glance() {
            Token::Word => is_move(&scout, &Token::Word) || has_result_on_line(scout),
            _ => true,
        },
        _ => false,
    }
}

fn has_result_on_line(mut scout: Lexer<'_>) -> bool {
    for _ in 0..MAX_TOKENS {
        match scout.glance() {
            _ if scout.gap() != Gap::None => return false,
            Token::Score(_) => return true,
            _ => {}
        }
    }
    false
}

/// Whether the first move of a game starts with the last token: it has no number, or `1.` and not
/// the second player's `1...`.
pub(super) fn starts_game(lexer: Lexer<'_>) -> bool {
    let mut scout = lexer.rewound();
    let is_first = match scout.glance() {
        Token::Number(1) => {
            scout.glance();
            let number = String::from_utf8_lossy(&lexer.text[lexer.start..scout.start]);
            number.matches('.').count() < 2 && !number.contains('…')
        }
        Token::Number(_) => false,
        _ => true,
    };
    is_first && starts_moves(lexer)
}

/// Makes the last token run to the end of its line. It stops early at a tag, and at a game that
/// follows a label such as `Game 2:`.
pub(super) fn skip_line(lexer: &mut Lexer<'_>) {
    let text = lexer.text;
    let mut after_label = false;
    let mut at = lexer.start + 1;
    while at < text.len() && !is_line_end(text[at]) && !tag::opens(&text[at..]) {
        if after_label && text[at..].starts_with(b"1.") && starts_game(lexer.at(at)) {
            match end_of_opening_name(lexer.at(at)) {
                Some(end) => at = end,
                None => break,
            }
        } else {
            after_label = matches!(text[at], b':' | b')' | b']');
            at += 1 + span(&text[at + 1..], |byte| byte == b' ');
        }
    }
    lexer.end = at;
}

/// Where the moves on this line end, if they have no result and only name the opening of the tagged
/// game that follows.
fn end_of_opening_name(mut scout: Lexer<'_>) -> Option<usize> {
    scout.glance();
    for _ in 0..MAX_TOKENS {
        let end = scout.end;
        match scout.glance() {
            Token::End if tag::opens(&scout.text[scout.end..]) => return Some(end),
            Token::Number(_) | Token::Word if scout.gap() == Gap::None => {}
            _ => return None,
        }
    }
    None
}
