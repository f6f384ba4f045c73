//! Counting the last plies of perft breadth first, with one board to each lane of a vector.
//!
//! Steps and [short captures](super::short) are made and counted without a branch. Each pass over a
//! [`Batch`] makes one move of every board that has one left. The few boards that need a search are left
//! over, and are then taken one by one.

use alloc::vec;
use core::marker::PhantomData;

use rules_core::support::{Batch, Cpu};

use super::field::{Field, Laws};
use super::grid::Grid;
use super::perft::{each_next, one_by_one};
use crate::Side;
use crate::board::Board;
use crate::rules::{RuleSet, is_backward};
use crate::set::Set;

/// How many plies go breadth first. The plies before them take little of the time.
const BATCHED_PLIES: u32 = 3;

/// Boards, each with a word for the work at hand.
type Boards = Batch<4>;

#[inline(always)]
const fn board([us, them, kings, _]: [u64; 4]) -> Board<u64> {
    Board { us, them, kings, ..Board::EMPTY }
}

/// The board as if it had no kings, which lets the compiler leave out all that they do.
#[inline(always)]
const fn men([us, them, ..]: [u64; 4]) -> Board<u64> {
    board([us, them, 0, 0])
}

/// The boards of one ply that wait for their turn.
#[derive(Clone, Default)]
struct Ply {
    waiting: Boards,
    /// Those of them that have moves left to make in one direction.
    moving: Boards,
}

/// Each method that takes `plies` returns the leaves that were counted meanwhile. `side` is to move in
/// the first of them.
pub(super) struct Counter<G> {
    cpu: Cpu,
    table: &'static RuleSet,
    grid: PhantomData<G>,
}

impl<G: Grid<Set = u64>> Counter<G> {
    pub(super) const fn new(cpu: Cpu, table: &'static RuleSet) -> Self {
        Self { cpu, table, grid: PhantomData }
    }

    /// The depth is 2 or more.
    pub(super) fn count(&self, board: &Board<u64>, mut side: Side, depth: u32) -> u64 {
        let batched = BATCHED_PLIES.min(depth - 1);
        let mut plies = vec![Ply::default(); batched as usize];
        let mut total = self.descend(board, side, depth - batched, &mut plies);
        if (depth - batched) % 2 == 1 {
            side = side.opponent();
        }
        for first in 0..plies.len() {
            total += self.drain(side, &mut plies[first..]);
            side = side.opponent();
        }
        total
    }

    /// Puts the boards `depth` moves on into the first of `plies`.
    fn descend(&self, board: &Board<u64>, side: Side, depth: u32, plies: &mut [Ply]) -> u64 {
        if depth == 0 {
            return self.push(board, side, plies);
        }
        let mut total = 0;
        each_next::<G>(self.table, board, side, |next| {
            total += self.descend(next, side.opponent(), depth - 1, plies);
        });
        total
    }

    #[inline(always)]
    fn push(&self, board: &Board<u64>, side: Side, plies: &mut [Ply]) -> u64 {
        // A batch has no word for the steps that a Frisian king has made.
        if board.runs != Board::<u64>::EMPTY.runs {
            return one_by_one::<G>(self.cpu, self.table, board, side, plies.len() as u32);
        }
        let total = self.make_room(1, side, plies);
        plies[0].waiting.push([board.us, board.them, board.kings, 0]);
        total
    }

    #[inline(always)]
    fn make_room(&self, count: usize, side: Side, plies: &mut [Ply]) -> u64 {
        if plies[0].waiting.len() + count > Boards::CAPACITY { self.drain(side, plies) } else { 0 }
    }

    /// Empties the first of `plies` into the next, or counts its moves if it is the last.
    fn drain(&self, side: Side, plies: &mut [Ply]) -> u64 {
        let Some((ply, deeper)) = plies.split_first_mut() else { return 0 };
        let total = if deeper.is_empty() {
            self.count_last(side, &mut ply.waiting)
        } else {
            self.expand(side, ply, deeper)
        };
        ply.waiting.clear();
        total
    }

