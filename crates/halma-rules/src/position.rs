//! The position and the course of a game.

use core::fmt;

use rules_core::{__mix as mix, GameState, Outcome, Player, Random, Turn};

use crate::geometry::Geometry;
use crate::set::{CellSet, Slot};
use crate::{
    Board, Cell, HouseRule, IllegalMove, InvalidPosition, Move, MoveList, Rules, Seat, cpu,
    generate,
};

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
    planes: [CellSet; 3],
    rules: Rules,
    pub(crate) turn: Seat,
    /// The seats that have no place yet, one bit each. `turn` is always one of them.
    playing: u8,
    /// Each seat's place, or 0.
    places: [u8; 6],
    /// How many have finished. They hold the best places, and those who left hold the worst.
    finishers: u8,
}

/// How a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Ending {
    /// Every other player has finished or left.
    OnePlayerLeft,
    /// None of the remaining players can move, and they share a place.
    Blocked,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OnePlayerLeft => "all places decided",
            Self::Blocked => "no player can move",
        })
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::new(Rules::default())
    }
}

impl Position {
    /// The start of a game, with seat 1 to move.
    pub fn new(rules: Rules) -> Self {
        let mut position = Self::empty(rules);
        for seat in rules.seats() {
            let camp = rules.layout().armies[seat.index()].camp;
            camp.slots().for_each(|slot| position.toggle(seat, slot));
        }
        position
    }

    /// The start of a game, with `first` to move.
    ///
    /// # Errors
    ///
    /// If the variant has no such seat.
    pub fn starting_with(rules: Rules, first: Seat) -> Result<Self, InvalidPosition> {
        InvalidPosition::check_seat(rules, first)?;
        Ok(Self { turn: first, ..Self::new(rules) })
    }

    /// The start of a game, with the first player drawn by [lot](Random::lot).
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
    pub fn pieces_of(&self, seat: Seat) -> impl Iterator<Item = Cell> + Clone + use<> {
        self.board().cells_in(self.army(seat))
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
        let (planes, playing) = ([CellSet::EMPTY; 3], (1 << rules.variant().player_count()) - 1);
        Self { planes, rules, turn: Seat::FIRST, playing, places: [0; 6], finishers: 0 }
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
            let flip = u64::from(seat.number() >> plane & 1).wrapping_sub(1);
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
            cells.0[usize::from(slot / 64)] ^= u64::from(seat.number() >> plane & 1) << (slot % 64);
        }
    }

    fn seat_in_place(&self, place: u8) -> Option<Seat> {
        self.rules.seats().find(|seat| self.places[seat.index()] == place)
    }

    #[inline]
    pub(crate) const fn is_playing(&self, seat: Seat) -> bool {
        self.playing & seat.bit() != 0
    }

    #[inline]
    pub(crate) const fn has_one_player(&self) -> bool {
        self.playing & self.playing.wrapping_sub(1) == 0
    }

    #[inline]
    pub(crate) fn is_over(&self) -> bool {
        self.has_one_player() || !generate::has_plain_step(self, self.turn) && self.is_blocked()
    }

    #[cold]
    fn is_blocked(&self) -> bool {
        self.rules.seats().all(|seat| !self.is_playing(seat) || cpu::count(self, seat) == 0)
    }

    /// Whether the board shows `seat` as finished.
    #[inline]
    pub(crate) fn fills_target(&self, seat: Seat) -> bool {
        let target = self.rules.target_set(seat);
        if !(target & !self.occupied()).is_empty() {
            return false;
        }
        let arrived = self.army(seat) & target;
        if self.rules.has(HouseRule::AntiSpoiling) {
            !arrived.is_empty()
        } else {
            arrived == target
        }
    }

    pub(crate) fn award_best_place(&mut self, seat: Seat) {
        self.finishers += 1;
        self.places[seat.index()] = self.finishers;
        self.playing &= !seat.bit();
    }

    pub(crate) fn award_worst_place(&mut self, seat: Seat) {
        self.places[seat.index()] = self.finishers + self.playing.count_ones() as u8;
        self.playing &= !seat.bit();
    }

    #[inline]
    fn pass_turn(&mut self) {
        let later = self.playing & !(2 * self.turn.bit() - 1);
        self.turn = Seat(if later == 0 { self.playing } else { later }.trailing_zeros() as u8);
    }

    /// Targets do not overlap, so a move can finish only the seat in whose target it ends.
    #[inline]
    fn settle_arrival(&mut self, end: Slot) {
        let arrives = |&seat: &Seat| self.rules.target_set(seat).contains(end);
        let seat = if self.rules.has(HouseRule::AntiSpoiling) {
            self.rules.seats().find(arrives)
        } else {
            Some(self.turn).filter(arrives)
        };
        if let Some(seat) = seat
            && self.is_playing(seat)
            && !self.has_one_player()
            && self.fills_target(seat)
        {
            self.award_best_place(seat);
        }
    }
}

