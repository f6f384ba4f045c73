//! The calls that change a game.

use core::time::Duration;

use super::journal::Undo;
use super::{Action, Event, Game, GameError, Note};
use crate::{GameState, Outcome, Player, Random, Turn};

impl<P: GameState> Game<P> {
    /// Grants or refuses a player's request. The host says who `player` is; the client never does.
    ///
    /// ```
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// game.act(Player::FIRST, Action::Move("b2".parse()?))?;
    /// game.act(Player::FIRST, Action::OfferDraw)?;
    /// game.act(Player::SECOND, Action::AcceptDraw)?;
    /// assert_eq!(game.outcome(), Some(Outcome::draw(Reason::Agreement)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over, or the rules do not let this player do that now.
    pub fn act(
        &mut self,
        player: Player,
        action: Action<P::Move>,
    ) -> Result<(), GameError<P::Illegal>> {
        match action {
            Action::Seed(seed) => self.add_seed(player, seed),
            Action::AutoMove(is_on) => self.set_auto_move(player, is_on),
            Action::Resign => self.record(Event::Act(player, action)),
            _ if self.is_paused() => Err(GameError::Paused),
            _ => self.record(Event::Act(player, action)),
        }
    }

    /// Host: plays the next move or roll, whoever's turn it is. For replays and games at one screen.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// for text in ["31", "8/5 6/5", "double", "drop"] {
    ///     game.play(game.position().parse_move(text)?)?;
    /// }
    /// assert_eq!(game.outcome().unwrap().winner(), Some(Player::SECOND));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
    /// ```
    /// use ludo_rules::prelude::*;
    /// use rules_core::GameError;
    ///
    /// let mut game = Game::new(Position::default());
    /// let mut dice = Dice::new(1);
    /// let roll = game.roll(&mut dice)?;
    /// assert_eq!(game.history(), [roll.to_string()]);
    /// assert_eq!(game.roll(&mut dice), Err(GameError::MoveDue));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
        self.record_roll(roll)?;
        Ok(roll)
    }

    /// Host: enters a roll of real dice.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// game.record_roll(game.position().parse_move("6")?)?;
    /// assert_eq!(game.legal_moves()[..], ["y-0".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
    /// to one event, so a ticking timer does not swell the log. In a pause, and once the game
    /// is over, it does nothing.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use chess_rules::prelude::*;
    ///
    /// let settings = Settings::default().with_time_control("sudden-death 60".parse()?);
    /// let mut game = Game::with_settings(Position::default(), settings);
    /// game.elapse(Duration::from_secs(59));
    /// assert!(!game.is_over());
    /// game.elapse(Duration::from_secs(1));
    /// assert_eq!(game.outcome(), Some(Outcome::win(Player::SECOND, Reason::Time)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn elapse(&mut self, time: Duration) {
        if time.is_zero() || self.is_paused() {
            return;
        }
        if self.record(Event::Elapse(time)).is_ok() {
            self.join_times();
        }
    }

    /// Host: gives a player more time.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use tictactoe_rules::prelude::*;
    ///
    /// let settings = Settings::default().with_time_control("sudden-death 60".parse()?);
    /// let mut game = Game::with_settings(Position::default(), settings);
    /// game.add_time(Player::FIRST, Duration::from_secs(15))?;
    /// assert_eq!(game.time_until_flag(), Some(Duration::from_secs(75)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over or has no clocks, or the player is not in it.
    pub fn add_time(
        &mut self,
        player: Player,
        time: Duration,
    ) -> Result<(), GameError<P::Illegal>> {
        self.record(Event::AddTime(player, time))
    }

    /// Host: sets what a player's clock shows. With no time left, the flag falls on that player's
    /// turn.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use tictactoe_rules::prelude::*;
    ///
    /// let settings = Settings::default().with_time_control("sudden-death 60".parse()?);
    /// let mut game = Game::with_settings(Position::default(), settings);
    /// game.set_time(Player::FIRST, Duration::from_secs(10))?;
    /// assert_eq!(game.time_until_flag(), Some(Duration::from_secs(10)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over or has no clocks, or the player is not in it.
    pub fn set_time(
        &mut self,
        player: Player,
        time: Duration,
    ) -> Result<(), GameError<P::Illegal>> {
        self.record(Event::SetTime(player, time))
    }

    /// Host: calls time as the referee, under a [time limit per move](crate::TimeControl::PerMove).
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use checkers_rules::prelude::*;
    ///
    /// let settings = Settings::default().with_time_control(TimeControl::FIVE_PLUS_ONE);
    /// let mut game = Game::with_settings(Position::default(), settings);
    /// assert!(game.call_time().is_err());
    ///
    /// game.elapse(Duration::from_secs(300));
    /// game.call_time()?;
    /// assert_eq!(game.time_until_flag(), Some(Duration::from_secs(60)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over, the limit has not passed, or time was already called.
    pub fn call_time(&mut self) -> Result<(), GameError<P::Illegal>> {
        self.record(Event::CallTime)
    }

    /// Host: puts a player out, as for a foul. In a game of three or more that player
    /// takes the worst free place and play goes on.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// game.forfeit(Player::FIRST)?;
    /// assert_eq!(game.places(), [Some(4), None, None, None]);
    /// assert!(!game.is_over());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over or the player is not in it.
    pub fn forfeit(&mut self, player: Player) -> Result<(), GameError<P::Illegal>> {
        self.record(Event::Forfeit(player))
    }

    /// Host: puts out a player who has gone away. It is a [`forfeit`](Self::forfeit) with another
    /// reason.
    ///
    /// ```
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// game.abandon(Player::FIRST)?;
    /// assert_eq!(game.outcome(), Some(Outcome::win(Player::SECOND, Reason::Abandonment)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over or the player is not in it.
    pub fn abandon(&mut self, player: Player) -> Result<(), GameError<P::Illegal>> {
        self.record(Event::Abandon(player))
    }

    /// Host: ends the game without a result, as when it has not [started](Self::has_started).
    ///
    /// ```
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// game.abort()?;
    /// assert!(game.is_over() && game.is_aborted());
    /// assert_eq!(game.outcome(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over.
    pub fn abort(&mut self) -> Result<(), GameError<P::Illegal>> {
        self.record(Event::Abort)
    }

    /// Host: writes a [`Note`] in the log.
    ///
    /// ```
    /// use rules_core::Event;
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// game.note("warn 0".parse()?)?;
    ///
    /// let loaded = Game::<Position>::load(&game.save())?;
    /// let (_, event) = loaded.events().next().unwrap();
    /// assert_eq!(event, Event::Note("warn 0".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over.
    pub fn note(&mut self, note: Note) -> Result<(), GameError<P::Illegal>> {
        self.record(Event::Note(note))
    }

    /// Host: ends the game with this result, such as `Outcome::draw(())`.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// game.adjudicate(Outcome::draw(()))?;
    /// assert_eq!(game.outcome(), Some(Outcome::draw(Reason::Adjudication)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over, or the result is for another number of players.
    pub fn adjudicate(&mut self, verdict: Outcome<()>) -> Result<(), GameError<P::Illegal>> {
        self.record(Event::Adjudicate(verdict))
    }

    /// Host: ends the game as a draw, on the host's proof that nobody can force a win.
    ///
    /// The referee does not check the proof, so a save opens without any tables. `Solver::rule_draw` of
    /// `rules-search` finds the proof and makes this call.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    ///
    /// let mut game = Game::new("B:WK32:BK1".parse::<Position>()?);
    /// game.record_proved_draw()?;
    /// let loaded = Game::<Position>::load(&game.save())?;
    /// assert_eq!(loaded.outcome(), Some(Outcome::draw(Reason::ProvedDraw)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over.
    pub fn record_proved_draw(&mut self) -> Result<(), GameError<P::Illegal>> {
        self.record(Event::ProvedDraw)
    }

    /// Host: takes back the last move or roll and every event after it, and returns it.
    ///
    /// The clocks and offers return to how they stood when it was played.
    ///
    /// ```
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// let centre = "b2".parse()?;
    /// game.play(centre)?;
    /// assert_eq!(game.undo(), Some(centre));
    /// assert_eq!(game.undo(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn undo(&mut self) -> Option<P::Move> {
        if self.plies() == 0 {
            return None;
        }
        let mut entries = self.log.entries().iter().enumerate().rev();
        let (index, mv) =
            entries.find_map(|(index, entry)| Some((index, *entry.event.played()?)))?;
        self.rewind(index);
        self.publish_undo(Undo::Ply);
        Some(mv)
    }

    /// Host: takes back the last event of any kind, such as a resignation, and returns it.
    ///
    /// ```
    /// use rules_core::Event;
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// game.act(Player::FIRST, Action::Resign)?;
    /// assert_eq!(game.undo_event(), Some(Event::Act(Player::FIRST, Action::Resign)));
    /// assert!(!game.is_over());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn undo_event(&mut self) -> Option<Event<P::Move>> {
        let event = self.log.entries().last()?.event;
        self.rewind(self.log.entries().len() - 1);
        self.publish_undo(Undo::Event);
        Some(event)
    }

    /// A copy of the game as its first `plies` moves and rolls left it, to play on from there. It has
    /// the clocks of that moment and the names and tags of now, and no journal.
    ///
    /// ```
    /// use chess_rules::pgn::Reader;
    ///
    /// let resigned = Reader::new("1. e4 e5 2. Nf3 1-0".as_bytes()).next().unwrap()?.to_game()?;
    /// assert_eq!(resigned.up_to(1).history(), ["e4"]);
    /// assert!(resigned.is_over() && !resigned.up_to(3).is_over());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn up_to(&self, plies: usize) -> Self {
        let mut game = self.clone();
        game.journal = None;
        game.seating.paused = false;
        let entries = self.log.entries().iter().enumerate();
        let played = entries.filter(|(_, entry)| entry.event.played().is_some());
        let kept = played.take(plies).last().map_or(0, |(index, _)| index + 1);
        if kept < self.log.entries().len() {
            game.rewind(kept);
        }
        game
    }

    /// Rules on an event, logs it, and tells the journal.
    pub(super) fn record(&mut self, event: Event<P::Move>) -> Result<(), GameError<P::Illegal>> {
        let position = self.trail.len() - 1;
        self.append(event)?;
        self.take_back_if_agreed()?;
        if let Some(mover) = event.mover() {
            self.seating.note_move(mover, self.settings.table.lag_regained());
        }
        self.publish(event, position);
        Ok(())
    }
}
