//! The checks that need only `GameState`.

use alloc::vec::Vec;

use hashbrown::HashTable;

use super::keys::Keys;
use super::places::{check_leaving, check_places};
use super::{Check, Violation, ensure};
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
        position.generate(&mut self.reused);
        let same = self.reused[..] == moves[..];
        ensure(same, Check::Generate, position, format_args!("a reused list differs"))?;
        check_players(position, &moves)?;
        check_list(position, &moves)?;
        self.check_legality(position, &moves)?;
        self.check_chance(position, &moves)?;
        check_places(position)?;
        check_leaving(position)?;
        self.keys.examine(position, &moves, &mut self.dice)
    }

    fn check_legality(&mut self, position: &P, moves: &[P::Move]) -> Result<(), Violation> {
        let listed = moves.iter().map(|&mv| (mv, true));
        for (mv, legal) in listed.chain(self.strangers.iter().map(|mv| (*mv, moves.contains(mv)))) {
            let agrees = position.check(mv).is_ok() == legal
                && position.play(mv).ok() == legal.then(|| position.play_unchecked(mv));
            let verdict =
                if legal { "is listed but refused" } else { "is accepted but not listed" };
            ensure(agrees, Check::Legality, position, format_args!("{mv:?} {verdict}"))?;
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
            let fits = weight > 0 && total <= u32::MAX.into();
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
            format_args!("it chose {chosen:?} for {expected:?}, or used the dice differently"),
        )?;
        let expected = playout::run(position, &mut twin, 8);
        let played = position.playout(&mut self.dice, 8);
        let same = played == expected && twin.next_word() == self.dice.next_word();
        ensure(same, Check::RandomMove, position, format_args!("its playout ends as {played:?}"))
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
    ensure(settled, Check::Outcome, position, format_args!("there is no move and no outcome"))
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
