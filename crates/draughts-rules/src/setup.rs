//! Building a position without text.

use alloc::vec::Vec;

use crate::board::Run;
use crate::draws::ENDGAME_COUNTS;
use crate::rules::{Goal, Lines};
use crate::set::Set;
use crate::{Piece, Position, Role, Side, Square, Variant};

/// A position as plain, unchecked data.
///
/// ```
/// use draughts_rules::Setup;
/// use draughts_rules::prelude::*;
///
/// let mut setup = Setup::new(Variant::Turkish);
/// setup.pieces.push(("d4".parse()?, Piece::new(Side::White, Role::King)));
/// setup.pieces.push(("b6".parse()?, Piece::new(Side::Black, Role::Man)));
/// let position = Position::from_setup(&setup)?;
/// assert_eq!(position.to_string(), "W:WKd4:Bb6 turkish");
/// assert_eq!(position.to_setup().pieces.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// Which game is played.
    pub variant: Variant,
    /// The pieces, in any order.
    pub pieces: Vec<(Square, Piece)>,
    /// The side to move.
    pub turn: Side,
    /// In the Frisian games, for White and for Black: a king, and how many steps it has made in a
    /// row, from 1 to 3.
    pub king_runs: [Option<(Square, u8)>; 2],
    /// The plies since a man moved or a piece was taken.
    pub quiet_plies: u32,
    /// The plies that count toward the limit of the present endgame against a lone king.
    pub endgame_plies: u8,
    /// On 8×8, the plies for which a lone king has held the long diagonal against three pieces.
    pub diagonal_plies: u8,
    /// On 8×8, the plies without a capture or a crowning in an endgame of four to seven pieces.
    pub balance_plies: u8,
}

impl Setup {
    /// An empty board, with the turn at the side that starts.
    pub const fn new(variant: Variant) -> Self {
        Self {
            variant,
            pieces: Vec::new(),
            turn: variant.table().first_side,
            king_runs: [None; 2],
            quiet_plies: 0,
            endgame_plies: 0,
            diagonal_plies: 0,
            balance_plies: 0,
        }
    }
}

/// Why pieces cannot stand that way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidPosition {
    /// The variant is not played on this square.
    #[error("there is no square {square} in {variant} draughts")]
    #[non_exhaustive]
    NoSuchSquare {
        /// The name that was given.
        square: Square,
        /// The variant.
        variant: Variant,
    },
    /// Two pieces are put on this square.
    #[error("square {0} is named twice")]
    SquareTwice(Square),
    /// A man stands where it would have been crowned.
    #[error("{side}'s man on {square} stands on its king row, and would be a king")]
    #[non_exhaustive]
    ManOnKingRow {
        /// Where it stands.
        square: Square,
        /// Whose it is.
        side: Side,
    },
    /// A side has more pieces than a full army.
    #[error("{side} has more than {most} pieces")]
    #[non_exhaustive]
    TooManyPieces {
        /// Which side.
        side: Side,
        /// How many it may have.
        most: u8,
    },
    /// In breakthrough, this side is to move and has a king.
    #[error("{0} has a king and so has already won, but is to move")]
    AlreadyWon(Side),
    /// A run of king steps is given outside the Frisian games.
    #[error("only Frisian draughts and Frysk count a king's steps")]
    NoKingLimit,
    /// A run of steps names a square without a king of its side.
    #[error("{side}'s run of steps is on {square}, where {side} has no king")]
    #[non_exhaustive]
    RunWithoutKing {
        /// The square.
        square: Square,
        /// Whose run it is.
        side: Side,
    },
    /// This side has a run of steps, but no man.
    #[error("{0} has no man, so its king's steps are not counted")]
    RunWithoutMan(Side),
    /// A run has this many steps.
    #[error("a king's run has 1 to 3 steps, not {0}")]
    RunLength(u8),
    /// The count with this name in position text is above 0, but its endgame is not on the board.
    #[error("the count `{0}` does not run with these pieces")]
    IdleCount(&'static str),
}

