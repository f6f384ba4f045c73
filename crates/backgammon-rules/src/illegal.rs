//! Why a move is refused.

use crate::generate::{self, lookup};
use crate::{Board, Cell, Offer, Play, Point, Roll, Side, Step};

/// The rule that a move breaks. Points are in the mover's numbering.
///
/// ```
/// use backgammon_rules::IllegalMove;
/// use backgammon_rules::prelude::*;
///
/// let cube_is_os: Position = "XGID=-b----E-C---eE---c-e----B-:1:-1:1:00:0:0:0:0:10".parse()?;
/// assert_eq!(cube_is_os.check(Move::Double), Err(IllegalMove::CubeOwned(Side::O)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The game has not begun.
    #[error("the game starts with the opening roll, one die for each side")]
    OpeningRollDue,
    /// The opening dice are equal, and that does not double the cube.
    #[error("a tie in the opening roll is thrown again")]
    OpeningTie,
    /// A second opening roll was given.
    #[error("the opening roll has been thrown already")]
    AlreadyOpened,
    /// The player on roll has yet to say whether to double.
    #[error("{0} may turn the cube, and must first choose `double` or `no-double`")]
    CubeDecisionDue(Side),
    /// The dice have yet to be thrown.
    #[error("{0} must roll the dice first")]
    RollDue(Side),
    /// The dice have been thrown and must be played.
    #[error("the roll of {0} must be played first")]
    PlayDue(Roll),
    /// An offer waits for its answer.
    #[error("the {0} must be answered first: `take` or `drop`")]
    AnswerDue(Offer),
    /// An answer was given to no offer.
    #[error("no double has been offered")]
    NoOffer,
    /// The game is played without a cube.
    #[error("this game is played without the cube")]
    NoCube,
    /// The opponent owns the cube.
    #[error("{0} owns the cube, so only {0} may double")]
    CubeOwned(Side),
    /// The cube would pass this limit.
    #[error("the cube may not go above its limit of {0}")]
    CubeLimit(u32),
    /// Nobody may double in this game of the match.
    #[error("the cube is not used in the Crawford game")]
    CrawfordGame,
    /// The rules have no such redouble.
    #[error("the rules of this game do not allow a {0}")]
    NotAllowed(Offer),
    /// The redouble answers another offer than the one made.
    #[error("a beaver answers a double and a raccoon answers a beaver, but the offer is a {0}")]
    WrongRedouble(Offer),
    /// These dice cannot be thrown again.
    #[error("only the opening numbers may be thrown again, under the `opening-reroll` rule")]
    NoReroll,
    /// Another checker moved while one stayed on the bar.
    #[error("enter from the bar first")]
    EnterFirst,
    /// The mover has no checker left to move there.
    #[error("there is no checker to move from {0}")]
    NoChecker(Point),
    /// Two or more opposing checkers stand there.
    #[error("the {0}-point is blocked: the opponent holds it")]
    Blocked(Point),
    /// The dice add up to this step, but no order of them gets there.
    #[error("{0} is blocked on the way: the opponent holds a point where it must touch down")]
    NoRoute(Step),
    /// A checker was borne off while one stood on this point.
    #[error("every checker must be home before bearing off, and one is on {0}")]
    NotAllHome(Point),
    /// A die larger than needed was used while a checker stood on this higher point.
    #[error("a larger die bears off only from the highest point, and a checker is on {0}")]
    HigherChecker(Point),
    /// The play passed or used one die where it can use two.
    #[error("both dice can be played, so both must be played")]
    BothDice,
    /// The play used too few of a double's four numbers.
    #[error("{playable} of the four moves of this double must be played, not just {played}")]
    #[non_exhaustive]
    MoreDice {
        /// How many the play used.
        played: u8,
        /// How many must be used.
        playable: u8,
    },
    /// Either die can be played but not both, and the play used the lower.
    #[error("only one die can be played, so it must be the higher, the {0}")]
    HigherDie(u8),
    /// The player passed with a legal play.
    #[error("the roll of {0} can be played, so passing is not allowed")]
    MustPlay(Roll),
    /// The checkers do not move by the numbers thrown.
    #[error("the play does not fit the dice, which show {0}")]
    WrongDice(Roll),
    /// The play lands on a blot and does not record the hit.
    #[error("the play hits the blot on {0}, and must say so with `{0}*`")]
    UnmarkedHit(Point),
    /// The play records a hit where there is no blot.
    #[error("there is no blot to hit on {0}")]
    NoBlot(Point),
    /// A step takes several dice where a turn is entered one die at a time, or where it matters
    /// which is played first.
    #[error("{0} takes more than one die: enter one die at a time")]
    SeveralDice(Step),
    /// A step starts or ends on the opponent's bar or tray.
    #[error("{0} is only for the opponent's checkers")]
    NotYours(Cell),
    /// This side would win the match at the cube's present value, so a double could only lose.
    #[error("the cube is dead: {0} would already win the match at its present value")]
    DeadCube(Side),
}

