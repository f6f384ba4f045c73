//! Building a position of a variant, and its validation.

use super::board::{Extras, VariantBoard};
use super::ending::CHECKS_TO_WIN;
use super::{Pocket, Position, Variant};
use crate::board::{Board, back_rank};
use crate::tables::{BACK_RANKS, NOWHERE};
use crate::{Bitboard, InvalidPosition as Fault, Role, Side, Square};

/// The parts of a [`Position`], not yet checked.
///
/// ```
/// use chess_rules::variant::Setup;
/// use chess_rules::variant::prelude::*;
///
/// let chess960 = chess_rules::Position::chess960(0).unwrap();
/// let mut setup = Setup::new(Variant::ThreeCheck, chess960.to_setup());
/// setup.checks_given = [1, 0];
/// assert_eq!(
///     Position::from_setup(&setup)?.to_string(),
///     "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf - 0 1 +1+0 three-check"
/// );
/// # Ok::<(), chess_rules::variant::InvalidPosition>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Setup {
    /// The rules.
    pub variant: Variant,
    /// The pieces, the turn, the rights and the counters. Antichess and Racing Kings ignore its
    /// castling rights.
    pub base: crate::Setup,
    /// In crazyhouse, White's pocket and Black's.
    pub pockets: [Pocket; 2],
    /// In crazyhouse, the pieces that were pawns.
    pub promoted: Bitboard,
    /// In three-check, the checks that White and Black have given.
    pub checks_given: [u8; 2],
}

/// Why a [`Setup`] cannot be played.
///
/// ```
/// use chess_rules::variant::{InvalidPosition, Position, Setup, Variant};
///
/// let setup = Setup::new(Variant::Horde, chess_rules::Position::default().to_setup());
/// assert_eq!(Position::from_setup(&setup), Err(InvalidPosition::KingInHorde));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message shows what its fields are")]
pub enum InvalidPosition {
    /// It breaks a rule that the variant shares with standard chess.
    #[error(transparent)]
    Standard(#[from] crate::InvalidPosition),
    /// There are no pieces.
    #[error("the board is empty")]
    EmptyBoard,
    /// Atomic: no move explodes both kings.
    #[error("both kings are gone, but only one can explode")]
    NoKings,
    /// Horde: White has a king.
    #[error("White has a king, but the horde has none")]
    KingInHorde,
    /// Racing Kings is played without pawns.
    #[error("there is a pawn on {square}, but racing kings has no pawns")]
    #[non_exhaustive]
    PawnInRace { square: Square },
    /// Racing Kings allows no check.
    #[error("{side} is in check from {by}, but racing kings allows no check")]
    #[non_exhaustive]
    CheckInRace { side: Side, by: Square },
    /// Another variant than crazyhouse has pieces in a pocket, or marked as promoted.
    #[error("only crazyhouse has pockets and promoted pieces, and this is {variant}")]
    #[non_exhaustive]
    UnusedPockets { variant: Variant },
    /// A king is in a pocket.
    #[error("a pocket cannot hold a king")]
    KingInPocket,
    /// The board and the pockets hold more than 64 pieces.
    #[error("there are more pieces on the board and in the pockets than the 64 squares can hold")]
    TooManyPieces,
    /// A pawn, a king, a rook that may castle or an empty square is marked as promoted.
    #[error("{square} is marked as promoted, but holds no piece that a pawn can have become")]
    #[non_exhaustive]
    Promoted { square: Square },
    /// Another variant than three-check has counted checks.
    #[error("only three-check counts checks, and this is {variant}")]
    #[non_exhaustive]
    UnusedChecks { variant: Variant },
    /// A side has given more than three checks, or both have given three.
    #[error("White has given {white} checks and Black {black}, but the first to give 3 has won")]
    #[non_exhaustive]
    TooManyChecks { white: u8, black: u8 },
}

impl Setup {
    /// A setup with empty pockets and no checks given.
    pub fn new(variant: Variant, base: crate::Setup) -> Self {
        Self { variant, base, ..Self::default() }
    }

