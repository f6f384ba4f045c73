//! What a table plays by itself: rolls, premoves, forced moves, and the turn of a player who overran it.

use alloc::string::String;
use core::time::Duration;

use super::Table;
use crate::{Action, AnyGameError, GameError, Player, Request, Turn};

/// Without a limit on plies, forced moves could go round for ever. After this many, the player is asked.
const MAX_MOVES_AT_ONCE: usize = 10_000;

/// In bytes. No game's move is nearly as long.
const MAX_PREMOVE: usize = 1_000;

impl Table {
    /// The move that this player has left to be played. Show it to nobody else.
    ///
    /// Neither the journal nor a snapshot tells of it until it is played. To keep it over a restart,
    /// store it with the changes, and request it again of the restored table.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use rules_core::{Action, DiceKey, Game, Player, Request, Table};
    ///
    /// let now = Duration::ZERO;
    /// let game = Game::new(chess_rules::Position::default());
    /// let mut table = Table::new(Box::new(game), DiceKey::derive(&[7; 32], "table 1"), now);
    /// table.request(Player::SECOND, Request::new(Action::Premove("c7c5".into()), Some(0)), now)?;
    /// assert_eq!(table.premove(Player::SECOND), Some("c7c5"));
    /// assert!(table.take_changes().is_empty());
    ///
    /// table.request(Player::FIRST, Request::new(Action::Move("e4".into()), Some(0)), now)?;
    /// assert_eq!(table.game().history(), ["e4", "c5"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn premove(&self, player: Player) -> Option<&str> {
        self.premoves.get(player.index())?.as_deref()
    }

    /// A premove that comes once its turn has begun is an ordinary move.
    pub(super) fn as_move_if_due(
        &self,
        player: Player,
        mut request: Request<String>,
    ) -> Request<String> {
        if let Action::Premove(text) = &mut request.action
            && self.game.turn() == Turn::Move(player)
            && self.game.expect_premove(player, request.seen).is_ok()
        {
            request.action = Action::Move(core::mem::take(text));
            request.seen = Some(self.game.last_change());
        }
        request
    }

    pub(super) fn set_premove(
        &mut self,
        player: Player,
        premove: Option<String>,
        seen: Option<u64>,
    ) -> Result<(), AnyGameError> {
        self.game.expect_premove(player, seen)?;
        if premove.as_ref().is_some_and(|text| text.len() > MAX_PREMOVE) {
            return Err(GameError::PremoveTooLong(MAX_PREMOVE));
        }
        self.premoves[player.index()] = premove;
        Ok(())
    }

    pub(super) fn abort(&mut self) {
        let ruling = self.game.abort();
        debug_assert!(ruling.is_ok(), "the game is running");
    }

    /// Goes on until the game needs a player or is over.
    pub(super) fn play_on(&mut self, now: Duration) {
        if self.awaits_seeds && !self.lacks_seeds() {
            self.awaits_seeds = false;
            self.begin_wait(now);
        }
        let mut moves = 0;
        while !self.game.is_over() && !self.game.is_paused() && !self.awaits_seeds {
            if self.absent != Some(self.mover()) {
                self.absent = None;
            }
            if self.rules.max_plies.is_some_and(|most| self.game.plies() >= most as usize) {
                self.abort();
            } else if self.game.turn().is_roll() {
                let mut dice = self.key.seeded_dice(&*self.game, self.game.rolls());
                if self.game.roll(&mut dice).is_err() {
                    break;
                }
            } else if moves < MAX_MOVES_AT_ONCE && self.move_for(self.mover()) {
                moves += 1;
            } else {
                break;
            }
            self.begin_wait(now);
        }
        self.absent = None;
        if self.game.is_over() {
            self.premoves.fill(None);
        }
    }

    pub(super) fn lacks_seeds(&self) -> bool {
        let mut seats = self.game.seats().iter().zip(self.game.places());
        let is_first_roll_due = self.game.rolls() == 0 && self.game.turn().is_roll();
        is_first_roll_due && seats.any(|(seat, place)| seat.seed.is_none() && place.is_none())
    }

    /// Returns whether a move was made.
    fn move_for(&mut self, player: Player) -> bool {
        if let Some(text) = self.premoves[player.index()].take() {
            let request = Request::new(Action::Move(text), None);
            if self.ask_referee(player, request, Duration::ZERO).is_ok() {
                return true;
            }
        }
        if self.absent == Some(player) {
            let mut dice = self.key.dice_for_start().stream(self.game.last_change());
            return self.game.any_move(&mut dice).is_some_and(|mv| self.game.play(&mv).is_ok());
        }
        let any_move = self.game.seats()[player.index()].auto_move;
        (any_move || self.rules.forced_passes) && self.game.play_forced(any_move)
    }
}
