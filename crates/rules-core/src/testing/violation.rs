//! What the kit reports.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;

/// One of the promises that a game makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Check {
    /// There are one to eight players, and the turn and the outcome fit them.
    Players,
    /// `generate` clears its list, and gives what `legal_moves` gives.
    Generate,
    /// No move is listed twice.
    NoDuplicates,
    /// `count_moves`, `has_moves` and `perft` agree with the list.
    Count,
    /// `check` and `play` accept the listed moves and no others.
    Legality,
    /// A position without moves has an outcome, and one with an outcome has none unless it is a draw.
    Outcome,
    /// Every roll has a positive weight, the weights add up within a `u32`, and a move's is 1.
    Weights,
    /// `random_move` and `playout` choose as the provided methods do.
    RandomMove,
    /// Equal positions have equal hashes and repeat each other, and those that repeat have equal keys.
    Key,
    /// A position's text reads back as that position.
    PositionText,
    /// A move's text is one line, and reads back as that move. Only legal moves are read.
    MoveText,
    /// A player who leaves takes the worst free place, and places agree with the outcome.
    Leaving,
    /// The diagram can be drawn from every view, and a move's cells are on it.
    Diagram,
    /// A saved game loads as the same game.
    Save,
    /// Following the choices of move entry reaches exactly the legal moves, and never a dead end.
    Choices,
    /// A move's effects turn the pieces into those of the next position.
    Effects,
    /// No two cells overlap in the layout, and every piece and choice is on one of them.
    Layout,
    /// A symmetry maps the legal moves to those of the mapped position.
    Symmetry,
    /// A pass is the only legal move, and an opening roll is a roll.
    Turn,
    /// A player who wins was not said to be unable to.
    CanWin,
    /// The game's name is in lower case, and each variant that it lists has a start.
    Names,
}

impl Check {
    /// The promise, with the methods that make it.
    const fn contract(self) -> &'static str {
        match self {
            Self::Players => {
                "`player_count` is from 1 to 8 and never changes, and `turn` and `outcome` fit it"
            }
            Self::Generate => {
                "`generate` clears its list, and always gives the same moves in the same order"
            }
            Self::NoDuplicates => "`generate` lists each move once",
            Self::Count => "`count_moves`, `has_moves` and `perft` agree with `generate`",
            Self::Legality => {
                "`check` and `play` accept the listed moves and no others, and never panic"
            }
            Self::Outcome => {
                "a position without moves has an `outcome`, and one with an outcome has no moves \
                 unless it is a draw"
            }
            Self::Weights => {
                "`weight` is positive for a roll and 1 for a move, and the sum fits a `u32`"
            }
            Self::RandomMove => {
                "`playout_move` is legal, and `random_move` and `playout` choose as the provided \
                 methods do"
            }
            Self::Key => {
                "equal positions have one `Hash` and repeat each other, and those of which \
                 `repeats` is true have one `key`, turn and set of moves"
            }
            Self::PositionText => "`Display` gives one line, which `FromStr` reads back exactly",
            Self::MoveText => {
                "`move_text` gives one line for any move, and `parse_move` reads it back and \
                 returns only legal moves"
            }
            Self::Leaving => {
                "`after_leaving` gives the worst free `place`, and places agree with `outcome`"
            }
            Self::Diagram => "`diagram` is plain lines from every view, and shows `move_cells`",
            Self::Save => "the texts of a game's positions and moves load as the same game",
            Self::Choices => "the choices reach exactly the legal moves, and never a dead end",
            Self::Effects => "a move's effects give the pieces of the next position",
            Self::Layout => "no two cells overlap, and every piece and choice is on one",
            Self::Symmetry => "a symmetry maps the legal moves to those of the mapped position",
            Self::Turn => {
                "`is_pass` is true only of a lone move, and `is_opening_roll` only at a roll"
            }
            Self::CanWin => "`can_win` and `is_proved_unable_to_win` never rule out a winner",
            Self::Names => "`NAME` is in lower case, and `variant` knows each of `VARIANTS`",
        }
    }
}

/// A broken promise, and where it was seen.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {check:?} check failed: {detail}, in {position}\nThe contract: {}.", check.contract())]
#[non_exhaustive]
pub struct Violation {
    /// Which promise.
    pub check: Check,
    /// What went wrong.
    pub detail: String,
    /// The position, as `Debug` shows it.
    pub position: String,
}

pub(super) fn ensure(
    holds: bool,
    check: Check,
    position: &impl fmt::Debug,
    detail: fmt::Arguments<'_>,
) -> Result<(), Violation> {
    if holds {
        return Ok(());
    }
    Err(Violation { check, detail: detail.to_string(), position: format!("{position:?}") })
}
