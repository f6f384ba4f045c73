//! A valid position of any variant, and what can be asked of it.

use super::board::{Extras, VariantBoard, is_crowded};
use super::{InvalidPosition, Move, Pocket, Setup, Variant};
use crate::board::Board;
use crate::position::key;
use crate::{Bitboard, ChessPosition, IllegalMove, Role, Side};

/// A position of any [`Variant`]. The default is the start of standard chess.
///
/// Its text is FEN as Lichess writes it, and then the variant's name unless that is `standard`.
/// Most of what it does comes from [`ChessPosition`],
/// [`GameState`](rules_core::GameState) and [`Notation`](rules_core::Notation).
///
/// ```
/// use chess_rules::variant::prelude::*;
///
/// let position: Position = "4k3/8/8/8/8/8/8/Q~3K3[Nq] w - - 0 9 crazyhouse".parse()?;
/// assert_eq!(position.rules(), Variant::Crazyhouse);
/// assert_eq!(position.pocket(Side::White).count(Role::Knight), 1);
/// assert_eq!(position.promoted(), Square::A1.into());
///
/// let next = position.play(position.parse_move("N@c7")?)?;
/// assert_eq!(next.checkers(), Square::C7.into());
/// assert_eq!(next.to_string(), "4k3/2N5/8/8/8/8/8/Q~3K3/q b - - 1 9 crazyhouse");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// The board, its key and the counters. It is a valid position only in standard chess, and
    /// otherwise may be asked nothing that involves a king.
    pub(super) base: crate::Position,
    pub(super) extras: Extras,
}

impl From<crate::Position> for Position {
    #[inline]
    fn from(base: crate::Position) -> Self {
        Self { base, extras: Extras::default() }
    }
}

