//! Further forms of move text, built on SAN and UCI.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::Display;

use rules_core::GameState;

use crate::{IllegalMove, Move, Position, Role, Side};

/// Further forms of move text.
impl Position {
    /// A legal move for an engine. In Chess960 mode, where the option `UCI_Chess960` is on, all castling
    /// is the king onto its rook. Otherwise it is as [`uci`](Self::uci) writes it.
    ///
    /// A position cannot tell the mode: in 102 of the 960 starts, king and rook stand as usual on one wing.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let position: Position = "4k3/8/8/8/8/8/8/4K2R w K - 0 1".parse()?;
    /// let castling = position.parse_move("O-O")?;
    /// assert_eq!(position.uci_for(castling, true).to_string(), "e1h1");
    /// assert_eq!(position.uci_for(castling, false).to_string(), "e1g1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn uci_for(&self, mv: Move, is_chess960: bool) -> impl Display + use<> {
        if is_chess960 { mv.to_string() } else { self.uci(mv).to_string() }
    }

    /// A legal move in long algebraic notation, such as `Ng1-f3` or `e7xd8=Q+`. Any other move comes out
    /// as UCI.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let start = Position::default();
    /// assert_eq!(start.long_algebraic(start.parse_move("Nf3")?).to_string(), "Ng1-f3");
    /// # Ok::<(), chess_rules::ParseMoveError>(())
    /// ```
    #[doc(alias = "lan")]
    pub fn long_algebraic(&self, mv: Move) -> impl Display + use<> {
        let san = self.san(mv).to_string();
        let to = mv.to().to_string();
        let (Ok(()), None, Some(ending)) = (self.check(mv), self.castling_wing(mv), san.rfind(&to))
        else {
            return san;
        };
        let letter = if self.role_at(mv.from()) == Some(Role::Pawn) { "" } else { &san[..1] };
        let sign = if self.captured(mv).is_some() { 'x' } else { '-' };
        format!("{letter}{}{sign}{}", mv.from(), &san[ending..])
    }

    /// A line of play from here in SAN, with move numbers.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let position = Position::default().play("e2e4".parse()?)?;
    /// let line = ["c7c5", "g1f3", "d7d6"].map(|uci| uci.parse().unwrap());
    /// assert_eq!(position.san_line(line)?, "1... c5 2. Nf3 d6");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The rule that the first illegal move breaks.
    pub fn san_line(&self, line: impl IntoIterator<Item = Move>) -> Result<String, IllegalMove> {
        let mut position = *self;
        let mut text = String::new();
        for mv in line {
            let number = position.fullmove_number;
            let san = position.san(mv);
            text += &match position.side_to_move() {
                Side::White => format!(" {number}. {san}"),
                Side::Black if text.is_empty() => format!("{number}... {san}"),
                Side::Black => format!(" {san}"),
            };
            position = position.play(mv)?;
        }
        Ok(text.trim_start().into())
    }
}
