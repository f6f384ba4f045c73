//! Why a move is refused.

use crate::{Cell, HouseRule, Move, Position, Seat, Spot};

/// The rule that a move breaks. Spots are as the mover counts them.
///
/// ```
/// use ludo_rules::IllegalMove;
/// use ludo_rules::prelude::*;
///
/// let start = Position::default();
/// assert_eq!(start.check("y-0".parse()?), Err(IllegalMove::RollDue));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The die has not been rolled.
    #[error("the die must be rolled first, and a roll is 1 to 6")]
    RollDue,
    /// The last roll has not been played.
    #[error("the die already shows {pips}, which must be played before the next roll")]
    #[non_exhaustive]
    MoveDue {
        /// What the die shows.
        pips: u8,
    },
    /// A player who can move must do so.
    #[error("a player may pass only when no piece can move")]
    MustMove,
    /// Under `three-sixes`, this roll is forfeited.
    #[error("the third 6 in a row is not played, so the only move is a pass (three-sixes)")]
    ThirdSix,
    /// The mover has no piece there.
    #[error("{seat} has no piece on {spot}")]
    #[non_exhaustive]
    NoPiece {
        /// The mover.
        seat: Seat,
        /// Where the move starts.
        spot: Spot,
    },
    /// The roll does not enter a piece.
    #[error("a piece leaves the yard only on a 6, and the die shows {pips}")]
    #[non_exhaustive]
    NeedsSix {
        /// What the die shows.
        pips: u8,
    },
    /// Under `even-entry`, the roll does not enter a piece.
    #[error("a piece leaves the yard only on a 2, 4 or 6, and the die shows {pips}")]
    #[non_exhaustive]
    NeedsEven {
        /// What the die shows.
        pips: u8,
    },
    /// The piece is at the end of its way.
    #[error("the piece on {spot} is home and never moves again")]
    #[non_exhaustive]
    AlreadyHome {
        /// Where it stands.
        spot: Spot,
    },
    /// The roll would take the piece beyond home.
    #[error("home needs the exact number, and a {pips} from {from} overshoots it")]
    #[non_exhaustive]
    Overshoots {
        /// Where the piece stands.
        from: Spot,
        /// What the die shows.
        pips: u8,
    },
    /// Under `blocks`, a rival's block is in the way.
    #[error("{owner} has a block on {spot}, which can be neither landed on nor passed")]
    #[non_exhaustive]
    Blocked {
        /// Where the block is.
        spot: Spot,
        /// Whose it is.
        owner: Seat,
    },
    /// On `maedn`, the piece would land on another of its seat.
    #[error("the mover's own piece occupies {spot}, and pieces never share a square on this board")]
    #[non_exhaustive]
    OwnPiece {
        /// Where it would land.
        spot: Spot,
    },
    /// On `maedn`, entering goes before other moves.
    #[error("a piece waiting in the yard must enter when it can")]
    MustEnter,
    /// On `maedn`, clearing the entry goes before other moves.
    #[error("the piece on 0 must move off to clear the start while another waits in the yard")]
    MustClear,
    /// The piece can move, but ends elsewhere.
    #[error("a {pips} takes the piece from {from} to {lands}, not to {to}")]
    #[non_exhaustive]
    WrongEnd {
        /// Where the piece stands.
        from: Spot,
        /// The end that was given.
        to: Spot,
        /// Where the piece really ends.
        lands: Spot,
        /// What the die shows.
        pips: u8,
    },
    /// A move is entered from or to a cell where the mover's pieces never stand.
    #[error("{cell} is not on the track of {seat}, whose turn it is")]
    #[non_exhaustive]
    OffTrack {
        /// The mover.
        seat: Seat,
        /// The cell.
        cell: Cell,
    },
}

impl Position {
    /// Checks a piece's move or a pass, once the die is shown.
    pub(crate) fn check_play(&self, mv: Move) -> Result<(), IllegalMove> {
        let movable = self.movable();
        let Some((from, to)) = mv.ends() else {
            return if movable == 0 { Ok(()) } else { Err(IllegalMove::MustMove) };
        };
        if movable & from.bit() == 0 {
            return Err(self.obstacle(from));
        }
        let lands = self.end_from(from);
        if lands != to {
            return Err(IllegalMove::WrongEnd { from, to, lands, pips: self.die });
        }
        Ok(())
    }

    /// Why the mover's piece on `from`, which is not among the movable ones, cannot play the die.
    fn obstacle(&self, from: Spot) -> IllegalMove {
        let rules = self.rules;
        let pips = self.die;
        let counted = self.counted(from);
        let army = self.pieces.army(0);
        let last = rules.board().last_spot();
        let blocks_in_way = self.blocks().filter(|&(_, spot)| from < spot && spot <= counted);
        let nearest_block = blocks_in_way.min_by_key(|&(_, spot)| spot);
        if self.sixes == 3 {
            IllegalMove::ThirdSix
        } else if !army.contains(&from) {
            IllegalMove::NoPiece { seat: self.turn, spot: from }
        } else if from == Spot::YARD && !rules.enters(pips) {
            if rules.has(HouseRule::EvenEntry) {
                IllegalMove::NeedsEven { pips }
            } else {
                IllegalMove::NeedsSix { pips }
            }
        } else if from == last {
            IllegalMove::AlreadyHome { spot: from }
        } else if counted > last {
            IllegalMove::Overshoots { from, pips }
        } else if rules.has(HouseRule::Blocks)
            && let Some((owner, spot)) = nearest_block
        {
            IllegalMove::Blocked { spot, owner }
        } else if army.contains(&counted) {
            IllegalMove::OwnPiece { spot: counted }
        } else if self.movable() == Spot::YARD.bit() {
            IllegalMove::MustEnter
        } else {
            IllegalMove::MustClear
        }
    }
}
