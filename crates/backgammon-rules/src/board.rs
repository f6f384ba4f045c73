//! The checkers alone, as a bot sees them.

use core::fmt;

use rules_core::support::Cpu;

use crate::{BoardList, InvalidPosition, Point, Roll, Side, Variant, generate};

/// How decisively a game is won.
///
/// ```
/// use backgammon_rules::Win;
/// use backgammon_rules::prelude::*;
///
/// let mut game = Game::new(Position::default());
/// game.play(game.position().parse_move("31")?)?;
/// game.act(Side::X.player(), Action::OfferResignation(Win::Gammon.level()))?;
/// game.act(Side::O.player(), Action::AcceptResignation)?;
/// assert_eq!(game.outcome().unwrap().points(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Win {
    /// The loser has borne off a checker.
    Single = 1,
    /// The loser has borne off nothing.
    Gammon = 2,
    /// A gammon in which the loser has a checker on the bar or in the winner's home board.
    Backgammon = 3,
}

impl Win {
    pub(crate) const ALL: [Self; 3] = [Self::Single, Self::Gammon, Self::Backgammon];

    /// 1, 2 or 3: what the cube is multiplied by, and the level of an offer to resign.
    #[inline]
    pub const fn level(self) -> u8 {
        self as u8
    }

    /// The win with this [`level`](Self::level).
    pub(crate) fn from_level(level: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|win| win.level() == level)
    }
}

/// The checkers of both players, seen by the one on roll, who is called the mover.
///
/// It is 32 bytes and knows nothing of dice, cube or score. [`flip`](Self::flip) gives the
/// opponent's view, so `board.flip().pip_count()` is the opponent's pip count.
///
/// ```
/// use backgammon_rules::prelude::*;
///
/// let board = Board::default();
/// assert_eq!(board.pip_count(), 167);
///
/// // How many plays there are on average, with one list for all 21 rolls.
/// let mut results = BoardList::default();
/// let mut total = 0;
/// for roll in Roll::ALL {
///     board.generate(roll, &mut results);
///     total += roll.weight() as usize * results.len();
/// }
/// assert_eq!(total / 36, 17);
/// ```
//
// The words are the mover's even and odd points and then the opponent's, each in its owner's
// numbering, four bits to a point. Point 0 counts the checkers borne off.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(align(32))]
pub struct Board(pub(crate) [u64; 4]);

/// The word that holds a point, and the value there of one checker on it.
const fn unit(point: u8) -> (usize, u64) {
    (point as usize & 1, 1 << (point / 2 * 4))
}

impl Board {
    pub(crate) const EMPTY: Self = Self([0; 4]);

    /// The starting board of a variant.
    ///
    /// ```
    /// use backgammon_rules::Variant;
    /// use backgammon_rules::prelude::*;
    ///
    /// assert_eq!(Board::new(Variant::Backgammon).pip_count(), 167);
    /// assert_eq!(Board::new(Variant::Nackgammon).pip_count(), 194);
    /// ```
    pub const fn new(variant: Variant) -> Self {
        let stacks = variant.stacks();
        let mut words = [0; 2];
        let mut at = 0;
        while at < stacks.len() {
            let (word, one) = unit(stacks[at].0);
            words[word] += one * stacks[at].1 as u64;
            at += 1;
        }
        Self([words[0], words[1], words[0], words[1]])
    }

    /// The board with these checkers: positive for the mover's and negative for the opponent's.
    ///
    /// Index 1 to 24 is the mover's point of that number, 25 the mover's bar and 0 the opponent's
    /// bar. The rest of the variant's checkers have been borne off.
    ///
    /// ```
    /// use backgammon_rules::Variant;
    /// use backgammon_rules::prelude::*;
    ///
    /// let mut points = [0; 26];
    /// points[6] = 2;
    /// points[19] = -3;
    /// let board = Board::from_points(points, Variant::Backgammon)?;
    /// assert_eq!(board.checkers(Point::OFF), 13);
    /// assert_eq!(board.to_points(), points);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a player has too many checkers or stands on the other's bar, or the board is empty. The
    /// error calls the mover X.
    pub fn from_points(points: [i8; 26], variant: Variant) -> Result<Self, InvalidPosition> {
        let mut words = [0; 4];
        for (side, words) in Side::ALL.into_iter().zip(words.chunks_mut(2)) {
            let count = |point: u8| match side {
                Side::X => points[usize::from(point)].max(0).unsigned_abs(),
                Side::O => points[usize::from(25 - point)].min(0).unsigned_abs(),
            };
            if count(0) > 0 {
                return Err(InvalidPosition::WrongBar(side));
            }
            let found = (1..26).map(|point| u32::from(count(point))).sum();
            let limit = variant.checkers();
            let Some(off) = u32::from(limit).checked_sub(found) else {
                return Err(InvalidPosition::TooManyCheckers { side, found, limit });
            };
            words[0] = off.into();
            for point in 1..26 {
                let (word, one) = unit(point);
                words[word] += one * u64::from(count(point));
            }
        }
        if points == [0; 26] { Err(InvalidPosition::EmptyBoard) } else { Ok(Self(words)) }
    }

    /// The checkers in the layout of [`from_points`](Self::from_points).
    #[inline]
    pub fn to_points(&self) -> [i8; 26] {
        let other = self.flip();
        core::array::from_fn(|at| {
            let own = if at == 0 { 0 } else { self.checkers(Point(at as u8)) };
            let opposing = if at == 25 { 0 } else { other.checkers(Point(25 - at as u8)) };
            own as i8 - opposing as i8
        })
    }

