//! Playing a game's entries.

use alloc::boxed::Box;

use rules_core::{GameState, Notation, Reason};

use super::columns::Placed;
use super::directive::End;
use super::item::Kind;
use super::row::Item;
use super::sheet::Sheet;
use super::{Entry, Fault, MAX_ENTRIES, ReadError, Record, Warning, WarningKind};
use crate::{
    Board, IllegalMove, Move, Offer, OpeningRoll, ParseMoveError, Phase, Position, Roll, Setup,
    Side,
};

/// A game being played through.
#[derive(Clone, Debug)]
pub(super) struct Replay<'a> {
    pub(super) sheet: &'a Sheet,
    pub(super) record: Record,
    /// The points of X and of O before the next game, where they are needed and known.
    pub(super) next_score: Option<[u32; 2]>,
    /// Whether the last roll could be played, and no play was written.
    pub(super) is_unplayed: bool,
    /// Whether the file says that someone resigned after the last turn.
    pub(super) is_resigned: bool,
    /// Who resigned, if the file shows that.
    pub(super) conceded: Option<Side>,
    /// The line of the last roll or cube action.
    pub(super) last_turn_line: u64,
    has_warned_of_columns: bool,
    last_play: Option<&'a Item>,
    /// A play that only repeats the opponent's, with its refusal. That stands unless a `Wins`
    /// follows.
    echo: Option<(&'a Item, ParseMoveError)>,
}

fn refused(item: &Item, error: impl Into<ParseMoveError>) -> Fault {
    Fault::Move { entry: item.text.clone(), error: error.into() }
}

impl<'a> Replay<'a> {
    pub(super) fn new(sheet: &'a Sheet, next_score: Option<[u32; 2]>) -> Self {
        Self {
            sheet,
            record: sheet.record.clone(),
            next_score,
            is_unplayed: false,
            is_resigned: false,
            conceded: None,
            last_turn_line: 0,
            has_warned_of_columns: false,
            last_play: None,
            echo: None,
        }
    }

    pub(super) fn starting_at(mut self, start: Position) -> Self {
        self.record.start = start;
        self.record.position = start;
        self
    }

