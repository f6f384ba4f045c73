//! Counting the leaves of the game tree.

use rules_core::support::Cpu;

use super::batches::Counter;
use super::field::Field;
use super::grid::{self, Grid};
use crate::board::Board;
use crate::rules::{Lines, RuleSet};
use crate::{Position, Side};

/// Calls `visit` with the board after each move.
#[inline(always)]
pub(super) fn each_next<G: Grid>(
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

/// Counts depth first, to a depth of 1 or more.
pub(super) fn one_by_one<G: Grid>(
    cpu: Cpu,
    table: &'static RuleSet,
    board: &Board<G::Set>,
    side: Side,
    depth: u32,
) -> u64 {
    cpu.run(
        #[inline(always)]
        |cpu| {
            if depth == 1 {
                return Field::<G>::new(table, board, side).count();
            }
            let mut total = 0;
            each_next::<G>(table, board, side, |next| {
                total += one_by_one::<G>(cpu, table, next, side.opponent(), depth - 1);
            });
            total
        },
    )
}

fn in_batches<G: Grid<Set = u64>>(cpu: Cpu, position: &Position, depth: u32) -> u64 {
    let table = position.variant.table();
    let board = position.board.narrowed();
    if depth <= 2 {
        return one_by_one::<G>(cpu, table, &board, position.side, depth);
    }
    Counter::<G>::new(cpu, table).count(&board, position.side, depth)
}

fn perft_on(cpu: Cpu, position: &Position, depth: u32) -> u64 {
    let table = position.variant.table();
    match table.lines {
        _ if depth == 0 => 1,
        // Its sets do not fit a lane.
        Lines::Diagonal if table.geometry.size > 10 => {
            one_by_one::<grid::Wide>(cpu, table, &position.board, position.side, depth)
        }
        Lines::Diagonal => in_batches::<grid::Diagonal>(cpu, position, depth),
        Lines::Frisian => in_batches::<grid::Frisian>(cpu, position, depth),
        Lines::Turkish => in_batches::<grid::Turkish>(cpu, position, depth),
    }
}

pub(crate) fn perft(position: &Position, depth: u32) -> u64 {
    perft_on(Cpu::best(), position, depth)
}

#[cfg(test)]
mod tests {
    use std::eprintln;
    use std::vec::Vec;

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
        eprintln!("draughts: compared the kernels {:?}", Cpu::all().collect::<Vec<_>>());
    }
}
