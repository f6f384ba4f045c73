//! What a table asks of a game, beyond what any host can.

use alloc::string::String;

use super::AnyGameError;
use super::typed::erase;
use crate::referee::{Fact, Seat};
use crate::{Dice, Game, Notation, Player};

#[allow(unreachable_pub, reason = "it seals `AnyGame`")]
pub trait Sealed {
    fn seats(&self) -> &[Seat];
    fn establish(&mut self, fact: Fact);
    /// Whether the player has made a move other than a pass, in this game or an earlier one of its match.
    fn has_arrived(&self, player: Player) -> bool;
    /// Plays the only legal move, if it is a pass or `any_move` is set. Returns whether it did.
    fn play_forced(&mut self, any_move: bool) -> bool;
    /// A legal move that is chosen at random.
    fn any_move(&self, dice: &mut Dice) -> Option<String>;
    /// Whether the player may leave a premove, having seen this change.
    fn expect_premove(&self, player: Player, seen: Option<u64>) -> Result<(), AnyGameError>;
}

impl<P: Notation> Sealed for Game<P> {
    fn seats(&self) -> &[Seat] {
        self.seats()
    }

    fn establish(&mut self, fact: Fact) {
        self.establish(fact);
    }

    fn has_arrived(&self, player: Player) -> bool {
        self.has_chosen(player) || self.earlier_games().len() > 0
    }

    fn play_forced(&mut self, any_move: bool) -> bool {
        let [only] = self.legal_moves()[..] else { return false };
        // A draw that can be claimed is a choice too.
        let is_forced = self.claimable_draw().is_none();
        is_forced && (any_move || self.position().is_pass(only)) && self.play(only).is_ok()
    }

    fn any_move(&self, dice: &mut Dice) -> Option<String> {
        let mv = self.position().random_move(dice, &mut P::Moves::default())?;
        Some(self.position().move_text(mv))
    }

    fn expect_premove(&self, player: Player, seen: Option<u64>) -> Result<(), AnyGameError> {
        self.expect_fresh_premove(player, seen).map_err(erase)
    }
}
