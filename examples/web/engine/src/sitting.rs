//! A game with its dice and clocks, and who sits at it.

use std::time::Duration;

use rules_core::support::excerpt;
use rules_core::{Action, AnyGame, DiceKey, Player, Random, Request, SavedGame, Snapshot, Table};
use serde::{Deserialize, Serialize};

use crate::bot::{Decision, Job, Task};
use crate::limits::MAX_PLIES;
use crate::line::Line;
use crate::{Result, Seat, offers, undo};

/// What the page knows of a game beyond its save.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub(crate) seats: Vec<Seat>,
    /// The variant that was asked for in the form. A game from a file has none.
    pub(crate) variant: Option<String>,
    pub(crate) flipped: bool,
    pub(crate) hurried: bool,
    /// The whole match as a file, while this game is as the file has it and others follow it there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) match_file: Option<String>,
}

#[derive(Debug)]
pub(crate) struct Sitting {
    table: Table,
    /// When the clocks were stopped, if they wait for the next move.
    paused_at: Option<Duration>,
    /// How long they have stood in earlier pauses.
    stood: Duration,
    pub(crate) setup: Setup,
    pub(crate) line: Line,
}

impl Sitting {
    pub(crate) fn new(
        game: Box<dyn AnyGame>,
        key: DiceKey,
        setup: Setup,
        now: Duration,
    ) -> Result<Self> {
        if game.plies() > MAX_PLIES {
            return Err(format!("the game is longer than the limit of {MAX_PLIES} plies").into());
        }
        let players = usize::from(game.player_count());
        if setup.seats.len() != players {
            return Err(format!("a game of {players} players needs {players} seats").into());
        }
        let table = Table::at_one_screen(game, key, now);
        let mut sitting =
            Self { table, paused_at: None, stood: Duration::ZERO, setup, line: Line::default() };
        sitting.catch_up(now)?;
        Ok(sitting)
    }

    /// The table's time, which does not pass in a pause.
    fn time(&self, now: Duration) -> Duration {
        self.paused_at.unwrap_or(now).saturating_sub(self.stood)
    }

    /// Stops the clocks until the next move.
    pub(crate) fn pause(&mut self, now: Duration) {
        if self.game().clock().is_some() {
            self.paused_at.get_or_insert(now);
        }
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.paused_at.is_some() && !self.game().is_over()
    }

    pub(crate) fn tick(&mut self, now: Duration) {
        self.table.tick(self.time(now));
    }

    pub(crate) fn snapshot(&self, now: Duration) -> Snapshot {
        let mut snapshot = self.table.snapshot(self.time(now));
        if self.is_paused() {
            snapshot.flag_in_ms = None;
        }
        snapshot
    }

    /// The game with its clocks as they stand at `now`.
    pub(crate) fn save(&self, now: Duration) -> SavedGame {
        self.table.clone().host(self.time(now), |game| game.save())
    }

    pub(crate) fn key(&self) -> &DiceKey {
        self.table.key()
    }

    pub(crate) fn game(&self) -> &dyn AnyGame {
        self.table.game()
    }

    pub(crate) fn is_person(&self, player: Player) -> bool {
        self.setup.seats.get(player.index()) == Some(&Seat::Person)
    }

    /// The people who have neither finished nor left, with the one to move first.
    pub(crate) fn people_playing(&self) -> Vec<Player> {
        let mut people: Vec<Player> =
            offers::playing(self.game()).filter(|&player| self.is_person(player)).collect();
        people.sort_by_key(|&player| player != self.game().turn().player());
        people
    }

    /// The name that a file gave, or else the side.
    pub(crate) fn name(&self, player: Player) -> String {
        name_in(self.game(), player)
    }

    pub(crate) fn is_persons_turn(&self) -> bool {
        !self.game().is_over() && self.is_person(self.game().turn().player())
    }

    pub(crate) fn request(
        &mut self,
        player: Player,
        action: Action<String>,
        now: Duration,
    ) -> Result<()> {
        let is_move = action.played().is_some();
        self.table.request(player, Request::new(action, None), self.time(now))?;
        self.setup.match_file = None;
        if is_move && let Some(paused_at) = self.paused_at.take() {
            self.stood += now.saturating_sub(paused_at);
        }
        Ok(())
    }

    /// To be called after anything that may have changed the game.
    pub(crate) fn catch_up(&mut self, now: Duration) -> Result<()> {
        // Stopping early leaves room for the rolls that are thrown after the last move.
        const MARGIN: usize = 100;

        if self.game().plies() >= MAX_PLIES - MARGIN && !self.game().is_over() {
            self.table.host(self.time(now), |game| game.abort())?;
        }
        // The page stores whole saves, so it has no use for the journal.
        drop(self.table.take_changes());
        self.line.catch_up(self.table.game())
    }

    /// Takes back a person's last decision. The person keeps the roll that it was made with, and
    /// every later roll is a new one.
    pub(crate) fn undo(&mut self, now: Duration) -> Result<()> {
        let seats = &self.setup.seats;
        let plies = self.table.host(self.time(now), |game| {
            for _ in 0..undo::events_to_undo(game, seats)? {
                game.undo_event();
            }
            Some(game.plies())
        });
        self.line.truncate(plies.ok_or("there is nothing to take back")?);
        self.setup.match_file = None;
        Ok(())
    }

    /// What a worker should be doing now, if anything.
    pub(crate) fn job(&self, wants_hint: bool) -> Option<Job> {
        let game = self.game();
        if game.is_over() {
            return None;
        }
        let asked = offers::asked(game);
        let mover = game.turn().player();
        let (player, task) = match asked.iter().find(|&&player| !self.is_person(player)) {
            Some(&bot) => (bot, Task::Offer),
            None if !self.is_person(mover) => (mover, Task::Turn),
            None if wants_hint => (mover, Task::Hint),
            None if asked.is_empty() && undo::is_forced_pass(game) => (mover, Task::Pass),
            None => return None,
        };
        let luck = self.key().dice_for_start().next_word();
        Some(Job::Act(Box::new(Decision {
            game: game.save(),
            player,
            seat: self.setup.seats[player.index()],
            task,
            seed: (u64::from(luck) << 32) ^ game.last_change(),
        })))
    }
}

pub(crate) fn name_in(game: &dyn AnyGame, player: Player) -> String {
    match game.names().get(player.index()) {
        Some(name) if !name.is_empty() => excerpt(name),
        _ => game.player_name(player),
    }
}