impl GameState for Position {
    type Move = Move;
    type Moves = MoveList;
    type Illegal = IllegalMove;
    type Ending = Ending;

    #[inline]
    fn player_count(&self) -> u8 {
        self.rules.variant().player_count()
    }

    #[inline]
    fn turn(&self) -> Turn {
        Turn::Move(self.turn.player())
    }

    #[inline]
    fn generate(&self, out: &mut MoveList) {
        out.clear();
        if self.has_one_player() {
            return;
        }
        cpu::list(self, self.turn, out);
        if out.is_empty() && !self.is_blocked() {
            out.push(Move::PASS);
        }
    }

    fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        match mv.ends() {
            Some((from, to)) => self.check_ends(from, to).map(drop),
            None if self.is_over() => Err(IllegalMove::GameOver),
            None if cpu::count(self, self.turn) > 0 => Err(IllegalMove::MustMove),
            None => Ok(()),
        }
    }

    #[inline]
    fn play_unchecked(&self, mv: Move) -> Self {
        let (mut next, geometry) = (*self, self.geometry());
        if let Some((from, to)) = mv.ends()
            && let (Some(from), Some(to)) = (geometry.slot(from), geometry.slot(to))
        {
            next.toggle(self.turn, from);
            next.toggle(self.turn, to);
            next.settle_arrival(to);
        }
        next.pass_turn();
        next
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome<Ending>> {
        if !self.is_over() {
            return None;
        }
        let ranks = self.places.map(|place| if place == 0 { self.finishers + 1 } else { place });
        let ending = if self.has_one_player() { Ending::OnePlayerLeft } else { Ending::Blocked };
        Outcome::from_ranks(&ranks[..usize::from(self.player_count())], ending).ok()
    }

    #[inline]
    fn count_moves(&self) -> usize {
        if self.has_one_player() {
            return 0;
        }
        match cpu::count(self, self.turn) {
            0 => usize::from(!self.is_blocked()),
            count => count,
        }
    }

    #[inline]
    fn has_moves(&self) -> bool {
        !self.is_over()
    }

    /// A hash of each piece's seat, row and column, the turn, the places, the board's rows and the
    /// options.
    fn key(&self) -> u64 {
        let mut state = u64::from(self.board().rows()) << 8 | u64::from(self.turn.number());
        let mut key = 0;
        for seat in self.rules.seats() {
            state = state << 4 | u64::from(self.places[seat.index()]);
            for slot in self.army(seat).slots() {
                let cell = self.geometry().cell(slot);
                key ^=
                    mix(u32::from_be_bytes([0, seat.number(), cell.row(), cell.column()]).into());
            }
        }
        let options: u64 = self.rules.options().map(|option| 1 << option as u8).sum();
        key ^ mix(1 << 63 | options << 40 | state)
    }

    #[inline]
    fn place(&self, player: Player) -> Option<u8> {
        self.places.get(player.index()).copied().filter(|&place| place != 0)
    }

    /// The player's pieces are taken off the board.
    fn after_leaving(&self, player: Player) -> Option<Self> {
        let seat = self.rules.seat(player).filter(|&s| self.is_playing(s) && !self.is_over())?;
        let mut next = *self;
        next.planes = self.planes.map(|plane| plane & !self.army(seat));
        next.award_worst_place(seat);
        if seat == self.turn {
            next.pass_turn();
        }
        Some(next)
    }
}
