//! Words among the moves that are not moves as they stand.

use alloc::string::String;

use super::moves::Move;
use super::{Pass, Step};
use crate::read::error::Flaw;
use crate::read::lexer::word::is_move_shaped;
use crate::read::lexer::{Lexer, Token};
use crate::{Dialect, Fault, Format, Ply, Score, Visitor, WarningKind};
use rules_core::support::plain_punctuation;

/// Signs that annotators put between moves, with their glyph numbers.
#[rustfmt::skip]
const SIGNS: [(&str, u8); 27] = [
    ("□", 7), ("=", 10), ("∞", 13), ("~", 13), ("+=", 14), ("+/=", 14), ("⩲", 14), ("=+", 15),
    ("=/+", 15), ("⩱", 15), ("+/-", 16), ("±", 16), ("-/+", 17), ("∓", 17), ("+-", 18),
    ("+--", 20), ("-+", 19), ("--+", 21), ("⨀", 22), ("⟳", 32), ("↑", 36), ("→", 40), ("=/∞", 44),
    ("⇆", 132), ("∆", 140), ("N", NOVELTY), ("TN", NOVELTY),
];
const NOVELTY: u8 = 146;

const NULL_MOVES: [&str; 5] = ["--", "---", "Z0", "0000", "@@@@"];

/// These repeat what the move before them says.
const REDUNDANT: [&str; 10] = ["e.p.", "e.p", "e.p.+", "e.p.#", "ep", "+", "++", "#", "†", "‡"];

/// The most words of one move, as in `N g1 - f3`.
const MAX_PARTS: usize = 5;

/// A word with plain dashes and no spaces.
pub(super) fn plain(word: &[u8]) -> String {
    plain_punctuation(&String::from_utf8_lossy(word)).split_whitespace().collect()
}

/// A word without the longest sign on its end, and that sign's glyph.
fn split_glued_sign(word: &str) -> Option<(&[u8], u8)> {
    // A letter on the end of a move may be a promotion.
    let signs = SIGNS.iter().filter(|(_, nag)| *nag != NOVELTY);
    let fitting = signs.filter(|(sign, _)| word.ends_with(sign));
    let &(sign, nag) = fitting.max_by_key(|(sign, _)| sign.len())?;
    Some((&word.as_bytes()[..word.len() - sign.len()], nag))
}

/// Whether a result or a move number comes next.
fn starts_figures(mut scout: Lexer<'_>) -> bool {
    match scout.next() {
        Token::Score(score) => score != Score::BothLose,
        Token::Number(_) => scout.last().ends_with(b"."),
        _ => false,
    }
}

