//! The moves so far, each with the position before it, for the move list and for stepping back.

use rules_core::entry::Effect;
use rules_core::{AnyGame, Player, Turn};
use serde::Serialize;

use crate::GAMES;
use crate::Result;

#[derive(Debug)]
struct Ply {
    before: String,
    effects: Vec<Effect<String>>,
    turn: Turn,
    text: String,
    cells: Vec<String>,
    answers_offer: bool,
}

/// A move in the move list, with the roll that it plays.
#[derive(Debug, Serialize)]
pub(crate) struct Listed {
    pub(crate) player: Player,
    pub(crate) text: String,
    /// How many plies have been played after it.
    pub(crate) ply: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Line(Vec<Ply>);

impl Line {
    /// Forgets the plies that an undo has taken back.
    pub(crate) fn truncate(&mut self, plies: usize) {
        self.0.truncate(plies);
    }

    /// Adds the plies of `game` that are not here yet.
    pub(crate) fn catch_up(&mut self, game: &dyn AnyGame) -> Result<()> {
        if game.plies() == self.0.len() {
            return Ok(());
        }
        let mut earlier = game.clone_boxed();
        let mut added = Vec::new();
        while earlier.plies() > self.0.len()
            && let Some(text) = earlier.undo()
        {
            let before = earlier.position();
            let entry = GAMES.entry(game.name(), &before)?;
            let effects = entry.effects(&text)?;
            let cells = entry.move_cells(&text)?;
            let text = entry.move_label(&text)?;
            // A scene is costly, and only a move that has no effects can be an answer.
            let answers_offer =
                effects.is_empty() && entry.scene().cube.is_some_and(|cube| cube.offered.is_some());
            added.push(Ply { before, effects, turn: earlier.turn(), text, cells, answers_offer });
        }
        self.0.extend(added.into_iter().rev());
        Ok(())
    }

    pub(crate) fn position_before(&self, index: usize) -> Option<&str> {
        Some(&self.0.get(index)?.before)
    }

    pub(crate) fn effects(&self, index: usize) -> Vec<Effect<String>> {
        self.0.get(index).map(|ply| ply.effects.clone()).unwrap_or_default()
    }

    /// The cells of the last of the first `plies` that moved a piece.
    pub(crate) fn last_move(&self, plies: usize) -> Vec<String> {
        let last = self.0.iter().take(plies).rfind(|ply| !ply.effects.is_empty());
        last.map(|ply| ply.cells.clone()).unwrap_or_default()
    }

    pub(crate) fn listed(&self) -> Vec<Listed> {
        let mut listed = Vec::new();
        let mut roll = None;
        for (index, ply) in self.0.iter().enumerate() {
            let Turn::Move(player) = ply.turn else {
                roll = Some(&ply.text);
                continue;
            };
            let text = match roll.take() {
                Some(roll) => format!("{roll}: {}", ply.text),
                None if self.only_asks_for_dice(index) => continue,
                None => ply.text.clone(),
            };
            listed.push(Listed { player, text, ply: index + 1 });
        }
        listed
    }

    /// Whether a move does nothing but lead to its player's roll. Nobody writes those down. An
    /// answer to another player's offer does more.
    fn only_asks_for_dice(&self, index: usize) -> bool {
        let ply = &self.0[index];
        let next_turn = self.0.get(index + 1).map(|next| next.turn);
        !ply.answers_offer
            && ply.effects.is_empty()
            && next_turn == Some(Turn::Roll(ply.turn.player()))
    }
}
