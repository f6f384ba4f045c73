//! The position and the course of a game.

use core::fmt;

use rules_core::{__mix as mix, GameState, Outcome, Player, Random, Turn};

use crate::packed::Pieces;
use crate::{Board, IllegalMove, InvalidPosition, Move, MoveList, Rules, Seat, Spot};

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
    finishers: u8,
    /// Each seat's place or 0, in four bits.
    places: u16,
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
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OnePlayerLeft => "all places decided",
        })
    }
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
    const fn seats_until(&self, seat: Seat) -> u8 {
        seat.0.wrapping_sub(self.turn.0) % 4
    }

    #[inline]
    const fn place_of(&self, seat: Seat) -> u8 {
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

/// It takes no position, so that a caller's can stay in registers.
#[cold]
fn final_outcome(rules: Rules, places: u16, last_place: u8) -> Option<Outcome<Ending>> {
    let mut ranks = [0; 4];
    for (rank, seat) in ranks.iter_mut().zip(rules.seats()) {
        let place = (places >> (4 * seat.0) & 15) as u8;
        *rank = if place == 0 { last_place } else { place };
    }
    Outcome::from_ranks(&ranks[..rules.player_count().into()], Ending::OnePlayerLeft).ok()
}

/// A set of at most four bits, followed by what is left as each is taken away from below.
#[inline(always)]
const fn suffixes(all: u64) -> [u64; 4] {
    let second = all & all.wrapping_sub(1);
    let third = second & second.wrapping_sub(1);
    [all, second, third, third & third.wrapping_sub(1)]
}

/// How many moves these [`suffixes`] give. None at all gives a pass.
#[inline(always)]
const fn choices([_, second, third, fourth]: [u64; 4]) -> u32 {
    1 + (second != 0) as u32 + (third != 0) as u32 + (fourth != 0) as u32
}

impl GameState for Position {
    type Move = Move;
    type Moves = MoveList;
    type Illegal = IllegalMove;
    type Ending = Ending;

    #[inline]
    fn player_count(&self) -> u8 {
        self.rules.player_count()
    }

    #[inline]
    fn turn(&self) -> Turn {
        let player = self.rules.occupant(self.turn);
        if self.die == 0 { Turn::Roll(player) } else { Turn::Move(player) }
    }

    /// Rolls come from 1 to 6, and pieces from the yard to home.
    #[inline]
    fn generate(&self, out: &mut MoveList) {
        if self.die == 0 {
            out.0 = [1, 2, 3, 4, 5, 6].map(Move::rolled).into();
            out.0.truncate(self.count_moves());
            return;
        }
        let movable = suffixes(self.movable());
        let [a, b, c, d] = movable.map(|spots| self.first_move(spots));
        let a = core::hint::select_unpredictable(movable[0] == 0, Move::PASS, a);
        out.0 = [a, b, c, d, d, d].into();
        out.0.truncate(choices(movable) as usize);
    }

    fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        match (self.die(), mv.pips(), mv.ends()) {
            _ if self.is_over() => Err(IllegalMove::GameOver),
            (None, Some(_), _) => Ok(()),
            (None, None, _) => Err(IllegalMove::RollDue),
            (Some(pips), Some(_), _) => Err(IllegalMove::MoveDue { pips }),
            (Some(_), _, None) if self.movable() == 0 => Ok(()),
            (Some(_), _, None) => Err(IllegalMove::MustMove),
            (Some(_), _, Some((from, _))) if self.movable() & from.bit() == 0 => {
                Err(self.obstacle(from))
            }
            (Some(pips), _, Some((from, to))) => match self.end_from(from) {
                lands if lands == to => Ok(()),
                lands => Err(IllegalMove::WrongEnd { from, to, lands, pips }),
            },
        }
    }

    #[inline(always)]
    fn play_unchecked(&self, mv: Move) -> Self {
        match (mv.pips(), mv.ends()) {
            (Some(pips), _) => self.after_roll(pips),
            (_, Some((from, to))) => self.after_move(from, to),
            _ => self.after_pass(),
        }
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome<Ending>> {
        if self.is_over() {
            final_outcome(self.rules, self.places, self.finishers + 1)
        } else {
            None
        }
    }

    #[inline]
    fn count_moves(&self) -> usize {
        match self.die {
            0 if self.is_over() => 0,
            0 => 6,
            _ => choices(suffixes(self.movable())) as usize,
        }
    }

    #[inline]
    fn has_moves(&self) -> bool {
        !self.is_over()
    }

    /// A hash of every field of the position's text.
    fn key(&self) -> u64 {
        let board = match self.board() {
            Board::Aeroplane => 0,
            Board::Cross => 1,
            Board::Maedn => 2,
        };
        let facts = [board, self.player_count(), self.turn.number(), self.die, self.sixes, 0, 0, 0];
        let options: u64 = self.rules.options().map(|option| 1 << option as u8).sum();
        Seat::ALL.into_iter().fold(mix(options << 40 | u64::from_le_bytes(facts)), |key, seat| {
            let [a, b, c, d] = self.spots(seat).map(|spot| spot.progress().unwrap_or(u8::MAX));
            mix(key ^ u64::from_le_bytes([a, b, c, d, self.place_of(seat), 0, 0, 0]))
        })
    }

    #[inline(always)]
    fn random_move<R: Random + ?Sized>(&self, random: &mut R, _: &mut MoveList) -> Option<Move> {
        if self.die == 0 {
            return (!self.is_over()).then(|| Move::rolled(random.below(6) as u8 + 1));
        }
        let movable = suffixes(self.movable());
        Some(match movable {
            [0, ..] => Move::PASS,
            [only, 0, ..] => self.first_move(only),
            _ => self.first_move(movable[random.below(choices(movable)) as usize % 4]),
        })
    }

    #[inline]
    fn place(&self, player: Player) -> Option<u8> {
        self.rules.seat(player).map(|seat| self.place_of(seat)).filter(|&place| place != 0)
    }

    /// The player's pieces go to the yard, and a roll that it has not played is lost.
    fn after_leaving(&self, player: Player) -> Option<Self> {
        let seat = self.rules.seat(player).filter(|&s| self.is_playing(s) && !self.is_over())?;
        let mut next = *self;
        next.pieces = self.pieces.withdrawn(self.seats_until(seat));
        next.award_worst_place(seat);
        Some(if seat == self.turn || next.is_over() { next.rolling_again(false) } else { next })
    }
}
