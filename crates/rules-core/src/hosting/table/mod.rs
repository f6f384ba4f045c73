//! A game as a server runs it: with its dice, its journal and the time.

mod play;
mod time;

use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::error::Error;
use core::fmt;
use core::time::Duration;

use super::any_game::typed::request_through;
use crate::rules::player::MAX_PLAYERS;
use crate::{
    Action, AnyGame, AnyGameError, Change, Coded, DiceKey, Game, Notation, Player, Request,
    Snapshot, TableRules, Turn,
};

/// Grants or refuses a request, as [`AnyGame::request`] does.
type Referee = dyn Fn(&mut dyn AnyGame, Player, Request<String>, Duration) -> Result<(), AnyGameError>
    + Send
    + Sync;

/// A game that rolls its own dice, runs its own clocks and journals every change. By the
/// [rules](TableRules) in its settings, it also makes forced passes, forgives lag and ends games that
/// nobody plays.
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
///
/// table.request(Player::SECOND, Request::new(Action::Move("a1".into()), None), seconds(20))?;
/// table.tick(seconds(75));
/// assert_eq!(table.game().outcome().unwrap().winner(), Some(Player::SECOND));
/// assert_eq!(table.key().first_false_roll(table.game()), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Table {
    game: Box<dyn AnyGame>,
    key: DiceKey,
    rules: TableRules,
    /// The host's time up to which the clocks have been charged.
    charged: Duration,
    /// How long the table had by then waited for the next move, without pauses.
    waited: Duration,
    awaits_seeds: bool,
    /// The player whose turn the table is playing out.
    absent: Option<Player>,
    premoves: [Option<String>; MAX_PLAYERS],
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
    /// Hosts `game`, whose clocks run from `now`. A roll that is due is thrown at once, and a forced
    /// pass is made. So save the game before this call, and store the changes after it.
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
    pub fn new(game: Box<dyn AnyGame>, key: DiceKey, now: Duration) -> Self {
        let rules = game.settings().table;
        Self::with_rules(game, key, rules, now)
    }

    /// A table for people at one screen. It throws the dice and runs the clocks, but ignores the game's
    /// [`TableRules`]: it makes no pass and has no deadline but the flag.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use rules_core::{DiceKey, Game, Table};
    ///
    /// let game = Box::new(Game::new(chess_rules::Position::default()));
    /// let table = Table::at_one_screen(game, DiceKey::derive(&[7; 32], "1"), Duration::ZERO);
    /// assert_eq!(table.deadline(), None);
    /// ```
    pub fn at_one_screen(game: Box<dyn AnyGame>, key: DiceKey, now: Duration) -> Self {
        Self::with_rules(game, key, TableRules::NONE, now)
    }

    fn with_rules(
        mut game: Box<dyn AnyGame>,
        key: DiceKey,
        rules: TableRules,
        now: Duration,
    ) -> Self {
        game.start_journal();
        let mut table = Self {
            game,
            key,
            rules,
            charged: now,
            waited: Duration::ZERO,
            awaits_seeds: !rules.seed_wait.is_zero(),
            absent: None,
            premoves: Default::default(),
            referee: None,
        };
        table.play_on(now);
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
        if !self.is_clock_running() {
            snapshot.clock_running = false;
            snapshot.flag_in_ms = None;
        } else if let Some(mut clock) = self.game.clock().copied() {
            clock.run(self.mover(), self.uncharged(now));
            snapshot.show_clock(&clock);
        }
        snapshot
    }

    /// Grants or refuses a player's request, and plays on until a player is needed again.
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
    /// assert!(table.game().plies() > shown.plies + 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`AnyGame::request`]. The clock runs on through a refused request, and a deadline that has
    /// come is acted on first. So there can be changes even then.
    pub fn request(
        &mut self,
        player: Player,
        request: Request<String>,
        now: Duration,
    ) -> Result<(), AnyGameError> {
        let request = self.as_move_if_due(player, request);
        let sent = self.time_of(player, &request, now);
        self.enforce_limit(sent, now);
        let before = self.stage();
        match request.action {
            Action::Premove(text) => self.set_premove(player, Some(text), request.seen)?,
            Action::CancelPremove => self.set_premove(player, None, request.seen)?,
            Action::Seed(_) => self.game.act(player, request.action)?,
            Action::AutoMove(is_on) => {
                let last_change = self.game.last_change();
                self.game.act(player, request.action)?;
                // The time that the player has taken so far is not free.
                if is_on && player == self.mover() && self.game.last_change() != last_change {
                    self.catch_up(now);
                }
            }
            _ => self.grant(player, request, now)?,
        }
        self.go_on_from(before, now);
        Ok(())
    }

    fn is_move_in_turn(&self, player: Player, request: &Request<String>) -> bool {
        request.action.played().is_some() && player == self.mover()
    }

    /// Up to when the mover is charged for a request. For all but the move itself, the time that
    /// could yet be forgiven is held back, so that an opponent's offer cannot take it away.
    fn time_of(&self, player: Player, request: &Request<String>, now: Duration) -> Duration {
        let is_move = self.is_move_in_turn(player, request);
        now.saturating_sub(if is_move { self.forgiven(request, now) } else { self.grace() })
    }

    fn grant(
        &mut self,
        player: Player,
        request: Request<String>,
        now: Duration,
    ) -> Result<(), AnyGameError> {
        let sent = self.time_of(player, &request, now);
        let is_forgiven = self.is_move_in_turn(player, &request) && sent < now;
        let lag_used = self.lag_used_after(now - sent);
        self.ask_referee(player, request, self.uncharged(sent))?;
        self.count_as_charged(sent);
        if is_forgiven {
            self.record_lag(player, lag_used);
        }
        Ok(())
    }

    fn ask_referee(
        &mut self,
        player: Player,
        request: Request<String>,
        waited: Duration,
    ) -> Result<(), AnyGameError> {
        match &self.referee {
            Some(referee) => referee(&mut *self.game, player, request, waited),
            None => self.game.request(player, request, waited),
        }
    }

    /// Host: charges the clocks, makes a call of the host's own, and plays on until a player is needed
    /// again. An undone roll gives way to a new one, and an undone forced move is made again.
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
        self.tick(now);
        self.catch_up(now);
        let before = self.stage();
        let answer = call(&mut *self.game);
        self.go_on_from(before, now);
        answer
    }

    /// Hands over the changes since the last call, oldest first.
    #[must_use = "the changes are handed over only once"]
    pub fn take_changes(&mut self) -> Vec<Change> {
        self.game.take_changes()
    }

    fn mover(&self) -> Player {
        self.game.turn().player()
    }

    /// It changes whenever the table has another move to wait for.
    fn stage(&self) -> (usize, Turn) {
        (self.game.plies(), self.game.turn())
    }

    fn go_on_from(&mut self, (plies, turn): (usize, Turn), now: Duration) {
        if self.game.plies() < plies {
            self.premoves.fill(None);
        }
        if self.stage() != (plies, turn) {
            self.begin_wait(now);
        }
        self.play_on(now);
    }
}
