//! Building a position from plain data, and the checks that every position passes.

use rules_core::support::counted;

use crate::cube::MAX_LOG;
use crate::rules::MAX_SCORE;
use crate::{Board, Cube, Offer, Phase, Point, Position, Rules, Side};

/// The parts of a position, unchecked. The default is that of [`Position`].
///
/// ```
/// use backgammon_rules::{Phase, Position, Setup, Side};
///
/// let mut setup = Setup::default();
/// setup.points = [0; 26];
/// setup.points[6] = 2;
/// setup.points[19] = -1;
/// setup.on_roll = Side::O;
/// setup.phase = Phase::MayDouble;
///
/// let position = Position::from_setup(&setup)?;
/// assert_eq!(position.to_string(), "XGID=------B------------a------:0:0:-1:00:0:0:0:0:10");
/// # Ok::<(), backgammon_rules::InvalidPosition>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Setup {
    /// The options.
    pub rules: Rules,
    /// The checkers as in an XGID, positive for X and negative for O: O's bar, the points 1 to 24
    /// in X's numbering, and X's bar.
    pub points: [i8; 26],
    /// Whose turn it is. During an offer, the side that doubled.
    pub on_roll: Side,
    /// How far the turn has come. [`Phase::MayDouble`] becomes [`Phase::Rolling`] if the side on
    /// roll may not double, and any phase becomes [`Phase::BorneOff`] once a side is all off.
    pub phase: Phase,
    /// The cube. During an offer, as it stood before the turn's first double.
    pub cube: Cube,
    /// The points of X and of O before this game.
    pub score: [u32; 2],
    /// Whether this is the Crawford game.
    pub crawford_game: bool,
}

impl Default for Setup {
    fn default() -> Self {
        Position::default().to_setup()
    }
}

/// Why there is no such position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidPosition {
    /// A side has more checkers than the variant gives it.
    #[error("{side} has {found} checkers, but a side has only {limit}")]
    #[non_exhaustive]
    TooManyCheckers {
        /// The side.
        side: Side,
        /// How many it has.
        found: u32,
        /// How many it may have.
        limit: u8,
    },
    /// This side has checkers in the place of the other's bar.
    #[error("{0} has checkers on {other}'s bar", other = .0.opponent())]
    WrongBar(Side),
    /// Both sides stand on this point of the side on roll.
    #[error("both sides have checkers on the {0}-point")]
    SharedPoint(Point),
    /// Both sides have borne off every checker.
    #[error("the board is empty, but the game ends when one side has borne off")]
    EmptyBoard,
    /// The game is said to have ended by bearing off, and has not.
    #[error("the game is marked as won by bearing off, but both sides have checkers left")]
    NotBorneOff,
    /// A score has reached the match length, or cannot be stored.
    #[error(
        "{side} has {}, but a game is played at a score of at most {limit}",
        counted(*score, "point")
    )]
    #[non_exhaustive]
    Score {
        /// The side.
        side: Side,
        /// Its score.
        score: u32,
        /// The highest score at which a game is played.
        limit: u32,
    },
    /// The Crawford game is marked where there can be none.
    #[error("the Crawford game needs a match under that rule, with a side one point from winning")]
    Crawford,
    /// The cube has been turned or offered in a game that does not use it.
    #[error("the cube has been turned, but is not used in this game")]
    CubeNotInPlay,
    /// The cube has an owner at the start of the game.
    #[error("the cube has an owner before the first play")]
    CubeOwnedAtStart,
    /// The pending offer cannot have been made.
    #[error("no {0} can have been offered with this cube and these rules")]
    Offer(Offer),
    /// The dice may be thrown again, though the rules or the dice exclude it.
    #[error("only an opening roll can be thrown again, under the `opening-reroll` rule")]
    Reroll,
}

/// Whether a game can be played at this score.
pub(crate) fn check_score(
    rules: Rules,
    score: [u32; 2],
    crawford_game: bool,
) -> Result<(), InvalidPosition> {
    let limit = rules.match_length().map_or(MAX_SCORE, |length| length - 1);
    if let Some((side, score)) = Side::ALL.into_iter().zip(score).find(|side| side.1 > limit) {
        return Err(InvalidPosition::Score { side, score, limit });
    }
    let may_be_crawford = rules.crawford() && score.contains(&limit);
    if crawford_game && !may_be_crawford {
        return Err(InvalidPosition::Crawford);
    }
    Ok(())
}

impl Position {
    /// The position with these parts.
    ///
    /// # Errors
    ///
    /// If they contradict each other or the rules. A cube above its limit is accepted, since GNU
    /// IDs carry no limit; it just cannot be turned again.
    pub fn from_setup(setup: &Setup) -> Result<Self, InvalidPosition> {
        let Setup { points, phase, cube, score, crawford_game, .. } = *setup;
        let rules = setup.rules.normalized();
        let board = Board::from_points(points, rules.variant())?;
        check_score(rules, score, crawford_game)?;
        let phase = if board.is_over() { Phase::BorneOff } else { phase };
        let on_roll = if phase == Phase::Opening { Side::X } else { setup.on_roll };
        let board = if on_roll == Side::X { board } else { board.flip() };
        let score = score.map(|points| points as u16);
        let mut position = Self { board, on_roll, phase, cube, score, crawford_game, rules };
        position.check_phase()?;
        if phase == Phase::MayDouble && position.check_double().is_err() {
            position.phase = Phase::Rolling;
        }
        Ok(position)
    }

    /// The parts of this position.
    pub fn to_setup(&self) -> Setup {
        Setup {
            rules: self.rules,
            points: self.board_of(Side::X).to_points(),
            on_roll: self.on_roll,
            phase: self.phase,
            cube: self.cube,
            score: self.score.map(u32::from),
            crawford_game: self.crawford_game,
        }
    }

    fn can_have_offered(&self, offer: Offer) -> bool {
        let has_access = self.cube.owner != Some(self.on_roll.opponent());
        let has_room = self.cube.log + offer.earlier() < MAX_LOG;
        has_access && has_room && self.allows(offer)
    }

    fn check_phase(&self) -> Result<(), InvalidPosition> {
        let is_turned = self.cube != Cube::default() || self.offer().is_some();
        if is_turned && (self.crawford_game || !self.rules.has_cube()) {
            return Err(InvalidPosition::CubeNotInPlay);
        }
        match self.phase {
            Phase::Opening | Phase::MayReroll(_) if self.cube.owner.is_some() => {
                Err(InvalidPosition::CubeOwnedAtStart)
            }
            Phase::MayReroll(roll) if roll.is_double() || !self.rules.opening_reroll() => {
                Err(InvalidPosition::Reroll)
            }
            Phase::Offered(offer) | Phase::Dropped(offer) if !self.can_have_offered(offer) => {
                Err(InvalidPosition::Offer(offer))
            }
            Phase::BorneOff if !self.board.is_over() => Err(InvalidPosition::NotBorneOff),
            _ => Ok(()),
        }
    }
}
