//! Checkers as a [`GameState`]: playing, and the ways a game ends.

use core::fmt;

use rules_core::support::mix;
use rules_core::{GameState, Outcome, Turn};

use crate::{IllegalMove, Move, MoveList, Position, Side, Squares, generate};

/// The increment of SplitMix64.
const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// Forty moves by each player.
const QUIET_LIMIT: u32 = 80;

/// How the rules end a game, after the definitions of a win and of a draw in the WCDF Rules.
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
        (down | up) != 0 || self.can_capture()
    }

    /// A hash of the pieces, the side to move and the rules.
    #[inline]
    fn key(&self) -> u64 {
        let [black, white] = [Side::Black, Side::White].map(|side| self.by_side(side).to_bits());
        let giveaway = u64::from(self.rules.is_giveaway());
        let optional_capture = u64::from(self.rules.is_capture_optional());
        let options = self.side as u64 | (giveaway << 1) | (optional_capture << 2);
        let pieces = black | (white << 32);
        let rest = Squares(self.board.kings).to_bits() | (options << 32);
        mix(mix(pieces).wrapping_add(GOLDEN_GAMMA) ^ rest)
    }

    fn perft(&self, depth: u32) -> u64 {
        generate::perft(self, depth)
    }

    #[inline]
    fn repeats(&self, earlier: &Self) -> bool {
        Self { quiet: earlier.quiet, ..*self } == *earlier
    }

    fn claimable_draw(&self, occurrences: u32) -> Option<Ending> {
        let draw = if occurrences >= 3 {
            Ending::Repetition
        } else if self.quiet >= QUIET_LIMIT {
            Ending::FortyMoves
        } else {
            return None;
        };
        // A position without a move is decided, and so cannot be claimed.
        if self.has_moves() { Some(draw) } else { None }
    }
}
