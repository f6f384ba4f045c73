//! Legal move generation, on the best kernel that the CPU has.

#[cfg(target_arch = "x86_64")]
mod fans;
mod kernel;
#[cfg(target_arch = "x86_64")]
mod level;
mod plan;
#[cfg(target_arch = "x86_64")]
mod x86;

use kernel::{Job, Kernel};
use plan::Plan;
pub(crate) use plan::{Selection, pins_and_checkers};

use crate::board::Board;
use crate::{Move, MoveList, Side};

#[inline(always)]
fn run<J: Job>(job: J) -> J::Output {
    #[cfg(target_arch = "x86_64")]
    return x86::run(level::Level::best(), job);
    #[cfg(not(target_arch = "x86_64"))]
    kernel::Portable.enter(job)
}

struct Count<'a>(&'a Board);

impl Job for Count<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> u64 {
        let mut tally = K::ZERO;
        Plan::new(kernel, self.0, Selection::ALL).count(kernel, &mut tally) + kernel.total(tally)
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
        let (mut moves, mut total) = (MoveList::default(), 0);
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
    let (mut total, mut tally) = (0, K::ZERO);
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
#[cfg(all(any(test, fuzzing), target_arch = "x86_64"))]
pub(crate) fn kernels_agree(board: &Board) -> bool {
    let (mut expected, mut moves) = (MoveList::default(), MoveList::default());
    let captures = Selection { quiets: false, ..Selection::ALL };
    level::Level::all().all(|level| {
        kernel::Portable.enter(ListSome(board, captures, &mut expected));
        x86::run(level, ListSome(board, captures, &mut moves));
        let same_captures = moves == expected;
        kernel::Portable.enter(List(board, &mut expected));
        x86::run(level, List(board, &mut moves));
        same_captures
            && moves == expected
            && x86::run(level, Count(board)) as usize == expected.len()
            && x86::run(level, Perft(board, 2)) == kernel::Portable.enter(Perft(board, 2))
    })
}

#[cfg(all(fuzzing, target_arch = "x86_64"))]
impl crate::Position {
    /// For the fuzz targets: whether every kernel gives the same moves here.
    pub fn kernels_agree(&self) -> bool {
        kernels_agree(&self.board)
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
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
    }
}
