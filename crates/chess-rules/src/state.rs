//! Chess as a [`GameState`]: playing, and the ways a game ends.

use core::fmt;

use rules_core::{GameState, Outcome, Player, Playout, Random, Turn};

use crate::board::{Board, Men};
use crate::tables::{SQUARES, has_several, sideways};
use crate::{Bitboard, IllegalMove, Move, MoveList, Position, Role, Side, generate, mating};

/// How a game of chess ends by its rules.
///
/// A [`Position`] knows the first four. The others need a history or a claim, and come from
/// [`Game`](rules_core::Game).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Ending {
    /// The side to move is in check and has no move (FIDE Laws 5.1.1).
    Checkmate,
    /// The side to move is not in check and has no move (FIDE Laws 5.2.1).
    Stalemate,
    /// Besides the kings there is one knight at most, or only bishops, all on one colour. These
    /// are the dead positions of FIDE Laws 5.2.2 that the material alone shows.
    InsufficientMaterial,
    /// Each side has made 75 moves without a capture or pawn move, and the last did not mate
    /// (FIDE Laws 9.6.2).
    SeventyFiveMoves,
    /// The position has occurred five times (FIDE Laws 9.6.1).
    FivefoldRepetition,
    /// Claimed: each side has made 50 moves without a capture or pawn move (FIDE Laws 9.3).
    FiftyMoves,
    /// Claimed: the position has occurred three times (FIDE Laws 9.2).
    ThreefoldRepetition,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
            Self::InsufficientMaterial => "insufficient material",
            Self::SeventyFiveMoves => "75-move rule",
            Self::FivefoldRepetition => "fivefold repetition",
            Self::FiftyMoves => "50-move rule",
            Self::ThreefoldRepetition => "threefold repetition",
        })
    }
}

#[inline]
const fn on_one_color(squares: u64) -> bool {
    squares & Bitboard::DARK.0 == 0 || squares & !Bitboard::DARK.0 == 0
}

#[inline]
const fn is_insufficient(men: &Men) -> bool {
    if (men.pawns() | men.straight()) != 0 {
        return false;
    }
    // With the queens gone, the diagonal sliders are bishops.
    let bishops = men.diagonal();
    if !has_several(men.knights() | bishops) {
        return true;
    }
    men.knights() == 0 && on_one_color(bishops)
}

impl Board {
    pub(crate) fn has_mating_material(&self, side: Side) -> bool {
        let men = &self.men;
        let own = self.men_of(side);
        let others = self.men_of(side.opponent()) & !men.kings();
        if own & (men.pawns() | men.straight()) != 0 {
            true
        } else if own & men.knights() != 0 {
            // A lone knight needs a piece to hem the king in, and a queen would take it.
            has_several(own & !men.kings()) || others & !men.of(Role::Queen) != 0
        } else if own & men.diagonal() != 0 {
            // Bishops of one colour need a piece that can stand on the other and cannot interpose.
            !on_one_color(men.of(Role::Bishop)) || (men.pawns() | men.knights()) != 0
        } else {
            false
        }
    }
}

/// The plies without a capture or pawn move after which a draw may be claimed.
const FIFTY_MOVES: u32 = 100;

/// The plies without a capture or pawn move after which a game is drawn.
pub(crate) const SEVENTY_FIVE_MOVES: u32 = 150;

