//! Extended Position Description: a position and operations on it, one position per line.
//!
//! ```
//! use chess_rules::epd::Epd;
//! use chess_rules::prelude::*;
//!
//! let epd: Epd = r#"6k1/5ppp/8/8/8/8/8/R3K3 w Q - bm Ra8#; id "back rank";"#.parse()?;
//! assert_eq!(epd.moves("bm"), [Move::new(Square::A1, Square::A8)]);
//! assert_eq!(epd.operands("id").unwrap(), ["back rank"]);
//! # Ok::<(), chess_rules::epd::ParseEpdError>(())
//! ```
//!
//! To read a file, give each of its [`Lines`](rules_core::input::Lines) to [`Epd::read`].
//! `Lines::warning` tells of a guessed encoding.

mod read;

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

pub use rules_core::input::{Warning, WarningKind};
use rules_core::support::excerpt;
use rules_core::{GameState, Notation};

use crate::{Move, ParseMoveError, ParsePositionError, Position};

/// Opcodes whose operands are each a move in the position.
const CHOICES: [&str; 4] = ["am", "bm", "pm", "sm"];
/// The opcode whose operands are played one after the other.
const VARIATION: &str = "pv";
const CLOCK: &str = "hmvc";
const NUMBER: &str = "fmvn";

const CURLY_QUOTES: [char; 3] = ['“', '”', '„'];

/// The most operations on a line. The standard defines fewer than fifty opcodes.
const MAX_OPERATIONS: usize = 1_000;

/// A position with operations, in the order in which they were given.
///
/// The moves of `am`, `bm`, `pm`, `sm` and `pv` are checked and kept as SAN. `hmvc` and `fmvn` are
/// the position's counters, and are written when they differ from 0 and 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Epd {
    position: Position,
    operations: Vec<(String, Vec<String>)>,
}

/// Why a text is not EPD, or an operation is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseEpdError {
    /// The position is refused.
    #[error(transparent)]
    Position(#[from] ParsePositionError),
    /// This text is not an opcode.
    #[error("an opcode is a letter followed by letters, digits and `_`, not `{0}`")]
    Opcode(String),
    /// This opcode comes twice.
    #[error("the opcode `{0}` appears more than once")]
    Repeated(String),
    /// A string of this opcode lacks its closing quote.
    #[error("a string operand of `{0}` has no closing quote")]
    UnclosedString(String),
    /// This counter is not given one whole number.
    #[error("`{0}` takes one whole number")]
    Counter(String),
    /// An operand is not a legal move.
    #[error("`{opcode} {operand}`: {cause}")]
    #[non_exhaustive]
    Move {
        /// The operation.
        opcode: String,
        /// The operand.
        operand: String,
        /// Why it is refused.
        cause: ParseMoveError,
    },
    /// The line has more than a thousand operations.
    #[error("the line has more than the limit of {MAX_OPERATIONS} operations")]
    TooManyOperations,
}

impl Epd {
    /// The position with no operations.
    pub const fn new(position: Position) -> Self {
        Self { position, operations: Vec::new() }
    }

    /// The position.
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// Each opcode with its operands, apart from the two counters.
    pub fn operations(&self) -> impl ExactSizeIterator<Item = (&str, &[String])> {
        self.operations.iter().map(|(opcode, operands)| (opcode.as_str(), operands.as_slice()))
    }

    /// The operands of an operation, with strings unquoted.
    pub fn operands(&self, opcode: &str) -> Option<&[String]> {
        self.operations().find(|&(known, _)| known == opcode).map(|(_, operands)| operands)
    }

