//! A game in progress: a start position and a log of events.

mod error;
mod event;
mod event_text;
mod referee;
mod save;
#[cfg(feature = "serde")]
mod save_serde;
mod trail;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::time::Duration;

pub use error::GameError;
pub use event::{Action, Event, Reason, ResignationOffer};
pub use save::{LoadError, SavedGame};
use trail::Trail;

use crate::player::MAX_PLAYERS;
use crate::{Clock, GameState, Notation, Outcome, Player, Random, TimeControl, Turn};

/// How a [`Game`] is refereed. The default has no clocks, and leaves claims to the players.
///
/// ```
/// use rules_core::{Settings, TimeControl};
///
/// let refereed = Settings::default().with_time_control(TimeControl::FIVE_PLUS_ONE);
/// assert!(!refereed.automatic_claims);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Settings {
    /// The players' time, if it is limited.
    pub time_control: Option<TimeControl>,
    /// Whether a draw that could be claimed ends the game at once.
    pub automatic_claims: bool,
}

impl Settings {
    /// These settings with clocks.
    #[must_use]
    pub const fn with_time_control(mut self, control: TimeControl) -> Self {
        self.time_control = Some(control);
        self
    }

    /// These settings with every claimable draw made automatic.
    #[must_use]
    pub const fn with_automatic_claims(mut self) -> Self {
        self.automatic_claims = true;
        self
    }
}

/// All that events change, apart from the position.
#[derive(Clone, Copy, Debug)]
struct Status<E> {
    outcome: Option<Outcome<Reason<E>>>,
    clock: Option<Clock>,
    /// The players who want a draw, one bit each.
    agreed: u8,
    resignation: Option<ResignationOffer>,
}

/// An event, and the state to return to if it is taken back.
#[derive(Clone)]
struct Entry<P: GameState> {
    event: Event<P::Move>,
    status: Status<P::Ending>,
    trail_len: usize,
}

/// A game of any kind, with its history, offers, clocks and result.
///
/// Players ask and the host decides. A player's request goes through [`act`](Self::act), with the
/// player supplied by the host. Every other method that changes the game is the host's own, and
/// must not be reachable by a client. A refused request changes nothing, and no call costs more as
/// the game grows.
///
/// The [crate page](crate) has an example.
#[derive(Clone)]
pub struct Game<P: GameState> {
    settings: Settings,
    trail: Trail<P>,
    log: Vec<Entry<P>>,
    status: Status<P::Ending>,
    plies: usize,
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
        let player_count = start.player_count();
        assert!((1..=MAX_PLAYERS).contains(&player_count.into()), "a game has 1 to 8 players");
        let clock = settings.time_control.map(|control| Clock::new(control, player_count));
        let status = Status { outcome: None, clock, agreed: 0, resignation: None };
        let mut game =
            Self { settings, trail: Trail::new(start), log: Vec::new(), status, plies: 0 };
        game.status.outcome = game.outcome_by_rule();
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

    /// The result, once the game is over.
    pub const fn outcome(&self) -> Option<Outcome<Reason<P::Ending>>> {
        self.status.outcome
    }

    /// Whether the game has a result.
    pub const fn is_over(&self) -> bool {
        self.status.outcome.is_some()
    }

    /// The moves or rolls that can be played now. There are none once the game is over.
    pub fn legal_moves(&self) -> P::Moves {
        if self.is_over() { P::Moves::default() } else { self.position().legal_moves() }
    }

    /// How many moves and rolls have been played.
    pub const fn plies(&self) -> usize {
        self.plies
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
        let agreed = self.status.agreed;
        Player::all(self.position().player_count()).filter(move |&p| agreed & referee::bit(p) != 0)
    }

    /// The resignation that waits for an answer.
    pub const fn resignation_offer(&self) -> Option<ResignationOffer> {
        self.status.resignation
    }

    /// The clocks, if the game has a time control.
    pub const fn clock(&self) -> Option<&Clock> {
        self.status.clock.as_ref()
    }

    /// How much more time may pass before a flag falls: what a host sets its timer to.
    ///
    /// `None` if the game is over, has no clocks, or needs time to be called first.
    pub fn time_until_flag(&self) -> Option<Duration> {
        self.clock().filter(|_| !self.is_over())?.until_flag(self.turn().player())
    }

    /// The log: each event, oldest first, with the position in which it happened.
    pub fn events(
        &self,
    ) -> impl DoubleEndedIterator<Item = (&P, Event<P::Move>)> + ExactSizeIterator {
        self.log.iter().map(|entry| (self.trail.get(entry.trail_len - 1), entry.event))
    }

