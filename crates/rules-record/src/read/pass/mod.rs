//! Playing through one game: its tags, its moves and its result. It stops at the first fault.

mod captures;
mod header;
mod moves;
mod odd_words;
mod result;

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::Cell;
use core::ops::Range;

use super::error::{Details, Flaw};
use super::games::count_lines;
use super::lexer::Lexer;
use super::{Checked, Fault, RawGame, ReadError, Summary, Text, Visitor, raw};
use crate::spelling::{is_line_end, span};
use crate::{Dialect, Format, Warning, WarningKind, limits};
use rules_core::support::excerpt;

type Step<F, T = ()> = Result<T, ReadError<<F as Format>::Error>>;

/// The main line or a variation.
struct Line<P> {
    /// The present position, and the one before it. They take turns, since copying a position that was
    /// just written stalls the processor.
    positions: [P; 2],
    plies: usize,
}

impl<P: Clone> Line<P> {
    fn new(start: P) -> Self {
        Self { positions: [start.clone(), start], plies: 0 }
    }

    #[inline(always)]
    const fn position(&self) -> &P {
        &self.positions[self.plies % 2]
    }

    /// Where a variation would start.
    fn before(&self) -> Option<&P> {
        Some(&self.positions[self.plies.checked_sub(1)? % 2])
    }

    #[inline(always)]
    fn push(&mut self, after: P) {
        self.plies += 1;
        self.positions[self.plies % 2] = after;
    }
}

/// A line that a variation has interrupted.
struct Interrupted<P> {
    line: Line<P>,
    /// Where the variation's `(` is.
    at: usize,
}

struct Pass<'a, F: Format, V> {
    game: &'a RawGame<'a>,
    format: &'a F,
    visitor: &'a mut V,
    lexer: Lexer<'a>,
    line: Line<F::Position>,
    /// The main line first.
    outer: Vec<Interrupted<F::Position>>,
    has_start: bool,
    numbering: moves::Numbering,
    result_tag: Option<result::ResultTag>,
    plies: u64,
    items: usize,
    comment_bytes: usize,
    /// In the order of their lines.
    warnings: Vec<Warning>,
}

/// Where a pass that goes on after a faulty variation leaves the first such fault.
type Forgiven<'a, F> = Option<&'a mut Option<ReadError<<F as Format>::Error>>>;

pub(super) fn run<F: Format>(
    game: &RawGame<'_>,
    format: &F,
    visitor: &mut impl Visitor<F::Position>,
    forgiven: Forgiven<'_, F>,
) -> Checked<F> {
    let own_format = if F::DIALECT == Dialect::Pdn { format.for_game(game) } else { None };
    let format = own_format.as_ref().unwrap_or(format);
    let reach = Cell::new(0);
    let mut pass = Pass {
        game,
        format,
        visitor,
        lexer: Lexer::new(game.bytes(), F::DIALECT, &reach),
        line: Line::new(F::Position::default()),
        outer: Vec::new(),
        has_start: false,
        numbering: moves::Numbering::default(),
        result_tag: None,
        plies: 0,
        items: 0,
        comment_bytes: 0,
        warnings: Vec::new(),
    };
    if let Some((word, encoding)) = game.guess {
        pass.warn(word..game.bytes().len(), WarningKind::GuessedEncoding(encoding));
    }
    pass.header()?;
    let marker = pass.moves(forgiven)?;
    let score = pass.settle_result(marker);
    pass.after_moves(marker)?;
    let Pass { plies, line, warnings, .. } = pass;
    Ok(Summary { plies, position: line.position().clone(), score, warnings })
}

/// The line and an excerpt of a part of the game's text.
fn locate(game: &RawGame<'_>, place: Range<usize>) -> (u64, String) {
    let bytes = game.bytes();
    let line = game.line + count_lines(&bytes[..place.start]);
    let text = &bytes[place];
    let first_line = &text[..span(text, |byte| !is_line_end(byte))];
    (line, excerpt(first_line))
}

impl<F: Format, V: Visitor<F::Position>> Pass<'_, F, V> {
    fn last_token(&self) -> Range<usize> {
        self.lexer.start..self.lexer.end
    }

    #[cold]
    fn error_at(&self, place: Range<usize>, fault: Fault<F::Error>) -> ReadError<F::Error> {
        let (line, token) = locate(self.game, place);
        let main = self.outer.first().map_or(&self.line, |main| &main.line);
        ReadError(Box::new(Details {
            game: self.game.number,
            line,
            token,
            fault,
            plies: self.plies,
            position: self.has_start.then(|| main.position().to_string()),
            tags: raw::decode_tags(self.game.bytes(), &self.game.outline),
        }))
    }

    /// The error for the last token.
    #[cold]
    fn error(&self, flaw: Flaw) -> ReadError<F::Error> {
        self.error_at(self.last_token(), flaw.into_fault())
    }

    fn has_warned(&self, kind: WarningKind) -> bool {
        self.warnings.iter().any(|warning| warning.kind() == kind)
    }

    #[cold]
    fn warn(&mut self, place: Range<usize>, kind: WarningKind) {
        if !self.has_warned(kind) {
            let (line, token) = locate(self.game, place);
            let index = self.warnings.partition_point(|other| other.line() <= line);
            self.warnings.insert(index, Warning::new(line, &token, kind));
        }
    }

    /// Counts a move, comment or glyph.
    #[inline(always)]
    fn admit(&mut self) -> Step<F> {
        self.items += 1;
        if self.items > limits::ITEMS {
            return Err(self.error(Flaw::Limit("moves and notes in a game", limits::ITEMS)));
        }
        Ok(())
    }

    #[inline(always)]
    fn comment(&mut self, inside: Range<usize>) -> Step<F> {
        self.comment_bytes += inside.len();
        if self.comment_bytes > limits::COMMENTS {
            return Err(self.error(Flaw::Limit("bytes of comments in a game", limits::COMMENTS)));
        }
        self.admit()?;
        self.visitor.comment(Text::comment(&self.lexer.text[inside]));
        Ok(())
    }

    fn nag(&mut self, nag: u8) -> Step<F> {
        self.admit()?;
        self.visitor.nag(nag);
        Ok(())
    }
}