impl<F: Format, V: Visitor<F::Position>> Pass<'_, F, V> {
    /// Reads the last word, away from the loop over the usual tokens.
    #[inline(never)]
    pub(super) fn any_word(&mut self) -> Step<F> {
        self.admit()?;
        match self.read_odd(self.lexer.last()) {
            Ok(mv) => self.play_odd(mv),
            Err(error) => self.odd_word(error)?,
        }
        Ok(())
    }

    /// Tries each other meaning of the last word, which the format has refused with `error`.
    #[cold]
    fn odd_word(&mut self, error: F::Error) -> Step<F> {
        let word = plain(self.lexer.last());
        let is_pgn = F::DIALECT == Dialect::Pgn;
        if word == "N" && is_pgn {
            return self.knight_or_novelty(error);
        }
        if is_pgn && NULL_MOVES.contains(&&*word) {
            return self.advance(Ply::Null, self.format.play_null(self.line.position()));
        }
        if is_pgn && REDUNDANT.contains(&&*word) && self.line.before().is_some() {
            return Ok(());
        }
        if let Some(&(_, nag)) = SIGNS.iter().find(|(sign, _)| *sign == word) {
            self.visitor.nag(nag);
            return Ok(());
        }
        match self.read_odd(word.as_bytes()) {
            Ok(mv) => self.play_odd(mv),
            Err(_) if !is_pgn && (self.play_hops(&word)? || self.play_settled(&word)) => {}
            Err(_) if self.play_with_glued_sign(&word) || self.play_before_glued_figures() => {}
            Err(error) => match self.spaced_move() {
                Some((mv, end)) => self.play_spaced(mv, end),
                None => return Err(self.error_at(self.last_token(), Fault::Move(error))),
            },
        }
        Ok(())
    }

    /// A format's reader may be inlined wherever it is called, so the rare paths share this call.
    #[inline(never)]
    pub(super) fn read_odd(&self, text: &[u8]) -> Result<Move<F>, F::Error> {
        self.format.read_move(self.line.position(), text)
    }

    #[inline(never)]
    pub(super) fn play_odd(&mut self, mv: Move<F>) {
        self.play(mv);
    }

    /// Plays a word such as `Nf3+-` or `e4±` as a move and a glyph, if it is that.
    fn play_with_glued_sign(&mut self, word: &str) -> bool {
        let Some((text, nag)) = split_glued_sign(word) else { return false };
        let Ok(mv) = self.read_odd(text) else { return false };
        self.play_odd(mv);
        self.visitor.nag(nag);
        true
    }

    /// Plays the start of a word such as `Nf31-0` or `e52.`, and leaves its figures to be read next.
    fn play_before_glued_figures(&mut self) -> bool {
        let Lexer { text, start, end, .. } = self.lexer;
        if F::DIALECT != Dialect::Pgn {
            return false;
        }
        for split in (start + 2..end).filter(|&split| text[split].is_ascii_digit()) {
            if starts_figures(self.lexer.at(split))
                && let Ok(mv) = self.read_odd(&text[start..split])
            {
                self.lexer.end = split;
                self.play_odd(mv);
                return true;
            }
        }
        false
    }

    /// The legal move that the last word makes with the next ones, and where they end.
    fn spaced_move(&self) -> Option<(Move<F>, usize)> {
        let mut joined = plain(self.lexer.last());
        let mut is_whole_move = is_move_shaped(self.lexer.last(), F::DIALECT);
        let mut scout = self.lexer;
        let mut found = None;
        for _ in 1..MAX_PARTS {
            if !matches!(scout.next(), Token::Word) {
                break;
            }
            // Two whole moves, such as `Nf3 e5`, are not the two squares of one.
            let is_next_whole = is_move_shaped(scout.last(), F::DIALECT);
            let part = plain(scout.last());
            let is_castling = joined.starts_with(['O', '0']) && matches!(&*part, "-" | "O" | "-O");
            if (is_whole_move && is_next_whole) || (found.is_some() && !is_castling) {
                break;
            }
            is_whole_move = is_next_whole;
            joined += &part;
            if let Ok(mv) = self.read_odd(joined.as_bytes()) {
                found = Some((mv, scout.end));
            }
        }
        found
    }

    fn play_spaced(&mut self, mv: Move<F>, end: usize) {
        self.lexer.end = end;
        self.warn(self.last_token(), WarningKind::SpacedMove);
        self.play_odd(mv);
    }

    /// A lone `N` marks the move before it as new, or is the knight of the square after it.
    fn knight_or_novelty(&mut self, error: F::Error) -> Step<F> {
        let after_number = self.lexer.text[..self.lexer.start].trim_ascii_end().ends_with(b".");
        let must_be_knight = after_number || self.line.before().is_none();
        let mut scout = self.lexer;
        let is_next_legal =
            matches!(scout.next(), Token::Word) && self.read_odd(scout.last()).is_ok();
        let spaces_moves = self.has_warned(WarningKind::SpacedMove);
        match self.spaced_move() {
            Some((mv, end)) if must_be_knight || spaces_moves || !is_next_legal => {
                self.play_spaced(mv, end);
            }
            Some((_, end)) => {
                let why =
                    "this is a knight's move or a novelty: leave out the space, or write `$146`";
                self.lexer.end = end;
                return Err(self.error(Flaw::Syntax(why)));
            }
            None if must_be_knight || spaces_moves => {
                return Err(self.error_at(self.last_token(), Fault::Move(error)));
            }
            None => self.visitor.nag(NOVELTY),
        }
        Ok(())
    }
}