    /// Each move and roll, oldest first, with the position in which it was played.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = (&P, P::Move)> {
        self.events().filter_map(|(position, event)| Some((position, *event.played()?)))
    }

    /// The clocks as each of the [`moves`](Self::moves) left them.
    pub(crate) fn clocks_after_moves(&self) -> impl Iterator<Item = Option<Clock>> {
        let after = self.log.iter().skip(1).map(|entry| &entry.status).chain([&self.status]);
        let entries = self.log.iter().zip(after);
        entries.filter(|(entry, _)| entry.event.played().is_some()).map(|(_, after)| after.clock)
    }

    /// Grants or refuses a player's request. The host says who `player` is; the client never does.
    ///
    /// # Errors
    ///
    /// If the game is over, or the rules do not let this player do that now.
    pub fn act(
        &mut self,
        player: Player,
        action: Action<P::Move>,
    ) -> Result<(), GameError<P::Illegal>> {
        self.record(Event::Act(player, action))
    }

    /// Host: plays the next move or roll, whoever's turn it is. For replays and games at one screen.
    ///
    /// # Errors
    ///
    /// If the game is over or the move is illegal.
    pub fn play(&mut self, mv: P::Move) -> Result<(), GameError<P::Illegal>> {
        match self.turn() {
            Turn::Move(player) => self.act(player, Action::Move(mv)),
            Turn::Roll(_) => self.record_roll(mv),
        }
    }

    /// Host: rolls the dice and returns what fell.
    ///
    /// # Errors
    ///
    /// If no roll is due. Nothing is then taken from `random`.
    pub fn roll<R: Random + ?Sized>(
        &mut self,
        random: &mut R,
    ) -> Result<P::Move, GameError<P::Illegal>> {
        self.expect_running()?;
        if !self.turn().is_roll() {
            return Err(GameError::MoveDue);
        }
        let roll = self.position().random_move(random, &mut P::Moves::default());
        let roll = roll.ok_or(GameError::Over)?;
        self.record_roll(roll).map(|()| roll)
    }

    /// Host: enters a roll of real dice.
    ///
    /// # Errors
    ///
    /// If no roll is due, or the dice cannot fall that way.
    pub fn record_roll(&mut self, roll: P::Move) -> Result<(), GameError<P::Illegal>> {
        self.record(Event::Roll(roll))
    }

    /// Host: charges `time` to the player whose turn it is. Call it before each request.
    ///
    /// A player whose time runs out loses, or leaves a game of three or more. Calls in a row add up
    /// to one event, so a ticking timer does not swell the log. Once the game is over, it does
    /// nothing.
    pub fn elapse(&mut self, time: Duration) {
        let trail_len = self.trail.len();
        if time.is_zero() || self.record(Event::Elapse(time)).is_err() {
            return;
        }
        if let [.., earlier, _] = &mut self.log[..]
            && let Event::Elapse(total) = &mut earlier.event
            && earlier.trail_len == trail_len
        {
            *total = total.saturating_add(time);
            self.log.pop();
        }
    }

    /// Host: calls time as the referee, under a [limit a move](TimeControl::PerMove).
    ///
    /// # Errors
    ///
    /// If the game is over, the limit has not passed, or time was already called.
    pub fn call_time(&mut self) -> Result<(), GameError<P::Illegal>> {
        self.record(Event::CallTime)
    }

    /// Host: puts a player out, for leaving or for a foul. In a game of three or more that player
    /// takes the worst free place and play goes on.
    ///
    /// # Errors
    ///
    /// If the game is over or the player is not in it.
    pub fn forfeit(&mut self, player: Player) -> Result<(), GameError<P::Illegal>> {
        self.record(Event::Forfeit(player))
    }

    /// Host: ends the game with this result, such as `Outcome::draw(())`.
    ///
    /// # Errors
    ///
    /// If the game is over, or the result is for another number of players.
    pub fn adjudicate(&mut self, verdict: Outcome<()>) -> Result<(), GameError<P::Illegal>> {
        self.record(Event::Adjudicate(verdict))
    }

    /// Host: takes back the last move or roll and every event after it, and returns it.
    ///
    /// The clocks and offers return to how they stood when it was played.
    pub fn undo(&mut self) -> Option<P::Move> {
        if self.plies == 0 {
            return None;
        }
        core::iter::from_fn(|| self.undo_event()).find_map(|event| event.played().copied())
    }

    /// Host: takes back the last event of any kind, such as a resignation, and returns it.
    pub fn undo_event(&mut self) -> Option<Event<P::Move>> {
        let Entry { event, status, trail_len } = self.log.pop()?;
        self.status = status;
        self.trail.truncate(trail_len);
        self.plies -= usize::from(event.played().is_some());
        Some(event)
    }

    fn record(&mut self, event: Event<P::Move>) -> Result<(), GameError<P::Illegal>> {
        self.log.push(Entry { event, status: self.status, trail_len: self.trail.len() });
        self.plies += usize::from(event.played().is_some());
        let ruling = self.rule_on(event);
        if ruling.is_err() {
            self.undo_event();
        }
        ruling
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
    }
}

impl<P: GameState> Eq for Game<P> {}

impl<P: GameState> fmt::Debug for Game<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("position", self.position())
            .field("plies", &self.plies)
            .field("outcome", &self.status.outcome)
            .finish_non_exhaustive()
    }
}
