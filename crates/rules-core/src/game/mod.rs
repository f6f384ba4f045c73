//! A game in progress: a start position and a log of events.

mod calls;
mod error;
mod event;
mod event_text;
mod journal;
mod log;
mod note;
mod offers;
mod referee;
mod save;
#[cfg(feature = "serde")]
mod save_serde;
mod settings;
mod snapshot;
mod trail;
mod version_1;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::time::Duration;

pub use error::GameError;
pub use event::{Action, Event, Reason, ResignationOffer, TakebackOffer};
use journal::Journal;
pub use journal::{ApplyError, Change, ParseChangeError, Request};
use log::Log;
pub use note::{Note, ParseNoteError};
use offers::Offers;
pub use save::{LoadError, SavedGame};
pub use settings::Settings;
pub use snapshot::{PlayerSnapshot, Snapshot};
use trail::Trail;

use crate::player::{MAX_PLAYERS, Players};
use crate::{Clock, GameState, Notation, Outcome, Player, Turn};

/// All that events change, apart from the position.
#[derive(Clone, Copy, Debug)]
struct Status<E> {
    outcome: Option<Outcome<Reason<E>>>,
    aborted: bool,
    clock: Option<Clock>,
    offers: Offers,
    /// The players who have made a move.
    moved: Players,
    events: usize,
    plies: usize,
    rolls: u64,
}

/// A game of any kind, with its history, offers, clocks and result.
///
/// Players ask and the host decides. A player's request goes through [`act`](Self::act) or
/// [`request`](Self::request), with the player supplied by the host. Every other method that changes
/// the game is the host's own, and must not be reachable by a client. A refused request changes
/// nothing, and a move or an undo costs no more as the game grows.
///
/// The [crate page](crate) has an example.
#[derive(Clone)]
pub struct Game<P: GameState> {
    settings: Settings,
    trail: Trail<P>,
    log: Log<P>,
    status: Status<P::Ending>,
    journal: Option<Journal<P>>,
    /// For a game that began in a version 1 save, how many of its events come from there.
    version_1_events: Option<usize>,
}

impl<P: GameState> Game<P> {
    /// A game from `start`, without clocks.
    pub fn new(start: P) -> Self {
        Self::with_settings(start, Settings::default())
    }

    /// A game from `start`.
    ///
    /// # Panics
    ///
    /// If the position reports no players or more than eight.
    pub fn with_settings(start: P, settings: Settings) -> Self {
        Self::begin(start, settings, None)
    }

    fn begin(start: P, settings: Settings, version_1_events: Option<usize>) -> Self {
        let player_count = start.player_count();
        assert!((1..=MAX_PLAYERS).contains(&player_count.into()), "a game has 1 to 8 players");
        let status = Status {
            outcome: None,
            aborted: false,
            clock: settings.clock(player_count),
            offers: Offers::default(),
            moved: Players::default(),
            events: 0,
            plies: 0,
            rolls: 0,
        };
        let trail = Trail::new(start);
        let mut game =
            Self { settings, trail, log: Log::new(), status, journal: None, version_1_events };
        game.status.outcome = game.outcome_by_rule();
        if version_1_events.is_none() {
            game.drop_fallen_flags();
        }
        game
    }

    /// How the game is refereed.
    pub const fn settings(&self) -> Settings {
        self.settings
    }

    /// The position that the game began with.
    pub fn start(&self) -> &P {
        self.trail.get(0)
    }

    /// The present position.
    pub fn position(&self) -> &P {
        self.trail.last()
    }

    /// Who acts next. It means nothing once the game is over.
    pub fn turn(&self) -> Turn {
        self.position().turn()
    }

    /// The result, once the game is over. An [aborted](Self::is_aborted) game has none.
    pub const fn outcome(&self) -> Option<Outcome<Reason<P::Ending>>> {
        self.status.outcome
    }

    /// Whether the game has a result or was aborted.
    pub const fn is_over(&self) -> bool {
        self.status.outcome.is_some() || self.status.aborted
    }

    /// Whether the game was [ended without a result](Self::abort).
    pub const fn is_aborted(&self) -> bool {
        self.status.aborted
    }