    /// Plays the entries. `starter` has the first turn, if the layout does not show who has.
    pub(super) fn run(
        mut self,
        entries: &[Placed<'a>],
        mut starter: Option<Side>,
    ) -> Result<Self, ReadError> {
        for &(mut entry) in entries {
            let is_remark = matches!(entry.item.kind, Kind::Concedes | Kind::Resigned);
            if entry.side.is_none() && !is_remark {
                self.warn_of_columns(entry.line);
            }
            if entry.item.kind.is_turn() {
                entry.side = starter.take().or(entry.side);
            }
            if let Err(fault) = self.enter(entry) {
                return Err(self.fail(entry.line, fault));
            }
        }
        Ok(self)
    }

    pub(super) fn warn_of_columns(&mut self, line: u64) {
        if !self.has_warned_of_columns {
            self.has_warned_of_columns = true;
            self.record.warn(line, WarningKind::LostColumns);
        }
    }

    pub(super) fn fail(self, line: u64, fault: Fault) -> ReadError {
        ReadError { line, fault, partial: Some(Box::new(Record { outcome: None, ..self.record })) }
    }

    /// The record, once `entries` have been played.
    pub(super) fn finish(mut self, entries: &[Placed<'_>]) -> Result<Record, ReadError> {
        let line = entries.last().map_or(self.sheet.score_line, |last| last.line);
        if let Some((item, error)) = self.echo.take() {
            return Err(self.fail(line, refused(item, error)));
        }
        let is_whole =
            |entry: &Placed<'_>| matches!(entry.item.kind, Kind::Wins(wins) if wins.is_whole);
        let is_cut = self.sheet.ends_file && !entries.iter().any(is_whole);
        let is_meant = matches!(self.sheet.end, Some(End::Aborted | End::Unfinished));
        if !is_meant && (is_cut || self.record.outcome.is_none()) {
            self.record.warn(line, WarningKind::CutShort);
        }
        self.record.is_aborted =
            self.record.outcome.is_none() && self.sheet.end == Some(End::Aborted);
        Ok(self.record)
    }

    fn enter(&mut self, entry: Placed<'a>) -> Result<(), Fault> {
        if let Some((item, error)) = self.echo.take() {
            if !matches!(entry.item.kind, Kind::Wins(_)) {
                return Err(refused(item, error));
            }
            self.record.warn(entry.line, WarningKind::PhantomPlay);
        }
        match (&entry.item.kind, entry.side) {
            (&Kind::Wins(wins), _) => self.wins(entry, wins),
            (Kind::Concedes, Some(side)) if self.record.winner() == Some(side) => {
                Err(Fault::Winner(side))
            }
            (Kind::Concedes, Some(side)) => {
                self.is_resigned = true;
                self.conceded = Some(side);
                Ok(())
            }
            (Kind::Concedes | Kind::Resigned, _) => {
                self.is_resigned = true;
                Ok(())
            }
            _ if self.record.outcome.is_some() => self.after_end(entry),
            _ => self.take_turn(entry),
        }
    }

    fn take_turn(&mut self, entry: Placed<'a>) -> Result<(), Fault> {
        // Play goes on, so any resignation was declined.
        self.is_resigned = false;
        self.conceded = None;
        self.catch_up(entry)?;
        self.last_turn_line = entry.line;
        let item = entry.item;
        let position = self.record.position;
        let side = entry.side.unwrap_or(position.side_to_move());
        if position.phase != Phase::Opening && side != position.side_to_move() {
            return Err(Fault::OutOfTurn { entry: item.text.clone(), side });
        }
        match item.kind {
            Kind::Roll(roll, ref play) => {
                self.roll(item, side, roll)?;
                self.play(item, side, play)
            }
            Kind::IllegalPlay(roll, points) => {
                self.roll(item, side, roll)?;
                let board = Board::from_points(points, position.rules.variant())?;
                self.push(Entry::IllegalPlay(board))?;
                self.record.warn(entry.line, WarningKind::IllegalPlay);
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
            Kind::Wins(_) | Kind::Concedes | Kind::Resigned => Ok(()),
        }
    }

    /// Makes the moves that the file leaves out before `entry`.
    fn catch_up(&mut self, entry: Placed<'_>) -> Result<(), Fault> {
        let position = self.record.position;
        if self.sheet.is_set_up
            && self.record.entries.is_empty()
            && let Some(on_roll) = entry.side
        {
            let start = Position::from_setup(&Setup { on_roll, ..position.to_setup() })?;
            self.record.start = start;
            self.record.position = start;
        }
        if self.is_unplayed
            && let Some(roll) = position.roll()
        {
            self.is_unplayed = false;
            let [forced] = position.legal_moves()[..] else { return Err(Fault::Unplayed(roll)) };
            self.push(Entry::Move(forced))?;
            self.record.warn(entry.line, WarningKind::ForcedPlay);
        }
        let rolls = matches!(entry.item.kind, Kind::Roll(..) | Kind::IllegalPlay(..));
        let is_on_roll = entry.side.is_none_or(|side| side == self.record.position.on_roll);
        match self.record.position.phase {
            Phase::MayDouble if rolls && is_on_roll => self.push(Entry::Move(Move::NoDouble)),
            Phase::Offered(Offer::Beaver | Offer::Raccoon) if rolls => {
                self.push(Entry::Move(Move::Take))
            }
            _ => Ok(()),
        }
    }

    fn after_end(&mut self, entry: Placed<'_>) -> Result<(), Fault> {
        let is_phantom = |warning: &Warning| warning.kind() == WarningKind::PhantomPlay;
        let may_be_phantom = matches!(entry.item.kind, Kind::Roll(..))
            && self.record.position.phase == Phase::BorneOff
            && self.record.winner() != entry.side
            && !self.record.warnings.iter().any(is_phantom);
        if !may_be_phantom {
            return Err(refused(entry.item, IllegalMove::GameOver));
        }
        self.record.warn(entry.line, WarningKind::PhantomPlay);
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

    fn make(&mut self, item: &Item, mv: Move) -> Result<(), Fault> {
        self.record.position.check(mv).map_err(|error| refused(item, error))?;
        self.push(Entry::Move(mv))
    }

    fn roll(&mut self, item: &Item, side: Side, roll: Roll) -> Result<(), Fault> {
        let position = self.record.position;
        if position.roll() == Some(roll) {
            return Ok(());
        }
        if position.phase != Phase::Opening {
            return self.make(item, Move::Roll(roll));
        }
        let high = roll.high();
        let low = roll.low();
        let (x, o) = if side == Side::X { (high, low) } else { (low, high) };
        let dice = OpeningRoll::new(x, o).filter(|dice| dice.starter().is_some());
        let dice = dice.ok_or_else(|| refused(item, IllegalMove::OpeningTie))?;
        self.make(item, Move::OpeningRoll(dice))
    }

    fn play(&mut self, item: &'a Item, side: Side, text: &str) -> Result<(), Fault> {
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
                Err(error) if self.last_play.is_some_and(|last| last.kind == item.kind) => {
                    self.echo = Some((item, error));
                    self.conceded = Some(side);
                    return Ok(());
                }
                Err(error) => return Err(refused(item, error)),
            },
        };
        self.last_play = Some(item);
        if mv == Move::Reroll {
            return Err(Fault::Entry(item.text.clone()));
        }
        self.push(Entry::Move(mv))
    }

    fn offer(&mut self, item: &Item, mv: Move, stated: Option<u32>) -> Result<(), Fault> {
        let position = self.record.position;
        let position = position.with_dead_cube_offered().unwrap_or(position);
        let next = position.play(mv).map_err(|error| refused(item, error))?;
        let computed = 2 * next.cube().value();
        match stated {
            Some(stated) if stated != computed => Err(Fault::CubeValue { stated, computed }),
            _ => self.push(Entry::Move(mv)),
        }
    }
}
