//! Legal move generation, on the best kernel that the CPU has.

// Bare-metal x86-64 has no SSE2, and the compiler cannot build vector code for it.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod fans;
mod kernel;
mod plan;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86;

use kernel::{Job, Kernel};
use plan::Plan;
pub(crate) use plan::{Selection, pins_and_checkers};

use rules_core::support::Cpu;

use crate::board::Board;
use crate::{Move, MoveList, Side};

#[inline(always)]
fn run<J: Job>(job: J) -> J::Output {
    run_on(Cpu::best(), job)
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline(always)]
fn run_on<J: Job>(cpu: Cpu, job: J) -> J::Output {
    x86::run(cpu, job)
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
#[inline(always)]
fn run_on<J: Job>(_: Cpu, job: J) -> J::Output {
    kernel::Portable.enter(job)
}

struct Count<'a>(&'a Board);

impl Job for Count<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> u64 {
        let mut tally = K::ZERO;
        let others = Plan::new(kernel, self.0, Selection::ALL).count(kernel, &mut tally);
        others + kernel.total(tally)
    }
}

struct List<'a>(&'a Board, &'a mut MoveList);

impl Job for List<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) {
        kernel.write(&Plan::new(kernel, self.0, Selection::ALL), self.1);
    }
}

struct ListSome<'a>(&'a Board, Selection, &'a mut MoveList);

impl Job for ListSome<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) {
        kernel.write(&Plan::new(kernel, self.0, self.1), self.2);
    }
}

/// The depth is 2 or more.
struct Perft<'a>(&'a Board, u32);

impl Job for Perft<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> u64 {
        let Self(board, depth) = self;
        let mut moves = MoveList::default();
        kernel.enter(List(board, &mut moves));
        // With the side a constant, the pawns' shifts and masks are constants too.
        match (depth, board.side) {
            (2, Side::White) => {
                count_replies(kernel, Board { side: Side::White, ..*board }, &moves)
            }
            (2, Side::Black) => {
                count_replies(kernel, Board { side: Side::Black, ..*board }, &moves)
            }
            _ => {
                let mut total = 0;
                for &mv in &moves {
                    total += kernel.enter(Perft(&board.play(mv), depth - 1));
                }
                total
            }
        }
    }
}

#[inline(always)]
fn count_replies<K: Kernel>(kernel: K, board: Board, moves: &[Move]) -> u64 {
    let mut total = 0;
    let mut tally = K::ZERO;
    for &mv in moves {
        total += Plan::new(kernel, &board.play(mv), Selection::ALL).count(kernel, &mut tally);
    }
    total + kernel.total(tally)
}

pub(crate) fn count(board: &Board) -> usize {
    run(Count(board)) as usize
}

pub(crate) fn list(board: &Board, out: &mut MoveList) {
    run(List(board, out));
}

pub(crate) fn list_some(board: &Board, selection: Selection, out: &mut MoveList) {
    run(ListSome(board, selection, out));
}

pub(crate) fn perft(board: &Board, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => count(board) as u64,
        _ => run(Perft(board, depth)),
    }
}

/// Whether the kernels that this CPU can run all give the portable one's moves, in its order.
#[cfg(any(test, fuzzing))]
fn kernels_agree(board: &Board) -> bool {
    let answers = |cpu| {
        let mut moves = MoveList::default();
        run_on(cpu, List(board, &mut moves));
        let mut captures = MoveList::default();
        run_on(cpu, ListSome(board, Selection { quiets: false, ..Selection::ALL }, &mut captures));
        (moves, captures, run_on(cpu, Count(board)), run_on(cpu, Perft(board, 2)))
    };
    let mut kernels = Cpu::all().map(answers);
    let portable = kernels.next().expect("the portable kernel comes first");
    let (moves, _, count, _) = &portable;
    moves.len() as u64 == *count && kernels.all(|other| other == portable)
}

#[cfg(fuzzing)]
impl crate::Position {
    /// For the fuzz targets: whether every kernel gives the same moves here.
    pub fn kernels_agree(&self) -> bool {
        kernels_agree(&self.board)
    }
}

#[cfg(test)]
mod tests {
    use std::eprintln;
    use std::vec::Vec;

    use rules_core::support::Cpu;
    use rules_core::testing::random_positions;

    use crate::Position;

    #[test]
    fn every_kernel_gives_the_same_moves_in_the_same_order() {
        let starts = [
            "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
            "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
            "1rk2r2/pppppppp/8/8/8/8/PPPPPPPP/RK5R w HAfb - 0 1",
            "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1",
            "nnn1k3/pppppppp/1ppp4/8/8/2PPPPP1/PPPPPPPP/4K1NN w - - 0 1",
        ];
        for (seed, fen) in (0..).zip(starts) {
            for position in random_positions(&fen.parse::<Position>().unwrap(), seed).take(3000) {
                assert!(super::kernels_agree(&position.board), "{position}");
            }
        }
        let kernels: Vec<_> = Cpu::all().map(Cpu::instructions).collect();
        if kernels.len() > 1 {
            eprintln!("chess: compared the kernels {kernels:?}");
        } else {
            eprintln!("chess: nothing to compare, as this CPU runs only the portable kernel");
        }
    }
}
