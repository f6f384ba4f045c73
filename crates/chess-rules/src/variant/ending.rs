//! How a game of a variant ends.

use core::fmt;

use rules_core::{Coded, Message, Outcome};

use super::Variant;
use super::board::VariantBoard;
use crate::board::back_rank;
use crate::tables::SQUARES;
use crate::{Bitboard, Side, Square};

/// The four centre squares.
pub(crate) const HILL: u64 =
    Square::D4.bit() | Square::E4.bit() | Square::D5.bit() | Square::E5.bit();

/// The rank to which both kings race.
const GOAL: u64 = back_rank(Side::Black);

pub(crate) const CHECKS_TO_WIN: u8 = 3;

/// How a game ends by its rules: the [endings of standard chess](crate::Ending), and those of the
/// variants.
///
/// ```
/// use chess_rules::variant::prelude::*;
///
/// let position: Position = "4k3/8/8/8/3K4/8/8/8 b - - 0 1 king-of-the-hill".parse()?;
/// let outcome = position.outcome().unwrap();
/// assert_eq!(outcome, Outcome::win(Player::FIRST, Ending::KingOnTheHill));
/// assert_eq!(outcome.reason().to_string(), "king on the hill");
/// # Ok::<(), chess_rules::ParsePositionError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Ending {
    /// The side to move is in check and has no move.
    Checkmate,
    /// The side to move is not in check and has no move. It wins in antichess, and draws elsewhere.
    Stalemate,
    /// Neither side has the material to win.
    InsufficientMaterial,
    /// Each side has made 75 moves without a capture or pawn move. Crazyhouse has no such rule.
    SeventyFiveMoves,
    /// The position has occurred five times.
    FivefoldRepetition,
    /// Claimed: each side has made 50 moves without a capture or pawn move. Crazyhouse has no such
    /// rule.
    FiftyMoves,
    /// Claimed: the position has occurred three times.
    ThreefoldRepetition,
    /// Antichess: the winner has no piece left.
    AllPiecesLost,
    /// Atomic: the loser's king has exploded.
    KingExploded,
    /// Horde: White has no piece left.
    HordeCaptured,
    /// King of the Hill: the winner's king is on a centre square.
    KingOnTheHill,
    /// Racing Kings: a king is on the eighth rank. It is a draw if both are.
    RaceFinished,
    /// Three-check: the winner has given the third check.
    ThirdCheck,
}

impl From<crate::Ending> for Ending {
    #[inline]
    fn from(ending: crate::Ending) -> Self {
        match ending {
            crate::Ending::Checkmate => Self::Checkmate,
            crate::Ending::Stalemate => Self::Stalemate,
            crate::Ending::InsufficientMaterial => Self::InsufficientMaterial,
            crate::Ending::SeventyFiveMoves => Self::SeventyFiveMoves,
            crate::Ending::FivefoldRepetition => Self::FivefoldRepetition,
            crate::Ending::FiftyMoves => Self::FiftyMoves,
            crate::Ending::ThreefoldRepetition => Self::ThreefoldRepetition,
        }
    }
}

impl Coded for Ending {
    fn message(&self) -> Message {
        match self {
            Self::Checkmate => crate::Ending::Checkmate.message(),
            Self::Stalemate => crate::Ending::Stalemate.message(),
            Self::InsufficientMaterial => crate::Ending::InsufficientMaterial.message(),
            Self::SeventyFiveMoves => crate::Ending::SeventyFiveMoves.message(),
            Self::FivefoldRepetition => crate::Ending::FivefoldRepetition.message(),
            Self::FiftyMoves => crate::Ending::FiftyMoves.message(),
            Self::ThreefoldRepetition => crate::Ending::ThreefoldRepetition.message(),
            Self::AllPiecesLost => Message::new("all-pieces-lost", "all pieces lost"),
            Self::KingExploded => Message::new("king-exploded", "king exploded"),
            Self::HordeCaptured => Message::new("horde-captured", "horde captured"),
            Self::KingOnTheHill => Message::new("king-on-the-hill", "king on the hill"),
            Self::RaceFinished => Message::new("race-finished", "race finished"),
            Self::ThirdCheck => Message::new("third-check", "third check"),
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message().text)
    }
}

impl VariantBoard {
    /// Whether the variant's own ending has come, which leaves no legal move.
    #[inline(always)]
    pub(crate) fn is_decided(&self) -> bool {
        let board = &self.board;
        let kings = board.men.kings();
        match self.extras.variant {
            Variant::Standard | Variant::Crazyhouse => false,
            Variant::Antichess => board.us == 0 || board.them() == 0,
            Variant::Atomic => kings & board.us == 0 || kings & board.them() == 0,
            Variant::Horde => board.men_of(Side::White) == 0,
            Variant::KingOfTheHill => kings & HILL != 0,
            Variant::RacingKings => kings & GOAL != 0 && !self.black_can_follow(),
            Variant::ThreeCheck => self.extras.checks.contains(&CHECKS_TO_WIN),
        }
    }

    /// The result by the variant's own ending, if that has come.
    pub(super) fn decision(&self) -> Option<Outcome<Ending>> {
        if !self.is_decided() {
            return None;
        }
        let white = self.board.men_of(Side::White);
        let kings = self.board.men.kings();
        let (white_wins, ending) = match self.extras.variant {
            Variant::Standard | Variant::Crazyhouse => return None,
            Variant::Antichess => (white == 0, Ending::AllPiecesLost),
            Variant::Atomic => (kings & white != 0, Ending::KingExploded),
            Variant::Horde => (false, Ending::HordeCaptured),
            Variant::KingOfTheHill => (kings & white & HILL != 0, Ending::KingOnTheHill),
            Variant::RacingKings if kings & !GOAL == 0 => {
                return Some(Outcome::draw(Ending::RaceFinished));
            }
            Variant::RacingKings => (kings & white & GOAL != 0, Ending::RaceFinished),
            Variant::ThreeCheck => {
                (self.extras.checks[Side::White as usize] == CHECKS_TO_WIN, Ending::ThirdCheck)
            }
        };
        let winner = if white_wins { Side::White } else { Side::Black };
        Some(Outcome::win(winner.player(), ending))
    }

    /// Whether Black is to move and can bring its king to the goal, to make up for moving second.
    fn black_can_follow(&self) -> bool {
        let board = &self.board;
        if board.side == Side::White || board.king().bit() & GOAL != 0 {
            return false;
        }
        let steps = Bitboard(SQUARES[board.king().index()].king & GOAL & !board.us);
        steps.into_iter().any(|to| board.attackers(to, Side::White, board.men.occupied()) == 0)
    }
}
