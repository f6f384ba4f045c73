//! A valid position, and what can be asked of it.

mod advance;
mod exchange;
pub(crate) mod key;
mod polyglot;
mod starts;

use core::hash::{Hash, Hasher};

use rules_core::GameState;

use crate::board::{Board, Men};
use crate::generate::{self, Selection};
use crate::tables::{BACK_RANKS, NOWHERE};
use crate::{
    Bitboard, IllegalMove, InvalidPosition, Move, MoveList, Piece, Role, Setup, Side, Square, Wing,
};

/// A position of chess or Chess960. The default is the usual start, and the text is FEN.
///
/// Most of what it does comes from [`GameState`] (moves, playing, the outcome, the Polyglot key)
/// and [`Notation`](rules_core::Notation) (move text).
///
/// ```
/// use chess_rules::prelude::*;
///
/// let position: Position = "4k3/8/8/8/1b6/2N5/8/4K3 w - - 0 1".parse()?;
/// assert_eq!(position.pinned(Side::White), Square::C3.into());
/// assert!(position.moves_from(Square::C3).is_empty());
///
/// let refused = position.play(Move::new(Square::C3, Square::D5)).unwrap_err();
/// assert_eq!(refused.to_string(), "the knight on c3 is pinned by the bishop on b4");
/// # Ok::<(), chess_rules::ParsePositionError>(())
/// ```
#[derive(Clone, Copy)]
#[doc(alias = "Board")]
pub struct Position {
    pub(crate) board: Board,
    pub(crate) key: u64,
    pub(crate) halfmove_clock: u32,
    pub(crate) fullmove_number: u32,
    /// Whether the pawn that has just passed `board.passed` may be taken there.
    pub(crate) capturable: bool,
}

impl Default for Position {
    #[inline]
    fn default() -> Self {
        Self::START
    }
}

impl Position {
    /// The usual start, which is also the default.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// const MEN: usize = Position::START.occupied().len();
    /// assert_eq!(MEN, 32);
    /// ```
    pub const START: Self = {
        const PAWNS: u64 = 0x00ff_0000_0000_ff00;
        const ROOKS: u64 = on_back_ranks(0b1000_0001);
        const KNIGHTS: u64 = on_back_ranks(0b0100_0010);
        const BISHOPS: u64 = on_back_ranks(0b0010_0100);
        const QUEENS: u64 = on_back_ranks(0b0000_1000);
        const KINGS: u64 = on_back_ranks(0b0001_0000);
        const fn on_back_ranks(files: u64) -> u64 {
            files | (files << 56)
        }
        let board = Board {
            men: Men([PAWNS | BISHOPS | QUEENS, ROOKS | QUEENS | KINGS, PAWNS | KNIGHTS | KINGS]),
            us: 0xffff,
            castling: ROOKS | KINGS,
            passed: NOWHERE as u8,
            side: Side::White,
        };
        let key = 0x463b_9618_1691_fc9c;
        Self { board, key, halfmove_clock: 0, fullmove_number: 1, capturable: false }
    };

    /// Checks a setup. A position that no game can reach but that can be played is accepted.
    ///
    /// # Errors
    ///
    /// The first reason why it cannot be played.
    #[inline]
    pub fn from_setup(setup: &Setup) -> Result<Self, InvalidPosition> {
        let board = setup.validate()?;
        Ok(Self::from_board(board, setup.halfmove_clock, setup.fullmove_number.max(1)))
    }

    #[inline]
    pub(crate) fn from_board(board: Board, halfmove_clock: u32, fullmove_number: u32) -> Self {
        let capturable = board.en_passant_sources() != 0;
        let mut position = Self { board, key: 0, halfmove_clock, fullmove_number, capturable };
        position.key = key::from_scratch(&board, position.en_passant());
        position
    }

    /// The position as a setup, for editing.
    pub fn to_setup(&self) -> Setup {
        Setup {
            men: self.board.men,
            white: self.board.men_of(Side::White),
            side_to_move: self.board.side,
            castling_rooks: self.castling_rooks(),
            en_passant: self.en_passant(),
            halfmove_clock: self.halfmove_clock,
            fullmove_number: self.fullmove_number,
            stale_rooks: 0,
        }
    }

    /// The same position with the colours swapped and the board seen from the other side.
    #[must_use]
    pub(crate) fn mirror(&self) -> Self {
        let Board { men, us, castling, passed, side } = self.board;
        let board = Board {
            men: Men(men.0.map(u64::swap_bytes)),
            us: us.swap_bytes(),
            castling: castling.swap_bytes(),
            passed: if usize::from(passed) == NOWHERE { passed } else { passed ^ 56 },
            side: side.opponent(),
        };
        Self::from_board(board, self.halfmove_clock, self.fullmove_number)
    }
}