    /// The moves of `am`, `bm`, `pm`, `sm` or `pv`. There are none if the operation is absent.
    ///
    /// ```
    /// use chess_rules::epd::Epd;
    /// use chess_rules::prelude::*;
    ///
    /// let epd: Epd = "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id \"back rank\";".parse()?;
    /// let best = epd.moves("bm")[0];
    /// assert!(epd.position().play(best)?.is_checkmate());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn moves(&self, opcode: &str) -> Vec<Move> {
        let moves = self.read_moves(opcode, self.operands(opcode).unwrap_or_default());
        moves.unwrap_or_default().into_iter().map(|(mv, _)| mv).collect()
    }

    /// Adds an operation, or gives it new operands. A line break in one becomes a space.
    ///
    /// ```
    /// use chess_rules::epd::Epd;
    /// use chess_rules::prelude::*;
    ///
    /// let mut epd = Epd::new(Position::default());
    /// epd.set("bm", ["e2e4", "d4"])?;
    /// assert!(epd.to_string().ends_with("bm e4 d4;"));
    /// assert!(epd.set("am", ["e5"]).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the opcode is malformed, a move is illegal or a counter is not a number.
    pub fn set<T: ToString>(
        &mut self,
        opcode: &str,
        operands: impl IntoIterator<Item = T>,
    ) -> Result<(), ParseEpdError> {
        let one_line = |operand: T| operand.to_string().replace(['\n', '\r'], " ");
        let mut operands: Vec<String> = operands.into_iter().map(one_line).collect();
        if !is_opcode(opcode) {
            return Err(ParseEpdError::Opcode(excerpt(opcode)));
        }
        if opcode == CLOCK || opcode == NUMBER {
            return self.set_counter(opcode, &operands);
        }
        if holds_moves(opcode) {
            operands =
                self.read_moves(opcode, &operands)?.into_iter().map(|(_, san)| san).collect();
        }
        match self.operations.iter().position(|(known, _)| known == opcode) {
            Some(index) => self.operations[index].1 = operands,
            None if self.operations.len() == MAX_OPERATIONS => {
                return Err(ParseEpdError::TooManyOperations);
            }
            None => self.operations.push((opcode.into(), operands)),
        }
        Ok(())
    }

    fn set_counter(&mut self, opcode: &str, operands: &[String]) -> Result<(), ParseEpdError> {
        let error = || ParseEpdError::Counter(opcode.into());
        let [operand] = operands else { return Err(error()) };
        let count: u32 = operand.parse().map_err(|_| error())?;
        if opcode == CLOCK {
            self.position.halfmove_clock = count;
        } else {
            self.position.fullmove_number = count.max(1);
        }
        Ok(())
    }

    /// Takes an operation out, and returns its operands.
    pub fn remove(&mut self, opcode: &str) -> Option<Vec<String>> {
        let index = self.operations.iter().position(|(known, _)| known == opcode)?;
        Some(self.operations.remove(index).1)
    }

    fn read_moves(
        &self,
        opcode: &str,
        operands: &[String],
    ) -> Result<Vec<(Move, String)>, ParseEpdError> {
        if !holds_moves(opcode) {
            return Ok(Vec::new());
        }
        let mut position = self.position;
        let read = |operand: &String| {
            let mv = position.parse_move(operand.trim_end_matches(',')).map_err(|cause| {
                ParseEpdError::Move { opcode: opcode.into(), operand: excerpt(operand), cause }
            })?;
            let san = position.move_text(mv);
            if opcode == VARIATION {
                position = position.play_unchecked(mv);
            }
            Ok((mv, san))
        };
        operands.iter().map(read).collect()
    }
}

fn holds_moves(opcode: &str) -> bool {
    opcode == VARIATION || CHOICES.contains(&opcode)
}

fn is_opcode(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

fn needs_quotes(letter: char) -> bool {
    ends_word(letter) || letter == '"' || CURLY_QUOTES.contains(&letter)
}

fn ends_word(letter: char) -> bool {
    letter.is_whitespace() || letter == ';'
}

impl fmt::Display for Epd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fen = self.position.to_string();
        f.write_str(fen.rsplitn(3, ' ').last().unwrap_or(&fen))?;
        // Straight after the position, this word would be read as part of it.
        if self.operations.first().is_some_and(|(opcode, _)| opcode == "chess960") {
            f.write_str(";")?;
        }
        for (opcode, operands) in self.operations() {
            write!(f, " {opcode}")?;
            let takes_strings =
                matches!(opcode.as_bytes(), b"id" | b"eco" | b"nic" | [b'c' | b'v', b'0'..=b'9']);
            for operand in operands {
                let is_word = !operand.is_empty() && !operand.contains(needs_quotes);
                if is_word && !takes_strings {
                    write!(f, " {operand}")?;
                } else {
                    write!(f, " \"{}\"", operand.replace('\\', "\\\\").replace('"', "\\\""))?;
                }
            }
            f.write_str(";")?;
        }
        let counters =
            [(CLOCK, self.position.halfmove_clock, 0), (NUMBER, self.position.fullmove_number, 1)];
        for (opcode, count, usual) in counters {
            if count != usual {
                write!(f, " {opcode} {count};")?;
            }
        }
        Ok(())
    }
}
