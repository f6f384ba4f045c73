//! Captures of PDN that one word does not give: those written hop by hop, and those that fit
//! several routes.

use alloc::vec::Vec;

use super::moves::Move;
use super::odd_words::plain;
use super::{Pass, Step};
use crate::read::lexer::{Lexer, Token};
use crate::{Format, Visitor, WarningKind};
use rules_core::GameState;

/// How much of the text ahead is read, which keeps the work on a game in proportion to its length.
const AHEAD: usize = 2 << 10;

/// How many lines of play are followed at once. Real games need two or three.
const MOST_LINES: usize = 16;

const SIGNS: [char; 4] = ['x', 'X', ':', '-'];

/// The next word of the same line of play.
fn next_word<'a>(scout: &mut Lexer<'a>) -> Option<&'a [u8]> {
    let mut depth = 0_usize;
    loop {
        match scout.next() {
            Token::End => return None,
            Token::Open => depth += 1,
            Token::Close => depth = depth.checked_sub(1)?,
            Token::Number(_) | Token::Comment { .. } | Token::Nag(_) => {}
            _ if depth > 0 => {}
            Token::Word => return Some(scout.last()),
            _ => return None,
        }
    }
}

impl<'a, F: Format, V: Visitor<F::Position>> Pass<'a, F, V> {
    /// A lexer for the words that come soon.
    fn scout(&self) -> Lexer<'a> {
        let mut scout = self.lexer;
        if let Some(near) = scout.text.get(..scout.end + AHEAD) {
            let last_blank = near.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0);
            scout.text = &near[..last_blank.max(scout.end)];
        }
        scout
    }

    /// Plays `word` with the hops after it, as in `c3xe5 8. e5xg7`, if they make a legal capture.
    pub(super) fn play_hops(&mut self, word: &str) -> Step<F, bool> {
        let Some((mv, end)) = self.joined_hops(word) else { return Ok(false) };
        self.play_odd(mv);
        while self.lexer.end < end {
            match self.lexer.next() {
                Token::Number(number) => self.number(number),
                Token::Comment { inside, .. } => self.comment(inside)?,
                Token::Nag(nag) => self.nag(nag)?,
                _ => {}
            }
        }
        Ok(true)
    }

    fn joined_hops(&self, word: &str) -> Option<(Move<F>, usize)> {
        let mut scout = self.scout();
        let mut route = alloc::string::String::from(word);
        loop {
            match scout.next() {
                Token::Number(_) | Token::Comment { .. } | Token::Nag(_) => continue,
                Token::Word => {}
                _ => return None,
            }
            let hop = plain(scout.last());
            let (from, _) = hop.split_once(SIGNS)?;
            if route.rsplit_once(SIGNS)?.1 != from {
                return None;
            }
            route += &hop[from.len()..];
            if let Ok(mv) = self.read_odd(route.as_bytes()) {
                return Some((mv, scout.end));
            }
        }
    }

    /// Plays the one reading of `word` that there is, or that the moves after it allow.
    pub(super) fn play_settled(&mut self, word: &str) -> bool {
        let start = self.line.position();
        let readings = self.format.readings(start, word.as_bytes());
        let mut lines: Vec<_> = readings.iter().map(|&mv| (mv, start.play_unchecked(mv))).collect();
        let mut scout = self.scout();
        while (1..=MOST_LINES).contains(&lines.len()) {
            let (first, position) = &lines[0];
            let is_settled = lines.iter().all(|(mv, _)| mv == first);
            if is_settled || lines.iter().all(|(_, other)| other == position) {
                if !is_settled {
                    self.warn(self.last_token(), WarningKind::AmbiguousCapture);
                }
                self.play_odd(*first);
                return true;
            }
            let Some(next) = next_word(&mut scout) else { return false };
            lines = self.continued(&lines, next);
        }
        false
    }

    /// The lines that `word` can go on, each with its first move.
    fn continued(
        &self,
        lines: &[(Move<F>, F::Position)],
        word: &[u8],
    ) -> Vec<(Move<F>, F::Position)> {
        let mut longer = Vec::new();
        for (first, position) in lines {
            let moves = match self.format.read_move(position, word) {
                Ok(mv) => alloc::vec![mv],
                Err(_) => self.format.readings(position, word),
            };
            longer.extend(moves.into_iter().map(|mv| (*first, position.play_unchecked(mv))));
        }
        longer
    }
}
