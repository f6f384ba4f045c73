//! Playing a game's entries, and checking its result.

use alloc::borrow::ToOwned;
use alloc::string::String;

use rules_core::support::excerpt;
use rules_core::{GameState, Notation, Outcome, Reason};

use super::header::{SET_UP, START_TAG, split_tag};
use super::line::{Item, Kind};
use super::{Entry, Fault, MAX_ENTRIES, Record, Warning};
use crate::notation::scan::{after, number};
use crate::notation::{Letters, bad};
use crate::{
    Board, Cube, IllegalMove, Move, Offer, OpeningRoll, ParseMoveError, Phase, Position, Roll,
    Setup, Side, Win,
};

/// A game being read.
#[derive(Debug)]
pub(super) struct Replay {
    pub(super) record: Record,
    /// Whether the result alone can show that the Jacoby rule is in force.
    may_be_jacoby: bool,
    /// Whether the last roll could be played, and no play was written.
    is_unplayed: bool,
    /// Whether the board was set up, so that the first roll need not be an opening roll.
    is_set_up: bool,
    conceded: Option<Side>,
    /// The text of the last play.
    last_play: String,
    /// The fault of a play that only repeats the opponent's. It stands unless a `Wins` follows.
    pub(super) echo: Option<Fault>,
}

fn refused(item: &Item<'_>, error: impl Into<ParseMoveError>) -> Fault {
    Fault::Move { entry: excerpt(item.text), error: error.into() }
}

impl Replay {
    pub(super) fn new(record: Record, may_be_jacoby: bool) -> Self {
        Self {
            record,
            may_be_jacoby,
            is_unplayed: false,
            is_set_up: false,
            conceded: None,
            last_play: String::new(),
            echo: None,
        }
    }

    /// Acts on a comment that sets the start position, and says whether it is one.
    pub(super) fn directive(&mut self, comment: &str) -> Result<bool, Fault> {
        let start = match (split_tag(comment), after(comment, SET_UP)) {
            (Some((START_TAG, text)), _) => {
                self.may_be_jacoby = false;
                self.is_set_up = false;
                text.parse()?
            }
            (_, Some(text)) => {
                self.is_set_up = true;
                let (board, cube) = text.split_once('/').unwrap_or((text, "0"));
                Position::from_setup(&self.set_up(board.parse()?, cube.trim())?)?
            }
            _ => return Ok(false),
        };
        if !self.record.entries.is_empty() || self.record.stated_points.is_some() {
            return Err(Fault::LateSetUp);
        }
        self.record.start = start;
        self.record.position = start;
        self.record.outcome = start.outcome().map(|outcome| outcome.map_reason(Reason::Rules));
        Ok(true)
    }

    /// A `Set Pos` line as GNU Backgammon reads it: capitals are the left player's checkers, and
    /// the cube is an exponent, negative if the left player owns it.
    fn set_up(&self, Letters(points): Letters, cube: &str) -> Result<Setup, Fault> {
        let points = core::array::from_fn(|at| -points[25 - at]);
        let (log, owner) = cube.strip_prefix('-').map_or((cube, Side::X), |log| (log, Side::O));
        let value = number(log).and_then(|log| 1_u32.checked_shl(log));
        let owner = if value == Some(1) { None } else { Some(owner) };
        let cube = value
            .and_then(|value| Cube::new(value, owner))
            .ok_or_else(|| bad("cube", cube, "an exponent of two from -15 to 15"))?;
        Ok(Setup { points, cube, phase: Phase::MayDouble, ..self.record.start.to_setup() })
    }

