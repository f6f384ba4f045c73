//! Position text: PDN's FEN, and words for what it cannot hold.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use rules_core::support::excerpt;
use rules_record::pdn::{Fen, FenError, FenItem, write_fen};

use crate::draws::ENDGAME_COUNTS;
use crate::set::Set;
use crate::{
    InvalidPosition, ParseSquareError, Piece, Position, Setup, Side, Square, Variant, rules,
};

/// The words for White's and for Black's run of king steps.
const RUNS: [&str; 2] = ["wrun", "brun"];

/// Why a text is not a position.
///
/// ```
/// use draughts_rules::prelude::*;
///
/// let error = "W:W21,33:B1 russian".parse::<Position>().unwrap_err();
/// assert_eq!(error.to_string(), "there is no square 33 in russian draughts");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePositionError {
    /// The text does not have the form of FEN.
    #[error(transparent)]
    Fen(#[from] FenError),
    /// An item of a list is no square.
    #[error(transparent)]
    Square(#[from] ParseSquareError),
    /// This range runs backward, or is not of numbers.
    #[error("the range `{0}` must run from a lower number to a higher")]
    Range(String),
    /// This word follows the lists, and is neither a variant nor a count.
    #[error("`{0}` is not a variant: they are {names}", names = rules::NAMES.join(", "))]
    Variant(String),
    /// This word names a second variant, or a count that was given before.
    #[error("`{0}` is one word too many: the variant and each count come only once")]
    Repeated(String),
    /// This word has an `=`, but is no count.
    #[error(
        "`{0}` is not a count such as `wrun=33:2`, `brun=2:1`, `quiet=4`, `endgame=4`, \
         `diagonal=4` or `balance=4`"
    )]
    Count(String),
    /// The pieces cannot stand that way.
    #[error(transparent)]
    Invalid(#[from] InvalidPosition),
}

fn read_item(position: &mut Position, item: FenItem<'_>) -> Result<(), ParsePositionError> {
    let piece = Piece::new(Side::new(item.is_white), item.role);
    let first: Square = item.first.parse()?;
    let last: Square = item.last.parse()?;
    if first == last {
        return Ok(position.put(first, piece)?);
    }
    let numbers = first.number().zip(last.number()).filter(|(first, last)| first < last);
    let (first, last) = numbers.ok_or_else(|| ParsePositionError::Range(excerpt(item.text)))?;
    for square in (first..=last).filter_map(Square::new) {
        position.put(square, piece)?;
    }
    Ok(())
}

/// The FEN without the fields that Lidraughts adds: `:H0`, `:F1` and `:+0+0`.
fn without_extra_fields(mut fen: &str) -> &str {
    let is_figure = |byte: u8| byte.is_ascii_digit() || byte == b'+';
    while let Some((start, field)) = fen.rsplit_once(':')
        && let Some(figures) = field.trim().strip_prefix(['H', 'F', '+'])
        && figures.bytes().all(is_figure)
    {
        fen = start;
    }
    fen
}

fn read_count(setup: &mut Setup, name: &str, value: &str) -> Option<()> {
    if let Some(side) = RUNS.iter().position(|&run| run == name) {
        let (square, steps) = value.split_once(':')?;
        setup.king_runs[side] = Some((square.parse().ok()?, steps.parse().ok()?));
    } else if name == "quiet" {
        setup.quiet_plies = value.parse().ok()?;
    } else {
        let place = ENDGAME_COUNTS.iter().position(|&count| count == name)?;
        let counts =
            [&mut setup.endgame_plies, &mut setup.diagonal_plies, &mut setup.balance_plies];
        *counts[place] = value.parse().ok()?;
    }
    Some(())
}

/// The variant and the counts, as a setup without pieces.
fn read_words(words: &str, usual: Variant) -> Result<Setup, ParsePositionError> {
    let mut setup = Setup::new(usual);
    let mut seen = Vec::new();
    for word in words.split_whitespace() {
        let count = word.split_once('=');
        match count {
            Some((name, value)) => read_count(&mut setup, name, value)
                .ok_or_else(|| ParsePositionError::Count(excerpt(word)))?,
            None => {
                setup.variant =
                    word.parse().map_err(|_| ParsePositionError::Variant(excerpt(word)))?;
            }
        }
        let count_name = count.map(|(name, _)| name);
        if seen.contains(&count_name) {
            return Err(ParsePositionError::Repeated(excerpt(word)));
        }
        seen.push(count_name);
    }
    Ok(setup)
}

/// Reads position text that is of the `usual` variant unless it names another.
pub(crate) fn read_position(text: &str, usual: Variant) -> Result<Position, ParsePositionError> {
    let (fen, words) = Fen::split_words(text);
    let fen = Fen::new(without_extra_fields(fen))?;
    let setup = read_words(words, usual)?;
    let mut position = Position::empty(setup.variant, Side::new(fen.is_white_to_move()));
    for item in fen.items() {
        read_item(&mut position, item?)?;
    }
    Ok(position.with_counts(&setup)?)
}

impl FromStr for Position {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        read_position(text, Variant::International)
    }
}

/// The turn and the pieces, as FEN.
struct Pieces<'a>(&'a Position);

impl fmt::Display for Pieces<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self.0;
        let geometry = position.variant.geometry();
        let squares = |side| {
            let square = |bit| (geometry.numbered(bit), position.board.kings.contains(bit));
            let mut squares: Vec<_> = position.pieces_of(side).members().map(square).collect();
            squares.sort_unstable();
            squares
        };
        write_fen(f, position.side == Side::White, [Side::White, Side::Black].map(squares))
    }
}

/// The runs and the counts toward a draw, each after a space.
pub(crate) struct Counts<'a>(pub(crate) &'a Position);

impl fmt::Display for Counts<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self.0;
        for (side, name) in Side::ALL.into_iter().zip(RUNS) {
            if let Some((king, steps)) = position.king_run(side) {
                write!(f, " {name}={king}:{steps}")?;
            }
        }
        if position.quiet > 0 {
            write!(f, " quiet={}", position.quiet)?;
        }
        for (name, plies) in ENDGAME_COUNTS.into_iter().zip(position.endgame_plies) {
            if plies > 0 {
                write!(f, " {name}={plies}")?;
            }
        }
        Ok(())
    }
}

impl Position {
    /// Standard FEN for other programs, without the variant and the counts.
    ///
    /// ```
    /// use draughts_rules::prelude::*;
    ///
    /// let position: Position = "B:Wa3,Kc1:Bb8 russian quiet=4".parse()?;
    /// assert_eq!(position.fen(), "B:W21,K30:B1");
    /// # Ok::<(), draughts_rules::ParsePositionError>(())
    /// ```
    pub fn fen(&self) -> String {
        Pieces(self).to_string()
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Pieces(self).fmt(f)?;
        if self.variant != Variant::International {
            write!(f, " {}", self.variant)?;
        }
        Counts(self).fmt(f)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
