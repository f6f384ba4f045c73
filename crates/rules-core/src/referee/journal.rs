//! The journal: every change to a game, numbered, for storage and for spectators.
//!
//! The log is the game as it now stands, so undo and takebacks shorten it and times add up in it.
//! The journal only grows. A game hands its changes to the host and keeps just their number.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;
use core::time::Duration;

use super::earlier_formats::END_OF_FORMAT_2;
use super::event_text::write_event;
use super::{Action, Event, Game, GameError};
use crate::rules::player::MAX_PLAYERS;
use crate::support::excerpt;
use crate::{GameState, Notation, Player};

const UNDO_PLY: &str = "undo";
const UNDO_EVENT: &str = "undo-event";

/// One change to a game: an event in the words of a save, `undo`, `undo-event`, a name, a tag,
/// or a fact of the table, such as `pause`.
///
/// In JSON it is `{"number": 7, "text": "0 move e4"}`. As a line it is `7[9]: 0 move e4`, with the
/// text's length in bytes, so that a line that was cut short is refused. The lines of format 2 have
/// no length, and are read too.
///
/// ```
/// use rules_core::Change;
///
/// let line = Change::new(7, "0 move 6-10").to_string();
/// assert_eq!(line, "7[11]: 0 move 6-10");
/// assert!(line.parse::<Change>().is_ok());
/// assert!("7[11]: 0 move 6-1".parse::<Change>().is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Change {
    /// Its place in the journal, counting from 1 without gaps.
    pub number: u64,
    /// What changed, on one line.
    pub text: String,
}

impl Change {
    /// A change as it comes back from storage. It is checked when it is [applied](Game::apply).
    pub fn new(number: u64, text: impl Into<String>) -> Self {
        Self { number, text: text.into() }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]: {}", self.number, self.text.len(), self.text)
    }
}

/// A text that is not a [`Change`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a whole change, such as `7[9]: 0 move e4`")]
pub struct ParseChangeError(String);

impl FromStr for Change {
    type Err = ParseChangeError;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        let refusal = || ParseChangeError(excerpt(line));
        let (head, text) = line.trim().split_once(": ").ok_or_else(refusal)?;
        let number = head.strip_suffix(&format!("[{}]", text.len())).unwrap_or(head);
        Ok(Self::new(number.parse().map_err(|_| refusal())?, text))
    }
}

/// Why a [`Change`] cannot be applied. The game is as it was before.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ApplyError {
    /// It is not the next change: one was lost, or this one was applied before.
    #[error("change {found} does not come next: the game is at change {last}")]
    #[non_exhaustive]
    OutOfOrder {
        /// The number of the game's last change.
        last: u64,
        /// The number of the change given.
        found: u64,
    },
    /// It is not understood or is against the rules.
    #[error("change {number} (`{text}`): {cause}")]
    #[non_exhaustive]
    Refused {
        /// Which change.
        number: u64,
        /// The start of its text.
        text: String,
        /// What is wrong with it.
        cause: String,
    },
}

/// What a client sends: an action, and the last change that it had seen. It is safe to take from a
/// client. In JSON it is `{"action": {"move": "e4"}, "seen": 6, "lag_ms": 80}`, where only `action` is
/// required.
///
/// [`Game::request`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Request<M> {
    /// What the player asks for.
    pub action: Action<M>,
    /// The number of the last change that the player had seen. Without it, no request is stale.
    pub seen: Option<u64>,
    /// How many milliseconds of a move's time went to the network. A table forgives that, within the
    /// player's [quota](crate::TableRules::lag_quota).
    #[cfg_attr(feature = "serde", serde(default, deserialize_with = "read_lag"))]
    pub lag_ms: u64,
}

/// A binary request of 0.1.1 ends before this field, and postcard can tell that only by an error.
#[cfg(feature = "serde")]
fn read_lag<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    let is_text = deserializer.is_human_readable();
    let lag = serde::Deserialize::deserialize(deserializer);
    if is_text { lag } else { lag.or(Ok(0)) }
}

