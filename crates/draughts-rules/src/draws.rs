//! Each variant's draws, and the counts that lead to them.
//!
//! Besides repetition and quiet moves, the rule books limit how long certain endgames may last. Such
//! a count starts after the move that brings its endgame about. It runs on for as long as the same
//! limit applies, whatever moves.
//!
//! A capture that brings a shorter limit into force starts that count, and the longer one runs on
//! beside it. Only the one that ends first matters, so the shorter count starts as far on as it must
//! to end no later than the longer.

use crate::{Ending, Position, Side};

/// The counts of plies that a position keeps for endgames, by their names in position text.
pub(crate) const ENDGAME_COUNTS: [&str; 3] = ["endgame", "diagonal", "balance"];

/// The place of the count against a lone king.
const LONE_KING: usize = 0;

/// The place of the count that a capture or a crowning starts again.
const BALANCE: usize = 2;

/// What one side has.
#[derive(Clone, Copy)]
pub(crate) struct Force {
    pieces: u32,
    kings: u32,
}

/// How the draws of one variant come about. Limits are in moves by each side.
pub(crate) struct Draws {
    /// How often a position must occur.
    occurrences: Option<u32>,
    /// The limit on king moves that take nothing.
    quiet_moves: Option<u32>,
    /// The limit for this force against a lone king.
    against_lone_king: fn(Force) -> Option<u8>,
    /// Whether the rules on the long diagonal and on unchanged forces apply.
    has_sixty_four_endgames: bool,
    is_one_each_drawn: bool,
    /// Whether a draw must be claimed. Otherwise it ends the game by itself.
    pub(crate) are_claimed: bool,
}

pub(crate) const NONE: Draws = Draws {
    occurrences: None,
    quiet_moves: None,
    against_lone_king: |_| None,
    has_sixty_four_endgames: false,
    is_one_each_drawn: false,
    are_claimed: false,
};

pub(crate) const REPETITION_ONLY: Draws = Draws { occurrences: Some(3), ..NONE };

pub(crate) const INTERNATIONAL: Draws = Draws {
    quiet_moves: Some(25),
    against_lone_king: |force| match force {
        Force { pieces: 1..=2, kings: 1.. } => Some(5),
        Force { pieces: 3, kings: 1.. } => Some(16),
        _ => None,
    },
    ..REPETITION_ONLY
};

pub(crate) const SIXTY_FOUR: Draws = Draws {
    quiet_moves: Some(15),
    against_lone_king: |force| match force {
        Force { pieces: 1..=2, kings: 1.. } => Some(5),
        Force { kings: 3.., .. } => Some(15),
        _ => None,
    },
    has_sixty_four_endgames: true,
    ..REPETITION_ONLY
};

pub(crate) const POOL: Draws = Draws {
    quiet_moves: Some(30),
    against_lone_king: |force| match force {
        Force { pieces: 3, kings: 3 } => Some(13),
        _ => None,
    },
    are_claimed: true,
    ..REPETITION_ONLY
};

pub(crate) const ITALIAN: Draws =
    Draws { occurrences: Some(4), quiet_moves: Some(40), are_claimed: true, ..NONE };

pub(crate) const SPANISH: Draws =
    Draws { quiet_moves: Some(20), are_claimed: true, ..REPETITION_ONLY };

pub(crate) const CZECH: Draws = Draws { quiet_moves: Some(15), ..REPETITION_ONLY };

pub(crate) const FRISIAN: Draws = Draws {
    against_lone_king: |force| match force {
        Force { pieces: 1, kings: 1 } => Some(2),
        Force { pieces: 2, kings: 2 } => Some(7),
        _ => None,
    },
    ..NONE
};

pub(crate) const TURKISH: Draws = Draws { is_one_each_drawn: true, ..REPETITION_ONLY };

impl Position {
    fn force(&self, side: Side) -> Force {
        let pieces = self.pieces_of(side);
        Force { pieces: pieces.count_ones(), kings: (pieces & self.board.kings).count_ones() }
    }

    /// For each of the [`ENDGAME_COUNTS`], its limit if it runs here.
    pub(crate) fn endgame_limits(&self) -> [Option<u8>; 3] {
        let draws = &self.variant.table().draws;
        let [white, black] = Side::ALL.map(|side| self.force(side));
        if white.kings == 0 || black.kings == 0 {
            return [None; 3];
        }
        let lone_king = match (white.pieces, black.pieces) {
            (1, _) => Some((Side::White, black)),
            (_, 1) => Some((Side::Black, white)),
            _ => None,
        };
        let endgame = lone_king.and_then(|(_, force)| (draws.against_lone_king)(force));
        if !draws.has_sixty_four_endgames {
            return [endgame, None, None];
        }
        let diagonal = match lone_king {
            Some((side, Force { pieces: 3, .. })) if self.holds_long_diagonal(side) => Some(5),
            _ => None,
        };
        let balance = match white.pieces + black.pieces {
            4..=5 => Some(30),
            6..=7 => Some(60),
            _ => None,
        };
        [endgame, diagonal, balance]
    }

    fn holds_long_diagonal(&self, side: Side) -> bool {
        let diagonal = self.variant.geometry().long_diagonal;
        self.pieces_of(side) & diagonal != 0 && self.pieces_of(side.opponent()) & diagonal == 0
    }

    /// The endgame counts of `next`, which is one move on.
    #[inline]
    pub(crate) fn endgame_plies_in(&self, next: &Self) -> [u8; 3] {
        let board = &self.board;
        if board.us & board.kings == 0 || board.them & board.kings == 0 {
            return [0; 3];
        }
        self.continued_counts(next)
    }

    fn continued_counts(&self, next: &Self) -> [u8; 3] {
        let before = self.endgame_limits();
        if before == [None; 3] {
            return [0; 3];
        }
        let after = next.endgame_limits();
        let ply_later = self.endgame_plies.map(|plies| plies.saturating_add(1));
        // The endgame against a lone king hands its count on only as it ends.
        let ended = before[LONE_KING].filter(|_| before[LONE_KING] != after[LONE_KING]);
        let mut plies = core::array::from_fn(|count| match (after[count], ended) {
            (Some(_), _) if before[count] == after[count] => ply_later[count],
            (Some(shorter), Some(longer)) if shorter < longer => {
                ply_later[LONE_KING].saturating_sub(2 * (longer - shorter))
            }
            _ => 0,
        });
        let material = |position: &Self| {
            (position.board.occupied().count_ones(), position.board.kings.count_ones())
        };
        if material(self) != material(next) {
            plies[BALANCE] = 0;
        }
        plies
    }

    /// The draw that has come about, whether or not the side to move has lost.
    pub(crate) fn draw(&self, occurrences: u32) -> Option<Ending> {
        const ENDINGS: [Ending; 3] =
            [Ending::LoneKing, Ending::LongDiagonal, Ending::UnchangedMaterial];

        let draws = &self.variant.table().draws;
        if draws.occurrences.is_some_and(|needed| occurrences >= needed) {
            return Some(Ending::Repetition);
        }
        for (count, limit) in self.endgame_limits().into_iter().enumerate() {
            if limit.is_some_and(|moves| self.endgame_plies[count] >= 2 * moves) {
                return Some(ENDINGS[count]);
            }
        }
        if draws.quiet_moves.is_some_and(|moves| self.quiet >= 2 * moves) {
            return Some(Ending::QuietMoves);
        }
        let is_one_each = Side::ALL.iter().all(|&side| self.force(side).pieces == 1);
        if draws.is_one_each_drawn && is_one_each && !self.can_capture() {
            return Some(Ending::OnePieceEach);
        }
        None
    }
}
