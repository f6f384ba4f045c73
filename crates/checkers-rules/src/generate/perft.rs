//! Counting move sequences.
//!
//! How many moves a board has, and whether it has a jump, are branches that no processor predicts. So
//! the last plies go breadth first, in [`Batch`]es, with one board to each lane of a vector. Each pass
//! makes one move of every board that has one left. Only the few boards in which a jump has a second hop
//! are searched one by one.

use alloc::vec;

use rules_core::support::{Batch, Cpu};

use crate::board::Board;
use crate::{Position, Side};

/// How many plies go breadth first. The plies before them take little of the time.
const BATCHED_PLIES: u32 = 4;

/// Boards, each with a word of links or landings.
type Boards = Batch<4>;

#[inline(always)]
const fn item(board: Board, links: u64) -> [u64; 4] {
    [board.us, board.them, board.kings, links]
}

#[inline(always)]
const fn board([us, them, kings, _]: [u64; 4]) -> Board {
    Board { us, them, kings }
}

/// The boards of one ply that wait for their turn.
#[derive(Clone, Default)]
struct Ply {
    waiting: Boards,
    /// Those of them that have moves left to make.
    moving: Boards,
}

#[derive(Clone, Copy)]
struct Rules {
    side: Side,
    is_capture_optional: bool,
}

impl Rules {
    const fn next(self) -> Self {
        Self { side: self.side.opponent(), ..self }
    }
}

pub(crate) fn perft(position: &Position, depth: u32) -> u64 {
    perft_on(Cpu::best(), position, depth)
}

fn perft_on(cpu: Cpu, position: &Position, depth: u32) -> u64 {
    if depth == 0 {
        return 1;
    }
    let is_capture_optional = position.rules.is_capture_optional();
    let mut rules = Rules { side: position.side, is_capture_optional };
    if depth == 1 {
        return position.board.count(rules.side, is_capture_optional);
    }
    let batched = BATCHED_PLIES.min(depth - 1);
    let mut plies = vec![Ply::default(); batched as usize];
    let mut total = descend(cpu, position.board, rules, depth - batched, &mut plies);
    if (depth - batched) % 2 == 1 {
        rules = rules.next();
    }
    for first in 0..plies.len() {
        total += drain(cpu, rules, &mut plies[first..]);
        rules = rules.next();
    }
    total
}

/// Puts the boards `depth` moves on into the first of `plies`. Like the functions below, it returns the
/// leaves that were counted meanwhile.
fn descend(cpu: Cpu, board: Board, rules: Rules, depth: u32, plies: &mut [Ply]) -> u64 {
    if depth == 0 {
        return push(cpu, board, rules, plies);
    }
    let mut total = 0;
    board.each_move(rules.side, rules.is_capture_optional, |found| {
        let next = board.play(found.from, found.to, found.victims);
        total += descend(cpu, next, rules.next(), depth - 1, plies);
    });
    total
}

#[inline(always)]
fn make_room(cpu: Cpu, count: usize, rules: Rules, plies: &mut [Ply]) -> u64 {
    if plies[0].waiting.len() + count > Boards::CAPACITY { drain(cpu, rules, plies) } else { 0 }
}

#[inline(always)]
fn push(cpu: Cpu, board: Board, rules: Rules, plies: &mut [Ply]) -> u64 {
    let total = make_room(cpu, 1, rules, plies);
    plies[0].waiting.push(item(board, 0));
    total
}

/// Empties the first of `plies` into the next, or counts its moves if it is the last.
fn drain(cpu: Cpu, rules: Rules, plies: &mut [Ply]) -> u64 {
    let Some((ply, deeper)) = plies.split_first_mut() else { return 0 };
    let total = cpu.run(
        #[inline(always)]
        |cpu| match rules.side {
            // With the side a constant, the masks for men and kings fold away.
            _ if !deeper.is_empty() => expand(cpu, rules, ply, deeper),
            Side::Black => count(cpu, Rules { side: Side::Black, ..rules }, &mut ply.waiting),
            Side::White => count(cpu, Rules { side: Side::White, ..rules }, &mut ply.waiting),
        },
    );
    ply.waiting.clear();
    total
}

#[inline(always)]
fn count(cpu: Cpu, rules: Rules, boards: &mut Boards) -> u64 {
    let Rules { side, is_capture_optional } = rules;
    let mut total = boards.update(
        #[inline(always)]
        |item| {
            let [down, up] = board(item).short_moves(side, is_capture_optional);
            let second_hops = board(item).second_hops(side);
            let count = if second_hops == 0 { down.count_ones() + up.count_ones() } else { 0 };
            (count.into(), second_hops)
        },
    );
    boards.retain(cpu);
    for index in 0..boards.len() {
        total += board(boards.item(index)).count(side, is_capture_optional);
    }
    total
}

#[inline(always)]
fn expand(cpu: Cpu, rules: Rules, ply: &mut Ply, deeper: &mut [Ply]) -> u64 {
    let Rules { side, is_capture_optional } = rules;
    let Ply { waiting, moving } = ply;
    let mut total = 0;
    waiting.update(
        #[inline(always)]
        |item| (0, board(item).second_hops(side)),
    );
    for way in 0..2 {
        moving.extend(
            waiting,
            #[inline(always)]
            |words @ [.., second_hops]| {
                let [down, up] = board(words).short_moves(side, is_capture_optional);
                let links = if way == 0 { down } else { up };
                item(board(words), if second_hops == 0 { links } else { 0 })
            },
        );
        moving.retain(cpu);
        while !moving.is_empty() {
            total += make_room(cpu, moving.len(), rules.next(), deeper);
            deeper[0].waiting.extend(
                moving,
                #[inline(always)]
                |words @ [.., links]| item(board(words).play_link(links & links.wrapping_neg()), 0),
            );
            moving.update(
                #[inline(always)]
                |[.., links]| (0, links & links.wrapping_sub(1)),
            );
            moving.retain(cpu);
        }
    }
    waiting.retain(cpu);
    for index in 0..waiting.len() {
        let board = board(waiting.item(index));
        board.each_move(side, is_capture_optional, |found| {
            total +=
                push(cpu, board.play(found.from, found.to, found.victims), rules.next(), deeper);
        });
    }
    total
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::eprintln;
    use std::vec::Vec;

    use rules_core::support::mix;
    use rules_core::testing::random_positions;
    use rules_core::{GameState, Notation};

    use super::*;

    fn plain_count(position: &Position, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        let next = position.legal_moves().into_iter().map(|mv| position.play_unchecked(mv));
        next.map(|next| plain_count(&next, depth - 1)).sum()
    }

    #[test]
    fn every_kernel_gives_the_plain_count() {
        let mut digest = 0;
        for start in Position::VARIANTS.iter().filter_map(|name| Position::variant(name)) {
            for position in random_positions(&start, 1).take(500) {
                let count = plain_count(&position, 4);
                for cpu in Cpu::all() {
                    assert_eq!(perft_on(cpu, &position, 4), count, "{cpu:?} in {position}");
                }
                digest = mix(digest ^ count);
            }
        }
        assert_eq!(digest, 0xbc00_09b6_0de8_5229);
        eprintln!("checkers: compared the kernels {:?}", Cpu::all().collect::<Vec<_>>());
    }
}
