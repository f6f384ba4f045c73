//! What can be asked of a position in standard chess and in every variant.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::Display;

use rules_core::{GameState, Notation};

use crate::{
    Bitboard, IllegalMove, Move, MoveList, ParseMoveError, Piece, Position, Role, Side, Square,
    Wing,
};

pub(crate) mod sealed {
    /// The pieces and counters of a position. A variant's are no valid position of standard chess, so
    /// callers cannot unwrap them.
    #[derive(Debug)]
    pub struct Base<'a>(pub(crate) &'a crate::Position);

    pub trait Sealed: rules_core::GameState {
        fn base(&self) -> Base<'_>;
        fn bits(mv: Self::Move) -> u16;
    }
}

/// A position of chess: the standard [`Position`], or the `variant::Position` of the feature
/// `variants`. Code that is generic over this trait serves both.
///
/// The standard type also has the queries as methods of its own, which are `const` where they can be.
/// Its own [`king`](Position::king) needs no `Option`.
///
/// ```
/// use chess_rules::prelude::*;
///
/// /// The captures that give check, with what they take.
/// fn forcing<P: ChessPosition>(position: &P) -> Vec<(String, Option<Role>)> {
///     let captures = position.captures();
///     let checks = captures.iter().filter(|&&mv| position.gives_check(mv));
///     checks.map(|&mv| (position.san(mv).to_string(), position.captured(mv))).collect()
/// }
///
/// let position: Position = "4k3/5p2/8/8/2B5/8/8/4K3 w - - 0 1".parse()?;
/// assert_eq!(forcing(&position), [("Bxf7+".into(), Some(Role::Pawn))]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait ChessPosition:
    Notation<ParseMoveError = ParseMoveError>
    + GameState<Move: Display + From<Move>, Illegal = IllegalMove>
    + Copy
    + Default
    + sealed::Sealed
{
    /// Whose turn it is.
    #[inline]
    fn side_to_move(&self) -> Side {
        self.base().0.side_to_move()
    }

    /// The piece on `square`.
    #[inline]
    fn piece_at(&self, square: Square) -> Option<Piece> {
        self.base().0.piece_at(square)
    }

    /// The role of the piece on `square`.
    #[inline]
    fn role_at(&self, square: Square) -> Option<Role> {
        self.base().0.role_at(square)
    }

    /// Every piece on the board with its square, from a1 towards h8.
    #[inline]
    fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> + Clone + use<Self> {
        self.base().0.pieces()
    }

    /// The squares with a piece on them.
    #[inline]
    fn occupied(&self) -> Bitboard {
        self.base().0.occupied()
    }

    /// The squares of one side's pieces.
    #[inline]
    fn by_side(&self, side: Side) -> Bitboard {
        self.base().0.by_side(side)
    }

    /// The squares of both sides' pieces of one role.
    #[inline]
    fn by_role(&self, role: Role) -> Bitboard {
        self.base().0.by_role(role)
    }

    /// The squares of one side's pieces of one role.
    #[inline]
    fn by_piece(&self, piece: Piece) -> Bitboard {
        self.base().0.by_piece(piece)
    }

    /// Where a side's king stands, if it has exactly one. In a variant it may have none, or several.
    #[inline]
    fn king(&self, side: Side) -> Option<Square> {
        let kings = self.by_piece(Piece::new(side, Role::King));
        if kings.len() == 1 { kings.first() } else { None }
    }

    /// The rooks that still have the right to castle.
    #[inline]
    fn castling_rooks(&self) -> Bitboard {
        self.base().0.castling_rooks()
    }

    /// The rook with which `side` still has the right to castle on `wing`.
    #[inline]
    fn castling_rook(&self, side: Side, wing: Wing) -> Option<Square> {
        self.king(side)?;
        self.base().0.castling_rook(side, wing)
    }

    /// The square on which a pawn may now be taken en passant.
    #[inline]
    fn en_passant(&self) -> Option<Square> {
        self.base().0.en_passant()
    }

    /// The plies since the last capture, pawn move or pawn drop.
    #[inline]
    fn halfmove_clock(&self) -> u32 {
        self.base().0.halfmove_clock()
    }

    /// The number of the move to come, from 1. It rises after each move of Black's.
    #[inline]
    fn fullmove_number(&self) -> u32 {
        self.base().0.fullmove_number()
    }

    /// The pieces of `side` that attack `square`, whether or not they may capture there.
    #[inline]
    fn attackers(&self, square: Square, side: Side) -> Bitboard {
        self.base().0.attackers(square, side)
    }

    /// The pieces that give check. There are none in antichess, nor in atomic while the kings touch.
    fn checkers(&self) -> Bitboard;

    /// Whether the side to move is in check.
    #[inline]
    fn is_check(&self) -> bool {
        !self.checkers().is_empty()
    }

    /// The pieces of `side` that alone shield their king from a slider's check.
    fn pinned(&self, side: Side) -> Bitboard;

    /// Whether the side to move is in check and has no move. A variant's own ending is no mate.
    fn is_checkmate(&self) -> bool;

    /// Whether the side to move is not in check and has no move. A variant's own ending is no
    /// stalemate.
    fn is_stalemate(&self) -> bool;

    /// Whether neither side has the material to win.
    fn is_insufficient_material(&self) -> bool;

    /// The legal moves of the piece on `square`.
    fn moves_from(&self, square: Square) -> Self::Moves;

    /// The squares that a board should offer for a premove of the piece on `square`, which is chosen
    /// before the opponent has moved.
    ///
    /// They are where the piece could go if nothing stood in its way, since the opponent's move may
    /// clear a line, or put a piece there to be taken. A king that may still castle gets its rook's
    /// square, and from the usual start its own target too. Send the premove as UCI.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let targets = Position::default().premove_targets(Square::E7);
    /// assert!(targets.into_iter().eq([Square::E5, Square::D6, Square::E6, Square::F6]));
    /// ```
    fn premove_targets(&self, square: Square) -> Bitboard {
        crate::premove::targets(self, square)
    }

    /// The legal moves that take a piece, en passant included.
    fn captures(&self) -> Self::Moves;

    /// The legal moves that take nothing, drops included.
    fn quiet_moves(&self) -> Self::Moves;

    /// A move with its squares and its promotion, or `None` for a drop.
    fn standard_move(mv: Self::Move) -> Option<Move>;

    /// The wing on which a legal move castles, if it does.
    #[inline]
    fn castling_wing(&self, mv: Self::Move) -> Option<Wing> {
        self.base().0.castling_wing(Self::standard_move(mv)?)
    }

    /// Whether a legal move takes en passant.
    #[inline]
    fn is_en_passant(&self, mv: Self::Move) -> bool {
        Self::standard_move(mv).is_some_and(|mv| self.base().0.is_en_passant(mv))
    }

    /// The role of the piece that a legal move takes, without those that explode around it.
    #[inline]
    fn captured(&self, mv: Self::Move) -> Option<Role> {
        self.base().0.captured(Self::standard_move(mv)?)
    }

    /// Whether a legal move gives check.
    #[inline]
    fn gives_check(&self, mv: Self::Move) -> bool {
        self.play_unchecked(mv).is_check()
    }

    /// The position after a null move, which hands over the turn and advances both counters.
    ///
    /// # Errors
    ///
    /// If the side to move is in check, or a variant's own ending has come.
    fn play_null(&self) -> Result<Self, IllegalMove>;

    /// A legal move in SAN. Nothing is allocated.
    fn san(&self, mv: Self::Move) -> impl Display + use<Self>;

    /// A legal move as engines expect it: orthodox castling is `e1g1`, and a drop is `N@f3`.
    fn uci(&self, mv: Self::Move) -> impl Display + use<Self>;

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
    fn uci_for(&self, mv: Self::Move, is_chess960: bool) -> impl Display + use<Self> {
        if is_chess960 { mv.to_string() } else { self.uci(mv).to_string() }
    }

    /// A legal move in long algebraic notation, such as `Ng1-f3` or `e7xd8=Q+`. A drop is as in SAN, and
    /// an illegal move comes out as UCI.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let start = Position::default();
    /// assert_eq!(start.long_algebraic(start.parse_move("Nf3")?).to_string(), "Ng1-f3");
    /// # Ok::<(), chess_rules::ParseMoveError>(())
    /// ```
    #[doc(alias = "lan")]
    fn long_algebraic(&self, mv: Self::Move) -> impl Display + use<Self> {
        let san = self.san(mv).to_string();
        let Some(plain) = Self::standard_move(mv) else { return san };
        let to = plain.to().to_string();
        let (Ok(()), None, Some(ending)) = (self.check(mv), self.castling_wing(mv), san.rfind(&to))
        else {
            return san;
        };
        let letter = if self.role_at(plain.from()) == Some(Role::Pawn) { "" } else { &san[..1] };
        let sign = if self.captured(mv).is_some() { 'x' } else { '-' };
        format!("{letter}{}{sign}{}", plain.from(), &san[ending..])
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
    fn san_line(&self, line: impl IntoIterator<Item = Self::Move>) -> Result<String, IllegalMove> {
        let mut position = *self;
        let mut text = String::new();
        for mv in line {
            let number = position.fullmove_number();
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

    /// A legal move as one byte, for storing a game: its place among the legal moves in the order of
    /// [`Move::to_bits`]. That is the same in every release.
    ///
    /// It is `None` for an illegal move. No position of a real game of standard chess has more than
    /// 218 moves. One of crazyhouse or a composed one can, and its moves after the 256th have no index.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let start = Position::default();
    /// let mv = start.parse_move("Nf3")?;
    /// assert_eq!(start.move_index(mv), Some(7));
    /// assert_eq!(start.move_at_index(7), Some(mv));
    /// assert_eq!(start.move_at_index(20), None);
    /// # Ok::<(), chess_rules::ParseMoveError>(())
    /// ```
    fn move_index(&self, mv: Self::Move) -> Option<u8> {
        let moves = self.legal_moves();
        if !moves.contains(&mv) {
            return None;
        }
        u8::try_from(moves.iter().filter(|&&other| Self::bits(other) < Self::bits(mv)).count()).ok()
    }

    /// The legal move with this [index](Self::move_index).
    fn move_at_index(&self, index: u8) -> Option<Self::Move> {
        let mut moves = self.legal_moves();
        if usize::from(index) >= moves.len() {
            return None;
        }
        Some(*moves.select_nth_unstable_by_key(index.into(), |&mv| Self::bits(mv)).1)
    }
}

impl sealed::Sealed for Position {
    #[inline]
    fn base(&self) -> sealed::Base<'_> {
        sealed::Base(self)
    }

    #[inline]
    fn bits(mv: Move) -> u16 {
        mv.to_bits()
    }
}

impl ChessPosition for Position {
    #[inline]
    fn checkers(&self) -> Bitboard {
        Self::checkers(self)
    }

    #[inline]
    fn pinned(&self, side: Side) -> Bitboard {
        Self::pinned(self, side)
    }

    #[inline]
    fn is_checkmate(&self) -> bool {
        Self::is_checkmate(self)
    }

    #[inline]
    fn is_stalemate(&self) -> bool {
        Self::is_stalemate(self)
    }

    #[inline]
    fn is_insufficient_material(&self) -> bool {
        Self::is_insufficient_material(self)
    }

    #[inline]
    fn moves_from(&self, square: Square) -> MoveList {
        Self::moves_from(self, square)
    }

    #[inline]
    fn captures(&self) -> MoveList {
        Self::captures(self)
    }

    #[inline]
    fn quiet_moves(&self) -> MoveList {
        Self::quiet_moves(self)
    }

    #[inline]
    fn standard_move(mv: Move) -> Option<Move> {
        Some(mv)
    }

    #[inline]
    fn gives_check(&self, mv: Move) -> bool {
        Self::gives_check(self, mv)
    }

    #[inline]
    fn play_null(&self) -> Result<Self, IllegalMove> {
        Self::play_null(self)
    }

    #[inline]
    fn san(&self, mv: Move) -> impl Display + use<> {
        Self::san(self, mv)
    }

    #[inline]
    fn uci(&self, mv: Move) -> impl Display + use<> {
        Self::uci(self, mv)
    }
}