/// Building.
impl Position {
    /// The start of a variant.
    ///
    /// ```
    /// use chess_rules::variant::prelude::*;
    ///
    /// assert_eq!(Position::new(Variant::Horde).by_side(Side::White).len(), 36);
    /// ```
    #[allow(clippy::missing_panics_doc, reason = "every start is valid")]
    pub fn new(variant: Variant) -> Self {
        let fen = match variant {
            Variant::Standard => return Self::default(),
            Variant::Horde => {
                "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1"
            }
            Variant::RacingKings => "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1",
            _ => "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        };
        Self::from_fen(variant, fen).expect("the start is valid")
    }

    /// Checks a setup. A position that no game can reach but that can be played is accepted, and so
    /// is a finished one. [`Setup`] has an example.
    ///
    /// # Errors
    ///
    /// The first reason why it cannot be played.
    pub fn from_setup(setup: &Setup) -> Result<Self, InvalidPosition> {
        let board = setup.validate()?;
        Ok(Self::from_board(&board, setup.base.halfmove_clock, setup.base.fullmove_number.max(1)))
    }

    pub(super) fn from_board(
        board: &VariantBoard,
        halfmove_clock: u32,
        fullmove_number: u32,
    ) -> Self {
        let capturable = board.en_passant_sources() != 0;
        let VariantBoard { board, mut extras } = *board;
        extras.is_crowded = extras.variant.has_standard_moves() && is_crowded(&board);
        let mut base =
            crate::Position { board, key: 0, halfmove_clock, fullmove_number, capturable };
        base.key = key::from_scratch(&board, base.en_passant());
        Self { base, extras }
    }

    /// The position as a setup, for editing.
    pub fn to_setup(&self) -> Setup {
        let Extras { pockets, promoted, checks, variant, .. } = self.extras;
        let base = self.base.to_setup();
        Setup { variant, base, pockets, promoted: Bitboard(promoted), checks_given: checks }
    }

    /// The standard position, if the game is standard chess. `From` leads back.
    /// That type holds at most 16 men a side, so with more this is `None` too.
    ///
    /// ```
    /// use chess_rules::variant::prelude::*;
    ///
    /// assert_eq!(Position::default().as_standard(), Some(&chess_rules::Position::default()));
    /// assert_eq!(Position::new(Variant::Atomic).as_standard(), None);
    /// ```
    #[inline]
    pub const fn as_standard(&self) -> Option<&crate::Position> {
        match self.extras.variant {
            Variant::Standard if !self.extras.is_crowded => Some(&self.base),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) const fn board(&self) -> VariantBoard {
        VariantBoard { board: self.base.board, extras: self.extras }
    }
}

/// What the variants add to the board.
impl Position {
    /// The variant that is being played.
    #[inline]
    #[doc(alias = "variant")]
    pub const fn rules(&self) -> Variant {
        self.extras.variant
    }

    /// What a side may drop. It is empty outside crazyhouse.
    ///
    /// ```
    /// use chess_rules::variant::prelude::*;
    ///
    /// let mut position = Position::new(Variant::Crazyhouse);
    /// for text in ["e4", "d5", "exd5"] {
    ///     position = position.play(position.parse_move(text)?)?;
    /// }
    /// assert!(position.pocket(Side::White).roles().eq([Role::Pawn]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn pocket(&self, side: Side) -> Pocket {
        self.extras.pockets[side as usize]
    }

    /// The pieces that were pawns. It is empty outside crazyhouse.
    #[inline]
    pub const fn promoted(&self) -> Bitboard {
        Bitboard(self.extras.promoted)
    }

    /// How many checks a side has given. It is 0 outside three-check.
    ///
    /// ```
    /// use chess_rules::variant::prelude::*;
    ///
    /// let position: Position = "4k3/8/8/8/8/8/8/R3K3 w - - 1+3 0 9 three-check".parse()?;
    /// assert_eq!(position.checks_given(Side::White), 2);
    /// # Ok::<(), chess_rules::ParsePositionError>(())
    /// ```
    #[inline]
    pub const fn checks_given(&self, side: Side) -> u8 {
        self.extras.checks[side as usize]
    }
}

/// Playing.
impl Position {
    pub(super) fn play_null(&self) -> Result<Self, IllegalMove> {
        let board = self.board();
        if board.is_decided() {
            return Err(IllegalMove::GameOver);
        }
        if self.is_check() {
            board.board.check_null()?;
        }
        Ok(self.followed_by(&board.pass(), false))
    }

    /// Plays a move of a variant other than standard chess.
    pub(super) fn advance(&self, mv: Move) -> Self {
        let resets_clock = mv.dropped() == Some(Role::Pawn) || self.base.board.resets_clock(mv.0);
        self.followed_by(&self.board().play(mv), resets_clock)
    }

    /// The position one ply later, which has the board `next`.
    #[inline(always)]
    fn followed_by(&self, next: &VariantBoard, resets_clock: bool) -> Self {
        let before = &self.base;
        let mut base = crate::Position {
            board: next.board,
            key: before.key ^ key_change(&before.board, &next.board),
            halfmove_clock: if resets_clock { 0 } else { before.halfmove_clock.saturating_add(1) },
            fullmove_number: before.fullmove_number.saturating_add(before.board.side as u32),
            capturable: next.en_passant_sources() != 0,
        };
        base.key ^= key::en_passant(before.en_passant()) ^ key::en_passant(base.en_passant());
        let is_crowded = next.extras.is_crowded && is_crowded(&next.board);
        Self { base, extras: Extras { is_crowded, ..next.extras } }
    }
}

/// How the men, the castling rights and the turn change the key from one ply to the next.
#[inline(always)]
fn key_change(before: &Board, after: &Board) -> u64 {
    let mut changed = before.us ^ after.them();
    for (old, new) in before.men.0.into_iter().zip(after.men.0) {
        changed |= old ^ new;
    }
    let men = key::men(before, changed) ^ key::men(after, changed);
    key::TURN ^ men ^ key::castling(before, !after.castling)
}
