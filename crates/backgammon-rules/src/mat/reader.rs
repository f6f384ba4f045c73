//! Reading a match file, one game at a time.

use alloc::boxed::Box;
use core::panic::AssertUnwindSafe;
use std::io::Read;

use super::columns::{Placed, place};
use super::item::Kind;
use super::replay::Replay;
use super::scanner::Scanner;
use super::sheet::Sheet;
use super::{Fault, ReadError, Record, WarningKind};
use crate::{Match, Position, Redoubles, Setup, Side};

/// Backgammon Galaxy heads a money game with this match length.
const GALAXY_MONEY_LENGTH: u32 = 16;

/// The games of a match file, each replayed and checked.
///
/// A game is read as it is written, or repaired with a [`Warning`](super::Warning), or refused with
/// its line. After a faulty game the next is still read. Several matches may follow one another.
/// Memory is bounded: a line may have 65,536 bytes, a game 100,000 entries, and a header or game a
/// mebibyte of comments. The [module page](super) has an example.
///
/// The encoding of text that is neither UTF-8 nor UTF-16 is guessed, with a warning. To name it,
/// read from `TextReader::with_encoding` in [`rules_core::input`].
#[derive(Debug)]
pub struct Reader<R> {
    scanner: Scanner<R>,
    /// The next game, if its score was needed to tell who won the last. It is only ever replaced
    /// whole, so an `io::Error` in it need not cost the reader its unwind safety.
    ahead: AssertUnwindSafe<Option<Result<Box<Sheet>, ReadError>>>,
    /// The score that the last game leads to.
    expected: Option<Match>,
}

impl<R: Read> Reader<R> {
    /// Wraps a reader, which needs no buffer of its own.
    pub fn new(reader: R) -> Self {
        Self { scanner: Scanner::new(reader), ahead: AssertUnwindSafe(None), expected: None }
    }

    /// The score at which the same two players start their next game.
    fn score_after(&mut self, sheet: &Sheet) -> Option<[u32; 2]> {
        *self.ahead = self.scanner.next();
        let next = self.ahead.as_ref()?.as_ref().ok()?;
        let follows = !next.record.opens_match
            && next.record.names == sheet.record.names
            && next.record.number == sheet.record.number?.checked_add(1);
        if follows { Some(next.score) } else { None }
    }

    fn read(&mut self, mut sheet: Sheet, expected: Option<Match>) -> Result<Record, ReadError> {
        let expected = expected.map(|last| Side::ALL.map(|side| last.score(side)));
        if !sheet.record.opens_match && expected.is_some_and(|score| score != sheet.score) {
            sheet.record.warn(sheet.score_line, WarningKind::MatchScore);
        }
        let fault = sheet.fault.take();
        let entries = place(&sheet.rows, &sheet.spacing);
        let is_unplaced_win =
            |entry: &Placed<'_>| entry.side.is_none() && matches!(entry.item.kind, Kind::Wins(_));
        let needs_score = entries.iter().any(is_unplaced_win);
        let next_score = if needs_score { self.score_after(&sheet) } else { None };

        let replay = Replay::new(&sheet, next_score);
        let mut played = play(&replay, &entries);
        if played.is_err()
            && let Some(start) = start_for_money(&sheet.record)
            && let Ok(mut money) = play(&replay.starting_at(start), &entries)
        {
            money.record.warn(sheet.score_line, WarningKind::MoneyGame);
            played = Ok(money);
        }
        let replay = played?;
        match fault {
            Some((line, fault)) => Err(replay.fail(line, fault)),
            None => replay.finish(&entries),
        }
    }
}

/// The game's start under the rules for money, if its match length may stand for that.
fn start_for_money(record: &Record) -> Option<Position> {
    let rules = record.start.rules;
    let is_galaxy = record.tag("Site")?.to_ascii_lowercase().contains("galaxy");
    if !is_galaxy || rules.match_length() != Some(GALAXY_MONEY_LENGTH) {
        return None;
    }
    let rules = rules.with_match_length(0).with_redoubles(Redoubles::Raccoons);
    Position::from_setup(&Setup { rules, crawford_game: false, ..record.start.to_setup() }).ok()
}

/// Plays the entries. The rules give every turn its side but the first.
fn play<'a>(start: &Replay<'a>, entries: &[Placed<'a>]) -> Result<Replay<'a>, ReadError> {
    let mut turns = entries.iter().filter(|entry| entry.item.kind.is_turn());
    let Some(first) = turns.next().filter(|first| first.side.is_none()) else {
        return start.clone().run(entries, None);
    };
    // A left entry has its reply on the same row.
    if turns.next().is_some_and(|second| second.opens_row) {
        return start.clone().run(entries, Some(Side::X));
    }
    match Side::ALL.map(|side| start.clone().run(entries, Some(side))) {
        [Ok(_), Ok(_)] => {
            Err(start.clone().fail(first.line, Fault::NoColumn(first.item.text.clone())))
        }
        [Ok(only), Err(_)] | [Err(_), Ok(only)] => Ok(only),
        [Err(right), Err(left)] => Err(if right.line > left.line { right } else { left }),
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let expected = self.expected.take();
        let sheet = self.ahead.take().or_else(|| self.scanner.next())?;
        let read = sheet.and_then(|sheet| self.read(*sheet, expected));
        if let Ok(record) = &read
            && let Some(outcome) = &record.outcome
        {
            let mut after = Match::from_position(&record.start);
            self.expected = after.record(outcome).ok().map(|()| after);
        }
        Some(read)
    }
}