    pub(super) fn enter(&mut self, item: &Item<'_>, line: u64) -> Result<(), Fault> {
        if let Some(fault) = self.echo.take() {
            if !matches!(item.kind, Kind::Wins(_)) {
                return Err(fault);
            }
            self.record.warnings.push(Warning::PhantomPlay(line));
        }
        match item.kind {
            Kind::Wins(points) => return self.wins(item.side, points),
            Kind::Concedes if self.record.winner() == Some(item.side) => {
                return Err(Fault::Winner(item.side));
            }
            Kind::Concedes => {
                self.conceded = Some(item.side);
                return Ok(());
            }
            _ => {}
        }
        if self.record.outcome.is_some() {
            return self.after_end(item, line);
        }
        // Play goes on, so any resignation was declined.
        self.conceded = None;
        self.catch_up(item, line)?;
        let position = self.record.position;
        if position.phase != Phase::Opening && item.side != position.side_to_move() {
            return Err(Fault::OutOfTurn { entry: excerpt(item.text), side: item.side });
        }
        match item.kind {
            Kind::Roll(roll, text) => {
                self.roll(item, roll)?;
                self.play(item, text)
            }
            Kind::IllegalPlay(roll, fields) => {
                self.roll(item, roll)?;
                self.push(Entry::IllegalPlay(self.board_after(fields)?))?;
                self.record.warnings.push(Warning::IllegalPlay(line));
                Ok(())
            }
            Kind::Doubles(value) if position.phase == Phase::Offered(Offer::Double) => {
                self.offer(item, Move::Beaver, value)
            }
            Kind::Doubles(value) => self.offer(item, Move::Double, value),
            Kind::Beavers(value) if position.phase == Phase::Offered(Offer::Beaver) => {
                self.offer(item, Move::Raccoon, value)
            }
            Kind::Beavers(value) => self.offer(item, Move::Beaver, value),
            Kind::Takes => self.make(item, Move::Take),
            Kind::Drops => self.make(item, Move::Drop),
            Kind::Wins(_) | Kind::Concedes => Ok(()),
        }
    }

    /// Makes the moves that the file leaves out before `item`.
    fn catch_up(&mut self, item: &Item<'_>, line: u64) -> Result<(), Fault> {
        let position = self.record.position;
        if self.is_set_up {
            self.is_set_up = false;
            let start = Position::from_setup(&Setup { on_roll: item.side, ..position.to_setup() })?;
            self.record.start = start;
            self.record.position = start;
        }
        if self.is_unplayed
            && let Some(roll) = position.roll()
        {
            self.is_unplayed = false;
            let [forced] = position.legal_moves()[..] else { return Err(Fault::Unplayed(roll)) };
            self.push(Entry::Move(forced))?;
            self.record.warnings.push(Warning::ForcedPlay(line));
        }
        let rolls = matches!(item.kind, Kind::Roll(..) | Kind::IllegalPlay(..));
        match self.record.position.phase {
            Phase::MayDouble if rolls && item.side == self.record.position.on_roll => {
                self.push(Entry::Move(Move::NoDouble))
            }
            Phase::Offered(Offer::Beaver | Offer::Raccoon) if rolls => {
                self.push(Entry::Move(Move::Take))
            }
            _ => Ok(()),
        }
    }

    fn after_end(&mut self, item: &Item<'_>, line: u64) -> Result<(), Fault> {
        let is_phantom = matches!(item.kind, Kind::Roll(..))
            && self.record.position.phase == Phase::BorneOff
            && self.record.winner() != Some(item.side)
            && !matches!(self.record.warnings.last(), Some(Warning::PhantomPlay(_)));
        if !is_phantom {
            return Err(refused(item, IllegalMove::GameOver));
        }
        self.record.warnings.push(Warning::PhantomPlay(line));
        Ok(())
    }

    fn push(&mut self, entry: Entry) -> Result<(), Fault> {
        let record = &mut self.record;
        if record.entries.len() == MAX_ENTRIES {
            return Err(Fault::TooLong);
        }
        record.entries.push(entry);
        record.position = entry.apply(&record.position);
        record.outcome = record.position.outcome().map(|outcome| outcome.map_reason(Reason::Rules));
        Ok(())
    }

    fn make(&mut self, item: &Item<'_>, mv: Move) -> Result<(), Fault> {
        self.record.position.check(mv).map_err(|error| refused(item, error))?;
        self.push(Entry::Move(mv))
    }

    fn roll(&mut self, item: &Item<'_>, roll: Roll) -> Result<(), Fault> {
        let position = self.record.position;
        if position.roll() == Some(roll) {
            return Ok(());
        }
        if position.phase != Phase::Opening {
            return self.make(item, Move::Roll(roll));
        }
        let (high, low) = (roll.high(), roll.low());
        let (x, o) = if item.side == Side::X { (high, low) } else { (low, high) };
        let dice = OpeningRoll::new(x, o).filter(|dice| dice.starter().is_some());
        let dice = dice.ok_or_else(|| refused(item, IllegalMove::OpeningTie))?;
        self.make(item, Move::OpeningRoll(dice))
    }