    /// Whether every player still in the game has moved.
    ///
    /// ```
    /// # use tictactoe_rules::prelude::*;
    /// let mut game = Game::new(Position::default());
    /// game.play("b2".parse()?)?;
    /// assert!(!game.has_started());
    /// game.play("a1".parse()?)?;
    /// assert!(game.has_started());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn has_started(&self) -> bool {
        self.status.moved.includes(self.playing())
    }

    /// Each player's rank, for those who have one: everyone in a game with a result, and until then
    /// those who have finished or left.
    ///
    /// ```
    /// # use tictactoe_rules::prelude::*;
    /// let mut game = Game::new(Position::default());
    /// assert_eq!(game.places(), [None, None]);
    /// game.forfeit(Player::FIRST)?;
    /// assert_eq!(game.places(), [Some(2), Some(1)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn places(&self) -> Vec<Option<u8>> {
        let place = |player| match &self.status.outcome {
            Some(outcome) => outcome.rank(player),
            None => self.position().place(player),
        };
        Player::all(self.position().player_count()).map(place).collect()
    }

    /// The moves or rolls that can be played now. There are none once the game is over.
    pub fn legal_moves(&self) -> P::Moves {
        if self.is_over() { P::Moves::default() } else { self.position().legal_moves() }
    }

    /// How many moves and rolls have been played.
    pub const fn plies(&self) -> usize {
        self.status.plies
    }

    /// How many of the plies were rolls, which is also the number of the next roll.
    pub const fn rolls(&self) -> u64 {
        self.status.rolls
    }

    /// How often the present position has occurred, this time included.
    pub fn occurrences(&self) -> u32 {
        self.trail.occurrences()
    }

    /// The draw that the player whose turn it is may claim.
    pub fn claimable_draw(&self) -> Option<P::Ending> {
        if self.is_over() { None } else { self.position().claimable_draw(self.occurrences()) }
    }

    /// The players who have offered or agreed to the draw now on offer.
    pub fn draw_offers(&self) -> impl Iterator<Item = Player> + use<P> {
        self.status.offers.draw.iter()
    }

    /// The resignation that waits for an answer.
    pub const fn resignation_offer(&self) -> Option<ResignationOffer> {
        self.status.offers.resignation
    }

    /// The takeback that waits for an answer.
    ///
    /// ```
    /// # use tictactoe_rules::prelude::*;
    /// let mut game = Game::with_settings(Position::default(), Settings::default().with_takebacks(1));
    /// game.play("a1".parse()?)?;
    /// game.act(Player::FIRST, Action::OfferTakeback)?;
    /// assert_eq!(game.takeback_offer().unwrap().waiting_for, [Player::SECOND]);
    /// game.act(Player::SECOND, Action::AcceptTakeback)?;
    /// assert_eq!(game.plies(), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn takeback_offer(&self) -> Option<TakebackOffer> {
        let offer = self.status.offers.takeback?;
        let waiting_for = self.playing().iter().filter(|&player| !offer.agreed.contains(player));
        Some(TakebackOffer { player: offer.player, waiting_for: waiting_for.collect() })
    }

    /// The clocks, if the game has a time control.
    pub const fn clock(&self) -> Option<&Clock> {
        self.status.clock.as_ref()
    }

    /// Whether time that passes is charged to the player whose turn it is. It is not before the roll
    /// that decides who starts, in a [free first turn](Settings::with_free_first_turns), or once the
    /// game is over.
    pub fn is_clock_running(&self) -> bool {
        let Some(clock) = self.clock() else { return false };
        let is_free = self.settings.free_first_turns && clock.turns(self.turn().player()) == 0;
        !is_free && !self.is_over() && !self.is_nobodys_turn()
    }

    /// How much more time may pass before a flag falls: what a host sets its timer to.
    ///
    /// `None` if no clock [is running](Self::is_clock_running), or time has to be called first.
    pub fn time_until_flag(&self) -> Option<Duration> {
        if !self.is_clock_running() {
            return None;
        }
        self.clock()?.until_flag(self.turn().player())
    }

    /// The settings for a game that goes on with these clocks, as the next game of a match does.
    /// Each player starts with the time now left, unless time is counted by the turn.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use tictactoe_rules::prelude::*;
    /// let settings = Settings::default().with_time_control("sudden-death 60".parse()?);
    /// let mut first = Game::with_settings(Position::default(), settings);
    /// first.elapse(Duration::from_secs(15));
    /// let second = Game::with_settings(Position::default(), first.carried_settings());
    /// assert_eq!(second.time_until_flag(), Some(Duration::from_secs(45)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn carried_settings(&self) -> Settings {
        let mut settings = self.settings;
        if let Some(clock) = self.clock()
            && clock.control().limit_per_turn().is_none()
        {
            for player in Player::all(self.position().player_count()) {
                settings = settings.with_starting_time(player, clock.remaining(player));
            }
        }
        settings
    }

    /// The log: each event, oldest first, with the position in which it happened.
    pub fn events(
        &self,
    ) -> impl DoubleEndedIterator<Item = (&P, Event<P::Move>)> + ExactSizeIterator {
        self.log.entries().iter().map(|entry| (self.trail.get(entry.position), entry.event))
    }

    /// Each move and roll, oldest first, with the position in which it was played.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = (&P, P::Move)> {
        self.events().filter_map(|(position, event)| Some((position, *event.played()?)))
    }

    /// The clocks as each of the [`moves`](Self::moves) left them.
    pub(crate) fn clocks_after_moves(&self) -> impl Iterator<Item = Option<Clock>> {
        let mut again = Self::begin(self.start().clone(), self.settings, self.version_1_events);
        self.events().filter_map(move |(_, event)| {
            again.rule_on(event).ok()?;
            event.played().map(|_| again.status.clock)
        })
    }
}

impl<P: Notation> Game<P> {
    /// The moves and rolls so far, as players write them.
    pub fn history(&self) -> Vec<String> {
        self.moves().map(|(position, mv)| position.move_text(mv)).collect()
    }
}

impl<P: GameState + Default> Default for Game<P> {
    fn default() -> Self {
        Self::new(P::default())
    }
}

impl<P: GameState> PartialEq for Game<P> {
    fn eq(&self, other: &Self) -> bool {
        self.settings == other.settings
            && self.start() == other.start()
            && self.events().eq(other.events())
            && self.outcome() == other.outcome()
            && self.clock() == other.clock()
    }
}

impl<P: GameState> Eq for Game<P> {}

impl<P: GameState> fmt::Debug for Game<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("position", self.position())
            .field("plies", &self.status.plies)
            .field("outcome", &self.status.outcome)
            .finish_non_exhaustive()
    }
}
