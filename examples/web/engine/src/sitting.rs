//! A game with its dice and clocks, and who sits at it.

use std::time::Duration;

use rules_core::{Action, AnyGame, DiceKey, Player, Random, Request, Table};
use serde::{Deserialize, Serialize};

use crate::bot::{Job, Task};
use crate::limits::MAX_PLIES;
use crate::line::Line;
use crate::{Result, Seat, offers, undo};

/// What the page knows of a game beyond its save.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub(crate) seats: Vec<Seat>,
    /// The players' names, if a file gave any.
    pub(crate) names: Vec<String>,
    /// The variant that was asked for, if one was.
    pub(crate) variant: Option<String>,
    pub(crate) flipped: bool,
    pub(crate) hurried: bool,
}

#[derive(Debug)]
pub(crate) struct Sitting {
    pub(crate) table: Table,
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
        let mut sitting = Self { table: Table::new(game, key, now), setup, line: Line::default() };
        sitting.catch_up(now)?;
        Ok(sitting)
    }

    pub(crate) fn game(&self) -> &dyn AnyGame {
        self.table.game()
    }

    pub(crate) fn is_person(&self, player: Player) -> bool {
        self.setup.seats.get(player.index()) == Some(&Seat::Person)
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
        Ok(self.table.request(player, Request::new(action, None), now)?)
    }

    /// To be called after anything that may have changed the game.
    pub(crate) fn catch_up(&mut self, now: Duration) -> Result<()> {
        // Stopping early leaves room for the rolls that are thrown after the last move.
        const MARGIN: usize = 100;

        if self.game().plies() >= MAX_PLIES - MARGIN && !self.game().is_over() {
            self.table.host(now, |game| game.abort())?;
        }
        // The page stores whole saves, so it has no use for the journal.
        drop(self.table.take_changes());
        self.line.catch_up(self.table.game())
    }

    /// Takes back a person's last decision. The person keeps the roll that it was made with, and
    /// every later roll is a new one.
    pub(crate) fn undo(&mut self, now: Duration) -> Result<()> {
        let seats = &self.setup.seats;
        let plies = self.table.host(now, |game| {
            for _ in 0..undo::events_to_undo(game, seats)? {
                game.undo_event();
            }
            Some(game.plies())
        });
        self.line.truncate(plies.ok_or("there is nothing to take back")?);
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
        let luck = self.table.key().dice_for_start().next_word();
        Some(Job {
            game: game.save(),
            player,
            seat: self.setup.seats[player.index()],
            task,
            seed: (u64::from(luck) << 32) ^ game.last_change(),
        })
    }
}