/// The board.
impl Position {
    /// Whose turn it is.
    #[inline]
    pub const fn side_to_move(&self) -> Side {
        self.board.side
    }

    /// The piece on `square`.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let start = Position::default();
    /// assert_eq!(start.piece_at(Square::D8), Some(Piece::new(Side::Black, Role::Queen)));
    /// assert_eq!(start.piece_at(Square::E4), None);
    /// ```
    #[inline]
    pub const fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board.piece_at(square)
    }

    /// The role of the piece on `square`.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// assert_eq!(Position::default().role_at(Square::D8), Some(Role::Queen));
    /// ```
    #[inline]
    pub const fn role_at(&self, square: Square) -> Option<Role> {
        self.board.men.role_at(square)
    }

    /// Every piece with its square, from a1 towards h8.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let first = Position::default().pieces().next();
    /// assert_eq!(first, Some((Square::A1, Piece::new(Side::White, Role::Rook))));
    /// ```
    #[inline]
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> + Clone + use<> {
        let board = self.board;
        self.occupied()
            .into_iter()
            .filter_map(move |square| Some((square, board.piece_at(square)?)))
    }

    /// The squares with a piece on them.
    #[inline]
    pub const fn occupied(&self) -> Bitboard {
        Bitboard(self.board.men.occupied())
    }

    /// The squares of one side's pieces.
    #[inline]
    pub const fn by_side(&self, side: Side) -> Bitboard {
        Bitboard(self.board.men_of(side))
    }

    /// The squares of both sides' pieces of one role.
    #[inline]
    pub const fn by_role(&self, role: Role) -> Bitboard {
        Bitboard(self.board.men.of(role))
    }

    /// The squares of one side's pieces of one role.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let position: Position = "4k3/pp6/8/8/8/8/PPP5/4K3 w - - 0 1".parse()?;
    /// let pawns = |side| position.by_piece(Piece::new(side, Role::Pawn)).len();
    /// assert_eq!(pawns(Side::White) - pawns(Side::Black), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn by_piece(&self, piece: Piece) -> Bitboard {
        Bitboard(self.board.men.of(piece.role) & self.board.men_of(piece.side))
    }

    /// Where a side's king stands.
    #[inline]
    pub const fn king(&self, side: Side) -> Square {
        Square::lowest(self.board.men.kings() & self.board.men_of(side))
    }

    /// The rooks that still have the right to castle.
    #[inline]
    pub const fn castling_rooks(&self) -> Bitboard {
        Bitboard(self.board.castling & !self.board.men.kings())
    }

    /// The rook with which `side` still has the right to castle on `wing`.
    ///
    /// ```
    /// use chess_rules::Wing;
    /// use chess_rules::prelude::*;
    ///
    /// let position: Position = "4k3/8/8/8/8/8/8/R3K2R w K - 0 1".parse()?;
    /// assert_eq!(position.castling_rook(Side::White, Wing::Kingside), Some(Square::H1));
    /// assert_eq!(position.castling_rook(Side::White, Wing::Queenside), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn castling_rook(&self, side: Side, wing: Wing) -> Option<Square> {
        self.board_with_turn(side).castling_rook(wing)
    }

    /// The square on which a pawn may now be taken en passant.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let position: Position = "4k3/8/8/8/3p4/8/P3P3/4K3 w - - 0 1".parse()?;
    /// assert_eq!(position.play("e2e4".parse()?)?.en_passant(), Some(Square::E3));
    /// assert_eq!(position.play("a2a4".parse()?)?.en_passant(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn en_passant(&self) -> Option<Square> {
        if self.capturable { Square::new(self.board.passed) } else { None }
    }

    /// The plies since the last capture or pawn move.
    #[inline]
    pub const fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    /// The number of the move to come, from 1. It rises after each move of Black's.
    #[inline]
    pub const fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    /// Whether the side to move is in check.
    #[inline]
    pub const fn is_check(&self) -> bool {
        self.board.checkers() != 0
    }

    /// The pieces that give check.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let position: Position = "4k3/8/8/8/1b6/8/8/4K3 w - - 0 1".parse()?;
    /// assert!(position.is_check());
    /// assert_eq!(position.checkers().first(), Some(Square::B4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn checkers(&self) -> Bitboard {
        Bitboard(self.board.checkers())
    }

    /// The pieces of `side` that attack `square`, pinned or not.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let defenders = Position::default().attackers(Square::F3, Side::White);
    /// assert!(defenders.into_iter().eq([Square::G1, Square::E2, Square::G2]));
    /// ```
    #[inline]
    pub const fn attackers(&self, square: Square, side: Side) -> Bitboard {
        self.attackers_through(square, side, self.occupied())
    }

    /// Every square that a piece of `side` attacks, whatever stands on it.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let attacked = Position::START.attacked_by(Side::White);
    /// assert!(attacked.contains(Square::H3) && !attacked.contains(Square::H1));
    /// ```
    #[inline]
    #[doc(alias = "threats")]
    pub fn attacked_by(&self, side: Side) -> Bitboard {
        Bitboard(generate::attacked_by(&self.board, side))
    }

    /// The pieces of `side` that would attack `square` if only `occupied` held pieces: the x-ray
    /// attacks of an exchange evaluation.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// // The rook on a1 backs up the one on a2.
    /// let position: Position = "4k3/8/8/8/8/8/R7/R3K3 w - - 0 1".parse()?;
    /// let without_a2 = position.occupied() - Bitboard::from(Square::A2);
    /// assert!(position.attackers_through(Square::A7, Side::White, without_a2).contains(Square::A1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn attackers_through(
        &self,
        square: Square,
        side: Side,
        occupied: Bitboard,
    ) -> Bitboard {
        Bitboard(self.board.attackers(square, side, occupied.0) & occupied.0)
    }

    /// The pieces of `side` that alone shield their king from a slider.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let position: Position = "4k3/8/8/8/1b6/2N5/8/4K3 w - - 0 1".parse()?;
    /// assert_eq!(position.pinned(Side::White), Bitboard::from(Square::C3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn pinned(&self, side: Side) -> Bitboard {
        let board = self.board_with_turn(side);
        let (shields, _) = generate::pins_and_checkers(&board);
        Bitboard(shields & board.us)
    }

    #[inline]
    fn board_with_turn(&self, side: Side) -> Board {
        if side == self.board.side { self.board } else { self.board.pass() }
    }
}

