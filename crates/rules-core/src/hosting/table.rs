//! A game as a server runs it: with its dice, its journal and the time.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::error::Error;
use core::fmt;
use core::time::Duration;

use super::any_game::typed::request_through;
use crate::{
    Action, AnyGame, AnyGameError, Change, Coded, DiceKey, Game, Notation, Player, Request,
    Snapshot,
};

/// Grants or refuses a request, as [`AnyGame::request`] does.
type Referee = dyn Fn(&mut dyn AnyGame, Player, Request<String>, Duration) -> Result<(), AnyGameError>
    + Send
    + Sync;

/// A game that rolls its own dice, runs its own clocks and journals every change.
///
/// Each call takes `now`: the time on any clock of the host's that does not go back. After each,
/// store the [changes](Self::take_changes) before answering, and set a timer for the
/// [deadline](Self::deadline). To restore a table, load the save that it began with,
/// [apply](AnyGame::apply) the stored changes, and pass the game to [`Table::new`] with the same key.
/// The [manual](crate::guide::hosting) shows all of that.
///
/// ```
/// use std::time::Duration;
///
/// use rules_core::{Action, AnyGame, DiceKey, Game, Player, Request, Settings, Table};
///
/// let seconds = Duration::from_secs;
/// let settings = Settings::default().with_time_control("sudden-death 60".parse()?);
/// let game = Game::with_settings(tictactoe_rules::Position::default(), settings);
/// let mut table = Table::new(Box::new(game), DiceKey::derive(&[7; 32], "table 1"), seconds(0));
///
/// table.request(Player::FIRST, Request::new(Action::Move("b2".into()), Some(0)), seconds(5))?;
/// let changes: Vec<String> = table.take_changes().into_iter().map(|it| it.text).collect();
/// assert_eq!(changes, ["elapse 5", "0 move b2"]);
/// assert_eq!(table.snapshot(seconds(15)).players[1].time_ms, Some(50_000));
///
/// table.host(seconds(15), |game| game.add_time(Player::SECOND, seconds(10)))?;
/// assert_eq!(table.deadline(), Some(seconds(75)));
/// table.tick(seconds(75));
/// assert_eq!(table.game().outcome().unwrap().winner(), Some(Player::FIRST));
/// assert_eq!(table.key().first_false_roll(table.game()), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Table {
    game: Box<dyn AnyGame>,
    key: DiceKey,
    /// The host's time up to which the clocks have been charged.
    charged: Duration,
    referee: Option<Arc<Referee>>,
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("game", &self.game)
            .field("key", &self.key)
            .field("charged", &self.charged)
            .finish_non_exhaustive()
    }
}

impl Table {
    /// Hosts `game`, whose clocks run from `now`. A roll that is due is thrown at once, so save the
    /// game before this call, and store the changes after it.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use rules_core::{DiceKey, Game, Table};
    ///
    /// let game = Game::new(ludo_rules::Position::default());
    /// let key = DiceKey::derive(&[7; 32], "table 1");
    /// let mut table = Table::new(Box::new(game), key, Duration::ZERO);
    /// assert!(table.take_changes()[0].text.starts_with("roll "));
    /// assert!(!table.game().turn().is_roll());
    /// ```
    pub fn new(mut game: Box<dyn AnyGame>, key: DiceKey, now: Duration) -> Self {
        game.start_journal();
        let mut table = Self { game, key, charged: now, referee: None };
        table.roll_while_due();
        table
    }

