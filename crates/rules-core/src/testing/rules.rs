//! The checks that need only `GameState`.

use alloc::vec::Vec;

use hashbrown::HashTable;

use super::keys::Keys;
use super::places::{check_leaving, check_places};
use super::{Check, Violation, catch_panic, ensure};
use crate::rules::{key, playout};
use crate::{Dice, GameState, Player, Random};

/// How many moves of earlier positions are tried on each position.
const STRANGERS: usize = 64;

/// What the kit remembers from one position to the next.
pub(super) struct Kit<P: GameState> {
    dice: Dice,
    reused: P::Moves,
    strangers: Vec<P::Move>,
    keys: Keys<P>,
}

impl<P: GameState> Kit<P> {
    pub(super) fn new() -> Self {
        Self {
            dice: Dice::new(0),
            reused: P::Moves::default(),
            strangers: Vec::new(),
            keys: Keys::new(),
        }
    }

    pub(super) fn examine(&mut self, position: &P) -> Result<(), Violation> {
        let moves = position.legal_moves();
        self.check_generate(position, &moves)?;
        check_players(position, &moves)?;
        check_turn(position, &moves)?;
        check_list(position, &moves)?;
        self.check_legality(position, &moves)?;
        self.check_chance(position, &moves)?;
        check_successors(position, &moves)?;
        check_places(position)?;
        check_leaving(position)?;
        self.keys.examine(position, &moves, &mut self.dice)
    }

    /// Moves of earlier positions, most of which are illegal in a later one.
    pub(super) fn strangers(&self) -> &[P::Move] {
        &self.strangers
    }

    fn check_generate(&mut self, position: &P, moves: &[P::Move]) -> Result<(), Violation> {
        let mut fresh = P::Moves::default();
        position.generate(&mut fresh);
        let detail = format_args!("`generate` gives {:?}, and `legal_moves` {moves:?}", &fresh[..]);
        ensure(fresh[..] == *moves, Check::Generate, position, detail)?;
        for used in [&mut fresh, &mut self.reused] {
            position.generate(used);
            let detail = format_args!(
                "`generate` does not clear `out`: a used list becomes {:?}, not {moves:?}",
                &used[..]
            );
            ensure(used[..] == *moves, Check::Generate, position, detail)?;
        }
        Ok(())
    }

    fn check_legality(&mut self, position: &P, moves: &[P::Move]) -> Result<(), Violation> {
        let listed = moves.iter().map(|&mv| (mv, true));
        for (mv, legal) in listed.chain(self.strangers.iter().map(|mv| (*mv, moves.contains(mv)))) {
            let accepted = catch_panic(|| position.check(mv).is_ok());
            let detail = format_args!("`check` panics on {mv:?}");
            ensure(accepted.is_ok(), Check::Legality, position, detail)?;
            let verdict =
                if legal { "is listed but refused" } else { "is accepted but not listed" };
            let detail = format_args!("{mv:?} {verdict} by `check`");
            ensure(accepted == Ok(legal), Check::Legality, position, detail)?;
            let played = catch_panic(|| position.play(mv).ok());
            let agrees = played == Ok(legal.then(|| position.play_unchecked(mv)));
            let detail = format_args!("`play` of {mv:?} is not `check` and then `play_unchecked`");
            ensure(agrees, Check::Legality, position, detail)?;
        }
        for _ in 0..moves.len().min(4) {
            let mv = moves[self.dice.below(moves.len() as u32) as usize];
            if self.strangers.len() == STRANGERS {
                self.strangers.swap_remove(self.dice.below(STRANGERS as u32) as usize);
            }
            self.strangers.push(mv);
        }
        Ok(())
    }

