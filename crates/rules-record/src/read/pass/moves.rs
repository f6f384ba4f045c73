//! The moves, with their numbers, notes and variations.

use super::result::Marker;
use super::{Forgiven, Interrupted, Line, Pass, Step};
use crate::read::error::Flaw;
use crate::read::lexer::{Lexer, Token, tag};
use crate::{Dialect, Fault, Format, Ply, Score, Text, Visitor, WarningKind, limits};
use rules_core::GameState;
use rules_core::support::Cpu;

pub(super) type Move<F> = <<F as Format>::Position as GameState>::Move;

const OPEN: &str = "the game ends inside this variation: a `)` is missing";

/// The latest move number of the main line.
#[derive(Default)]
pub(super) struct Numbering {
    /// 0 before the first.
    pub(super) number: u32,
    /// The plies before it.
    pub(super) plies: u64,
    /// Whether the next number may be any, as after a setup.
    pub(super) is_free: bool,
}

impl<F: Format, V: Visitor<F::Position>> Pass<'_, F, V> {
    /// Plays the moves, and returns the result that ends them.
    pub(super) fn moves(&mut self, mut forgiven: Forgiven<'_, F>) -> Step<F, Option<Marker>> {
        let outline = &*self.game.outline;
        self.lexer.text = &self.game.bytes()[..outline.prose_start.unwrap_or(outline.length)];
        self.lexer.end = outline.moves_start;
        loop {
            match (self.moves_until_fault(), &mut forgiven) {
                (Err(error), Some(first))
                    if !self.outer.is_empty() && matches!(error.fault(), Fault::Move(_)) =>
                {
                    first.get_or_insert(error);
                    self.skip_variation()?;
                    self.end_variation()?;
                }
                (ended, _) => return ended,
            }
        }
    }

    fn moves_until_fault(&mut self) -> Step<F, Option<Marker>> {
        let cpu = Cpu::best();
        loop {
            cpu.run(
                #[inline(always)]
                |_| self.usual_tokens(),
            )?;
            match self.lexer.next_unusual() {
                Token::End => return self.end_without_result(),
                Token::Score(score) if self.is_result(score) => {
                    let Lexer { start, end, .. } = self.lexer;
                    return Ok(Some(Marker { score, start, end }));
                }
                Token::Word if F::DIALECT == Dialect::Pdn && self.is_result_in_points() => {
                    return self.end_in_points().map(Some);
                }
                token => self.token(token)?,
            }
        }
    }

    /// The loop in which nearly all the time is spent.
    #[inline(always)]
    fn usual_tokens(&mut self) -> Step<F> {
        loop {
            match self.lexer.next_usual() {
                Some(Token::Word) => self.word()?,
                Some(Token::Number(number)) => self.number(number),
                Some(Token::Comment { inside, .. }) => self.comment(inside)?,
                _ => return Ok(()),
            }
        }
    }

    fn end_without_result(&self) -> Step<F, Option<Marker>> {
        let Some(&Interrupted { at, .. }) = self.outer.last() else { return Ok(None) };
        Err(self.error_at(at..self.lexer.end, Fault::Syntax(OPEN)))
    }

    #[inline(never)]
    fn token(&mut self, token: Token) -> Step<F> {
        match token {
            Token::Word => self.any_word(),
            Token::Score(Score::BothLose) if F::DIALECT == Dialect::Pgn => self.any_word(),
            // Some programs end a variation with a result. It is kept, as a comment.
            Token::Score(_) => self.comment(self.last_token()),
            Token::Number(number) => {
                self.number(number);
                Ok(())
            }
            Token::Comment { inside, is_doubtful } => {
                if is_doubtful {
                    self.warn(self.last_token(), WarningKind::MovesInComment);
                }
                self.comment(inside)
            }
            Token::Nag(nag) => self.nag(nag),
            Token::Setup(fen) => {
                self.admit()?;
                let fen = Text::value(&self.lexer.text[fen]).decode();
                self.numbering.is_free |= self.outer.is_empty();
                self.advance(Ply::Setup, self.format.read_setup(self.line.position(), &fen))
            }
            Token::Open => self.begin_variation(),
            Token::Close => self.end_variation(),
            Token::Bad(flaw) | Token::BadComment(flaw) => Err(self.error(flaw)),
            Token::Tag(_) | Token::End => Err(self.error(Flaw::Syntax(tag::SYNTAX))),
        }
    }

    #[inline(always)]
    pub(super) fn number(&mut self, number: u32) {
        if !self.outer.is_empty() {
            return;
        }
        if number.wrapping_sub(self.numbering.number) > 1 {
            self.check_jump(number);
        }
        self.numbering = Numbering { number, plies: self.plies, is_free: false };
    }

    /// A number may be more than one above the last, if the moves between went unnumbered.
    #[cold]
    fn check_jump(&mut self, number: u32) {
        let last = self.numbering.number.max(1);
        let moves_since = (self.plies - self.numbering.plies).div_ceil(2);
        let fits = number >= last && u64::from(number - last) <= moves_since;
        if !fits && !self.numbering.is_free {
            self.warn(self.last_token(), WarningKind::MoveNumber);
        }
    }

    #[inline(always)]
    fn word(&mut self) -> Step<F> {
        let Ok(mv) = self.format.read_move(self.line.position(), self.lexer.last()) else {
            return self.any_word();
        };
        self.admit()?;
        self.play(mv);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn play(&mut self, mv: Move<F>) {
        self.take(Ply::Move(mv), self.line.position().play_unchecked(mv));
    }

    #[inline(always)]
    fn take(&mut self, ply: Ply<Move<F>>, after: F::Position) {
        self.visitor.ply(self.line.position(), ply, &after);
        self.line.push(after);
        self.plies += u64::from(self.outer.is_empty() && !matches!(ply, Ply::Setup));
    }

    /// Takes a null move or a setup.
    pub(super) fn advance(
        &mut self,
        ply: Ply<Move<F>>,
        after: Result<F::Position, F::Error>,
    ) -> Step<F> {
        let after = after.map_err(|error| self.error_at(self.last_token(), Fault::Move(error)))?;
        self.take(ply, after);
        Ok(())
    }

    /// Passes over the rest of a variation, with its `)`.
    fn skip_variation(&mut self) -> Step<F> {
        let start = self.lexer.start;
        let mut depth = 1_usize;
        while depth > 0 {
            match self.lexer.next() {
                Token::Open => depth += 1,
                Token::Close => depth -= 1,
                Token::BadComment(flaw) => return Err(self.error(flaw)),
                Token::End => return Err(self.error_at(start..self.lexer.end, Fault::Syntax(OPEN))),
                _ => {}
            }
        }
        Ok(())
    }

    fn begin_variation(&mut self) -> Step<F> {
        if self.visitor.skips_variation() {
            return self.skip_variation();
        }
        let Some(position) = self.line.before().cloned() else {
            let why = "a variation replaces a move, but none comes before it";
            return Err(self.error(Flaw::Syntax(why)));
        };
        if self.outer.len() == limits::DEPTH {
            return Err(self.error(Flaw::Limit("variations inside each other", limits::DEPTH)));
        }
        let line = core::mem::replace(&mut self.line, Line::new(position));
        self.outer.push(Interrupted { line, at: self.lexer.start });
        self.visitor.begin_variation();
        Ok(())
    }

    fn end_variation(&mut self) -> Step<F> {
        let Some(interrupted) = self.outer.pop() else {
            return Err(self.error(Flaw::Syntax("this parenthesis closes no variation")));
        };
        self.line = interrupted.line;
        self.visitor.end_variation();
        Ok(())
    }
}