/// The first point on which `play` lands although the opponent holds it.
pub(crate) fn blocked(board: &Board, play: Play) -> Option<Point> {
    play.steps().map(Step::to).find(|&to| board.opposing(to) > 1)
}

/// The rule broken by a play that is not legal.
pub(crate) fn explain(board: &Board, roll: Roll, play: Play) -> IllegalMove {
    let left = |point: Point| {
        let net =
            play.steps().map(|step| i32::from(step.to == point) - i32::from(step.from == point));
        i32::from(board.checkers(point)) + net.sum::<i32>()
    };
    let back = Point::all().find(|&point| left(point) > 0).unwrap_or(Point::OFF);
    if back == Point::BAR && play.steps().any(|step| step.from != Point::BAR) {
        return IllegalMove::EnterFirst;
    }
    if let Some(point) = Point::all().find(|&point| left(point) < 0) {
        return IllegalMove::NoChecker(point);
    }
    if let Some(point) = blocked(board, play) {
        return IllegalMove::Blocked(point);
    }
    let mut borne_off = play.steps().filter(|step| step.to == Point::OFF);
    if back.0 > 6 && borne_off.clone().next().is_some() {
        return IllegalMove::NotAllHome(back);
    }
    if let Some(step) = play.steps().find(|step| step.hits && board.opposing(step.to) == 0) {
        return IllegalMove::NoBlot(step.to);
    }
    let landings = lookup::with_more_hits(board, roll, play).into_iter().flat_map(Play::steps);
    let unmarked = |step: &Step| board.opposing(step.to) == 1 && !play.hits(step.to);
    if let Some(step) = play.steps().chain(landings).find(unmarked) {
        return IllegalMove::UnmarkedHit(step.to);
    }
    if let Some(played) = dice_used(board, roll, play) {
        let playable = lookup::playable(board, roll);
        return if roll.is_double() {
            IllegalMove::MoreDice { played, playable }
        } else if playable == 2 {
            IllegalMove::BothDice
        } else {
            IllegalMove::HigherDie(roll.high())
        };
    }
    let is_thrown = |pips| pips == roll.high() || pips == roll.low();
    let needs_larger_die = |from: Point| from.0 < roll.high() && !is_thrown(from.0);
    if borne_off.any(|step| step.from < back && needs_larger_die(step.from)) {
        return IllegalMove::HigherChecker(back);
    }
    let no_route = play.steps().find(|&step| has_no_route(board, roll, step));
    no_route.map_or(IllegalMove::WrongDice(roll), IllegalMove::NoRoute)
}

/// Whether `step` takes several dice and is stopped on the way in every order of them.
fn has_no_route(board: &Board, roll: Roll, step: Step) -> bool {
    let pips = step.from.0 - step.to.0;
    let high = roll.high();
    let low = roll.low();
    let held = |pips| board.opposing(Point(step.from.0 - pips)) > 1;
    if roll.is_double() {
        pips.is_multiple_of(high)
            && pips <= 4 * high
            && (1..pips / high).any(|nth| held(nth * high))
    } else {
        pips == high + low && held(high) && held(low)
    }
}

/// How many dice it takes to move the checkers as `play` does, if legal steps can do it at all.
fn dice_used(board: &Board, roll: Roll, play: Play) -> Option<u8> {
    fn search(board: &Board, goal: &Board, dice: &[u8]) -> Option<u8> {
        if board.0[..2] == goal.0[..2] {
            return Some(0);
        }
        let (&die, rest) = dice.split_first()?;
        generate::steps(board, die)
            .find_map(|step| Some(1 + search(&step.apply(board), goal, rest)?))
    }
    let goal = board.plus(&play.change().flip());
    lookup::orders(roll).find_map(|dice| search(board, &goal, &dice))
}
