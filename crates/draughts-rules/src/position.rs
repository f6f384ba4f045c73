//! A valid position, and what can be asked of it.

use crate::board::Board;
use crate::geometry::Bit;
use crate::set::Set;
use crate::{Move, Piece, Role, Side, Square, Squares, Variant, generate};

/// The variant, the pieces, the side to move, and the counts toward a draw.
///
/// Its text is PDN's FEN, then the variant unless it is international, and then any counts.
///
/// ```
/// use draughts_rules::prelude::*;
///
/// let position: Position = "W:Wb6:Bc7,f6 russian".parse()?;
/// let texts: Vec<_> = position.legal_move_texts().into_iter().map(|(_, text)| text).collect();
/// assert_eq!(texts, ["b6:g5", "b6:h4"]);
/// # Ok::<(), draughts_rules::ParsePositionError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) board: Board<u128>,
    pub(crate) quiet: u32,
    /// A count that does not run here is 0.
    pub(crate) endgame_plies: [u8; 3],
    pub(crate) side: Side,
    pub(crate) variant: Variant,
}

impl Default for Position {
    fn default() -> Self {
        Self::new(Variant::International)
    }
}

impl Position {
    /// The start position of a variant.
    ///
    /// ```
    /// use draughts_rules::prelude::*;
    ///
    /// let start = Position::new(Variant::Pool);
    /// assert_eq!((start.rules(), start.side_to_move()), (Variant::Pool, Side::Black));
    /// ```
    pub fn new(variant: Variant) -> Self {
        let table = variant.table();
        let geometry = table.geometry;
        let (skipped, count) = table.start_rows;
        let white = geometry.rows(geometry.size - skipped - count, count);
        let black = geometry.rows(skipped, count);
        let mut position = Self::empty(variant, Side::White);
        position.board.us = white;
        position.board.them = black;
        position.with_turn(table.first_side)
    }

    /// The variant that is being played.
    #[doc(alias = "variant")]
    #[inline]
    pub const fn rules(&self) -> Variant {
        self.variant
    }

    /// Whose turn it is.
    #[inline]
    pub const fn side_to_move(&self) -> Side {
        self.side
    }

    /// The plies since a man moved or a piece was taken.
    ///
    /// ```
    /// use draughts_rules::prelude::*;
    ///
    /// let position: Position = "W:WK46,50:BK1,5 quiet=7".parse()?;
    /// assert_eq!(position.play(position.parse_move("46-41")?)?.quiet_plies(), 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn quiet_plies(&self) -> u32 {
        self.quiet
    }

    /// The plies that count toward the draw against a lone king, or 0 if that count does not run.
    /// After a capture has shortened the limit, it stands as far on as it must to end no later than the
    /// longer count.
    ///
    /// ```
    /// use draughts_rules::prelude::*;
    ///
    /// let position: Position = "W:WK47:BK4".parse()?;
    /// assert_eq!(position.play(position.parse_move("47-42")?)?.endgame_plies(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn endgame_plies(&self) -> u8 {
        self.endgame_plies[0]
    }

    /// In Russian and Brazilian draughts, the plies for which a lone king has held the long diagonal
    /// against three pieces.
    ///
    /// ```
    /// use draughts_rules::prelude::*;
    ///
    /// let position: Position = "W:WKa1:BKb8,Kd8,Kf8 russian".parse()?;
    /// assert_eq!(position.play(position.parse_move("a1-b2")?)?.diagonal_plies(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn diagonal_plies(&self) -> u8 {
        self.endgame_plies[1]
    }

    /// In Russian and Brazilian draughts, the plies without a capture or a crowning, once both sides have
    /// a king and four to seven pieces are left.
    ///
    /// ```
    /// use draughts_rules::prelude::*;
    ///
    /// let position: Position = "W:WKa1,g1:BKb8,h6 russian".parse()?;
    /// assert_eq!(position.play(position.parse_move("g1-f2")?)?.balance_plies(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn balance_plies(&self) -> u8 {
        self.endgame_plies[2]
    }

    /// In the Frisian games, the king of `side` whose steps are being counted, and how many it has made
    /// in a row.
    ///
    /// ```
    /// use draughts_rules::prelude::*;
    ///
    /// let position: Position = "W:WK33,46:B5 frisian wrun=33:2".parse()?;
    /// assert_eq!(position.king_run(Side::White), Some(("33".parse()?, 2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn king_run(&self, side: Side) -> Option<(Square, u8)> {
        let run = self.board.runs[usize::from(side != self.side)];
        if run.steps == 0 { None } else { Some((self.variant.name_of(run.king), run.steps)) }
    }

    /// The squares of one side's pieces. [`Squares`] has an example.
    #[inline]
    pub fn by_side(&self, side: Side) -> Squares {
        Squares { set: self.pieces_of(side), variant: self.variant }
    }

    /// The squares of one side's men, or of its kings.
    ///
    /// ```
    /// use draughts_rules::prelude::*;
    ///
    /// let position: Position = "W:WK46,49,50:B1".parse()?;
    /// let king = Piece::new(Side::White, Role::King);
    /// assert_eq!(position.by_piece(king).len(), 1);
    /// assert_eq!(position.piece_at("46".parse()?), Some(king));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn by_piece(&self, piece: Piece) -> Squares {
        let role = if piece.role == Role::King { self.board.kings } else { !self.board.kings };
        Squares { set: self.pieces_of(piece.side) & role, variant: self.variant }
    }

    /// What stands on `square`.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.piece_on(self.variant.geometry().bit(square)?)
    }

    /// Whether the side to move has a capture. Then every legal move is one.
    ///
    /// ```
    /// use draughts_rules::prelude::*;
    ///
    /// assert!("W:W28:B23".parse::<Position>()?.can_capture());
    /// # Ok::<(), draughts_rules::ParsePositionError>(())
    /// ```
    #[inline]
    pub fn can_capture(&self) -> bool {
        generate::can_capture(self)
    }

    /// Whether a legal move makes a king.
    ///
    /// ```
    /// use draughts_rules::prelude::*;
    ///
    /// // The man passes over the far row, which crowns it only in Russian draughts.
    /// for (variant, crowns) in [("russian", true), ("pool", false)] {
    ///     let position: Position = format!("W:W9:B6,7 {variant}").parse()?;
    ///     assert_eq!(position.crowns(position.parse_move("9x11")?), crowns);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn crowns(&self, mv: Move) -> bool {
        let found = mv.found();
        let is_man = !self.board.kings.contains(found.from);
        is_man && Board::crowns(self.variant.table(), self.side, found)
    }

    pub(crate) const fn empty(variant: Variant, side: Side) -> Self {
        Self { board: Board::EMPTY, quiet: 0, endgame_plies: [0; 3], side, variant }
    }

    #[inline]
    pub(crate) fn pieces_of(&self, side: Side) -> u128 {
        if side == self.side { self.board.us } else { self.board.them }
    }

    #[inline]
    pub(crate) fn piece_on(&self, bit: Bit) -> Option<Piece> {
        let side = Side::ALL.into_iter().find(|&side| self.pieces_of(side).contains(bit))?;
        let role = if self.board.kings.contains(bit) { Role::King } else { Role::Man };
        Some(Piece { side, role })
    }

    /// The same pieces with `side` to move.
    pub(crate) fn with_turn(self, side: Side) -> Self {
        let board = if side == self.side { self.board } else { self.board.passed() };
        Self { board, side, ..self }
    }

    pub(crate) const fn without_draw_counts(self) -> Self {
        Self { quiet: 0, endgame_plies: [0; 3], ..self }
    }
}
