//! Between records and games.

use alloc::format;

use super::{Ply, Record, Score};
use crate::{Action, Game, GameState, Reason, TimeControl};

/// Why a record's main line is not a [`Game`]. Each variant holds the ply's number, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ToGameError {
    /// A game has no null moves.
    #[error("ply {0} is a null move")]
    NullMove(usize),
    /// A game has no setups after its start.
    #[error("another position is set up before ply {0}")]
    Setup(usize),
    /// The rules had already ended the game.
    #[error("ply {0} comes after the rules had ended the game")]
    AfterEnd(usize),
}

impl<P: GameState> Record<P> {
    /// The main line as a game, without tags, notes or variations.
    ///
    /// A result that the moves do not bring about is entered as a claim if a draw can be claimed,
    /// and otherwise as an adjudication, since a record does not say who resigned or offered.
    ///
    /// # Errors
    ///
    /// If the main line has a null move or a setup, or goes on after the game was over by rule.
    pub fn to_game(&self) -> Result<Game<P>, ToGameError> {
        let mut game = Game::new(self[self.root()].position().clone());
        for node in self.main_line().map(|node| &self[node]) {
            let number = game.plies() + 1;
            match node.ply() {
                Some(Ply::Move(mv)) => game.play(mv).map_err(|_| ToGameError::AfterEnd(number))?,
                Some(Ply::Setup) if number == 1 => game = Game::new(node.position().clone()),
                Some(Ply::Setup) => return Err(ToGameError::Setup(number)),
                _ => return Err(ToGameError::NullMove(number)),
            }
        }
        if let Some(verdict) = self.score().outcome() {
            // Both are refused if the moves have ended the game, and then that result stands.
            let claimed =
                verdict.is_draw() && game.act(game.turn().player(), Action::ClaimDraw).is_ok();
            let _ = claimed || game.adjudicate(verdict).is_ok();
        }
        Ok(game)
    }
}

/// The game's moves and result, with its time control and clock times if it has them.
impl<P: GameState> From<&Game<P>> for Record<P> {
    fn from(game: &Game<P>) -> Self {
        let mut record = Self::new(game.start().clone());
        let outcome = game.outcome();
        record.set_score(outcome.as_ref().map_or(Score::Unknown, Score::from_outcome));
        let control = match game.settings().time_control {
            Some(TimeControl::SuddenDeath { base }) => Some(format!("{}", base.as_secs_f64())),
            Some(TimeControl::Increment { base, increment }) => {
                Some(format!("{}+{}", base.as_secs_f64(), increment.as_secs_f64()))
            }
            _ => None,
        };
        let termination = match outcome.as_ref().map(|outcome| outcome.reason()) {
            Some(Reason::Time) => Some("time forfeit".into()),
            Some(Reason::Forfeit) => Some("rules infraction".into()),
            Some(Reason::Abandonment) => Some("abandoned".into()),
            None if game.is_aborted() => Some("abandoned".into()),
            _ => None,
        };
        for (name, value) in [("TimeControl", control), ("Termination", termination)] {
            value.into_iter().for_each(|value| record.tags.push(name, value));
        }
        let mut node = record.root();
        for ((before, mv), clock) in game.moves().zip(game.clocks_after_moves()) {
            node = record.add(node, Ply::Move(mv), before.play_unchecked(mv));
            if let Some(clock) = clock {
                record[node].set_clock(clock.remaining(before.turn().player()));
            }
        }
        record
    }
}
