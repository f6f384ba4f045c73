//! One game of a match file.

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use rules_core::{GameState, Outcome, Reason};

use super::header::split_tag;
use super::{Warning, WarningKind};
use crate::{Board, Ending, Match, Move, Position, Side, Win};

/// One thing that happened in a recorded game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Entry {
    /// A legal move, roll or cube action. Those that a file only implies are included.
    Move(Move),
    /// An illegal play that stood, as the board after it, seen by the player who rolls next.
    IllegalPlay(Board),
}

impl Entry {
    pub(super) fn apply(self, position: &Position) -> Position {
        match self {
            Self::Move(mv) => position.play_unchecked(mv),
            Self::IllegalPlay(board) => position.next_turn(board),
        }
    }
}

/// One game of a match file, with the players, tags and comments that go with it.
///
/// It comes from a [`Reader`](super::Reader) or from a [`Game`](rules_core::Game).
///
/// ```
/// use backgammon_rules::mat::Record;
/// use backgammon_rules::prelude::*;
///
/// let mut game = Game::<Position>::default();
/// game.roll(&mut Dice::new(3))?;
///
/// let record = Record::from(&game).with_name(Side::X, "Ann").with_tag("Event", "Club night");
/// assert_eq!(record.tag("event"), Some("Club night"));
/// assert_eq!(record.to_game()?, game);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The comments before the match's first game, which all its games share.
    pub(super) header: Arc<[String]>,
    pub(super) opens_match: bool,
    pub(super) number: Option<u32>,
    pub(super) names: [String; 2],
    pub(super) comments: Vec<String>,
    pub(super) start: Position,
    pub(super) entries: Vec<Entry>,
    pub(super) position: Position,
    pub(super) outcome: Option<Outcome<Reason<Ending>>>,
    pub(super) is_aborted: bool,
    pub(super) stated_points: Option<u32>,
    pub(super) warnings: Vec<Warning>,
}

impl Record {
    /// The number on its `Game` line, if it came from a file.
    pub const fn number(&self) -> Option<u32> {
        self.number
    }

    /// A player's name.
    pub fn name(&self, side: Side) -> &str {
        &self.names[side as usize]
    }

    /// This record with a player's name.
    ///
    /// ```
    /// use backgammon_rules::mat::{Record, Writer};
    /// use backgammon_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// game.roll(&mut Dice::new(7))?;
    ///
    /// let mut writer = Writer::new(Vec::new());
    /// writer.write(&Record::from(&game).with_name(Side::O, "Ann"))?;
    /// assert!(String::from_utf8(writer.finish()?)?.contains("Ann : 0"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_name(mut self, side: Side, name: &str) -> Self {
        self.names[side as usize] = name.into();
        self
    }

    /// The keys and values of the match's tags, in their order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.header.iter().filter_map(|comment| split_tag(comment))
    }

    /// The value of one of the match's tags. The key matches in any letter case.
    pub fn tag(&self, key: &str) -> Option<&str> {
        self.tags().filter(|tag| tag.0.eq_ignore_ascii_case(key)).last().map(|tag| tag.1)
    }

    /// This record with a tag set. It changes neither the rules nor the play. A key loses any
    /// double quote, which the format cannot hold there.
    ///
    /// ```
    /// use backgammon_rules::mat::Record;
    /// use backgammon_rules::prelude::*;
    ///
    /// let game = Game::new(Position::default());
    /// let record = Record::from(&game).with_tag("Event", "Club night");
    /// assert_eq!(record.tag("event"), Some("Club night"));
    /// ```
    #[must_use]
    pub fn with_tag(mut self, key: &str, value: &str) -> Self {
        let key = key.replace('"', "");
        let is_other = |comment: &&String| {
            split_tag(comment).is_none_or(|tag| !tag.0.eq_ignore_ascii_case(key.trim()))
        };
        let others = self.header.iter().filter(is_other).cloned();
        self.header = others.chain([format!("[{key} \"{value}\"]")]).collect();
        self
    }

    /// The comments in and after this game, without their `;` or `#`.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.comments.iter().map(String::as_str)
    }

    /// The position that the game began with, which has its rules and score.
    pub const fn start(&self) -> Position {
        self.start
    }

    /// The position after the last entry.
    pub const fn position(&self) -> Position {
        self.position
    }

    /// Each entry, oldest first, with the position in which it happened.
    ///
    /// ```
    /// use backgammon_rules::mat::{Entry, Reader};
    /// use backgammon_rules::prelude::*;
    ///
    /// let text = " 1 point match\n Game 1\n Ann : 0      Bob : 0\n 1) 31: 8/5 6/5\n";
    /// let record = Reader::new(text.as_bytes()).next().unwrap()?;
    /// let (before, last) = record.entries().last().unwrap();
    /// assert_eq!(last, Entry::Move(before.parse_move("8/5 6/5")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (Position, Entry)> {
        let mut position = self.start;
        self.entries.iter().map(move |&entry| {
            let before = position;
            position = entry.apply(&before);
            (before, entry)
        })
    }

    /// The result, with the game's full value by the rules, or `None` if it is unfinished.
    pub const fn outcome(&self) -> Option<Outcome<Reason<Ending>>> {
        self.outcome
    }

    /// The side that won.
    pub fn winner(&self) -> Option<Side> {
        Side::from_player(self.outcome?.winner()?)
    }

    /// The points on the file's `Wins` line. In a match's last game some programs write the points
    /// needed or the match length there.
    pub const fn stated_points(&self) -> Option<u32> {
        self.stated_points
    }

    /// What was odd about the game in its file.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    pub(super) fn warn(&mut self, line: u64, kind: WarningKind) {
        self.add_warning(Warning::new(line, "", kind));
    }

    /// Keeps the warnings in the order of their lines.
    pub(super) fn add_warning(&mut self, warning: Warning) {
        let index = self.warnings.partition_point(|other| other.line() <= warning.line());
        self.warnings.insert(index, warning);
    }

    /// Whether this is the next game of the match that `previous` belongs to.
    ///
    /// ```
    /// use backgammon_rules::mat::Reader;
    ///
    /// let game = |number, score| {
    ///     format!(" Game {number}\n Ann : {score}                Bob : 0\n      Wins 1 point\n")
    /// };
    /// let text = format!(" 3 point match\n{}{}", game(1, 0), game(2, 1));
    /// let records = Reader::new(text.as_bytes()).collect::<Result<Vec<_>, _>>()?;
    /// assert!(records[1].follows(&records[0]) && !records[0].follows(&records[1]));
    /// # Ok::<(), backgammon_rules::mat::ReadError>(())
    /// ```
    pub fn follows(&self, previous: &Self) -> bool {
        let mut contest = Match::from_position(&previous.start);
        !self.opens_match
            && self.names == previous.names
            && previous.outcome.is_some_and(|outcome| contest.record(&outcome).is_ok())
            && Side::ALL.into_iter().all(|side| contest.score(side) == self.start.score(side))
    }

    /// The winner, and the resignation that is worth the result's points in the last position.
    pub(super) fn concession(&self) -> Option<(Side, Win)> {
        let points = self.outcome?.points();
        self.winner().zip(Win::ALL.into_iter().find(|&win| self.position.conceded(win) == points))
    }
}