/// Endings.
impl Position {
    /// Whether the side to move is mated.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let position: Position = "R5k1/5ppp/8/8/8/8/8/4K3 b - - 1 1".parse()?;
    /// assert!(position.is_checkmate());
    /// assert_eq!(position.outcome(), Some(Outcome::win(Side::White.player(), Ending::Checkmate)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && !self.has_moves()
    }

    /// Whether the side to move is stalemated.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let position: Position = "7k/5Q2/8/8/8/8/8/4K3 b - - 0 1".parse()?;
    /// assert!(position.is_stalemate());
    /// assert_eq!(position.outcome(), Some(Outcome::draw(Ending::Stalemate)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn is_stalemate(&self) -> bool {
        !self.has_moves() && !self.is_check()
    }

    /// Whether [neither side has the material to mate](Ending::InsufficientMaterial).
    #[inline]
    pub fn is_insufficient_material(&self) -> bool {
        is_insufficient(&self.board.men)
    }

    /// Whether the pieces on the board would let `side` mate, with the opponent's help.
    pub(crate) fn has_mating_material(&self, side: Side) -> bool {
        self.board.has_mating_material(side)
    }

    /// Whether a pawn or knight is free to move. It settles most positions in a few instructions.
    #[inline]
    fn has_easy_move(&self) -> bool {
        let board = &self.board;
        let men = &self.board.men;
        let (pinned, checkers) = generate::pins_and_checkers(board);
        let free = board.us & !pinned;
        let ahead = (men.pawns() & free).rotate_left(board.side.forward() as u32);
        let pawn_steps = ahead & !men.occupied();
        let pawn_captures = sideways(ahead) & board.them();
        let first_knight = (men.knights() & free).trailing_zeros() as usize;
        let knight_moves = SQUARES[first_knight].knight & !board.us;
        checkers == 0 && (pawn_steps | pawn_captures | knight_moves) != 0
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
        Turn::Move(self.board.side.player())
    }

    #[inline]
    fn generate(&self, out: &mut MoveList) {
        generate::list(&self.board, out);
    }

    #[inline]
    fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        self.board
            .check(mv)
            .map_err(|rule| if self.has_moves() { rule } else { IllegalMove::GameOver })
    }

    #[inline(always)]
    fn play_unchecked(&self, mv: Move) -> Self {
        self.advance(mv)
    }

    /// Insufficient material and the 75-move rule give an outcome but leave the legal moves.
    #[inline]
    fn outcome(&self) -> Option<Outcome<Ending>> {
        if !self.has_moves() {
            if self.is_check() {
                return Some(Outcome::win(self.board.side.opponent().player(), Ending::Checkmate));
            }
            return Some(Outcome::draw(Ending::Stalemate));
        }
        if self.is_insufficient_material() {
            return Some(Outcome::draw(Ending::InsufficientMaterial));
        }
        if self.halfmove_clock >= SEVENTY_FIVE_MOVES {
            return Some(Outcome::draw(Ending::SeventyFiveMoves));
        }
        None
    }

    #[inline]
    fn count_moves(&self) -> usize {
        generate::count(&self.board)
    }

    #[inline]
    fn has_moves(&self) -> bool {
        self.has_easy_move() || self.count_moves() > 0
    }

    /// The Polyglot key, kept up to date move by move.
    ///
    /// It is the key of the position's FEN, so it leaves out an en passant capture that a pin
    /// forbids, which Polyglot itself counts.
    #[inline]
    fn key(&self) -> u64 {
        self.key
    }

    fn perft(&self, depth: u32) -> u64 {
        generate::perft(&self.board, depth)
    }

    /// Generates one move list per ply, and computes the key only for the last position.
    fn playout<R: Random + ?Sized>(&self, random: &mut R, max_plies: u64) -> Playout<Self> {
        let mut board = self.board;
        let mut clock = self.halfmove_clock;
        let mut plies = 0;
        let mut moves = MoveList::default();
        while plies < max_plies && clock < SEVENTY_FIVE_MOVES && !is_insufficient(&board.men) {
            generate::list(&board, &mut moves);
            let mv = match moves.len() {
                0 => break,
                1 => moves[0],
                count => moves[random.below(count as u32) as usize],
            };
            clock = core::hint::select_unpredictable(board.resets_clock(mv), 0, clock + 1);
            board = board.play(mv);
            plies += 1;
        }
        let black_moves = (plies + self.board.side as u64) / 2;
        let black_moves = u32::try_from(black_moves).unwrap_or(u32::MAX);
        let fullmove_number = self.fullmove_number.saturating_add(black_moves);
        Playout::new(Self::from_board(board, clock, fullmove_number), plies)
    }

    #[inline]
    fn repeats(&self, earlier: &Self) -> bool {
        let facts = |position: &Self| {
            let board = &position.board;
            (board.men, board.us, position.castling_rooks(), board.side, position.en_passant())
        };
        facts(self) == facts(earlier)
    }

    fn claimable_draw(&self, occurrences: u32) -> Option<Ending> {
        if occurrences >= 3 {
            Some(Ending::ThreefoldRepetition)
        } else if self.halfmove_clock >= FIFTY_MOVES {
            Some(Ending::FiftyMoves)
        } else {
            None
        }
    }

    fn automatic_draw(&self, occurrences: u32) -> Option<Ending> {
        if occurrences >= 5 { Some(Ending::FivefoldRepetition) } else { None }
    }

    /// Both players must have moved (FIDE Laws 5.2.3).
    fn forbids_early_draws(&self) -> bool {
        self.fullmove_number <= 1
    }

    /// A player who cannot mate wins neither by resignation nor on time (FIDE Laws 5.1.2, 6.9).
    fn can_win(&self, player: Player) -> bool {
        Side::from_player(player).is_some_and(|side| self.has_mating_material(side))
    }

    /// It finds locked pawns, and forced lines that end in stalemate, in the wrong mate or with too
    /// little material. [`Position::can_mate`] proves more, and takes longer.
    fn is_proved_unable_to_win(&self, player: Player) -> bool {
        Side::from_player(player).is_none_or(|side| mating::is_hopeless(&self.board, side))
    }
}