/// Some of the moves, and what a move does.
impl Position {
    #[inline]
    pub(crate) fn select(&self, selection: Selection) -> MoveList {
        let mut moves = MoveList::default();
        generate::list_some(&self.board, selection, &mut moves);
        moves
    }

    /// The legal moves that take a piece, en passant included.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let position: Position = "4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1".parse()?;
    /// assert_eq!(position.captures()[..], [position.parse_move("exd5")?]);
    /// assert_eq!(position.quiet_moves().len(), position.count_moves() - 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn captures(&self) -> MoveList {
        let mut moves = MoveList::default();
        self.generate_captures(&mut moves);
        moves
    }

    /// Clears `out` and fills it with the [captures](Self::captures), which saves copying a list.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let position: Position = "7k/P7/8/3p4/4P3/8/8/K7 w - - 0 1".parse()?;
    /// let mut moves = MoveList::default();
    /// position.generate_captures(&mut moves);
    /// assert_eq!(moves[..], [Move::new(Square::E4, Square::D5)]);
    /// # Ok::<(), chess_rules::ParsePositionError>(())
    /// ```
    #[inline]
    pub fn generate_captures(&self, out: &mut MoveList) {
        generate::list_captures(&self.board, 0, out);
    }

    /// Clears `out` and fills it with the captures and all promotions, as a quiescence search wants.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let position: Position = "7k/P7/8/3p4/4P3/8/8/K7 w - - 0 1".parse()?;
    /// let mut moves = MoveList::default();
    /// position.generate_captures_and_promotions(&mut moves);
    /// assert_eq!(moves.len(), 1 + 4);
    /// # Ok::<(), chess_rules::ParsePositionError>(())
    /// ```
    #[inline]
    pub fn generate_captures_and_promotions(&self, out: &mut MoveList) {
        generate::list_captures(&self.board, BACK_RANKS, out);
    }

    /// Clears `out` and fills it with the legal moves whose [`from`](Move::from) and
    /// [`to`](Move::to) are in these sets. Castling goes to the rook's square, and a capture en
    /// passant to the empty one.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let start = Position::default();
    /// let mut moves = MoveList::default();
    /// start.generate_masked(start.by_role(Role::Knight), Square::F3.into(), &mut moves);
    /// assert_eq!(moves[..], [Move::new(Square::G1, Square::F3)]);
    /// ```
    #[inline]
    pub fn generate_masked(&self, from: Bitboard, to: Bitboard, out: &mut MoveList) {
        generate::list_some(&self.board, Selection::between(&self.board, from.0, to.0), out);
    }

    /// The legal moves that take nothing, castling and promotions by a step included.
    #[inline]
    pub fn quiet_moves(&self) -> MoveList {
        self.select(Selection::quiet(&self.board))
    }

    /// Replaces the contents of `out` with the [`quiet_moves`](Self::quiet_moves).
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let mut moves = MoveList::default();
    /// Position::START.generate_quiet(&mut moves);
    /// assert_eq!(moves.len(), 20);
    /// ```
    #[inline]
    pub fn generate_quiet(&self, out: &mut MoveList) {
        generate::list_some(&self.board, Selection::quiet(&self.board), out);
    }

    /// Whether `mv` is legal here. It may be any move, such as a killer or one from a hash table.
    /// [`check`](GameState::check) is slower, and says why not.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// assert!(Position::START.is_legal(Move::new(Square::E2, Square::E4)));
    /// assert!(!Position::START.is_legal(Move::new(Square::D1, Square::H5)));
    /// ```
    #[inline]
    pub fn is_legal(&self, mv: Move) -> bool {
        self.board.is_legal(mv)
    }

    /// The wing on which a legal move castles, if it does.
    #[inline]
    pub const fn castling_wing(&self, mv: Move) -> Option<Wing> {
        if self.board.us & mv.to().bit() != 0 { Some(Wing::of(mv.from(), mv.to())) } else { None }
    }

    /// Whether a legal move takes en passant.
    #[inline]
    pub const fn is_en_passant(&self, mv: Move) -> bool {
        self.board.takes_passer(mv.from(), mv.to())
    }

    /// The role of the piece that a legal move takes.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let position: Position = "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2".parse()?;
    /// let mv = position.parse_move("exd6")?;
    /// assert!(position.is_en_passant(mv));
    /// assert_eq!(position.captured(mv), Some(Role::Pawn));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn captured(&self, mv: Move) -> Option<Role> {
        if self.board.them() & mv.to().bit() != 0 {
            self.board.men.role_at(mv.to())
        } else if self.is_en_passant(mv) {
            Some(Role::Pawn)
        } else {
            None
        }
    }

    /// Whether a legal move is a capture or a pawn's, and so sets the halfmove clock to 0.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let start = Position::default();
    /// assert!(start.resets_clock(start.parse_move("e4")?));
    /// # Ok::<(), chess_rules::ParseMoveError>(())
    /// ```
    #[inline]
    #[doc(alias = "is_zeroing")]
    pub const fn resets_clock(&self, mv: Move) -> bool {
        self.board.resets_clock(mv)
    }

    /// Whether no position up to this one can occur again after a legal move. It resets the clock, or
    /// gives up a right to castle or to take en passant.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let position: Position = "4k3/8/8/8/8/8/8/4K2R w K - 0 1".parse()?;
    /// let mv = position.parse_move("Kd1")?;
    /// assert!(position.is_irreversible(mv) && !position.resets_clock(mv));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn is_irreversible(&self, mv: Move) -> bool {
        let lost_rights = self.castling_rooks().0 & !self.board.castling_after(mv);
        self.resets_clock(mv) || self.capturable || lost_rights != 0
    }

    /// Whether a legal move gives check.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let position: Position = "4k3/8/8/8/8/8/4N3/K3R3 w - - 0 1".parse()?;
    /// assert!(position.gives_check(position.parse_move("Nc3")?));
    /// assert!(!position.gives_check(position.parse_move("Kb1")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn gives_check(&self, mv: Move) -> bool {
        self.board.play(mv).checkers() != 0
    }

    /// The position after a null move, which hands over the turn and advances both counters.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// // What does Black threaten?
    /// let position: Position = "r5k1/8/8/8/8/8/5PPP/6K1 w - - 0 1".parse()?;
    /// let passed = position.play_null()?;
    /// assert!(passed.play(passed.parse_move("Ra1")?)?.is_checkmate());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the side to move is in check.
    #[inline]
    pub fn play_null(&self) -> Result<Self, IllegalMove> {
        self.board.check_null()?;
        Ok(Self {
            board: self.board.pass(),
            key: self.key ^ key::TURN ^ key::en_passant(self.en_passant()),
            halfmove_clock: self.halfmove_clock.saturating_add(1),
            fullmove_number: self.fullmove_number.saturating_add(self.board.side as u32),
            capturable: false,
        })
    }
}

/// Two positions are equal when their FEN is.
impl PartialEq for Position {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.repeats(other)
            && self.halfmove_clock == other.halfmove_clock
            && self.fullmove_number == other.fullmove_number
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.key, self.halfmove_clock, self.fullmove_number).hash(state);
    }
}
