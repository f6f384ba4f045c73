//! The position, and what can be asked of it.

use crate::{Board, Cube, IllegalMove, Offer, Roll, Rules, Side, Win};

/// How far a turn has come.
///
/// ```
/// use backgammon_rules::Phase;
/// use backgammon_rules::prelude::*;
///
/// let start = Position::default();
/// assert_eq!(start.phase(), Phase::Opening);
/// let rolled = start.play(start.parse_move("31")?)?;
/// assert_eq!(rolled.phase(), Phase::Playing("31".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// Each side is about to throw one die.
    Opening,
    /// The starter plays the opening numbers or throws afresh.
    MayReroll(Roll),
    /// The side on roll chooses whether to double.
    MayDouble,
    /// An offer waits for its answer.
    Offered(Offer),
    /// The side on roll is about to throw the dice.
    Rolling,
    /// The side on roll plays these dice.
    Playing(Roll),
    /// The game ended when this offer was dropped.
    Dropped(Offer),
    /// The game ended when a side bore off its last checker.
    BorneOff,
}

/// One moment of a game: checkers, dice, cube, score and rules.
///
/// The default is a money game before its opening roll. The text is an XGID, followed by words for
/// what that cannot hold. A GNU ID is read as well.
///
/// ```
/// use backgammon_rules::prelude::*;
///
/// let position: Position = "4HPwATDgc/ABMA:cAngADAAMAAE".parse()?;
/// assert_eq!(position.to_string(), "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:6:3:0:7:10");
/// assert_eq!((position.score(Side::X), position.pip_count(Side::O)), (6, 167));
///
/// let money: Position = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10".parse()?;
/// let taken = money.play(Move::Double)?.play(Move::Take)?;
/// assert_eq!((taken.cube().value(), taken.cube().owner()), (2, Some(Side::O)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    /// Seen by the side on roll.
    pub(crate) board: Board,
    pub(crate) on_roll: Side,
    pub(crate) phase: Phase,
    /// As it stood before any offer of this turn, until the last of them is taken.
    pub(crate) cube: Cube,
    pub(crate) score: [u16; 2],
    pub(crate) crawford_game: bool,
    pub(crate) rules: Rules,
}

impl Default for Position {
    fn default() -> Self {
        Self::new(Rules::default())
    }
}

impl Position {
    /// The first game under `rules`, before its opening roll.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let start = Position::new(Rules::default().with_match_length(5));
    /// assert!(start.turn().is_roll());
    /// assert_eq!(start.legal_moves().len(), 30);
    /// ```
    pub fn new(rules: Rules) -> Self {
        Self {
            board: Board::new(rules.variant()),
            on_roll: Side::X,
            phase: Phase::Opening,
            cube: Cube::default(),
            score: [0; 2],
            crawford_game: false,
            rules: rules.normalized(),
        }
    }

    /// The options in force.
    #[inline]
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The checkers, seen by the [side on roll](Self::side_on_roll).
    #[inline]
    pub const fn board(&self) -> Board {
        self.board
    }

