//! Building a position from plain data, and the one validation that every position passes.

use alloc::vec::Vec;

use rules_core::support::{InvalidPlaces, Places, counted};

use crate::{Board, Cell, HouseRule, Position, Rules, Seat, Variant};

/// A position as plain, unchecked data.
///
/// ```
/// use halma_rules::prelude::*;
///
/// let mut setup = Position::default().to_setup();
/// setup.pieces[0].0 = "i5".parse()?;
/// assert_eq!(Position::from_setup(&setup)?.seat_at("i5".parse()?), Some(Seat::FIRST));
///
/// setup.pieces.pop();
/// let refused = Position::from_setup(&setup).unwrap_err();
/// assert_eq!(refused.to_string(), "seat 2 has 14 pieces, but should have 15");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The variant and options.
    pub rules: Rules,
    /// Each piece's cell and seat, in any order.
    pub pieces: Vec<(Cell, Seat)>,
    /// Whose turn it is.
    pub turn: Seat,
    /// The seats that have finished, the winner first. The last player is never listed.
    pub finished: Vec<Seat>,
    /// The seats that have left the game, in the order in which they left. They have no pieces.
    pub left: Vec<Seat>,
}

impl Setup {
    /// An empty board with seat 1 to move.
    pub const fn new(rules: Rules) -> Self {
        Self {
            rules,
            pieces: Vec::new(),
            turn: Seat::FIRST,
            finished: Vec::new(),
            left: Vec::new(),
        }
    }

    /// The places that the lists give, which must leave the mover playing.
    fn places(&self) -> Result<Places, InvalidPosition> {
        let finished = self.finished.iter().map(|seat| seat.0);
        let left = self.left.iter().map(|seat| seat.0);
        let variant = self.rules.variant();
        let refusal = |why| match why {
            InvalidPlaces::UnusedSeat(seat) => {
                InvalidPosition::NoSuchSeat { seat: Seat(seat), variant }
            }
            InvalidPlaces::ListedTwice(seat) => InvalidPosition::ListedTwice(Seat(seat)),
            _ => InvalidPosition::NobodyLeft,
        };
        let places = Places::from_lists(self.rules.seat_bits(), finished, left).map_err(refusal)?;
        InvalidPosition::check_seat(self.rules, self.turn)?;
        if !places.is_playing(self.turn.0) {
            return Err(InvalidPosition::MoverIsOut(self.turn));
        }
        Ok(places)
    }
}

/// Why a [`Setup`] is not a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidPosition {
    /// A piece stands on a cell that the board does not have.
    #[error("the {board} board has no cell {cell}")]
    #[non_exhaustive]
    OffBoard {
        /// The cell.
        cell: Cell,
        /// The board.
        board: Board,
    },
    /// Two pieces stand on one cell.
    #[error("two pieces stand on {0}")]
    SharedCell(Cell),
    /// The variant does not use this seat.
    #[error("{variant} has no {seat}")]
    #[non_exhaustive]
    NoSuchSeat {
        /// The seat.
        seat: Seat,
        /// The variant.
        variant: Variant,
    },
    /// An army has the wrong size.
    #[error("{seat} has {}, but should have {expected}", counted(*found, "piece"))]
    #[non_exhaustive]
    ArmySize {
        /// Whose army it is.
        seat: Seat,
        /// How many pieces it has.
        found: usize,
        /// The variant's number, or 0 for a seat that has left.
        expected: usize,
    },
    /// A seat is listed more than once as finished or gone.
    #[error("{0} is listed twice among those who finished or left")]
    ListedTwice(Seat),
    /// Every seat is listed as finished or gone.
    #[error("every seat has finished or left, but the last player is never listed")]
    NobodyLeft,
    /// The seat to move has finished or left.
    #[error("{0} is to move, but has finished or left")]
    MoverIsOut(Seat),
    /// A seat is listed as finished, but the board says otherwise.
    #[error("{0} is listed as finished, but has not filled its target")]
    NotFinished(Seat),
    /// A seat has finished on the board, but is not listed.
    #[error("{0} has filled its target, but is not listed as finished")]
    UnlistedFinisher(Seat),
}

impl InvalidPosition {
    pub(crate) fn check_seat(rules: Rules, seat: Seat) -> Result<(), Self> {
        if rules.seat(seat.player()).is_none() {
            return Err(Self::NoSuchSeat { seat, variant: rules.variant() });
        }
        Ok(())
    }
}

impl Position {
    /// The position that `setup` describes.
    ///
    /// # Errors
    ///
    /// If the armies do not fit the variant, or the turn and the places do not fit the board.
    pub fn from_setup(setup: &Setup) -> Result<Self, InvalidPosition> {
        let rules = setup.rules;
        let board = setup.rules.board();
        let mut position = Self::empty(rules);
        for &(cell, seat) in &setup.pieces {
            InvalidPosition::check_seat(rules, seat)?;
            let slot =
                board.geometry().slot(cell).ok_or(InvalidPosition::OffBoard { cell, board })?;
            if position.owner(slot).is_some() {
                return Err(InvalidPosition::SharedCell(cell));
            }
            position.toggle(seat, slot);
        }
        position.places = setup.places()?;
        position.turn = setup.turn;
        for seat in rules.seats() {
            let found = position.army(seat).len();
            let expected =
                if setup.left.contains(&seat) { 0 } else { rules.variant().pieces_each().into() };
            if found != expected {
                return Err(InvalidPosition::ArmySize { seat, found, expected });
            }
        }
        for &seat in &setup.finished {
            if !position.may_have_finished(seat) {
                return Err(InvalidPosition::NotFinished(seat));
            }
        }
        if !position.places.is_decided() {
            for seat in rules.seats() {
                if position.places.is_playing(seat.0) && position.fills_target(seat) {
                    return Err(InvalidPosition::UnlistedFinisher(seat));
                }
            }
        }
        Ok(position)
    }

    /// This position as plain data.
    pub fn to_setup(&self) -> Setup {
        Setup {
            rules: self.rules(),
            pieces: self.pieces().collect(),
            turn: self.seat_to_move(),
            finished: self.finished().collect(),
            left: self.left().collect(),
        }
    }

    /// Under `anti-spoiling` the rivals that filled a target may since have moved out of it.
    fn may_have_finished(&self, seat: Seat) -> bool {
        if self.rules().has(HouseRule::AntiSpoiling) {
            let arrived = self.army(seat) & self.rules().target_set(seat);
            !arrived.is_empty()
        } else {
            self.fills_target(seat)
        }
    }
}
