//! Why a move's text is refused.

use alloc::format;
use alloc::string::String;
use core::fmt;

use crate::{Bitboard, IllegalMove, Language, Piece, Role, Square};

/// Why a text is not a legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseMoveError {
    /// The text, given here, does not have the form of a move.
    #[error("`{0}` is not a move")]
    Syntax(String),
    /// A letter stands for no piece in the language being read.
    #[error("`{letter}` is not a piece letter in {language} notation")]
    #[non_exhaustive]
    UnknownLetter {
        /// The letter.
        letter: char,
        /// The language being read.
        language: Language,
    },
    /// No piece fits the text.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    /// use chess_rules::{File, ParseMoveError};
    ///
    /// let error = Position::default().parse_move("Nbf3").unwrap_err();
    /// assert_eq!(error.to_string(), "no white knight on the b-file can move to f3");
    /// let ParseMoveError::NoSuchPiece { from, .. } = error else { panic!("{error}") };
    /// assert_eq!(from, File::B.into());
    /// ```
    #[error("{}", no_such_piece(*piece, *from, *to))]
    #[non_exhaustive]
    NoSuchPiece {
        /// The piece that the text asks for.
        piece: Piece,
        /// Where it should go.
        to: Square,
        /// The squares on which the text allows it to stand.
        from: Bitboard,
    },
    /// Several legal moves fit the text.
    #[error("the move is ambiguous: the {role}s on {} can go to {to}", Listed(*from))]
    #[non_exhaustive]
    Ambiguous {
        /// The role of the pieces.
        role: Role,
        /// Where they stand.
        from: Bitboard,
        /// Where each can go.
        to: Square,
    },
    /// The move breaks a rule.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

fn no_such_piece(piece: Piece, from: Bitboard, to: Square) -> String {
    if from == Bitboard::FULL && piece.role == Role::King {
        return format!("the {piece} cannot move to {to}");
    }
    let first = Square::lowest(from.0);
    let place = if from == Bitboard::FULL {
        String::new()
    } else if from == first.into() {
        format!(" on {first}")
    } else if from == first.file().into() {
        format!(" on the {}-file", first.file())
    } else if from == first.rank().into() {
        format!(" on rank {}", first.rank())
    } else {
        " on another file".into()
    };
    format!("no {piece}{place} can move to {to}")
}

struct Listed(Bitboard);

impl fmt::Display for Listed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (nth, square) in self.0.into_iter().enumerate() {
            let is_last = nth + 1 == self.0.len();
            if nth > 0 {
                f.write_str(if is_last { " and " } else { ", " })?;
            }
            write!(f, "{square}")?;
        }
        Ok(())
    }
}