    /// The checkers, seen by `side`.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let position: Position = "XGID=-b---BD-B---eE---c-e----B-:0:0:-1:00:0:0:0:0:10".parse()?;
    /// let five_point = "5".parse()?;
    /// assert_eq!(position.board_of(Side::X).checkers(five_point), 2);
    /// assert_eq!(position.board_of(Side::O).checkers(five_point), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn board_of(&self, side: Side) -> Board {
        if side == self.on_roll { self.board } else { self.board.flip() }
    }

    /// How many pips `side` needs to bear off every checker.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let position: Position = "XGID=-b---BD-B---eE---c-e----B-:0:0:-1:00:0:0:0:0:10".parse()?;
    /// assert_eq!(position.pip_count(Side::X), 163);
    /// assert_eq!(position.pip_count(Side::O), 167);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pip_count(&self, side: Side) -> u32 {
        self.board_of(side).pip_count()
    }

    /// How far the turn has come.
    #[inline]
    pub const fn phase(&self) -> Phase {
        self.phase
    }

    /// Whose turn of the game it is. While a double is pending, that is still the doubler. Before
    /// the opening roll it is X.
    #[inline]
    pub const fn side_on_roll(&self) -> Side {
        self.on_roll
    }

    /// Who acts next: the side on roll, or the side that must answer an offer.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let position: Position = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10".parse()?;
    /// let doubled = position.play(Move::Double)?;
    /// assert_eq!(doubled.side_on_roll(), Side::X);
    /// assert_eq!(doubled.side_to_move(), Side::O);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn side_to_move(&self) -> Side {
        match self.offer() {
            Some(Offer::Double | Offer::Raccoon) => self.on_roll.opponent(),
            Some(Offer::Beaver) | None => self.on_roll,
        }
    }

    /// The dice, if they have been thrown and wait to be played.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let start = Position::default();
    /// assert_eq!(start.roll(), None);
    /// assert_eq!(start.play(start.parse_move("13")?)?.roll(), Roll::new(3, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn roll(&self) -> Option<Roll> {
        match self.phase {
            Phase::Playing(roll) | Phase::MayReroll(roll) => Some(roll),
            _ => None,
        }
    }

    /// The cube. It does not include an offer that has not been taken.
    #[inline]
    pub const fn cube(&self) -> Cube {
        match self.offer() {
            Some(offer) => self.cube.taken(self.on_roll, offer.earlier()),
            None => self.cube,
        }
    }

    /// The points that `side` had when this game began.
    #[inline]
    pub const fn score(&self, side: Side) -> u32 {
        self.score[side as usize] as u32
    }

    /// Whether this is the game of a match in which nobody may double.
    #[inline]
    pub const fn is_crawford_game(&self) -> bool {
        self.crawford_game
    }

    /// What such a win is worth with the cube as it stands, after the Jacoby rule.
    ///
    /// ```
    /// use backgammon_rules::Win;
    /// use backgammon_rules::prelude::*;
    ///
    /// let start = Position::new(Rules::default());
    /// assert_eq!(start.points(Win::Gammon), 2);
    ///
    /// let under_jacoby = Position::new(Rules::default().with_jacoby(true));
    /// assert_eq!(under_jacoby.points(Win::Gammon), 1);
    /// ```
    #[inline]
    pub fn points(&self, win: Win) -> u32 {
        self.cube().value() * u32::from(self.counted(win).level())
    }

    /// What it costs to resign such a win. The Jacoby rule does not lessen what is given freely.
    pub(crate) fn conceded(&self, win: Win) -> u32 {
        self.cube().value() * u32::from(win.level())
    }

    #[inline]
    pub(crate) const fn offer(&self) -> Option<Offer> {
        match self.phase {
            Phase::Offered(offer) | Phase::Dropped(offer) => Some(offer),
            _ => None,
        }
    }

    /// What a win counts as, after the Jacoby rule. Without a cube that rule has no effect.
    #[inline]
    pub(crate) fn counted(&self, win: Win) -> Win {
        let is_dormant =
            self.rules.jacoby() && self.rules.has_cube() && self.cube().owner.is_none();
        if is_dormant { Win::Single } else { win }
    }

    /// The dice to play, or else what must happen first.
    pub(crate) fn expect_roll(&self) -> Result<Roll, IllegalMove> {
        self.roll().ok_or_else(|| self.due())
    }

    /// The refusal of a move that belongs to another phase.
    pub(crate) fn due(&self) -> IllegalMove {
        match self.phase {
            Phase::Opening => IllegalMove::OpeningRollDue,
            Phase::MayDouble => IllegalMove::CubeDecisionDue(self.on_roll),
            Phase::Offered(offer) => IllegalMove::AnswerDue(offer),
            Phase::Rolling => IllegalMove::RollDue(self.on_roll),
            Phase::Playing(roll) | Phase::MayReroll(roll) => IllegalMove::PlayDue(roll),
            Phase::Dropped(_) | Phase::BorneOff => IllegalMove::GameOver,
        }
    }
}
