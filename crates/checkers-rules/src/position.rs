//! The position and the rules of play.

use alloc::vec::Vec;
use core::fmt;

use rules_core::{__mix as mix, GameState, Outcome, Turn};

use crate::board::{Board, Found};
use crate::{IllegalMove, Move, MoveList, Piece, Role, Rules, Side, Square, Squares, Step, cpu};

/// Forty moves by each player.
const QUIET_LIMIT: u32 = 80;

/// The pieces, the side to move, the rules and the count toward the 40-move rule.
///
/// Its text is PDN's FEN, followed by any of `giveaway`, `optional-capture` and `quiet=N`.
///
/// ```
/// use checkers_rules::prelude::*;
///
/// let position: Position = "B:W14,15,22,23:B10".parse()?;
/// let texts: Vec<_> = position.legal_moves().iter().map(|&mv| position.move_text(mv)).collect();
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

/// How the rules end a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Ending {
    /// The side to move has no pieces. It loses, or in Giveaway wins.
    NoPieces,
    /// The side to move has pieces but no move. It loses, or in Giveaway wins.
    Blocked,
    /// A draw: the position has occurred three times.
    Repetition,
    /// A draw: in forty moves by each side no man has moved and nothing was taken.
    FortyMoves,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoPieces => "no pieces left",
            Self::Blocked => "no move left",
            Self::Repetition => "threefold repetition",
            Self::FortyMoves => "40-move rule",
        })
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::new(Rules::ENGLISH)
    }
}

impl Found {
    #[inline(always)]
    fn to_move(self) -> Move {
        Move::pack(self.from.trailing_zeros(), self.to.trailing_zeros(), self.victims, self.route)
    }
}

impl Position {
    /// The start position under these rules.
    pub const fn new(rules: Rules) -> Self {
        let board = Board { us: 0xff | 0xf << 9, them: 0xf << 22 | 0xff << 27, kings: 0 };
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
    #[inline]
    pub const fn quiet_plies(&self) -> u32 {
        self.quiet
    }

    /// The squares of one side's pieces.
    #[inline]
    pub fn by_side(&self, side: Side) -> Squares {
        Squares(if side == self.side { self.board.us } else { self.board.them })
    }

    /// The squares of one side's men, or of its kings.
    #[inline]
    pub fn by_piece(&self, piece: Piece) -> Squares {
        let role = if piece.role == Role::King { self.board.kings } else { !self.board.kings };
        Squares(self.by_side(piece.side).0 & role)
    }

    /// What stands on `square`.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let side =
            [Side::Black, Side::White].into_iter().find(|&s| self.by_side(s).contains(square))?;
        let role = if self.board.kings & square.bit() != 0 { Role::King } else { Role::Man };
        Some(Piece { side, role })
    }

    /// Whether the side to move has a jump.
    #[inline]
    pub const fn can_capture(&self) -> bool {
        self.board.can_jump(self.side)
    }

    /// The jumps of the side to move.
    #[inline]
    pub fn captures(&self) -> MoveList {
        let mut list = MoveList::default();
        self.board.each_jump(self.side, |found| list.push(found.to_move()));
        list
    }

    /// The legal moves of the piece on `square`.
    pub fn moves_from(&self, square: Square) -> MoveList {
        self.legal_moves().iter().copied().filter(|mv| mv.from() == square).collect()
    }

    /// The legs of a move, in order, with their victims.
    pub fn steps(&self, mv: Move) -> Vec<Step> {
        mv.steps().collect()
    }

    /// Whether a legal move makes a king.
    pub fn crowns(&self, mv: Move) -> bool {
        self.board.kings & mv.from().bit() == 0 && matches!(mv.to().row(), 0 | 7)
    }

    /// The same game with the board turned round and the colours exchanged.
    #[must_use]
    pub fn rotate(&self) -> Self {
        let Board { us, them, kings } = self.board;
        let [us, them, kings] = [us, them, kings].map(|set| set.reverse_bits() >> 29);
        Self { board: Board { us, them, kings }, side: self.side.opponent(), ..*self }
    }
}

impl GameState for Position {
    type Move = Move;
    type Moves = MoveList;
    type Illegal = IllegalMove;
    type Ending = Ending;

    #[inline]
    fn player_count(&self) -> u8 {
        2
    }

    #[inline]
    fn turn(&self) -> Turn {
        Turn::Move(self.side.player())
    }

    #[inline]
    fn generate(&self, out: &mut MoveList) {
        out.clear();
        let optional = self.rules.is_capture_optional();
        self.board.each_move(self.side, optional, |found| out.push(found.to_move()));
    }

    #[inline]
    fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        self.check_start(mv)?;
        self.check_finished(mv)
    }

    #[inline]
    fn play_unchecked(&self, mv: Move) -> Self {
        let from = mv.from().bit();
        let is_quiet = self.board.kings & from != 0 && !mv.is_capture();
        Self {
            board: self.board.play(from, mv.to().bit(), mv.taken()),
            quiet: if is_quiet { self.quiet.saturating_add(1) } else { 0 },
            side: self.side.opponent(),
            rules: self.rules,
        }
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome<Ending>> {
        if self.has_moves() {
            return None;
        }
        let winner = if self.rules.is_giveaway() { self.side } else { self.side.opponent() };
        let ending = if self.board.us == 0 { Ending::NoPieces } else { Ending::Blocked };
        Some(Outcome::win(winner.player(), ending))
    }

    #[inline]
    fn count_moves(&self) -> usize {
        self.board.count(self.side, self.rules.is_capture_optional()) as usize
    }

    #[inline]
    fn has_moves(&self) -> bool {
        let [down, up] = self.board.steps(self.side);
        down | up != 0 || self.can_capture()
    }

    /// A hash of the pieces, the side to move and the rules.
    #[inline]
    fn key(&self) -> u64 {
        let [black, white] = [Side::Black, Side::White].map(|side| self.by_side(side).to_bits());
        let options = self.side as u64
            | u64::from(self.rules.is_giveaway()) << 1
            | u64::from(self.rules.is_capture_optional()) << 2;
        let rest = Squares(self.board.kings).to_bits() | options << 32;
        mix(mix(black | white << 32).wrapping_add(0x9e37_79b9_7f4a_7c15) ^ rest)
    }

    fn perft(&self, depth: u32) -> u64 {
        cpu::perft(self, depth)
    }

    #[inline]
    fn repeats(&self, earlier: &Self) -> bool {
        Self { quiet: earlier.quiet, ..*self } == *earlier
    }

    fn claimable_draw(&self, occurrences: u32) -> Option<Ending> {
        let repetition = (occurrences >= 3).then_some(Ending::Repetition);
        let forty_moves = (self.quiet >= QUIET_LIMIT).then_some(Ending::FortyMoves);
        repetition.or(forty_moves).filter(|_| self.has_moves())
    }
}