impl<M> Request<M> {
    /// A request that was made at change `seen`, if that is known.
    pub const fn new(action: Action<M>, seen: Option<u64>) -> Self {
        Self { action, seen, lag_ms: 0 }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Undo {
    Ply,
    Event,
}

/// What a change touches. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Clocks,
    Offers,
    Position,
}

#[derive(Clone)]
pub(super) struct Journal<P: GameState> {
    last: u64,
    /// The last change to anything but the clocks.
    last_beyond_clocks: u64,
    last_to_position: u64,
    /// For each player, the last change that was a move of that player or took moves back.
    last_move_of: [u64; MAX_PLAYERS],
    untaken: Vec<Change>,
    /// [`Event::written`], which the calls that change a game have no bound for.
    written: fn(Event<P::Move>, &P) -> Event<String>,
}

impl<P: GameState> Journal<P> {
    fn push(&mut self, text: String, reach: Reach) {
        self.last = self.last.saturating_add(1);
        if reach >= Reach::Offers {
            self.last_beyond_clocks = self.last;
        }
        if reach == Reach::Position {
            self.last_to_position = self.last;
        }
        self.untaken.push(Change::new(self.last, text));
    }
}

impl<P: GameState> Game<P> {
    /// The number of the last change in the [journal](Self::start_journal), or 0.
    ///
    /// ```
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// game.start_journal();
    /// game.play("b2".parse()?)?;
    /// game.undo();
    /// assert_eq!(game.last_change(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn last_change(&self) -> u64 {
        self.journal.as_ref().map_or(0, |journal| journal.last)
    }

    /// Host: hands over the changes since the last call, oldest first.
    ///
    /// ```
    /// use rules_core::Change;
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// game.start_journal();
    /// game.play("b2".parse()?)?;
    /// assert_eq!(game.take_changes(), [Change::new(1, "0 move b2")]);
    /// assert!(game.take_changes().is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use = "the changes are handed over only once"]
    pub fn take_changes(&mut self) -> Vec<Change> {
        match &mut self.journal {
            Some(journal) => core::mem::take(&mut journal.untaken),
            None => Vec::new(),
        }
    }

    /// Grants or refuses a request that came `waited` after the clocks were last charged.
    ///
    /// That time is charged only if the request is granted, so refused requests add nothing to the
    /// journal. After a refusal it is still owed: count it in the next call.
    ///
    /// A move is stale if the position has changed since the player saw it. A seed or a wish for forced
    /// moves never is. Any other action is stale if anything but the clocks has changed.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use rules_core::{GameError, Request};
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// game.start_journal();
    /// let first = Request::new(Action::Move("b2".parse()?), Some(0));
    /// game.request(Player::FIRST, first, Duration::from_secs(2))?;
    ///
    /// // The second player has not yet seen that move.
    /// let late = Request::new(Action::OfferDraw, Some(0));
    /// assert_eq!(game.request(Player::SECOND, late, Duration::ZERO), Err(GameError::Stale(2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the request is stale, or as [`act`](Self::act) once that time has passed.
    pub fn request(
        &mut self,
        player: Player,
        request: Request<P::Move>,
        waited: Duration,
    ) -> Result<(), GameError<P::Illegal>> {
        self.expect_fresh(&request)?;
        if self.is_paused() {
            return self.act(player, request.action);
        }
        if request.action.is_aside() {
            self.act(player, request.action)?;
            self.elapse(waited);
            return Ok(());
        }
        self.try_out([Event::Elapse(waited), Event::Act(player, request.action)])?;
        self.elapse(waited);
        self.act(player, request.action)
    }

    pub(crate) fn expect_fresh<M>(
        &self,
        request: &Request<M>,
    ) -> Result<(), GameError<P::Illegal>> {
        self.expect_running()?;
        let must_have_seen = match (&self.journal, request.action.played()) {
            _ if request.action.is_aside() => 0,
            (Some(journal), Some(_)) => journal.last_to_position,
            (Some(journal), None) => journal.last_beyond_clocks,
            (None, _) => 0,
        };
        self.expect_seen(must_have_seen, request.seen)
    }

    /// A premove is stale once its player has moved, so one that is sent twice is played once.
    pub(crate) fn expect_fresh_premove(
        &self,
        player: Player,
        seen: Option<u64>,
    ) -> Result<(), GameError<P::Illegal>> {
        self.expect_running()?;
        self.expect_playing(player)?;
        let last_move = self.journal.as_ref().map(|journal| journal.last_move_of[player.index()]);
        self.expect_seen(last_move.unwrap_or(0), seen)
    }

    fn expect_seen(&self, change: u64, seen: Option<u64>) -> Result<(), GameError<P::Illegal>> {
        if seen.is_none_or(|seen| (change..=self.last_change()).contains(&seen)) {
            Ok(())
        } else {
            Err(GameError::Stale(self.last_change()))
        }
    }

    /// Adds an event that was granted in the position with this index in the trail.
    pub(super) fn publish(&mut self, event: Event<P::Move>, position: usize) {
        self.publish_end_of_version_2();
        let Some(journal) = &mut self.journal else { return };
        let reach = if self.trail.len() != position + 1 {
            Reach::Position
        } else if matches!(event, Event::Elapse(_) | Event::AddTime(..) | Event::SetTime(..)) {
            Reach::Clocks
        } else {
            Reach::Offers
        };
        // After an agreed takeback the position is gone, but that event has no move to write.
        let before = self.trail.get(position.min(self.trail.len() - 1));
        journal.push(write_event((journal.written)(event, before)), reach);
        if let Some(mover) = event.mover() {
            journal.last_move_of[mover.index()] = journal.last;
        } else if self.trail.len() <= position {
            journal.last_move_of.fill(journal.last);
        }
    }

