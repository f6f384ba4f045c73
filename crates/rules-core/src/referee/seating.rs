//! What a game knows of its table: a pause, and each player's seed, wishes, strikes and lag.
//!
//! It stands beside the log, so no undo or takeback touches it. Each fact is one line, which is the
//! same in the journal and in a save.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::time::Duration;

use super::clock::{Seconds, read_seconds};
use super::rulings::Ruling;
use super::{Game, GameError};
use crate::{GameState, Player};

/// A player's part in the dice. [`Action::Seed`](crate::Action::Seed) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Seed {
    /// The number that the player chose.
    pub value: u64,
    /// The [number](Game::rolls) of the first roll that depends on it.
    pub first_roll: u64,
}

#[derive(Clone, Copy, Debug, Default)]
#[allow(unreachable_pub, reason = "the sealed part of `AnyGame` names it")]
pub struct Seat {
    pub(crate) seed: Option<Seed>,
    pub(crate) auto_move: bool,
    pub(crate) strikes: u8,
    /// How much of the quota is used up, once the player has reported any lag.
    pub(crate) lag_used: Option<Duration>,
    /// Whether `auto_move` was turned on since the last move. It bounds the journal, and is not stored.
    has_asked: bool,
}

#[derive(Clone, Copy, Debug)]
#[allow(unreachable_pub, reason = "the sealed part of `AnyGame` names it")]
pub enum Fact {
    Paused(bool),
    Seed(Player, Seed),
    AutoMove(Player, bool),
    Strikes(Player, u8),
    LagUsed(Player, Duration),
}

