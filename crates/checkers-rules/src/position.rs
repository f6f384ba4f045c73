//! A valid position, and what can be asked of it.

use crate::board::Board;
use crate::{Move, MoveList, Piece, Role, Rules, Side, Square, Squares};

/// The pieces, the side to move, the rules and the count toward the 40-move rule.
///
/// Its text is PDN's FEN, followed by any of `giveaway`, `optional-capture` and `quiet=N`.
///
/// ```
/// use checkers_rules::prelude::*;
///
/// let position: Position = "B:W14,15,22,23:B10".parse()?;
/// let texts: Vec<_> = position.legal_move_texts().into_iter().map(|(_, text)| text).collect();
/// assert_eq!(texts, ["10x17x26", "10x19x26"]);
/// # Ok::<(), checkers_rules::ParsePositionError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) board: Board,
    pub(crate) quiet: u32,
    pub(crate) side: Side,
    pub(crate) rules: Rules,
}

impl Default for Position {
    fn default() -> Self {
        Self::new(Rules::ENGLISH)
    }
}

impl Position {
    /// The start position under these rules.
    pub const fn new(rules: Rules) -> Self {
        const SQUARES_1_TO_12: u64 = 0xff | (0xf << 9);
        const SQUARES_21_TO_32: u64 = (0xf << 22) | (0xff << 27);
        let board = Board { us: SQUARES_1_TO_12, them: SQUARES_21_TO_32, kings: 0 };
        Self { board, quiet: 0, side: Side::Black, rules }
    }

    /// The rules in force.
    #[inline]
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// Whose turn it is.
    #[inline]
    pub const fn side_to_move(&self) -> Side {
        self.side
    }

    /// The plies since a man moved or a piece was taken. At 80 a draw can be claimed.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    ///
    /// let position: Position = "B:WK32:BK1 quiet=79".parse()?;
    /// let next = position.play(position.parse_move("1-6")?)?;
    /// assert_eq!(next.quiet_plies(), 80);
    /// assert_eq!(Game::new(next).claimable_draw(), Some(Ending::FortyMoves));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn quiet_plies(&self) -> u32 {
        self.quiet
    }

    /// The squares of one side's pieces.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    ///
    /// let start = Position::default();
    /// assert!(start.by_side(Side::Black).map(Square::number).eq(1..=12));
    /// ```
    #[inline]
    pub fn by_side(&self, side: Side) -> Squares {
        Squares(if side == self.side { self.board.us } else { self.board.them })
    }

    /// The squares of one side's men, or of its kings.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    ///
    /// let position: Position = "B:W21,K30,K31:B1".parse()?;
    /// assert_eq!(position.by_piece(Piece::new(Side::White, Role::King)).len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn by_piece(&self, piece: Piece) -> Squares {
        let role = if piece.role == Role::King { self.board.kings } else { !self.board.kings };
        Squares(self.by_side(piece.side).0 & role)
    }

    /// What stands on `square`.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    ///
    /// let position: Position = "B:W21,K30:B1".parse()?;
    /// assert_eq!(position.piece_at("30".parse()?), Some(Piece::new(Side::White, Role::King)));
    /// assert_eq!(position.piece_at("15".parse()?), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let side = if self.board.us & square.bit() != 0 {
            self.side
        } else if self.board.them & square.bit() != 0 {
            self.side.opponent()
        } else {
            return None;
        };
        let role = if self.board.kings & square.bit() != 0 { Role::King } else { Role::Man };
        Some(Piece { side, role })
    }

    /// Whether the side to move has a jump.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    ///
    /// assert!(!Position::default().can_capture());
    /// assert!("W:W20:B16".parse::<Position>()?.can_capture());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn can_capture(&self) -> bool {
        self.board.can_jump(self.side)
    }

    /// The jumps of the side to move.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    ///
    /// let position: Position = "W:W20,32:B16 optional-capture".parse()?;
    /// assert_eq!(position.legal_moves().len(), 3);
    /// assert_eq!(position.captures()[..], ["20x11".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn captures(&self) -> MoveList {
        let mut list = MoveList::default();
        self.board.each_jump(self.side, |found| list.push(found.to_move()));
        list
    }

    /// Whether a legal move makes a king.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    ///
    /// let position: Position = "W:W5,21:B12".parse()?;
    /// assert!(position.crowns(position.parse_move("5-1")?));
    /// assert!(!position.crowns(position.parse_move("21-17")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn crowns(&self, mv: Move) -> bool {
        self.board.kings & mv.from().bit() == 0 && matches!(mv.to().row(), 0 | 7)
    }

    /// The same game with the board turned round and the colours exchanged.
    #[must_use]
    pub(crate) fn rotate(&self) -> Self {
        let Board { us, them, kings } = self.board;
        // The board takes the low 35 bits.
        let [us, them, kings] = [us, them, kings].map(|set| set.reverse_bits() >> (64 - 35));
        Self { board: Board { us, them, kings }, side: self.side.opponent(), ..*self }
    }
}