    pub(super) fn publish_undo(&mut self, undo: Undo) {
        self.publish_end_of_version_2();
        let Some(journal) = &mut self.journal else { return };
        let text = match undo {
            Undo::Ply => UNDO_PLY,
            Undo::Event => UNDO_EVENT,
        };
        journal.push(text.to_string(), Reach::Position);
        journal.last_move_of.fill(journal.last);
    }

    /// Adds a change that makes no request stale.
    pub(super) fn publish_aside(&mut self, text: &str) {
        self.publish_end_of_version_2();
        if let Some(journal) = &mut self.journal {
            journal.push(text.trim_end().to_string(), Reach::Clocks);
        }
    }

    fn publish_end_of_version_2(&mut self) {
        if self.journal_is_in_version_2() {
            self.publish_format();
        }
    }

    fn publish_format(&mut self) {
        self.set_journal_in_version_2(false);
        if let Some(journal) = &mut self.journal {
            journal.push(END_OF_FORMAT_2.to_string(), Reach::Clocks);
        }
    }
}

impl<P: Notation> Game<P> {
    /// Host: from now on, numbers every change and keeps it for
    /// [`take_changes`](Self::take_changes). If the journal has been started, nothing happens.
    ///
    /// A save and the changes after it give the same game again, so a host saves once and then
    /// appends. A save remembers the number of its last change.
    ///
    /// ```
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// game.start_journal();
    /// let mut spectator = Game::<Position>::load(&game.save())?;
    ///
    /// game.play("b2".parse()?)?;
    /// game.undo();
    /// game.play("a1".parse()?)?;
    /// let changes = game.take_changes();
    /// assert_eq!(changes[1].text, "undo");
    ///
    /// for change in &changes {
    ///     spectator.apply(change)?;
    /// }
    /// assert_eq!(spectator, game);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start_journal(&mut self) {
        self.start_journal_after(0);
    }

    pub(super) fn start_journal_after(&mut self, last: u64) {
        self.journal.get_or_insert(Journal {
            last,
            last_beyond_clocks: last,
            last_to_position: last,
            last_move_of: [last; MAX_PLAYERS],
            untaken: Vec::new(),
            written: Event::written,
        });
    }

    /// Host: makes the next change of another game's journal here too, checking it against the
    /// rules. It does not come out of [`take_changes`](Self::take_changes) again.
    ///
    /// ```
    /// use rules_core::ApplyError;
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut spectator = Game::new(Position::default());
    /// spectator.apply(&"1[9]: 0 move b2".parse()?)?;
    /// assert_eq!(spectator.history(), ["b2"]);
    ///
    /// let after_a_gap = spectator.apply(&"3[9]: 0 move a1".parse()?);
    /// assert!(matches!(after_a_gap, Err(ApplyError::OutOfOrder { last: 1, .. })));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If its number is not the next, or it cannot be made.
    pub fn apply(&mut self, change: &Change) -> Result<(), ApplyError> {
        let last = self.last_change();
        if last.checked_add(1) != Some(change.number) {
            return Err(ApplyError::OutOfOrder { last, found: change.number });
        }
        let had_journal = self.journal.is_some();
        self.start_journal();
        let made = if change.text == END_OF_FORMAT_2 {
            self.publish_format();
            Ok(())
        } else if self.journal_is_in_version_2() {
            self.change_in_version_2(|game| game.make_change(&change.text))
        } else {
            self.make_change(&change.text)
        };
        if let Err(cause) = made {
            if !had_journal {
                self.journal = None;
            }
            let text = excerpt(&change.text);
            return Err(ApplyError::Refused { number: change.number, text, cause });
        }
        if let Some(journal) = &mut self.journal {
            journal.untaken.pop();
        }
        Ok(())
    }

    fn make_change(&mut self, text: &str) -> Result<(), String> {
        if let Some(changed) = self.change_tag(text) {
            return changed.map_err(|error| error.to_string());
        }
        if let Some(fact) = self.seating.read(text) {
            return self.change_fact(fact).map_err(|error| error.to_string());
        }
        let is_undone = match text {
            UNDO_PLY => self.undo().is_some(),
            UNDO_EVENT => self.undo_event().is_some(),
            _ => {
                self.record_text(text)?;
                self.join_times();
                return Ok(());
            }
        };
        if is_undone { Ok(()) } else { Err("there is nothing to undo".to_string()) }
    }
}
