//! Building a position from plain data, and the one validation that every position passes.

use alloc::vec::Vec;

use rules_core::support::{InvalidPlaces, Places};

use crate::{Board, HouseRule, Position, Rules, Seat, Spot};

/// A position as plain, unchecked data.
///
/// ```
/// use ludo_rules::Setup;
/// use ludo_rules::prelude::*;
///
/// let mut setup = Setup::new(Rules::new(Variant::Maedn).with_players(2)?);
/// setup.spots[0][0] = "12".parse()?;
/// setup.die = Some(3);
/// assert_eq!(Position::from_setup(&setup)?.to_string(), "maedn y,y,y,12/-/y,y,y,y/- 1 3 0 -");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The board, the number of players and the options.
    pub rules: Rules,
    /// For each [`Seat::index`], its pieces in any order. Those of an unused seat are in the yard.
    pub spots: [[Spot; 4]; 4],
    /// Who rolls or moves.
    pub turn: Seat,
    /// The roll that is to be played.
    pub die: Option<u8>,
    /// Under `three-sixes`, the mover's present run of sixes, the shown die included.
    pub sixes: u8,
    /// The seats that have finished, the winner first. The last player is never listed.
    pub finished: Vec<Seat>,
    /// The seats that have left the game, in the order in which they left.
    pub left: Vec<Seat>,
}

impl Setup {
    /// Every piece in its yard, and seat 1 to roll.
    pub const fn new(rules: Rules) -> Self {
        let spots = [[Spot::YARD; 4]; 4];
        let turn = Seat::FIRST;
        Self { rules, spots, turn, die: None, sixes: 0, finished: Vec::new(), left: Vec::new() }
    }
}

/// Why the rules cannot produce a [`Setup`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidPosition {
    /// An unused seat is to move, has a place, or has a piece outside its yard.
    #[error("{0} is not used in this game")]
    UnusedSeat(Seat),
    /// A piece is beyond the end of the board.
    #[error("{seat} has a piece on {spot}, which is beyond home")]
    #[non_exhaustive]
    BeyondHome {
        /// Whose piece it is.
        seat: Seat,
        /// Where it stands.
        spot: Spot,
    },
    /// On the aeroplane board a piece is on 2, 18 or 22, from which it is always carried on.
    #[error("{seat} has a piece on {spot}, but every piece that lands there jumps or flies on")]
    #[non_exhaustive]
    MidJump {
        /// Whose piece it is.
        seat: Seat,
        /// Where it stands.
        spot: Spot,
    },
    /// On `maedn`, two pieces of one seat are on one square.
    #[error("{seat} has two pieces on {spot}, but pieces never share a square on this board")]
    #[non_exhaustive]
    Stacked {
        /// Whose pieces they are.
        seat: Seat,
        /// Where they stand.
        spot: Spot,
    },
    /// Rivals share a ring square on which one would have captured the other.
    #[error("{} and {} share ring square {square}, which is not safe", seats[0], seats[1])]
    #[non_exhaustive]
    RivalsShare {
        /// The two seats.
        seats: [Seat; 2],
        /// The [ring square](Board::ring_square).
        square: u8,
    },
    /// Two blocks share a safe square, though the first would have kept the second out.
    #[error("{} and {} both have a block on ring square {square}", seats[0], seats[1])]
    #[non_exhaustive]
    TwoBlocks {
        /// The two seats.
        seats: [Seat; 2],
        /// The [ring square](Board::ring_square).
        square: u8,
    },
    /// The die shows no face.
    #[error("a die shows 1 to 6, not {0}")]
    Die(u8),
    /// The run of sixes does not fit the die or the options.
    #[error("the number of sixes in a row is {found}, but it must be {}", match (least, most) {
        (0, 0) => "0 without three-sixes, or while another number is shown",
        (0, _) => "0 to 2 before a roll",
        _ => "1 to 3 while a 6 is shown",
    })]
    #[non_exhaustive]
    Sixes {
        /// The run given.
        found: u8,
        /// The shortest that fits.
        least: u8,
        /// The longest that fits.
        most: u8,
    },
    /// A die or a run of sixes is shown though the game is over.
    #[error("the game is over, so the die must be `-` and the number of sixes 0")]
    RollAfterEnd,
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
    #[error("{0} is listed as finished, but has pieces that are not home")]
    NotFinished(Seat),
    /// A seat has finished on the board, but is not listed.
    #[error("{0} has all its pieces home, but is not listed as finished")]
    UnlistedFinisher(Seat),
    /// A seat has left, but has a piece outside its yard.
    #[error("{0} has left, so its pieces belong in the yard")]
    LeftOnBoard(Seat),
}