    fn play(&mut self, item: &Item<'_>, text: &str) -> Result<(), Fault> {
        let position = self.record.position;
        let mv = match text {
            "" if position.check(Move::Pass).is_ok() => Move::Pass,
            "" => {
                self.is_unplayed = true;
                return Ok(());
            }
            _ => match position.parse_move(text) {
                Ok(mv) => mv,
                // Some programs fill a resigning player's cell with the opponent's last play.
                Err(error) if item.text == self.last_play => {
                    self.echo = Some(refused(item, error));
                    self.conceded = Some(item.side);
                    return Ok(());
                }
                Err(error) => return Err(refused(item, error)),
            },
        };
        item.text.clone_into(&mut self.last_play);
        if mv == Move::Reroll {
            return Err(Fault::Entry(excerpt(item.text)));
        }
        self.push(Entry::Move(mv))
    }

    fn offer(&mut self, item: &Item<'_>, mv: Move, stated: Option<u32>) -> Result<(), Fault> {
        let next = self.record.position.play(mv).map_err(|error| refused(item, error))?;
        let computed = 2 * next.cube().value();
        match stated {
            Some(stated) if stated != computed => Err(Fault::CubeValue { stated, computed }),
            _ => self.push(Entry::Move(mv)),
        }
    }

    /// The board in the 40 fields of an `Illegal play`. Fields 12 to 37 are the next roller's bar,
    /// the points, and the other bar. They are found from the end, as a name may hold a `;`.
    fn board_after(&self, fields: &str) -> Result<Board, Fault> {
        let error =
            || bad("illegal play's position", fields, "40 fields, with 26 counts of checkers");
        let mut counts = fields.trim_end().trim_end_matches(';').rsplit(';').skip(2);
        let mut points = [0; 26];
        for at in [0].into_iter().chain((1..25).rev()).chain([25]) {
            let count = counts.next().and_then(|count| count.trim().parse::<i8>().ok());
            points[at] = count.filter(|&count| count > i8::MIN).ok_or_else(error)?;
        }
        if counts.count() < 12 {
            return Err(error().into());
        }
        points[0] = -points[0].abs();
        points[25] = points[25].abs();
        Ok(Board::from_points(points, self.record.position.rules.variant())?)
    }

    fn wins(&mut self, side: Side, stated: u32) -> Result<(), Fault> {
        if self.conceded == Some(side) || self.record.winner() == Some(side.opponent()) {
            return Err(Fault::Winner(side));
        }
        self.infer_jacoby(stated);
        let position = self.record.position;
        // Programs differ on the points past the end of a match, so those are not compared.
        let needed = position.rules.match_length().map(|length| length - position.score(side));
        let capped = |points: u32| points.min(needed.unwrap_or(points));
        let outcome = self.record.outcome.unwrap_or_else(|| {
            let [single, gammon, backgammon] = Win::ALL.map(|win| position.conceded(win));
            let exact = [single, gammon, backgammon].into_iter().find(|&points| points == stated);
            let enough = || [single, gammon].into_iter().find(|&points| points >= capped(stated));
            let points = exact.or_else(enough).unwrap_or(backgammon);
            Outcome::win(side.player(), Reason::Resignation).with_points(points)
        });
        if capped(outcome.points()) != capped(stated) {
            return Err(Fault::Points { stated, computed: outcome.points() });
        }
        self.record.outcome = Some(outcome);
        self.record.stated_points = Some(stated);
        Ok(())
    }

    /// Turns the Jacoby rule on if a gammon on a centred cube is paid as a single game.
    fn infer_jacoby(&mut self, stated: u32) {
        let record = &mut self.record;
        let rules = record.start.rules.with_jacoby(true).normalized();
        let position = Position { rules, ..record.position };
        let outcome = position.outcome().map(|outcome| outcome.map_reason(Reason::Rules));
        let points = |outcome: Option<Outcome<_>>| outcome.map(|outcome| outcome.points());
        if self.may_be_jacoby
            && points(record.outcome) != Some(stated)
            && points(outcome) == Some(stated)
        {
            record.start.rules = rules;
            record.position = position;
            record.outcome = outcome;
        }
    }
}