impl Position {
    /// The position that `setup` describes.
    ///
    /// # Errors
    ///
    /// If a piece cannot stand where it does, a side has more than a full army, or a count does not
    /// fit the pieces.
    pub fn from_setup(setup: &Setup) -> Result<Self, InvalidPosition> {
        let mut position = Self::empty(setup.variant, setup.turn);
        for &(square, piece) in &setup.pieces {
            position.put(square, piece)?;
        }
        position.with_counts(setup)
    }

    /// This position as data to edit, with the pieces row by row from the top.
    pub fn to_setup(&self) -> Setup {
        let named = |bit| Some((self.variant.name_of(bit), self.piece_on(bit)?));
        let [endgame_plies, diagonal_plies, balance_plies] = self.endgame_plies;
        Setup {
            variant: self.variant,
            pieces: self.board.occupied().members().filter_map(named).collect(),
            turn: self.side,
            king_runs: Side::ALL.map(|side| self.king_run(side)),
            quiet_plies: self.quiet,
            endgame_plies,
            diagonal_plies,
            balance_plies,
        }
    }

    pub(crate) fn put(&mut self, square: Square, piece: Piece) -> Result<(), InvalidPosition> {
        let Piece { side, role } = piece;
        let variant = self.variant;
        let table = variant.table();
        let bit =
            table.geometry.bit(square).ok_or(InvalidPosition::NoSuchSquare { square, variant })?;
        if self.board.occupied().contains(bit) {
            return Err(InvalidPosition::SquareTwice(square));
        }
        if self.pieces_of(side).len() == table.most_pieces.into() {
            return Err(InvalidPosition::TooManyPieces { side, most: table.most_pieces });
        }
        if role == Role::Man && table.geometry.crowning_rows[side as usize].contains(bit) {
            return Err(InvalidPosition::ManOnKingRow { square, side });
        }
        if role == Role::King && table.goal == Goal::FirstKing && side == self.side {
            return Err(InvalidPosition::AlreadyWon(side));
        }
        let placed = u128::single(bit);
        self.board.kings |= placed.only_if(role == Role::King);
        if side == self.side {
            self.board.us |= placed;
        } else {
            self.board.them |= placed;
        }
        Ok(())
    }

    /// These pieces with the runs and counts of `setup`.
    pub(crate) fn with_counts(mut self, setup: &Setup) -> Result<Self, InvalidPosition> {
        for (side, run) in Side::ALL.into_iter().zip(setup.king_runs) {
            if let Some((square, steps)) = run {
                self.board.runs[usize::from(side != self.side)] = self.run(side, square, steps)?;
            }
        }
        self.quiet = setup.quiet_plies;
        self.endgame_plies = [setup.endgame_plies, setup.diagonal_plies, setup.balance_plies];
        for (count, limit) in self.endgame_limits().into_iter().enumerate() {
            if limit.is_none() && self.endgame_plies[count] > 0 {
                return Err(InvalidPosition::IdleCount(ENDGAME_COUNTS[count]));
            }
        }
        Ok(self)
    }

    fn run(&self, side: Side, square: Square, steps: u8) -> Result<Run, InvalidPosition> {
        if self.variant.table().lines != Lines::Frisian {
            return Err(InvalidPosition::NoKingLimit);
        }
        if !(1..=Run::LONGEST).contains(&steps) {
            return Err(InvalidPosition::RunLength(steps));
        }
        let kings = self.pieces_of(side) & self.board.kings;
        let Some(king) = self.variant.geometry().bit(square).filter(|&bit| kings.contains(bit))
        else {
            return Err(InvalidPosition::RunWithoutKing { square, side });
        };
        if kings == self.pieces_of(side) {
            return Err(InvalidPosition::RunWithoutMan(side));
        }
        Ok(Run { king, steps })
    }
}