impl Fact {
    fn line(self) -> String {
        match self {
            Self::Paused(true) => "pause".into(),
            Self::Paused(false) => "resume".into(),
            Self::Seed(player, Seed { value, first_roll }) => {
                format!("seed {} {value} {first_roll}", player.index())
            }
            Self::AutoMove(player, true) => format!("auto-move {}", player.index()),
            Self::AutoMove(player, false) => format!("auto-move {} off", player.index()),
            Self::Strikes(player, count) => format!("strikes {} {count}", player.index()),
            Self::LagUsed(player, time) => format!("lag {} {}", player.index(), Seconds(time)),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Seating {
    pub(super) paused: bool,
    pub(super) seats: Vec<Seat>,
}

impl Seating {
    pub(super) fn new(player_count: u8) -> Self {
        Self { paused: false, seats: alloc::vec![Seat::default(); player_count.into()] }
    }

    /// `None` if the line is no fact, or is about a player who has no seat.
    pub(super) fn read(&self, line: &str) -> Option<Fact> {
        let seated = |text: &str| {
            text.parse().ok().map(Player::new).filter(|player| player.index() < self.seats.len())
        };
        let words: Vec<&str> = line.splitn(5, ' ').collect();
        Some(match words[..] {
            ["pause"] => Fact::Paused(true),
            ["resume"] => Fact::Paused(false),
            ["seed", player, value, roll] => {
                let seed = Seed { value: value.parse().ok()?, first_roll: roll.parse().ok()? };
                Fact::Seed(seated(player)?, seed)
            }
            ["auto-move", player] => Fact::AutoMove(seated(player)?, true),
            ["auto-move", player, "off"] => Fact::AutoMove(seated(player)?, false),
            ["strikes", player, count] => Fact::Strikes(seated(player)?, count.parse().ok()?),
            ["lag", player, time] => Fact::LagUsed(seated(player)?, read_seconds(time)?),
            _ => return None,
        })
    }

    pub(super) fn set(&mut self, fact: Fact) {
        match fact {
            Fact::Paused(paused) => self.paused = paused,
            Fact::Seed(player, seed) => self.seats[player.index()].seed = Some(seed),
            Fact::AutoMove(player, is_on) => self.seats[player.index()].auto_move = is_on,
            Fact::Strikes(player, count) => self.seats[player.index()].strikes = count,
            Fact::LagUsed(player, time) => self.seats[player.index()].lag_used = Some(time),
        }
    }

    /// The lines that lead here from a new table.
    pub(super) fn lines(&self) -> Vec<String> {
        let mut facts = Vec::new();
        facts.extend(self.paused.then_some(Fact::Paused(true)));
        for (player, seat) in Player::all(self.seats.len() as u8).zip(&self.seats) {
            facts.extend(seat.seed.map(|seed| Fact::Seed(player, seed)));
            facts.extend(seat.auto_move.then_some(Fact::AutoMove(player, true)));
            facts.extend((seat.strikes > 0).then_some(Fact::Strikes(player, seat.strikes)));
            facts.extend(seat.lag_used.map(|time| Fact::LagUsed(player, time)));
        }
        facts.into_iter().map(Fact::line).collect()
    }

    pub(super) fn note_move(&mut self, mover: Player, lag_regained: Duration) {
        if let Some(used) = &mut self.seats[mover.index()].lag_used {
            *used = used.saturating_sub(lag_regained);
        }
        for seat in &mut self.seats {
            seat.has_asked = false;
        }
    }
}

impl<P: GameState> Game<P> {
    /// Host: stops the clocks until [`resume`](Self::resume). Meanwhile no move or offer is granted, but
    /// a player may resign. No undo ends a pause.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use rules_core::GameError;
    /// use tictactoe_rules::prelude::*;
    ///
    /// let settings = Settings::default().with_time_control("sudden-death 60".parse()?);
    /// let mut game = Game::with_settings(Position::default(), settings);
    /// game.pause()?;
    /// game.elapse(Duration::from_secs(600));
    /// assert!(game.is_paused());
    /// assert_eq!(game.play("b2".parse()?), Err(GameError::Paused));
    ///
    /// game.resume()?;
    /// assert_eq!(game.time_until_flag(), Some(Duration::from_secs(60)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over.
    pub fn pause(&mut self) -> Result<(), GameError<P::Illegal>> {
        self.set_paused(true)
    }

    /// Host: ends a pause, if there is one. [`pause`](Self::pause) has an example.
    ///
    /// # Errors
    ///
    /// If the game is over.
    pub fn resume(&mut self) -> Result<(), GameError<P::Illegal>> {
        self.set_paused(false)
    }

    /// Whether the game is paused. [`pause`](Self::pause) has an example.
    pub const fn is_paused(&self) -> bool {
        self.seating.paused && !self.is_over()
    }

    fn set_paused(&mut self, paused: bool) -> Ruling<P> {
        self.expect_running()?;
        if self.seating.paused != paused {
            self.establish(Fact::Paused(paused));
        }
        Ok(())
    }

    pub(crate) fn seats(&self) -> &[Seat] {
        &self.seating.seats
    }

    /// Whether the player has made a move other than a pass, which a table may have made.
    pub(crate) fn has_chosen(&self, player: Player) -> bool {
        self.status.chosen.contains(player)
    }

    pub(crate) fn establish(&mut self, fact: Fact) {
        self.seating.set(fact);
        self.publish_aside(&fact.line());
    }

    /// A later seed would let a player who knows the key choose a roll that decides the game.
    pub(super) fn add_seed(&mut self, player: Player, value: u64) -> Ruling<P> {
        self.expect_running()?;
        self.expect_playing(player)?;
        if self.seats()[player.index()].seed.is_some() || self.has_chosen(player) {
            return Err(GameError::LateSeed);
        }
        self.establish(Fact::Seed(player, Seed { value, first_roll: self.rolls() }));
        Ok(())
    }

    pub(super) fn set_auto_move(&mut self, player: Player, is_on: bool) -> Ruling<P> {
        self.expect_running()?;
        self.expect_playing(player)?;
        let seat = &mut self.seating.seats[player.index()];
        if seat.auto_move == is_on {
            return Ok(());
        }
        if is_on && seat.has_asked {
            return Err(GameError::RepeatedOffer(player));
        }
        seat.has_asked |= is_on;
        self.establish(Fact::AutoMove(player, is_on));
        Ok(())
    }

    /// Makes a change of another game's journal that is a fact.
    pub(super) fn change_fact(&mut self, fact: Fact) -> Ruling<P> {
        match fact {
            Fact::Seed(_, seed) if seed.first_roll != self.rolls() => Err(GameError::LateSeed),
            Fact::Seed(player, seed) => self.add_seed(player, seed.value),
            _ => {
                self.establish(fact);
                Ok(())
            }
        }
    }
}
