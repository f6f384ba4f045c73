//! SAN and UCI with drops. The syntax of other moves is that of standard chess.

use core::fmt::{self, Display, Write};
use core::str::FromStr;

use rules_core::GameState;
use rules_core::support::excerpt;

use crate::board::{Board, back_rank};
use crate::notation::moves::read::{self, Judge};
use crate::notation::moves::write::Text;
use crate::tables::second_rank;
use crate::variant::{Move, Position};
use crate::{ChessPosition, IllegalMove, Language, ParseMoveError, Role, Square, Wing};

impl Judge for Position {
    fn board(&self) -> &Board {
        &self.base.board
    }

    fn double_step_ranks(&self) -> u64 {
        // Only the horde has pawns on its first rank.
        second_rank(self.side_to_move()) | back_rank(self.side_to_move())
    }

    fn rule_on(&self, mv: crate::Move) -> Result<(), IllegalMove> {
        self.board().check(mv.into())
    }

    fn rule_on_drag(
        &self,
        from: Square,
        to: Square,
        promotion: Option<Role>,
    ) -> Result<crate::Move, IllegalMove> {
        self.find_move(from, to, promotion).map(|mv| mv.0)
    }

    fn rule_on_castling(&self, wing: Wing) -> Result<crate::Move, IllegalMove> {
        self.board().castling_move(wing)
    }
}

/// Reads a text with an `@` in it.
fn read_drop(text: &str, language: Language) -> Result<Move, ParseMoveError> {
    let syntax = || ParseMoveError::Syntax(excerpt(text.trim()));
    let (name, square) = read::without_annotations(text).split_once('@').ok_or_else(syntax)?;
    let to = square.parse().map_err(|_| syntax())?;
    let Some(letter) = name.chars().next() else { return Ok(Move::drop(Role::Pawn, to)) };
    match read::leading_role(name, letter, language) {
        Some((role, length)) if length == name.len() => Ok(Move::drop(role, to)),
        None if letter.is_alphabetic() && letter.len_utf8() == name.len() => {
            Err(ParseMoveError::UnknownLetter { letter, language })
        }
        _ => Err(syntax()),
    }
}

impl Position {
    /// Reads a move as [`parse_move`](rules_core::Notation::parse_move) does, with the piece
    /// letters of `language`.
    ///
    /// ```
    /// use chess_rules::Language;
    /// use chess_rules::variant::prelude::*;
    ///
    /// let position: Position = "4k3/8/8/8/8/8/8/4K3/N w - - 0 1 crazyhouse".parse()?;
    /// let drop = position.parse_move_in("S@f6", Language::German)?;
    /// assert_eq!(position.san(drop).to_string(), "N@f6+");
    /// assert_eq!(position.san_in(drop, Language::French).to_string(), "C@f6+");
    /// assert_eq!(position.uci(drop).to_string(), "N@f6");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not a move, fits several, or names one that breaks a rule.
    #[inline]
    pub fn parse_move_in(&self, text: &str, language: Language) -> Result<Move, ParseMoveError> {
        match self.as_standard() {
            Some(standard) => standard.parse_move_in(text, language).map(Move),
            None => self.parse_variant_move(text, language),
        }
    }

    fn parse_variant_move(&self, text: &str, language: Language) -> Result<Move, ParseMoveError> {
        if text.contains('@') {
            let drop = read_drop(text, language)?;
            self.check(drop)?;
            return Ok(drop);
        }
        if language == Language::English
            && let Some(mv) = read::parse_route(self, text)
        {
            return Ok(mv.into());
        }
        read::parse_any_move(self, text, language).map(Move)
    }

    /// A legal move in SAN with a language's letters. `#` marks every move after which a side has won.
    /// An illegal move comes out as UCI.
    pub fn san_in(&self, mv: Move, language: Language) -> impl Display + use<> {
        if let (Some(standard), Some(mv)) = (self.as_standard(), mv.to_standard()) {
            return standard.san_text(mv, language);
        }
        let mut text = Text::new();
        let written = match self.board().check(mv) {
            Ok(()) => self.write_san(mv, language, &mut text),
            Err(_) => write!(text, "{mv}"),
        };
        debug_assert!(written.is_ok());
        text
    }

    fn write_san(&self, mv: Move, language: Language, out: &mut Text) -> fmt::Result {
        if let Some(role) = mv.dropped() {
            write!(out, "{}@{}", language.letter(role), mv.to())?;
        } else {
            let may_go = |from| self.board().check(Move::new(from, mv.to())).is_ok();
            self.base.write_unmarked_san(mv.0, language, may_go, out)?;
        }
        let next = self.advance(mv);
        if next.outcome().is_some_and(|outcome| !outcome.is_draw()) {
            out.write_char('#')?;
        } else if next.is_check() {
            out.write_char('+')?;
        }
        Ok(())
    }
}

/// Reads UCI text with no position at hand, so castling must be the king onto its rook.
impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.contains('@') {
            return read_drop(text, Language::English);
        }
        let mv = Self(text.parse()?);
        if mv.dropped().is_some() {
            return Err(ParseMoveError::Syntax(excerpt(text)));
        }
        Ok(mv)
    }
}