    pub(super) fn validate(&self) -> Result<VariantBoard, InvalidPosition> {
        self.validate_pockets()?;
        self.validate_checks()?;
        let extras = Extras {
            pockets: self.pockets,
            promoted: self.promoted.0,
            checks: self.checks_given,
            variant: self.variant,
            is_crowded: false,
        };
        self.validate_men()?;
        let base = &self.base;
        let board = Board {
            men: base.men,
            us: base.men_of(base.side_to_move),
            castling: self.castling()?,
            passed: base.en_passant.map_or(NOWHERE, Square::index) as u8,
            side: base.side_to_move,
        };
        if let Some(square) = base.en_passant
            && base.repaired().en_passant.is_none()
        {
            return Err(Fault::EnPassant { square }.into());
        }
        let board = VariantBoard { board, extras };
        let side = base.side_to_move;
        if let Some(by) = Bitboard(board.pass().checkers()).first() {
            return Err(Fault::WaitingSideInCheck { side: side.opponent(), by }.into());
        }
        if self.variant == Variant::RacingKings
            && let Some(by) = Bitboard(board.checkers()).first()
        {
            return Err(InvalidPosition::CheckInRace { side, by });
        }
        Ok(board)
    }

    fn validate_pockets(&self) -> Result<(), InvalidPosition> {
        if self.pockets == [Pocket::default(); 2] && self.promoted.is_empty() {
            return Ok(());
        }
        if self.variant != Variant::Crazyhouse {
            return Err(InvalidPosition::UnusedPockets { variant: self.variant });
        }
        if self.pockets.iter().any(|pocket| pocket.count(Role::King) > 0) {
            return Err(InvalidPosition::KingInPocket);
        }
        let men = &self.base.men;
        let in_hand: usize = self.pockets.into_iter().map(Pocket::len).sum();
        if in_hand + Bitboard(men.occupied()).len() > 64 {
            return Err(InvalidPosition::TooManyPieces);
        }
        let never_pawns = men.pawns() | men.kings() | self.base.castling_rooks.0;
        match Bitboard(self.promoted.0 & (never_pawns | !men.occupied())).first() {
            Some(square) => Err(InvalidPosition::Promoted { square }),
            None => Ok(()),
        }
    }

    fn validate_checks(&self) -> Result<(), InvalidPosition> {
        let [white, black] = self.checks_given;
        if self.variant != Variant::ThreeCheck && self.checks_given != [0, 0] {
            return Err(InvalidPosition::UnusedChecks { variant: self.variant });
        }
        if white.max(black) > CHECKS_TO_WIN || white.min(black) == CHECKS_TO_WIN {
            return Err(InvalidPosition::TooManyChecks { white, black });
        }
        Ok(())
    }

    fn validate_men(&self) -> Result<(), InvalidPosition> {
        let men = &self.base.men;
        if men.occupied() == 0 {
            return Err(InvalidPosition::EmptyBoard);
        }
        if self.variant == Variant::Atomic && men.kings() == 0 {
            return Err(InvalidPosition::NoKings);
        }
        for side in Side::ALL {
            self.validate_army(side)?;
        }
        if self.variant == Variant::RacingKings
            && let Some(square) = Bitboard(men.pawns()).first()
        {
            return Err(InvalidPosition::PawnInRace { square });
        }
        let mut strays = men.pawns() & BACK_RANKS;
        if self.variant == Variant::Horde {
            strays &= !(self.base.men_of(Side::White) & back_rank(Side::White));
        }
        match Bitboard(strays).first() {
            Some(square) => Err(Fault::PawnOnBackRank { square }.into()),
            None => Ok(()),
        }
    }

    fn validate_army(&self, side: Side) -> Result<(), InvalidPosition> {
        let army = Bitboard(self.base.men_of(side));
        let kings = Bitboard(self.base.men.kings() & army.0).len();
        match (self.variant, side, kings) {
            (Variant::Antichess, ..) | (Variant::Atomic, _, 0) => {}
            (Variant::Horde, Side::White, 0) => {}
            (Variant::Horde, Side::White, _) => return Err(InvalidPosition::KingInHorde),
            (.., 1) => {}
            (.., count) => return Err(Fault::Kings { side, count }.into()),
        }
        Ok(())
    }

    /// The rooks that may castle, and their kings.
    fn castling(&self) -> Result<u64, Fault> {
        let base = &self.base;
        if !self.variant.has_castling() {
            return Ok(0);
        }
        if let Some(rook) = Bitboard(base.stale_rooks).first() {
            return Err(Fault::CastlingKing { rook });
        }
        if let Some(rook) = (base.castling_rooks & !base.repaired().castling_rooks).first() {
            return Err(Fault::CastlingRight { rook });
        }
        let mut castling = base.castling_rooks.0;
        for side in Side::ALL {
            if castling & back_rank(side) != 0 {
                castling |= base.men.kings() & base.men_of(side);
            }
        }
        Ok(castling)
    }
}

impl TryFrom<Setup> for Position {
    type Error = InvalidPosition;

    fn try_from(setup: Setup) -> Result<Self, InvalidPosition> {
        Self::from_setup(&setup)
    }
}
