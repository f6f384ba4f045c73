//! The conformance kit: the checks that every game of the family passes, for a game of your own.
//!
//! Feed [`random_positions`] to [`check_rules`], or to [`check_notation`] if the game has text. The
//! [crate page](crate) has an example.

mod entry;
mod violation;

use alloc::string::ToString;
use alloc::vec::Vec;

use hashbrown::HashTable;

#[allow(unused_imports, unreachable_pub)]
pub use entry::*;
use violation::ensure;
pub use violation::{Check, Violation};

use crate::{Dice, GameState, Notation, Player, Random, key, playout};

/// Random games start again after this many plies, so that endless ones do not crowd out openings.
const MAX_GAME: u32 = 1000;

/// How many moves of earlier positions are tried on each position.
const STRANGERS: usize = 64;

/// An endless, seeded stream of the positions of random games from `start`, final ones included.
pub fn random_positions<P: GameState>(start: &P, seed: u64) -> impl Iterator<Item = P> + use<P> {
    let start = start.clone();
    let mut dice = Dice::new(seed);
    let mut scratch = P::Moves::default();
    let mut plies = 0;
    core::iter::successors(Some(start.clone()), move |position| {
        if plies < MAX_GAME
            && position.outcome().is_none()
            && let Some(mv) = position.random_move(&mut dice, &mut scratch)
        {
            plies += 1;
            return Some(position.play_unchecked(mv));
        }
        plies = 0;
        Some(start.clone())
    })
}

/// Runs every check that needs only [`GameState`] on each of `positions`.
///
/// The moves of each position are also tried on later ones, where most are illegal, and each
/// position is compared with equal ones that were reached before.
///
/// # Errors
///
/// The first promise that is broken.
pub fn check_rules<P: GameState>(positions: impl IntoIterator<Item = P>) -> Result<(), Violation> {
    let mut kit = Kit::new();
    positions.into_iter().try_for_each(|position| kit.examine(&position))
}

/// Runs [`check_rules`] and the checks of position and move text on each of `positions`.
///
/// # Errors
///
/// The first promise that is broken.
pub fn check_notation<P: Notation>(
    positions: impl IntoIterator<Item = P>,
) -> Result<(), Violation> {
    let mut kit = Kit::new();
    positions.into_iter().try_for_each(|position| {
        kit.examine(&position)?;
        check_text(&position)
    })
}

/// What the kit remembers from one position to the next.
struct Kit<P: GameState> {
    dice: Dice,
    reused: P::Moves,
    strangers: Vec<P::Move>,
    seen: HashTable<P>,
}

impl<P: GameState> Kit<P> {
    fn new() -> Self {
        Self {
            dice: Dice::new(0),
            reused: P::Moves::default(),
            strangers: Vec::new(),
            seen: HashTable::new(),
        }
    }

    fn examine(&mut self, position: &P) -> Result<(), Violation> {
        let moves = position.legal_moves();
        position.generate(&mut self.reused);
        let same = self.reused[..] == moves[..];
        ensure(same, Check::Generate, position, format_args!("a reused list differs"))?;
        check_players(position, &moves)?;
        check_list(position, &moves)?;
        self.check_legality(position, &moves)?;
        self.check_chance(position, &moves)?;
        match self.seen.find(key::of(position), |earlier| earlier == position) {
            Some(earlier) => check_keys(position, earlier),
            None => {
                self.seen.insert_unique(key::of(position), position.clone(), key::of);
                check_keys(position, &position.clone())
            }
        }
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

fn check_players<P: GameState>(position: &P, moves: &[P::Move]) -> Result<(), Violation> {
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

fn check_keys<P: GameState>(position: &P, equal: &P) -> Result<(), Violation> {
    let agree = position.key() == equal.key()
        && key::of(position) == key::of(equal)
        && position.repeats(equal);
    ensure(agree, Check::Key, position, format_args!("an equal position differs: {equal:?}"))
}

fn check_text<P: Notation>(position: &P) -> Result<(), Violation> {
    let text = position.to_string();
    let back = text.parse::<P>();
    let same = back.as_ref().is_ok_and(|back| back == position) && !text.contains('\n');
    ensure(same, Check::PositionText, position, format_args!("`{text}` reads as {back:?}"))?;
    back.iter().try_for_each(|back| check_keys(position, back))?;
    position.legal_moves().iter().try_for_each(|&mv| {
        let text = position.move_text(mv);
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
