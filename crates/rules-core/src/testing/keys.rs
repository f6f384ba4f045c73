//! The checks that keys and hashes agree with `Eq` and with repetition.
//!
//! They need the same position reached in two ways. A faulty key or hash cannot be trusted to find
//! such pairs, so positions are matched by their legal moves, and moves are played in two orders.

use alloc::collections::{BTreeMap, VecDeque};

use super::{Check, Violation, ensure};
use crate::rules::key;
use crate::{Dice, GameState, Random};

/// How many positions with the same legal moves are remembered. All that wait for a roll have the
/// same ones.
const REMEMBERED: usize = 32;

pub(super) struct Keys<P> {
    by_moves: BTreeMap<u64, VecDeque<P>>,
}

impl<P: GameState> Keys<P> {
    pub(super) fn new() -> Self {
        Self { by_moves: BTreeMap::new() }
    }

    pub(super) fn examine(
        &mut self,
        position: &P,
        moves: &[P::Move],
        dice: &mut Dice,
    ) -> Result<(), Violation> {
        let detail = format_args!("the position does not repeat itself");
        ensure(position.repeats(position), Check::Key, position, detail)?;

        if let Some(&mv) = moves.first() {
            check_pair(position, &position.play_unchecked(mv))?;
        }

        let alike = self.by_moves.entry(key::of(&moves)).or_default();
        for earlier in alike.iter() {
            check_pair(position, earlier)?;
        }
        if !alike.contains(position) {
            alike.push_front(position.clone());
            alike.truncate(REMEMBERED);
        }
        match transposition(position, dice) {
            Some([one, other]) => check_pair(&one, &other),
            None => Ok(()),
        }
    }
}

/// The positions after three random moves and after the same three backwards, if that is legal.
fn transposition<P: GameState>(start: &P, dice: &mut impl Random) -> Option<[P; 2]> {
    let mut scratch = P::Moves::default();
    let first = start.random_move(dice, &mut scratch)?;
    let after_one = start.play_unchecked(first);
    let second = after_one.random_move(dice, &mut scratch)?;
    let after_two = after_one.play_unchecked(second);
    let third = after_two.random_move(dice, &mut scratch)?;
    let backwards = start.play(third).ok()?.play(second).ok()?.play(first).ok()?;
    Some([after_two.play_unchecked(third), backwards])
}

/// What must hold of any two positions.
pub(super) fn check_pair<P: GameState>(position: &P, other: &P) -> Result<(), Violation> {
    let repeats = position.repeats(other);
    if position == other {
        let detail = format_args!("an equal position has another hash: {other:?}");
        ensure(key::of(position) == key::of(other), Check::Key, position, detail)?;
        let detail = format_args!("an equal position does not repeat it: {other:?}");
        ensure(repeats, Check::Key, position, detail)?;
    }
    if repeats {
        let detail = format_args!("a position that repeats it has another key: {other:?}");
        ensure(position.key() == other.key(), Check::Key, position, detail)?;
    }
    if repeats && position != other {
        let moves = position.legal_moves();
        let others = other.legal_moves();
        let is_alike = position.turn() == other.turn()
            && moves.len() == others.len()
            && moves.iter().all(|mv| others.contains(mv));
        let detail = format_args!("a position that repeats it plays differently: {other:?}");
        ensure(is_alike, Check::Key, position, detail)?;
    }
    Ok(())
}
