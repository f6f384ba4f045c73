//! The position and its queries.

use rules_core::{GameState, Random};

use crate::packed::Pieces;
use crate::{Board, InvalidPosition, Rules, Seat, Spot};

/// The pieces, the turn, the die, the places taken and the rules. The default is the start of
/// `aeroplane` for four.
///
/// Its text is `BOARD PIECES TURN DIE SIXES FINISHED [OPTION...] [left=SEATS]`.
///
/// ```
/// use ludo_rules::prelude::*;
///
/// let position: Position = "cross y,y,y,27/-/y,y,9,20/- 3 6 2 - blocks three-sixes".parse()?;
/// assert_eq!(position.turn(), Turn::Move(Player::SECOND));
/// assert_eq!(position.die(), Some(6));
/// assert_eq!(position.legal_moves().len(), 3);
/// # Ok::<(), ludo_rules::ParsePositionError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) pieces: Pieces,
    pub(crate) rules: Rules,
    pub(crate) turn: Seat,
    /// 0 before the roll.
    pub(crate) die: u8,
    pub(crate) sixes: u8,
    /// The seats that have no place yet, one bit each. `turn` is always one of them.
    pub(crate) playing: u8,
    /// How many have finished. They hold the best places, and those who left hold the worst.
    pub(crate) finishers: u8,
    /// Each seat's place or 0, in four bits.
    pub(crate) places: u16,
}

impl Default for Position {
    fn default() -> Self {
        Self::new(Rules::default())
    }
}

impl Position {
    /// The start of a game, with seat 1 to roll.
    pub fn new(rules: Rules) -> Self {
        Self::start(rules, Seat::FIRST)
    }

    /// The start of a game, with `first` to roll.
    ///
    /// # Errors
    ///
    /// If that seat is not used.
    pub fn starting_with(rules: Rules, first: Seat) -> Result<Self, InvalidPosition> {
        InvalidPosition::check_seat(rules, first).map(|()| Self::start(rules, first))
    }

    /// The start of a game, with the first player drawn by [lot](Random::lot).
    pub fn by_lot<R: Random + ?Sized>(rules: Rules, random: &mut R) -> Self {
        Self::start(rules, rules.seat(random.lot(rules.player_count())).unwrap_or(Seat::FIRST))
    }

    /// The board, the number of players and the options.
    #[inline]
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The board.
    #[inline]
    pub const fn board(&self) -> Board {
        self.rules.board()
    }

    /// Who rolls or moves. When only one player is left, it is that player.
    #[inline]
    pub const fn seat_to_move(&self) -> Seat {
        self.turn
    }

    /// The roll that is to be played, or `None` before it.
    #[inline]
    pub const fn die(&self) -> Option<u8> {
        if self.die == 0 { None } else { Some(self.die) }
    }

    /// The mover's present run of sixes, the shown die included. It is 0 without `three-sixes`.
    #[inline]
    pub const fn sixes(&self) -> u8 {
        self.sixes
    }

    /// A seat's four pieces in rising order. Those of an unused seat are in the yard.
    #[inline]
    pub const fn spots(&self, seat: Seat) -> [Spot; 4] {
        self.pieces.army(self.seats_until(seat))
    }

    /// The seats that have finished, the winner first. The last player is never among them.
    pub fn finished(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        let position = *self;
        (1..=self.finishers).filter_map(move |place| position.seat_in_place(place))
    }

    /// The seats that have left the game, in the order in which they left.
    pub fn left(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        let position = *self;
        let places = self.finishers + 1..=self.player_count();
        places.rev().filter_map(move |place| position.seat_in_place(place))
    }

    fn start(rules: Rules, turn: Seat) -> Self {
        let mut army = [Spot::YARD; 4];
        if rules.board().is_maedn() {
            army[3] = Spot::ENTRY;
        }
        let armies = Seat::ALL.map(|seat| rules.player(seat).map_or([Spot::YARD; 4], |_| army));
        Self::unplaced(rules, armies, turn)
    }

    /// A position before the roll, in which nobody has a place.
    pub(crate) fn unplaced(rules: Rules, armies: [[Spot; 4]; 4], turn: Seat) -> Self {
        let (pieces, playing) =
            (Pieces::new(armies).turned(turn.0), rules.seats().map(Seat::bit).sum());
        Self { pieces, rules, turn, die: 0, sixes: 0, playing, finishers: 0, places: 0 }
    }

    #[inline]
    pub(crate) const fn seats_until(&self, seat: Seat) -> u8 {
        seat.0.wrapping_sub(self.turn.0) % 4
    }

    #[inline]
    pub(crate) const fn place_of(&self, seat: Seat) -> u8 {
        (self.places >> (4 * seat.0) & 15) as u8
    }

    fn seat_in_place(&self, place: u8) -> Option<Seat> {
        self.rules.seats().find(|&seat| self.place_of(seat) == place)
    }

    #[inline]
    pub(crate) const fn is_playing(&self, seat: Seat) -> bool {
        self.playing & seat.bit() != 0
    }

    #[inline(always)]
    pub(crate) const fn is_over(&self) -> bool {
        self.playing & self.playing.wrapping_sub(1) == 0
    }

    #[inline(always)]
    const fn award(&mut self, seat: Seat, place: u8) {
        self.places |= (place as u16) << (4 * seat.0);
        self.playing &= !seat.bit();
    }

    #[inline(always)]
    pub(crate) const fn award_best_place(&mut self, seat: Seat) {
        self.finishers += 1;
        self.award(seat, self.finishers);
    }

    pub(crate) const fn award_worst_place(&mut self, seat: Seat) {
        self.award(seat, self.finishers + self.playing.count_ones() as u8);
    }
}
