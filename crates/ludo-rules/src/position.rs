//! The position and its queries.

use rules_core::Random;
use rules_core::support::Places;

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
    /// The seat in `turn` is always still playing.
    pub(crate) places: Places,
}

impl Default for Position {
    fn default() -> Self {
        Self::new(Rules::default())
    }
}

impl Position {
    /// The start of a game, with seat 1 to roll.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// let start = Position::new(Rules::new(Variant::Maedn));
    /// assert_eq!(start.turn(), Turn::Roll(Player::FIRST));
    /// assert!(start.spots(Seat::FIRST).contains(&Spot::ENTRY));
    /// ```
    pub fn new(rules: Rules) -> Self {
        Self::start(rules, Seat::FIRST)
    }

    /// The start of a game, with `first` to roll.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// let rules = Rules::new(Variant::Classic).with_players(2)?;
    /// let [_, second, third, _] = Seat::ALL;
    /// assert_eq!(Position::starting_with(rules, third)?.seat_to_move(), third);
    /// assert!(Position::starting_with(rules, second).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If that seat is not used.
    pub fn starting_with(rules: Rules, first: Seat) -> Result<Self, InvalidPosition> {
        InvalidPosition::check_seat(rules, first)?;
        Ok(Self::start(rules, first))
    }

    /// The start of a game, with the first player drawn by [lot](Random::lot).
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// let rules = Rules::new(Variant::Classic);
    /// let start = Position::by_lot(rules, &mut Dice::new(7));
    /// assert_eq!(start.turn().player(), Dice::new(7).lot(4));
    /// ```
    pub fn by_lot<R: Random + ?Sized>(rules: Rules, random: &mut R) -> Self {
        let first = rules.seat(random.lot(rules.player_count()));
        Self::start(rules, first.unwrap_or(Seat::FIRST))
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
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// let mut position = Position::new(Rules::new(Variant::Classic));
    /// for text in ["6", "y-0", "6", "0-6", "6"] {
    ///     position = position.play(position.parse_move(text)?)?;
    /// }
    /// assert_eq!(position.sixes(), 3);
    /// assert_eq!(position.legal_moves()[..], [Move::PASS]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn sixes(&self) -> u8 {
        self.sixes
    }

    /// A seat's four pieces in rising order. Those of an unused seat are in the yard.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// let position: Position = "cross 27,y,4,y/-/y,y,y,y/- 1 - 0 -".parse()?;
    /// assert_eq!(position.spots(Seat::FIRST).map(Spot::progress), [None, None, Some(4), Some(27)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn spots(&self, seat: Seat) -> [Spot; 4] {
        self.pieces.army(self.seats_until(seat))
    }

    /// The seats that have finished, the winner first. The last player is never among them.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// let position: Position = "cross 55,56,56,56/y,y,y,y/y,y,y,y/- 1 1 0 -".parse()?;
    /// let next = position.play(position.parse_move("55-56")?)?;
    /// assert!(next.finished().eq([Seat::FIRST]));
    /// assert_eq!(next.outcome(), None); // The other two play on.
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn finished(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        self.places.finished().map(Seat)
    }

    /// The seats that have left the game, in the order in which they left.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// game.act(Player::SECOND, Action::Resign)?;
    /// assert!(game.position().left().eq([Seat::ALL[1]]));
    /// assert!(!game.is_over());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn left(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        self.places.left().map(Seat)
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
        let pieces = Pieces::new(armies).turned(turn.0);
        Self { pieces, rules, turn, die: 0, sixes: 0, places: Places::new(rules.seat_bits()) }
    }

    #[inline]
    pub(crate) const fn seats_until(&self, seat: Seat) -> u8 {
        seat.0.wrapping_sub(self.turn.0) % 4
    }

    #[inline(always)]
    pub(crate) const fn is_over(&self) -> bool {
        self.places.is_decided()
    }
}

const _: () = assert!(size_of::<Position>() <= 32, "a larger position slows every playout");