impl InvalidPosition {
    pub(crate) fn check_seat(rules: Rules, seat: Seat) -> Result<(), Self> {
        if rules.player(seat).is_none() {
            return Err(Self::UnusedSeat(seat));
        }
        Ok(())
    }
}

impl Setup {
    /// The places that the lists give, which must leave the mover playing.
    fn places(&self) -> Result<Places, InvalidPosition> {
        let finished = self.finished.iter().map(|seat| seat.0);
        let left = self.left.iter().map(|seat| seat.0);
        let refusal = |why| match why {
            InvalidPlaces::UnusedSeat(seat) => InvalidPosition::UnusedSeat(Seat(seat)),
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

    fn check_army(&self, seat: Seat) -> Result<(), InvalidPosition> {
        let board = self.rules.board();
        let army = self.spots[seat.index()];
        for (index, spot) in army.into_iter().enumerate().filter(|&(_, spot)| spot != Spot::YARD) {
            InvalidPosition::check_seat(self.rules, seat)?;
            if self.left.contains(&seat) {
                return Err(InvalidPosition::LeftOnBoard(seat));
            } else if spot > board.last_spot() {
                return Err(InvalidPosition::BeyondHome { seat, spot });
            } else if board.is_maedn() && army[..index].contains(&spot) {
                return Err(InvalidPosition::Stacked { seat, spot });
            } else if board == Board::Aeroplane && matches!(spot.progress(), Some(2 | 18 | 22)) {
                return Err(InvalidPosition::MidJump { seat, spot });
            }
        }
        match (self.finished.contains(&seat), army.iter().all(|&spot| board.is_home(spot))) {
            (true, false) => Err(InvalidPosition::NotFinished(seat)),
            (false, true) => Err(InvalidPosition::UnlistedFinisher(seat)),
            _ => Ok(()),
        }
    }

    fn check_meetings(&self, seats: [Seat; 2]) -> Result<(), InvalidPosition> {
        let board = self.rules.board();
        let squares =
            seats.map(|seat| self.spots[seat.index()].map(|at| board.ring_square(seat, at)));
        for square in squares[0].into_iter().flatten() {
            let counts = squares.map(|army| army.iter().filter(|&&at| at == Some(square)).count());
            match counts {
                [_, 1..=4] if !self.rules.is_safe(square) => {
                    return Err(InvalidPosition::RivalsShare { seats, square });
                }
                [2..=4, 2..=4] if self.rules.has(HouseRule::Blocks) => {
                    return Err(InvalidPosition::TwoBlocks { seats, square });
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn check_die(&self) -> Result<(), InvalidPosition> {
        let (least, most) = match self.die {
            Some(pips @ (0 | 7..)) => return Err(InvalidPosition::Die(pips)),
            None if self.rules.has(HouseRule::ThreeSixes) => (0, 2),
            Some(6) if self.rules.has(HouseRule::ThreeSixes) => (1, 3),
            _ => (0, 0),
        };
        if !(least..=most).contains(&self.sixes) {
            return Err(InvalidPosition::Sixes { found: self.sixes, least, most });
        }
        Ok(())
    }
}

impl Position {
    /// The position that `setup` describes.
    ///
    /// # Errors
    ///
    /// If the rules cannot produce it, such as with rivals on one square that is not safe.
    pub fn from_setup(setup: &Setup) -> Result<Self, InvalidPosition> {
        let mut position = Self::unplaced(setup.rules, setup.spots, setup.turn);
        position.places = setup.places()?;
        for seat in Seat::ALL {
            setup.check_army(seat)?;
            for &rival in &Seat::ALL[..seat.index()] {
                setup.check_meetings([rival, seat])?;
            }
        }
        setup.check_die()?;
        if position.is_over() && (setup.die.is_some() || setup.sixes > 0) {
            return Err(InvalidPosition::RollAfterEnd);
        }
        position.die = setup.die.unwrap_or(0);
        position.sixes = setup.sixes;
        Ok(position)
    }

    /// This position as plain data.
    pub fn to_setup(&self) -> Setup {
        Setup {
            rules: self.rules,
            spots: Seat::ALL.map(|seat| self.spots(seat)),
            turn: self.turn,
            die: self.die(),
            sixes: self.sixes,
            finished: self.finished().collect(),
            left: self.left().collect(),
        }
    }
}
