//! The position and its queries.

use rules_core::Random;
use rules_core::support::Places;

use crate::geometry::Geometry;
use crate::set::{CellSet, Slot};
use crate::{Board, Cell, HouseRule, InvalidPosition, Rules, Seat};

/// The pieces, the turn, the places taken and the rules. The default is the start of `star2`.
///
/// Its text is `BOARD ROWS TURN FINISHED [OPTION...] [left=SEATS]`.
///
/// ```
/// use halma_rules::prelude::*;
///
/// let text = "square8 1111..../111...../11....../1......./.......2/......22/.....222/....2222 2 -";
/// let position: Position = text.parse()?;
/// assert_eq!(position.rules().variant(), Variant::Square8);
/// assert_eq!(position.seat_at("a1".parse()?), Seat::new(1));
/// assert_eq!(position.to_string(), text);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    /// Bit `n` of the number of the seat on each cell, and 0 where it is empty.
    pub(crate) planes: [CellSet; 3],
    pub(crate) rules: Rules,
    pub(crate) turn: Seat,
    /// The seat in `turn` is always still playing.
    pub(crate) places: Places,
}

impl Default for Position {
    fn default() -> Self {
        Self::new(Rules::default())
    }
}

impl Position {
    /// The start of a game, with seat 1 to move.
    ///
    /// ```
    /// use halma_rules::prelude::*;
    ///
    /// let start = Position::new(Rules::new(Variant::Star6));
    /// assert_eq!(start.player_count(), 6);
    /// assert_eq!(start.pieces().count(), 60);
    /// ```
    pub fn new(rules: Rules) -> Self {
        let mut position = Self::empty(rules);
        for seat in rules.seats() {
            let camp = rules.layout().armies[seat.index()].camp;
            for slot in camp.slots() {
                position.toggle(seat, slot);
            }
        }
        position
    }

    /// The start of a game, with `first` to move.
    ///
    /// ```
    /// use halma_rules::prelude::*;
    ///
    /// let rules = Rules::new(Variant::Star3);
    /// let third = Seat::new(3).unwrap();
    /// assert_eq!(Position::starting_with(rules, third)?.seat_to_move(), third);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the variant has no such seat.
    pub fn starting_with(rules: Rules, first: Seat) -> Result<Self, InvalidPosition> {
        InvalidPosition::check_seat(rules, first)?;
        Ok(Self { turn: first, ..Self::new(rules) })
    }

    /// The start of a game, with the first player drawn by [lot](Random::lot).
    ///
    /// ```
    /// use halma_rules::prelude::*;
    ///
    /// let start = Position::by_lot(Rules::new(Variant::Star6), &mut Dice::new(7));
    /// assert_eq!(start.seat_to_move().player(), Dice::new(7).lot(6));
    /// ```
    pub fn by_lot<R: Random + ?Sized>(rules: Rules, random: &mut R) -> Self {
        let first = rules.seat(random.lot(rules.variant().player_count()));
        Self { turn: first.unwrap_or(Seat::FIRST), ..Self::new(rules) }
    }

    /// The variant and options.
    #[inline]
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The board.
    #[inline]
    pub const fn board(&self) -> Board {
        self.rules.board()
    }

    /// Whose turn it is. When only one player is left, it is that player.
    #[inline]
    pub const fn seat_to_move(&self) -> Seat {
        self.turn
    }

    /// Whose piece stands on `cell`.
    #[inline]
    pub fn seat_at(&self, cell: Cell) -> Option<Seat> {
        self.owner(self.geometry().slot(cell)?)
    }

    /// Every piece with its seat, in reading order.
    pub fn pieces(&self) -> impl Iterator<Item = (Cell, Seat)> + Clone + use<> {
        let position = *self;
        self.board().cells().filter_map(move |cell| Some((cell, position.seat_at(cell)?)))
    }

    /// One seat's pieces, in reading order.
    ///
    /// ```
    /// use halma_rules::prelude::*;
    ///
    /// let start = Position::default();
    /// assert!(start.pieces_of(Seat::FIRST).eq(start.rules().camp(Seat::FIRST)));
    /// ```
    pub fn pieces_of(&self, seat: Seat) -> impl Iterator<Item = Cell> + Clone + use<> {
        self.board().cells_in(self.army(seat))
    }

    /// The seats that have finished, the winner first. The last player is never among them.
    pub fn finished(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        self.places.finished().map(Seat)
    }

    /// The seats that have left the game, in the order in which they left.
    ///
    /// ```
    /// use halma_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::new(Rules::new(Variant::Star3)));
    /// game.act(Player::FIRST, Action::Resign)?;
    /// assert!(game.position().left().eq([Seat::FIRST]));
    /// assert_eq!(game.position().pieces().count(), 20);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn left(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        self.places.left().map(Seat)
    }

    /// How far a seat still has to go: 0 if it has no piece outside its target, and more if it has.
    ///
    /// Each piece counts its steps to the target on an empty board, and then the lines of the
    /// target that lie between it and the tip. The count of a filled target is subtracted.
    ///
    /// ```
    /// use halma_rules::prelude::*;
    ///
    /// let start = Position::default();
    /// let next = start.play(start.parse_move("d1:f4")?)?;
    /// assert_eq!(start.distance(Seat::FIRST) - next.distance(Seat::FIRST), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn distance(&self, seat: Seat) -> u32 {
        let army = &self.rules.layout().armies[seat.index()];
        let each = self.army(seat).slots().map(|slot| u32::from(army.remaining[usize::from(slot)]));
        each.sum::<u32>().saturating_sub(army.remaining_at_finish)
    }

    pub(crate) const fn empty(rules: Rules) -> Self {
        Self {
            planes: [CellSet::EMPTY; 3],
            rules,
            turn: Seat::FIRST,
            places: Places::new(rules.seat_bits()),
        }
    }

    #[inline]
    pub(crate) const fn geometry(&self) -> &'static Geometry {
        self.rules.layout().geometry
    }

    #[inline(always)]
    pub(crate) fn occupied(&self) -> CellSet {
        self.planes[0] | self.planes[1] | self.planes[2]
    }

    #[inline(always)]
    pub(crate) fn army(&self, seat: Seat) -> CellSet {
        let matching = |plane: usize| {
            let bit = u64::from((seat.number() >> plane) & 1);
            // All ones where the seat's number has a 0, which inverts the plane.
            let flip = bit.wrapping_sub(1);
            CellSet::by_class(|class| self.planes[plane].0[class] ^ flip)
        };
        matching(0) & matching(1) & matching(2)
    }

    #[inline]
    pub(crate) fn owner(&self, slot: Slot) -> Option<Seat> {
        let bit = |plane: usize| u8::from(self.planes[plane].contains(slot)) << plane;
        Seat::new(bit(0) | bit(1) | bit(2))
    }

    /// Puts a piece on an empty cell, or takes it off again.
    #[inline]
    pub(crate) fn toggle(&mut self, seat: Seat, slot: Slot) {
        for (plane, cells) in self.planes.iter_mut().enumerate() {
            let bit = u64::from((seat.number() >> plane) & 1);
            cells.0[usize::from(slot / 64)] ^= bit << (slot % 64);
        }
    }

    /// Whether the board shows `seat` as finished.
    #[inline]
    pub(crate) fn fills_target(&self, seat: Seat) -> bool {
        let target = self.rules.target_set(seat);
        let holes = target & !self.occupied();
        if !holes.is_empty() {
            return false;
        }
        let arrived = self.army(seat) & target;
        if self.rules.has(HouseRule::AntiSpoiling) {
            !arrived.is_empty()
        } else {
            arrived == target
        }
    }
}
