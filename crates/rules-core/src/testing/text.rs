//! The checks of text and of saves, which are made of it.

use alloc::collections::VecDeque;
use alloc::string::{String, ToString};

use super::keys::check_pair;
use super::rules::check_players;
use super::{Check, Violation, catch_panic, ensure};
use crate::{Dice, Game, Notation, Player, Random};

/// How many plies a game has when it is saved.
const SAVED_PLIES: usize = 6;

/// How many move texts of earlier positions are read in each position.
const EARLIER_TEXTS: usize = 16;

/// The checks of text that stands for no legal move.
#[derive(Default)]
pub(super) struct Texts {
    earlier: VecDeque<String>,
}

impl Texts {
    pub(super) fn examine<P: Notation>(
        &mut self,
        position: &P,
        strangers: &[P::Move],
        dice: &mut Dice,
    ) -> Result<(), Violation> {
        let moves = position.legal_moves();
        for &mv in strangers.iter().rev().take(EARLIER_TEXTS) {
            let is_written = catch_panic(|| position.move_text(mv)).is_ok();
            let detail = format_args!("`move_text` panics on {mv:?}");
            ensure(is_written, Check::MoveText, position, detail)?;
        }
        for text in self.earlier.iter().map(String::as_str).chain(["", "?", "\u{e9}9"]) {
            let read = catch_panic(|| position.parse_move(text).ok());
            let detail = format_args!("`parse_move` panics on `{text}`");
            ensure(read.is_ok(), Check::MoveText, position, detail)?;
            if let Ok(Some(mv)) = read {
                let detail = format_args!("`parse_move` reads `{text}` as the illegal {mv:?}");
                ensure(moves.contains(&mv), Check::MoveText, position, detail)?;
            }
        }
        if !moves.is_empty() {
            let mv = moves[dice.below(moves.len() as u32) as usize];
            self.earlier.push_front(position.move_text(mv));
            self.earlier.truncate(EARLIER_TEXTS);
        }
        Ok(())
    }
}

pub(super) fn check_names<P: Notation>(position: &P) -> Result<(), Violation> {
    let is_lower_case = !P::NAME.is_empty() && !P::NAME.contains(char::is_uppercase);
    ensure(is_lower_case, Check::Names, position, format_args!("`NAME` is `{}`", P::NAME))?;
    P::VARIANTS.iter().try_for_each(|name| {
        let detail = format_args!("`variant` does not know `{name}`");
        ensure(P::variant(name).is_some(), Check::Names, position, detail)
    })
}

fn check_position_text<P: Notation>(position: &P) -> Result<(), Violation> {
    let text = position.to_string();
    let back = text.parse::<P>();
    let same = back.as_ref().is_ok_and(|back| back == position) && !text.contains('\n');
    ensure(same, Check::PositionText, position, format_args!("`{text}` reads as {back:?}"))?;
    back.iter().try_for_each(|back| check_pair(position, back))
}

pub(super) fn check_text<P: Notation>(position: &P) -> Result<(), Violation> {
    check_position_text(position)?;
    let listed = position.legal_move_texts();
    let is_in_order = listed.iter().map(|(mv, _)| mv).eq(position.legal_moves().iter());
    let detail = format_args!("`legal_move_texts` lists {listed:?}, unlike `generate`");
    ensure(is_in_order, Check::MoveText, position, detail)?;
    listed.into_iter().try_for_each(|(mv, listed_text)| {
        let text = position.move_text(mv);
        let detail = format_args!("{mv:?} is `{text}`, but `{listed_text}` in `legal_move_texts`");
        ensure(text == listed_text, Check::MoveText, position, detail)?;
        let back = position.parse_move(&text);
        let same = back.as_ref().is_ok_and(|&back| back == mv) && !text.contains('\n');
        ensure(
            same,
            Check::MoveText,
            position,
            format_args!("`{text}` for {mv:?} reads as {back:?}"),
        )
    })
}

/// Plays a little from `position`, perhaps with a player leaving, and saves and loads that game.
pub(super) fn check_save<P: Notation>(position: &P, dice: &mut Dice) -> Result<(), Violation> {
    let mut game = Game::new(position.clone());
    let mut scratch = P::Moves::default();
    let leaving_ply = dice.below(2 * SAVED_PLIES as u32) as usize;
    for ply in 0..SAVED_PLIES {
        check_players(game.position(), &game.position().legal_moves())?;
        check_position_text(game.position())?;
        let player = dice.lot(position.player_count());
        if ply == leaving_ply && is_playing(&game, player) {
            let left = game.forfeit(player);
            let detail = format_args!("{player} cannot forfeit: {left:?}");
            ensure(left.is_ok(), Check::Leaving, game.position(), detail)?;
        }
        if game.is_over() {
            break;
        }
        let Some(mv) = game.position().random_move(dice, &mut scratch) else { break };
        let played = if game.turn().is_roll() { game.record_roll(mv) } else { game.play(mv) };
        let detail = format_args!("{mv:?} is listed but refused: {played:?}");
        ensure(played.is_ok(), Check::Legality, game.position(), detail)?;
    }
    let loaded = Game::<P>::load(&game.save());
    let is_same = loaded.as_ref().is_ok_and(|loaded| {
        *loaded == game
            && loaded.position() == game.position()
            && loaded.outcome() == game.outcome()
    });
    ensure(is_same, Check::Save, position, format_args!("{game:?} loads as {loaded:?}"))
}

fn is_playing<P: Notation>(game: &Game<P>, player: Player) -> bool {
    !game.is_over() && game.position().place(player).is_none()
}
