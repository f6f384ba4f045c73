//! Draughts as a [`GameState`]: playing, and the ways a game ends.

use core::fmt;

use rules_core::support::{Format2, mix};
use rules_core::{GameState, Outcome, Turn};

use crate::rules::Goal;
use crate::set::Set;
use crate::{IllegalMove, Move, MoveList, Position, Side, format_2, generate};

/// How the rules end a game. Which draws there are, and after how many moves, depends on the variant.
///
/// ```
/// use draughts_rules::prelude::*;
///
/// let position: Position = "B:WK1:B20 breakthrough".parse()?;
/// assert_eq!(position.outcome(), Some(Outcome::win(Player::FIRST, Ending::FirstKing)));
/// # Ok::<(), draughts_rules::ParsePositionError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Ending {
    /// The side to move has no pieces. It loses, or in antidraughts wins.
    NoPieces,
    /// The side to move has pieces but no move. It loses, or in antidraughts wins.
    Blocked,
    /// In breakthrough, a side has crowned a man and won.
    FirstKing,
    /// A draw: the position has occurred three times, or in Italian draughts four.
    Repetition,
    /// A draw: for too long only kings have moved, and nothing was taken.
    QuietMoves,
    /// A draw: a lone king has held out for long enough.
    LoneKing,
    /// A draw on 8×8: a lone king has held the long diagonal against three pieces for five moves.
    LongDiagonal,
    /// A draw on 8×8: an endgame of four to seven pieces has had no capture or crowning for too long.
    UnchangedMaterial,
    /// A draw in Turkish draughts: each side has one piece.
    OnePieceEach,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoPieces => "no pieces left",
            Self::Blocked => "no move left",
            Self::FirstKing => "first king",
            Self::Repetition => "repetition",
            Self::QuietMoves => "too many king moves without a capture",
            Self::LoneKing => "a lone king held out",
            Self::LongDiagonal => "a lone king held the long diagonal",
            Self::UnchangedMaterial => "too many moves without a capture or a crowning",
            Self::OnePieceEach => "one piece each",
        })
    }
}

impl Position {
    /// The draw that has come about, if it is of this kind. A move that wins goes before a draw.
    fn draw_if(&self, is_claimed: bool, occurrences: u32) -> Option<Ending> {
        if self.variant.table().draws.are_claimed != is_claimed {
            return None;
        }
        self.draw(occurrences).filter(|_| self.has_moves())
    }
}

impl GameState for Position {
    type Move = Move;
    type Moves = MoveList;
    type Illegal = IllegalMove;
    type Ending = Ending;

    const FORMAT_2: Format2<Self> = format_2::RULINGS;

    #[inline]
    fn player_count(&self) -> u8 {
        2
    }

    #[inline]
    fn turn(&self) -> Turn {
        Turn::Move(self.variant.player(self.side))
    }

    #[inline]
    fn generate(&self, out: &mut MoveList) {
        generate::list(self, out);
    }

    #[inline]
    fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        self.check_move(mv)
    }

    #[inline]
    fn play_unchecked(&self, mv: Move) -> Self {
        let found = mv.found();
        let is_quiet = self.board.kings.contains(found.from) && !mv.is_capture();
        let mut next = Self {
            board: self.board.play(self.variant.table(), self.side, found),
            quiet: if is_quiet { self.quiet.saturating_add(1) } else { 0 },
            endgame_plies: [0; 3],
            side: self.side.opponent(),
            variant: self.variant,
        };
        next.endgame_plies = self.endgame_plies_in(&next);
        next
    }

    /// Draws are not among these. They belong to a [`Game`](rules_core::Game).
    #[inline]
    fn outcome(&self) -> Option<Outcome<Ending>> {
        if self.has_moves() {
            return None;
        }
        let goal = self.variant.table().goal;
        let winner = if goal == Goal::NoMove { self.side } else { self.side.opponent() };
        let ending = if goal == Goal::FirstKing && self.board.kings != 0 {
            Ending::FirstKing
        } else if self.board.us == 0 {
            Ending::NoPieces
        } else {
            Ending::Blocked
        };
        Some(Outcome::win(self.variant.player(winner), ending))
    }

    #[inline]
    fn count_moves(&self) -> usize {
        generate::count(self)
    }

    #[inline]
    fn has_moves(&self) -> bool {
        generate::has_moves(self)
    }

    /// A hash of the pieces, the side to move, the variant and the runs of Frisian kings.
    #[inline]
    fn key(&self) -> u64 {
        let sets = [self.pieces_of(Side::White), self.pieces_of(Side::Black), self.board.kings];
        let mut rest = self.side as u64 | (u64::from(self.variant.game_type()) << 1);
        for run in self.board.runs {
            rest = (rest << 16) | (u64::from(run.king) << 8) | u64::from(run.steps);
        }
        let high_bits = sets.iter().fold(0, |bits, set| (bits << 16) | (set >> 64) as u64);
        sets.iter().fold(mix(mix(rest) ^ high_bits), |key, &set| mix(key ^ set as u64))
    }

    fn perft(&self, depth: u32) -> u64 {
        generate::perft(self, depth)
    }

    #[inline]
    fn repeats(&self, earlier: &Self) -> bool {
        self.without_draw_counts() == earlier.without_draw_counts()
    }

    fn claimable_draw(&self, occurrences: u32) -> Option<Ending> {
        self.draw_if(true, occurrences)
    }

    fn automatic_draw(&self, occurrences: u32) -> Option<Ending> {
        self.draw_if(false, occurrences)
    }
}