    fn check_chance(&mut self, position: &P, moves: &[P::Move]) -> Result<(), Violation> {
        let mut total = 0;
        for &mv in moves {
            let weight = position.weight(mv);
            total += u64::from(weight);
            let is_allowed = if position.turn().is_roll() { weight > 0 } else { weight == 1 };
            let fits = is_allowed && total <= u32::MAX.into();
            ensure(fits, Check::Weights, position, format_args!("{mv:?} has weight {weight}"))?;
        }
        if let Some(mv) = position.playout_move() {
            let detail = format_args!("its `playout_move`, {mv:?}, is not legal");
            ensure(moves.contains(&mv), Check::RandomMove, position, detail)?;
        }
        let mut twin = self.dice.clone();
        let expected = playout::choose(position, moves, &mut twin);
        let chosen = position.random_move(&mut self.dice, &mut self.reused);
        ensure(
            chosen == expected && twin.next_word() == self.dice.next_word(),
            Check::RandomMove,
            position,
            format_args!(
                "`random_move` chose {chosen:?} for {expected:?}, or used the dice differently"
            ),
        )?;
        let expected = playout::run(position, &mut twin, 8);
        let played = position.playout(&mut self.dice, 8);
        let same = played == expected && twin.next_word() == self.dice.next_word();
        ensure(same, Check::RandomMove, position, format_args!("`playout` ends as {played:?}"))
    }
}

pub(super) fn check_players<P: GameState>(
    position: &P,
    moves: &[P::Move],
) -> Result<(), Violation> {
    let count = position.player_count();
    let turn = position.turn();
    let outcome = position.outcome();
    let fits = (1..=8).contains(&count)
        && Player::all(count).any(|player| player == turn.player())
        && match &outcome {
            Some(outcome) => outcome.ranks().len() == usize::from(count),
            None => position.place(turn.player()).is_none(),
        };
    let detail = format_args!("{count} players do not fit {turn:?} and {outcome:?}");
    ensure(fits, Check::Players, position, detail)?;
    let settled = outcome.is_some() || !moves.is_empty();
    ensure(settled, Check::Outcome, position, format_args!("there is no move and no outcome"))?;
    let has_ended = moves.is_empty() || outcome.as_ref().is_none_or(|outcome| outcome.is_draw());
    let detail = format_args!("`generate` lists {moves:?} after the game is won");
    ensure(has_ended, Check::Outcome, position, detail)
}

fn check_turn<P: GameState>(position: &P, moves: &[P::Move]) -> Result<(), Violation> {
    let is_roll = position.turn().is_roll();
    let detail = format_args!("`is_opening_roll` is true, but no roll is due");
    ensure(is_roll || !position.is_opening_roll(), Check::Turn, position, detail)?;
    let Some(pass) = moves.iter().find(|&&mv| position.is_pass(mv)) else { return Ok(()) };
    let detail = format_args!("{pass:?} is called a pass, but the moves are {moves:?}");
    ensure(moves.len() == 1, Check::Turn, position, detail)
}

fn check_successors<P: GameState>(position: &P, moves: &[P::Move]) -> Result<(), Violation> {
    for &mv in moves {
        let next = position.play_unchecked(mv);
        let count = next.player_count();
        let detail = format_args!("after {mv:?} there are {count} players");
        ensure(count == position.player_count(), Check::Players, position, detail)?;
        if next.has_moves() || position.outcome().is_some() {
            continue;
        }
        if let Some(winner) = next.outcome().and_then(|outcome| outcome.winner()) {
            let could_win = position.can_win(winner) && !position.is_proved_unable_to_win(winner);
            let detail = format_args!("{winner} is said to be unable to win, but wins by {mv:?}");
            ensure(could_win, Check::CanWin, position, detail)?;
        }
    }
    Ok(())
}

fn check_list<P: GameState>(position: &P, moves: &[P::Move]) -> Result<(), Violation> {
    let mut distinct = HashTable::with_capacity(moves.len());
    for mv in moves {
        let new = distinct.find(key::of(mv), |other| other == mv).is_none();
        ensure(new, Check::NoDuplicates, position, format_args!("{mv:?} is listed twice"))?;
        distinct.insert_unique(key::of(mv), *mv, key::of);
    }
    let replies = moves.iter().map(|&mv| position.play_unchecked(mv).legal_moves().len() as u64);
    let counts = [
        ("count_moves", position.count_moves() as u64, moves.len() as u64),
        ("has_moves", position.has_moves().into(), (!moves.is_empty()).into()),
        ("perft(0)", position.perft(0), 1),
        ("perft(1)", position.perft(1), moves.len() as u64),
        ("perft(2)", position.perft(2), replies.sum()),
    ];
    counts.into_iter().try_for_each(|(name, got, listed)| {
        let detail = format_args!("{name} gives {got}, but the lists give {listed}");
        ensure(got == listed, Check::Count, position, detail)
    })
}