    /// Seats a referee for rules of conduct, such as touch-move. If the table's game is a `Game<P>`,
    /// each request goes to `act` in the place of [`Game::act`]. Another game is not affected.
    ///
    /// `act` runs on a copy first, so it must keep what it knows in the game, as [notes](crate::Note).
    /// Its own refusals come as [`GameError::Illegal`](crate::GameError::Illegal). A restored table
    /// is given its referee again, as it is its key.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use checkers_rules::{Penalty, Position, Referee};
    /// use rules_core::{Action, Coded, DiceKey, Game, Player, Request, Table};
    ///
    /// let now = Duration::ZERO;
    /// let game = Box::new(Game::new(Position::default()));
    /// let mut table = Table::new(game, DiceKey::derive(&[7; 32], "table 1"), now).with_referee(
    ///     |game: &mut Game<Position>, player, action| {
    ///         Referee::new(game, Penalty::Refuse).act(player, action)
    ///     },
    /// );
    ///
    /// let square = "11".parse()?;
    /// table.host(now, |game| {
    ///     let game = game.downcast_mut::<Position>().unwrap();
    ///     Referee::new(game, Penalty::Refuse).touch(Player::FIRST, square)
    /// })?;
    ///
    /// let other_piece = Request::new(Action::Move("9-13".into()), None);
    /// let refusal = table.request(Player::FIRST, other_piece, now).unwrap_err();
    /// assert_eq!(refusal.message().code, "touched-other-piece");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_referee<P: Notation, T, E: Error + Coded + Send + Sync + 'static>(
        mut self,
        act: impl Fn(&mut Game<P>, Player, Action<P::Move>) -> Result<T, E> + Send + Sync + 'static,
    ) -> Self {
        if self.game.downcast_ref::<P>().is_some() {
            self.referee =
                Some(Arc::new(move |game, player, request, waited| match game.downcast_mut() {
                    Some(game) => request_through(&act, game, player, request, waited),
                    None => game.request(player, request, waited),
                }));
        }
        self
    }

    /// The game.
    pub fn game(&self) -> &dyn AnyGame {
        &*self.game
    }

    /// The key of the dice.
    pub const fn key(&self) -> &DiceKey {
        &self.key
    }

    /// All that a client shows of the game, with the clocks as they stand at `now`.
    pub fn snapshot(&self, now: Duration) -> Snapshot {
        let mut snapshot = self.game.snapshot();
        if let Some(mut clock) = self.game.clock().copied()
            && self.game.is_clock_running()
        {
            clock.run(self.game.turn().player(), self.uncharged(now));
            snapshot.show_clock(&clock);
        }
        snapshot
    }

    /// When the next flag falls, on the host's clock. Call [`tick`](Self::tick) then.
    pub fn deadline(&self) -> Option<Duration> {
        self.charged.checked_add(self.game.time_until_flag()?)
    }

    /// Lets a flag fall if its [deadline](Self::deadline) has come. Otherwise nothing changes.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use rules_core::{DiceKey, Game, Settings, Table};
    ///
    /// let settings = Settings::default().with_time_control("sudden-death 60".parse()?);
    /// let game = Game::with_settings(chess_rules::Position::default(), settings);
    /// let now = Duration::from_secs(1_000);
    /// let mut table = Table::new(Box::new(game), DiceKey::derive(&[7; 32], "table 1"), now);
    ///
    /// let deadline = table.deadline().unwrap();
    /// assert_eq!(deadline, Duration::from_secs(1_060));
    /// table.tick(deadline);
    /// assert!(table.game().is_over());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tick(&mut self, now: Duration) {
        if self.deadline().is_some_and(|deadline| now >= deadline) {
            self.charge(now);
        }
    }

    /// Grants or refuses a player's request, and throws any roll that is then due.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use rules_core::{Action, DiceKey, Game, Player, Request, Table};
    ///
    /// let game = Game::new(ludo_rules::Position::default());
    /// let mut table =
    ///     Table::new(Box::new(game), DiceKey::derive(&[7; 32], "table 1"), Duration::ZERO);
    ///
    /// let shown = table.snapshot(Duration::ZERO);
    /// let request =
    ///     Request::new(Action::Move(shown.legal_moves[0].clone()), Some(shown.last_change));
    /// table.request(Player::FIRST, request, Duration::from_secs(2))?;
    /// assert_eq!(table.game().rolls(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`AnyGame::request`]. A flag may have fallen first, so there can be changes even then.
    pub fn request(
        &mut self,
        player: Player,
        request: Request<String>,
        now: Duration,
    ) -> Result<(), AnyGameError> {
        self.tick(now);
        let waited = self.uncharged(now);
        match &self.referee {
            Some(referee) => referee(&mut *self.game, player, request, waited)?,
            None => self.game.request(player, request, waited)?,
        }
        self.charged = self.charged.max(now);
        self.roll_while_due();
        Ok(())
    }

    /// Host: charges the clocks, makes a call of the host's own, and throws any roll that is then
    /// due. In place of an undone roll, that is a new one.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use rules_core::{DiceKey, Game, Player, Table};
    ///
    /// let game = Game::new(chess_rules::Position::default());
    /// let mut table =
    ///     Table::new(Box::new(game), DiceKey::derive(&[7; 32], "table 1"), Duration::ZERO);
    /// table.host(Duration::from_secs(600), |game| game.abandon(Player::FIRST))?;
    /// assert_eq!(table.take_changes()[0].text, "abandon 0");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn host<T>(&mut self, now: Duration, call: impl FnOnce(&mut dyn AnyGame) -> T) -> T {
        self.charge(now);
        let answer = call(&mut *self.game);
        self.roll_while_due();
        answer
    }

    /// Hands over the changes since the last call, oldest first.
    #[must_use = "the changes are handed over only once"]
    pub fn take_changes(&mut self) -> Vec<Change> {
        self.game.take_changes()
    }

    /// A game without clocks is not told the time, which keeps its journal to the moves.
    fn uncharged(&self, now: Duration) -> Duration {
        if self.game.clock().is_some() { now.saturating_sub(self.charged) } else { Duration::ZERO }
    }

    fn charge(&mut self, now: Duration) {
        self.game.elapse(self.uncharged(now));
        self.charged = self.charged.max(now);
        self.roll_while_due();
    }

    fn roll_while_due(&mut self) {
        while self.game.turn().is_roll() {
            let mut dice = self.key.dice(self.game.rolls());
            if self.game.roll(&mut dice).is_err() {
                return;
            }
        }
    }
}