    /// The same checkers, seen by the opponent.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// // A board after a play is seen by the opponent, so flip it to see what the play did.
    /// let start = Board::default();
    /// for after in start.successors("31".parse()?) {
    ///     assert_eq!(after.flip().pip_count(), 163);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    #[must_use]
    pub const fn flip(&self) -> Self {
        Self([self.0[2], self.0[3], self.0[0], self.0[1]])
    }

    /// How many checkers the mover has on a point, on the bar or off.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let start = Board::default();
    /// assert_eq!(start.checkers("13".parse()?), 5);
    /// assert_eq!(start.checkers(Point::BAR), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn checkers(&self, point: Point) -> u8 {
        let word = self.0[point.0 as usize & 1];
        let shift = point.0 / 2 * 4;
        ((word >> shift) & 15) as u8
    }

    /// How many of the opponent's checkers stand on one of the mover's points.
    #[inline]
    pub(crate) fn opposing(&self, point: Point) -> u8 {
        point.opposite().map_or(0, |point| self.flip().checkers(point))
    }

    /// How many pips the mover needs to bear off every checker.
    #[inline]
    pub fn pip_count(&self) -> u32 {
        (1..26).map(|point| u32::from(point) * u32::from(self.checkers(Point(point)))).sum()
    }

    /// The place of the mover's rearmost checker, which is [`Point::OFF`] once all are off.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let position: Position = "XGID=-CCCCC--------------ccccc-:0:0:1:00:0:0:0:0:10".parse()?;
    /// let may_bear_off = position.board().back_point().number() <= 6;
    /// assert!(may_bear_off);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn back_point(&self) -> Point {
        Point((generate::occupied(self) | 1).ilog2() as u8 / 2)
    }

    /// Whether the armies have yet to pass each other. If not, the game is a race.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let race: Position = "XGID=-CCCCC--------------ccccc-:0:0:1:00:0:0:0:0:10".parse()?;
    /// assert!(!race.board().has_contact());
    /// assert!(Board::default().has_contact());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn has_contact(&self) -> bool {
        self.back_point().0 + self.flip().back_point().0 > 25
    }

    /// Whether either player has borne off every checker.
    #[inline]
    pub const fn is_over(&self) -> bool {
        self.is_all_off() || self.flip().is_all_off()
    }

    #[inline]
    pub(crate) const fn is_all_off(&self) -> bool {
        let even_points = self.0[0] >> 4;
        let odd_points = self.0[1];
        (even_points | odd_points) == 0
    }

    /// How the mover has lost, if the opponent has borne off every checker.
    ///
    /// On a board from [`generate`](Self::generate), this says whether the play won.
    ///
    /// ```
    /// use backgammon_rules::Win;
    /// use backgammon_rules::prelude::*;
    ///
    /// // X has one checker left, and O has borne none off.
    /// let position: Position = "XGID=-A------------------ccccc-:0:0:1:00:0:0:0:0:10".parse()?;
    /// let after = position.board().successors("21".parse()?)[0];
    /// assert_eq!(after.loss(), Some(Win::Gammon));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn loss(&self) -> Option<Win> {
        if self.flip().is_all_off() { Some(self.worst_loss()) } else { None }
    }

    /// The heaviest loss that the mover can still suffer.
    pub(crate) fn worst_loss(&self) -> Win {
        if self.checkers(Point::OFF) > 0 {
            Win::Single
        } else if self.back_point().0 > 18 || self.has_contact() {
            Win::Backgammon
        } else {
            Win::Gammon
        }
    }

    /// Clears `out` and fills it with the board after each distinct legal play of `roll`.
    ///
    /// Each is seen by the opponent, who rolls next. If nothing can be played, the one result is
    /// this board flipped. The order is that of the position's legal moves. A list that is reused
    /// allocates only to hold more boards than it has before.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let mut boards = BoardList::default();
    /// let mut total = 0;
    /// for roll in Roll::ALL {
    ///     Board::default().generate(roll, &mut boards);
    ///     total += boards.len();
    /// }
    /// assert_eq!(total, 447);
    /// ```
    #[inline]
    pub fn generate(&self, roll: Roll, out: &mut BoardList) {
        out.0.refill(*self, |slots| generate::boards(Cpu::best(), self, roll, slots));
    }

    /// The boards of [`generate`](Self::generate) in a new list.
    pub fn successors(&self, roll: Roll) -> BoardList {
        let mut boards = BoardList::default();
        self.generate(roll, &mut boards);
        boards
    }

    /// What a checker's move adds to a board that is already flipped for the next player.
    ///
    /// Counts that fall are added modulo 2⁶⁴. Changes therefore add up in any order, and two plays
    /// lead to the same board exactly when their changes have the same sum.
    pub(crate) const fn change(from: u8, to: u8, hits: bool) -> Self {
        let mut words = [0_u64; 4];
        let (word, one) = unit(from);
        words[2 + word] = one.wrapping_neg();
        let (word, one) = unit(to);
        words[2 + word] = words[2 + word].wrapping_add(one);
        if hits {
            let (word, one) = unit(Point::BAR.0);
            words[word] = one;
            let (word, one) = unit(25 - to);
            words[word] = words[word].wrapping_sub(one);
        }
        Self(words)
    }

    #[inline(always)]
    pub(crate) fn plus(self, change: &Self) -> Self {
        Self(core::array::from_fn(|word| self.0[word].wrapping_add(change.0[word])))
    }
}

impl Default for Board {
    /// The starting board of backgammon.
    fn default() -> Self {
        Self::new(Variant::Backgammon)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({})", crate::notation::Letters(self.to_points()))
    }
}
