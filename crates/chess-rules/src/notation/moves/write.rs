//! Writing SAN and UCI.

use core::fmt::{self, Display, Write};

use arrayvec::ArrayString;
use rules_core::GameState;

use crate::{Bitboard, File, Language, Move, Piece, Position, Role, Square, Wing, attacks};

/// Room for the longest move: a Cyrillic king or a figurine, two squares and the marks.
pub(crate) type Text = ArrayString<24>;

impl Position {
    /// A legal move in SAN, such as `Nbd7` or `exd8=Q+` (FIDE Laws, Appendix C). Nothing is
    /// allocated.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let position: Position = "4k3/8/8/8/8/8/4K3/R6R w - - 0 1".parse()?;
    /// assert_eq!(position.san("a1d1".parse()?).to_string(), "Rad1");
    /// assert_eq!(position.san("a1a8".parse()?).to_string(), "Ra8+");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn san(&self, mv: Move) -> impl Display + use<> {
        self.san_in(mv, Language::English)
    }

    /// A legal move in SAN with another language's letters. Any other move comes out as UCI.
    ///
    /// ```
    /// use chess_rules::Language;
    /// use chess_rules::prelude::*;
    ///
    /// let start = Position::default();
    /// assert_eq!(start.san_in("g1f3".parse()?, Language::French).to_string(), "Cf3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn san_in(&self, mv: Move, language: Language) -> impl Display + use<> {
        self.san_text(mv, language)
    }

    pub(crate) fn san_text(&self, mv: Move, language: Language) -> Text {
        let mut text = Text::new();
        let written = match self.board.check(mv) {
            Ok(()) => self.write_san(mv, language, &mut text),
            Err(_) => write!(text, "{mv}"),
        };
        debug_assert!(written.is_ok());
        text
    }

    /// A legal move as engines expect it: orthodox castling is `e1g1`. Castling from other squares
    /// is the king onto its rook, which is how `Display` of a [`Move`] writes all castling.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let position: Position = "4k3/8/8/8/8/8/8/4K2R w K - 0 1".parse()?;
    /// let castling = position.parse_move("O-O")?;
    /// assert_eq!(position.uci(castling).to_string(), "e1g1");
    /// assert_eq!(castling.to_string(), "e1h1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn uci(&self, mv: Move) -> impl Display + use<> {
        self.uci_move(mv)
    }

    pub(crate) fn uci_move(&self, mv: Move) -> Move {
        let is_orthodox =
            mv.from().file() == File::E && matches!(mv.to().file(), File::A | File::H);
        match self.castling_wing(mv) {
            Some(wing) if is_orthodox => Move::new(mv.from(), wing.targets(self.board.side).0),
            _ => mv,
        }
    }

    fn write_san(&self, mv: Move, language: Language, out: &mut Text) -> fmt::Result {
        let may_go = |from| self.board.checkers_after(from, mv.to()) == 0;
        self.write_unmarked_san(mv, language, may_go, out)?;
        if self.gives_check(mv) {
            out.write_char(if self.play_unchecked(mv).has_moves() { '+' } else { '#' })?;
        }
        Ok(())
    }

    /// Writes a legal move without `+` or `#`. `may_go` tells whether another piece of the same kind,
    /// whose way is clear, could legally go to the same square.
    pub(crate) fn write_unmarked_san(
        &self,
        mv: Move,
        language: Language,
        may_go: impl Fn(Square) -> bool,
        out: &mut Text,
    ) -> fmt::Result {
        match self.castling_wing(mv) {
            Some(Wing::Kingside) => return out.write_str("O-O"),
            Some(Wing::Queenside) => return out.write_str("O-O-O"),
            None => {}
        }
        let from = mv.from();
        let to = mv.to();
        let takes = self.captured(mv).is_some();
        let piece = self.piece_at(from).ok_or(fmt::Error)?;
        let (needs_file, needs_rank) = if piece.role == Role::Pawn {
            (takes, false)
        } else {
            out.write_str(language.letter(piece.role))?;
            self.disambiguation(piece, from, to, may_go)
        };
        if needs_file {
            out.write_char(from.file().to_char())?;
        }
        if needs_rank {
            out.write_char(from.rank().to_char())?;
        }
        if takes {
            out.write_char('x')?;
        }
        out.write_char(to.file().to_char())?;
        out.write_char(to.rank().to_char())?;
        if let Some(role) = mv.promotion() {
            write!(out, "={}", language.letter(role))?;
        }
        Ok(())
    }

    /// Whether SAN needs the file of `from`, and whether its rank, to tell `piece` from the others
    /// of its kind that may go to `to`. The file is preferred.
    fn disambiguation(
        &self,
        piece: Piece,
        from: Square,
        to: Square,
        may_go: impl Fn(Square) -> bool,
    ) -> (bool, bool) {
        let able = attacks::piece(piece, to, self.occupied()) & self.by_piece(piece);
        let is_rival = |&other: &Square| other != from && may_go(other);
        let rivals: Bitboard = able.into_iter().filter(is_rival).collect();
        if rivals.is_empty() {
            return (false, false);
        }
        let shares_file = !(rivals & from.file().into()).is_empty();
        let shares_rank = !(rivals & from.rank().into()).is_empty();
        (!shares_file || shares_rank, shares_file)
    }
}
