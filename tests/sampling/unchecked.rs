//! Chains of illegal moves through `play_unchecked` give nonsense or a panic, and stay memory-safe.
//!
//! A list must stay within its own memory, which is fenced here. The standard library also checks
//! the conditions of its unsafe functions in a debug build, and aborts where one is broken.

use std::hint::black_box;
use std::panic::{AssertUnwindSafe, catch_unwind};

use rules_core::testing::{Sample, Sampler, pick};
use rules_core::{Dice, GameState};

use crate::for_every_game;

const FENCE: [u64; 64] = [0x5a5a_5a5a_5a5a_5a5a; 64];

#[repr(C)]
struct Fenced<T> {
    before: [u64; 64],
    list: T,
    after: [u64; 64],
}

/// Plays `moves` whatever they are, and generates in each position. Returns how many were illegal.
fn play_chain<P: GameState>(mut position: P, moves: impl Iterator<Item = P::Move>) -> usize {
    let mut fenced = Box::new(Fenced { before: FENCE, list: P::Moves::default(), after: FENCE });
    let mut illegal = 0;
    for mv in moves {
        let step = catch_unwind(AssertUnwindSafe(|| {
            illegal += usize::from(!fenced.list.contains(&mv));
            position = position.play_unchecked(mv);
            position.generate(&mut fenced.list);
            black_box((position.count_moves(), position.outcome(), position.key()));
            black_box((position.check(mv).is_ok(), position.perft(2)));
            black_box(position.playout(&mut Dice::new(0), 4));
        }));
        assert_eq!(black_box(&fenced).before, FENCE);
        assert_eq!(black_box(&fenced).after, FENCE);
        if step.is_err() {
            break;
        }
    }
    illegal
}

fn moves_of_other_positions_are_safe<P: Sample>() {
    let positions: Vec<P> = Sampler::new().positions(1).take(100).collect();
    let moves: Vec<P::Move> = positions.iter().flat_map(P::legal_moves).collect();
    let mut dice = Dice::new(1);
    let mut illegal = 0;
    for position in positions {
        illegal += play_chain(position, (0..20).map(|_| pick(&mut dice, &moves)));
    }
    assert!(illegal > 100, "only {illegal} moves were illegal");
}
for_every_game!(moves_of_other_positions_are_safe);

#[test]
fn any_bits_are_safe_as_a_chess_move() {
    use chess_rules::{Move, Position};

    let moves: Vec<Move> = (0..=u16::MAX).filter_map(Move::from_bits).collect();
    let mut dice = Dice::new(1);
    let mut illegal = 0;
    for position in Sampler::<Position>::new().positions(1).take(300) {
        illegal += play_chain(position, (0..100).map(|_| pick(&mut dice, &moves)));
    }
    assert!(illegal > 1000, "only {illegal} moves were illegal");
}
