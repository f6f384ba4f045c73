//! Position text: PDN's FEN, and words for what it cannot hold.

use alloc::string::{String, ToString};
use core::fmt;
use core::str::FromStr;

use rules_core::support::excerpt;
use rules_record::pdn::{Fen, FenError, FenItem, write_fen};

use crate::{InvalidPosition, ParseSquareError, Piece, Position, Rules, Side, Square};

/// Why a text is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePositionError {
    /// The text is not a turn followed by lists of pieces.
    #[error(
        "a position must give the side to move and each side's squares, such as `B:W21-32:B1-12`"
    )]
    Shape,
    /// The turn is this text, which may be FEN's `?` for unknown.
    #[error("the side to move must be given as `B` or `W`, not `{0}`")]
    Turn(String),
    /// This list does not say whose it is.
    #[error("the list of pieces `{0}` must start with `B` or `W`")]
    ListSide(String),
    /// An item of a list is no square.
    #[error(transparent)]
    Square(#[from] ParseSquareError),
    /// This range runs backward.
    #[error("the range `{0}` must run from the lower square to the higher")]
    Range(String),
    /// This word follows the lists, and is unknown or comes twice.
    #[error(
        "unknown or repeated option `{0}`: the options are `giveaway`, \
         `optional-capture` and `quiet=N`"
    )]
    Option(String),
    /// The pieces cannot stand that way.
    #[error(transparent)]
    Invalid(#[from] InvalidPosition),
}

fn fault(error: FenError) -> ParsePositionError {
    match error {
        FenError::Turn(turn) => ParsePositionError::Turn(turn),
        FenError::ListSide(list) => ParsePositionError::ListSide(list),
        _ => ParsePositionError::Shape,
    }
}

pub(crate) const fn side(is_white: bool) -> Side {
    if is_white { Side::White } else { Side::Black }
}

fn read_item(position: &mut Position, item: FenItem<'_>) -> Result<(), ParsePositionError> {
    let side = side(item.is_white);
    let first: Square = item.first.parse()?;
    let last: Square = item.last.parse()?;
    if first > last {
        return Err(ParsePositionError::Range(excerpt(item.text)));
    }
    for square in (first.number()..=last.number()).filter_map(Square::new) {
        position.put(square, Piece::new(side, item.role))?;
    }
    Ok(())
}

/// Reads FEN alone, without our own words.
pub(crate) fn read_fen(fen: &str, rules: Rules) -> Result<Position, ParsePositionError> {
    let fen = Fen::new(fen).map_err(fault)?;
    let mut position = Position::empty(rules, side(fen.is_white_to_move()));
    for item in fen.items() {
        read_item(&mut position, item.map_err(fault)?)?;
    }
    Ok(position)
}

impl FromStr for Position {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (fen, words) = Fen::split_words(text);
        let mut position = read_fen(fen, Rules::ENGLISH)?;
        let mut quiet = None;
        for word in words.split_whitespace() {
            let count = word.strip_prefix("quiet=").and_then(|count| count.parse().ok());
            let rules = position.rules.with_word(word).unwrap_or(position.rules);
            if rules != position.rules {
                position.rules = rules;
            } else if count.is_some() && quiet.is_none() {
                quiet = count;
            } else {
                return Err(ParsePositionError::Option(excerpt(word)));
            }
        }
        position.quiet = quiet.unwrap_or(0);
        Ok(position)
    }
}

impl Position {
    /// Standard FEN for other programs, without the rules and the count of quiet plies.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    ///
    /// let position: Position = "B:W21,K30:B1-3 giveaway quiet=4".parse()?;
    /// assert_eq!(position.fen(), "B:W21,K30:B1,2,3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn fen(&self) -> String {
        Self { rules: Rules::ENGLISH, quiet: 0, ..*self }.to_string()
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let with_crown = |square: Square| (square, self.board.kings & square.bit() != 0);
        let squares = [Side::White, Side::Black].map(|side| self.by_side(side).map(with_crown));
        write_fen(f, self.side == Side::White, squares)?;
        if self.rules.is_giveaway() {
            f.write_str(" giveaway")?;
        }
        if self.rules.is_capture_optional() {
            f.write_str(" optional-capture")?;
        }
        if self.quiet > 0 {
            write!(f, " quiet={}", self.quiet)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
