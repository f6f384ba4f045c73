//! Chinese checkers against a neighbour-table search, the way such generators are usually written.
//!
//! The baseline gets its best case: a byte for each hole, a ready list of the mover's pieces, tables
//! without board edges to test, visit stamps that need no clearing, and no options or passes. It
//! runs twice: with plain `if`s, and without a branch on the board's contents.

use std::hint::black_box;

use halma_rules::MoveList;
use halma_rules::prelude::*;
use rules_benches::halma::mid_game;

use crate::race::{Versus, contender};

/// Enough that the branch predictor cannot learn them.
const POSITIONS: usize = 10_000;

const BRANCH_FREE: &str = "branch-free neighbour table";

/// A hole beyond the board, which is always full.
const WALL: u8 = 121;

struct Mailbox {
    full: [bool; 128],
    pieces: [u8; 15],
    count: usize,
}

struct Neighbours {
    /// For each hole and direction, the neighbour and the hole behind it.
    lines: [[(u8, u8); 6]; 128],
    stamps: [u32; 128],
    stamp: u32,
}

fn hole(cell: Option<Cell>) -> u8 {
    Board::Star.cells().position(|other| Some(other) == cell).map_or(WALL, |index| index as u8)
}

impl Mailbox {
    fn new(position: &Position) -> Self {
        let mut mailbox = Self { full: [false; 128], pieces: [0; 15], count: 0 };
        mailbox.full[usize::from(WALL)] = true;
        for (cell, seat) in position.pieces() {
            mailbox.full[usize::from(hole(Some(cell)))] = true;
            if seat == position.seat_to_move() {
                mailbox.pieces[mailbox.count] = hole(Some(cell));
                mailbox.count += 1;
            }
        }
        mailbox
    }
}

impl Neighbours {
    fn new() -> Self {
        let board = Board::Star;
        let mut lines = [[(WALL, WALL); 6]; 128];
        let holes = board.cells().filter_map(|cell| board.coordinates(cell));
        for (line, (q, r)) in lines.iter_mut().zip(holes) {
            *line = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)].map(|(dq, dr)| {
                let along = |count: i8| hole(board.cell_at((q + count * dq, r + count * dr)));
                (along(1), along(2))
            });
        }
        Self { lines, stamps: [0; 128], stamp: 0 }
    }

    #[inline]
    fn search(&mut self, board: &Mailbox, mut found: impl FnMut(u8, u8)) {
        let at = |hole: u8| usize::from(hole % 128);
        let mut stack = [0; 64];
        for &from in &board.pieces[..board.count] {
            for (next, _) in self.lines[at(from)] {
                if !board.full[at(next)] {
                    found(from, next);
                }
            }
            self.stamp += 1;
            stack[0] = from;
            let mut len = 1;
            while len > 0 {
                len -= 1;
                for (over, to) in self.lines[at(stack[len % 64])] {
                    if board.full[at(over)] & !board.full[at(to)]
                        && self.stamps[at(to)] != self.stamp
                    {
                        self.stamps[at(to)] = self.stamp;
                        found(from, to);
                        stack[len % 64] = to;
                        len += 1;
                    }
                }
            }
        }
    }

    /// The same search, which offers every candidate and says whether it is a move.
    #[inline]
    fn sift(&mut self, board: &Mailbox, mut offer: impl FnMut(u8, u8, bool)) {
        let at = |hole: u8| usize::from(hole % 128);
        let mut queue = [0; 64];
        for &from in &board.pieces[..board.count] {
            for (next, _) in self.lines[at(from)] {
                offer(from, next, !board.full[at(next)]);
            }
            let mut closed = board.full;
            let mut done = 0;
            let mut len = 1;
            queue[0] = from;
            while done < len {
                for (over, to) in self.lines[at(queue[done % 64])] {
                    let is_new = board.full[at(over)] & !closed[at(to)];
                    closed[at(to)] |= is_new;
                    offer(from, to, is_new);
                    queue[len % 64] = to;
                    len += usize::from(is_new);
                }
                done += 1;
            }
        }
    }

    fn sifted_count(&mut self, board: &Mailbox) -> usize {
        let mut count = 0;
        self.sift(board, |_, _, is_move| count += usize::from(is_move));
        count
    }

    fn count(&mut self, board: &Mailbox) -> usize {
        let mut count = 0;
        self.search(board, |_, _| count += 1);
        count
    }
}

fn each<T>(items: &[T], mut work: impl FnMut(&T) -> usize) -> u64 {
    black_box(black_box(items).iter().map(&mut work).sum::<usize>());
    items.len() as u64
}

pub(crate) fn run(versus: &Versus<'_>) {
    let sets = [Variant::Star2, Variant::Star3, Variant::Star6].map(|variant| {
        let positions = mid_game(variant.into(), POSITIONS);
        let (boards, mut table): (Vec<_>, _) =
            (positions.iter().map(Mailbox::new).collect(), Neighbours::new());
        for (position, board) in positions.iter().zip(&boards) {
            assert_eq!(
                [table.count(board), table.sifted_count(board)],
                [position.count_moves(); 2]
            );
        }
        (positions, boards)
    });

    let parts = sets.iter().map(|(positions, boards)| {
        let mut table = Neighbours::new();
        let mut second = Neighbours::new();
        vec![
            contender("ours", || each(positions, Position::count_moves)),
            contender("neighbour table", move || each(boards, |board| table.count(board))),
            contender(BRANCH_FREE, move || each(boards, |board| second.sifted_count(board))),
        ]
    });
    versus.race_parts("count", "positions", parts.collect());

    let parts = sets.iter().map(|(positions, boards)| {
        let mut table = Neighbours::new();
        let mut pairs = Vec::new();
        let mut moves = MoveList::default();
        let mut ours = move |position: &Position| {
            position.generate(&mut moves);
            black_box(&moves).len()
        };
        let mut baseline = move |board: &Mailbox| {
            pairs.clear();
            table.search(board, |from, to| pairs.push((from, to)));
            black_box(&pairs).len()
        };
        let mut second = Neighbours::new();
        let mut room = [(0, 0); 1024];
        let mut branch_free = move |board: &Mailbox| {
            let mut len = 0;
            second.sift(board, |from, to, is_move| {
                room[len % 1024] = (from, to);
                len += usize::from(is_move);
            });
            black_box(&room[..len]).len()
        };
        vec![
            contender("ours", move || each(positions, &mut ours)),
            contender("neighbour table", move || each(boards, &mut baseline)),
            contender(BRANCH_FREE, move || each(boards, &mut branch_free)),
        ]
    });
    versus.race_parts("list", "positions", parts.collect());
    long_hops(versus);
}

/// What the option costs: the "peer" is the same generator under the plain rules.
fn long_hops(versus: &Versus<'_>) {
    let plain = Rules::default();
    let long = plain.with(HouseRule::LongHops).expect("it fits every board");
    let lists = [("ours with long-hops", long), ("ours without", plain)].map(|(name, rules)| {
        let positions = mid_game(rules, POSITIONS);
        let mut moves = MoveList::default();
        contender(name, move || {
            each(&positions, |position| {
                position.generate(&mut moves);
                black_box(&moves).len()
            })
        })
    });
    versus.race("long-hops", "positions", lists.into());
}
