//! Counting the leaves of the game tree, with the best instructions that this processor has.
//!
//! With AVX2, the last moves are counted for [many boards at once](super::leaves). Both kernels are
//! safe code, and give the same counts.

#![allow(unsafe_code)]

use rules_core::support::Cpu;

use super::field::Field;
use super::grid::{Grid, on_grid};
use crate::board::Board;
use crate::rules::RuleSet;
use crate::{Position, Side};

/// Calls `visit` with the board after each move.
#[inline(always)]
fn each_next<G: Grid>(
    table: &'static RuleSet,
    board: &Board<G::Set>,
    side: Side,
    mut visit: impl FnMut(&Board<G::Set>),
) {
    Field::<G>::new(table, board, side).each_move(
        #[inline(always)]
        |mv| visit(&board.play(table, side, mv)),
    );
}

/// Counts to a depth of 1 or more.
fn portable<G: Grid, const WHITE: bool>(
    table: &'static RuleSet,
    board: &Board<G::Set>,
    depth: u32,
) -> u64 {
    if depth == 1 {
        return Field::<G>::new(table, board, Side::new(WHITE)).count();
    }
    let deeper = if WHITE { portable::<G, false> } else { portable::<G, true> };
    let mut total = 0;
    each_next::<G>(table, board, Side::new(WHITE), |next| total += deeper(table, next, depth - 1));
    total
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2 {
    use super::{Board, Field, Grid, RuleSet, Side, each_next};
    use crate::generate::leaves::Leaves;
    use crate::set::Set;

    /// Counts to a depth of 2 or more.
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub(super) fn perft<G: Grid, const WHITE: bool>(
        table: &'static RuleSet,
        board: &Board<G::Set>,
        depth: u32,
    ) -> u64 {
        let mut leaves = Leaves::new();
        descend::<G, WHITE>(table, board, depth, &mut leaves);
        let is_white_last = WHITE == (depth % 2 == 1);
        if is_white_last {
            count_batch::<G, true>(table, &mut leaves);
        } else {
            count_batch::<G, false>(table, &mut leaves);
        }
        leaves.total
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn descend<G: Grid, const WHITE: bool>(
        table: &'static RuleSet,
        board: &Board<G::Set>,
        depth: u32,
        leaves: &mut Leaves<G::Set>,
    ) {
        if depth > 2 {
            return each_next::<G>(table, board, Side::new(WHITE), |next| match WHITE {
                true => descend::<G, false>(table, next, depth - 1, leaves),
                false => descend::<G, true>(table, next, depth - 1, leaves),
            });
        }
        each_next::<G>(table, board, Side::new(WHITE), |next| {
            if !next.kings.is_empty() {
                leaves.total += count_one::<G>(table, *next, Side::new(!WHITE));
            } else if leaves.push(next) {
                match WHITE {
                    true => count_batch::<G, false>(table, leaves),
                    false => count_batch::<G, true>(table, leaves),
                }
            }
        });
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    #[inline(never)]
    fn count_one<G: Grid>(table: &'static RuleSet, board: Board<G::Set>, side: Side) -> u64 {
        match side {
            Side::White => Field::<G>::new(table, &board, Side::White).count(),
            Side::Black => Field::<G>::new(table, &board, Side::Black).count(),
        }
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    #[inline(never)]
    fn count_batch<G: Grid, const WHITE: bool>(
        table: &'static RuleSet,
        leaves: &mut Leaves<G::Set>,
    ) {
        leaves.count::<G>(table, Side::new(WHITE));
    }
}

fn count<G: Grid, const WHITE: bool>(cpu: Cpu, position: &Position, depth: u32) -> u64 {
    let table = position.variant.table();
    let board = position.board.narrowed();
    if cpu.has_avx2() && depth > 2 {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        // SAFETY: `cpu` proves that the processor has every feature that the function enables.
        return unsafe { avx2::perft::<G, WHITE>(table, &board, depth) };
    }
    portable::<G, WHITE>(table, &board, depth)
}

fn perft_on(cpu: Cpu, position: &Position, depth: u32) -> u64 {
    match (depth, position.side) {
        (0, _) => 1,
        (_, Side::White) => {
            on_grid!(position.variant.table(), G => count::<G, true>(cpu, position, depth))
        }
        (_, Side::Black) => {
            on_grid!(position.variant.table(), G => count::<G, false>(cpu, position, depth))
        }
    }
}

pub(crate) fn perft(position: &Position, depth: u32) -> u64 {
    perft_on(Cpu::best(), position, depth)
}

#[cfg(test)]
mod tests {
    use std::eprintln;

    use rules_core::GameState;
    use rules_core::testing::random_positions;

    use super::*;
    use crate::Variant;

    fn plain_count(position: &Position, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        let next = position.legal_moves().into_iter().map(|mv| position.play_unchecked(mv));
        next.map(|next| plain_count(&next, depth - 1)).sum()
    }

    #[test]
    fn every_kernel_gives_the_plain_count() {
        for &variant in Variant::ALL {
            for position in random_positions(&Position::new(variant), 1).take(200) {
                let expected = plain_count(&position, 3);
                for cpu in Cpu::all() {
                    assert_eq!(perft_on(cpu, &position, 3), expected, "{cpu:?} in {position}");
                }
            }
        }
        if Cpu::best().has_avx2() {
            eprintln!("draughts: compared the AVX2 kernel and the portable one with a plain count");
        } else {
            eprintln!("draughts: nothing to compare but a plain count, as this CPU has one kernel");
        }
    }
}