    fn count_last(&self, side: Side, boards: &mut Boards) -> u64 {
        self.cpu.run(
            #[inline(always)]
            |cpu| {
                let laws = Laws::of(self.table, side);
                let mut total = boards.update(
                    #[inline(always)]
                    |item @ [_, _, kings, _]| {
                        let (count, is_right) =
                            Field::<G>::under(laws, &men(item)).count_without_kings();
                        if is_right & (kings == 0) { (count, 0) } else { (0, 1) }
                    },
                );
                boards.retain(cpu);
                if (0..boards.len()).any(|index| board(boards.item(index)).kings != 0) {
                    total += boards.update(
                        #[inline(always)]
                        |item| match Field::<G>::under(laws, &board(item)).count_with_kings() {
                            (count, true) => (count, 0),
                            _ => (0, 1),
                        },
                    );
                    boards.retain(cpu);
                }
                for index in 0..boards.len() {
                    let board = board(boards.item(index));
                    let field = Field::<G>::under(laws, &board);
                    total += field.count_by_search(field.capturers());
                }
                total
            },
        )
    }

    fn expand(&self, side: Side, ply: &mut Ply, deeper: &mut [Ply]) -> u64 {
        const STEPS: u64 = 1;
        const JUMPS: u64 = 2;
        const SEARCH: u64 = 3;

        self.cpu.run(
            #[inline(always)]
            |cpu| {
                let laws = Laws::of(self.table, side);
                let mut total = 0;
                ply.waiting.update(
                    #[inline(always)]
                    |item @ [_, _, kings, _]| {
                        let first = Field::<G>::under(laws, &men(item)).first_jumps();
                        let short = if first.count == 0 { STEPS } else { JUMPS };
                        (0, if first.are_whole() & (kings == 0) { short } else { SEARCH })
                    },
                );
                for &direction in G::JUMPS {
                    let may_step = G::STEPS.contains(&direction) && !is_backward(direction, side);
                    ply.moving.extend(
                        &ply.waiting,
                        #[inline(always)]
                        |[us, them, _, kind]| [us, them, kind, 0],
                    );
                    ply.moving.update(
                        #[inline(always)]
                        |item @ [us, _, kind, _]| {
                            let board = men(item);
                            let field = Field::<G>::under(laws, &board);
                            let steps = (G::step(us, direction) & field.empty).only_if(may_step);
                            let jumps = field.landings(us, direction);
                            (0, steps.only_if(kind == STEPS) | jumps.only_if(kind == JUMPS))
                        },
                    );
                    ply.moving.retain(cpu);
                    while !ply.moving.is_empty() {
                        total += self.make_room(ply.moving.len(), side.opponent(), deeper);
                        deeper[0].waiting.extend(
                            &ply.moving,
                            #[inline(always)]
                            |[us, them, kind, ends]| {
                                let to = ends & ends.wrapping_neg();
                                let before = to.rotate_right(direction as u32);
                                let victim = before.only_if(kind == JUMPS);
                                let from = if kind == JUMPS {
                                    before.rotate_right(direction as u32)
                                } else {
                                    before
                                };
                                [them ^ victim, us ^ from ^ to, to & laws.far_row, 0]
                            },
                        );
                        ply.moving.update(
                            #[inline(always)]
                            |[.., ends]| (0, ends & ends.wrapping_sub(1)),
                        );
                        ply.moving.retain(cpu);
                    }
                }
                ply.waiting.update(
                    #[inline(always)]
                    |[.., kind]| (0, u64::from(kind == SEARCH)),
                );
                ply.waiting.retain(cpu);
                for index in 0..ply.waiting.len() {
                    each_next::<G>(
                        self.table,
                        &board(ply.waiting.item(index)),
                        side,
                        #[inline(always)]
                        |next| total += self.push(next, side.opponent(), deeper),
                    );
                }
                total
            },
        )
    }
}
