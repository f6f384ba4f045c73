//! Legal move generation, on the best kernel that the CPU has.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx512;
mod dispatch;
mod fans;
mod kernel;
mod lanes;
#[cfg(any(
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128")
))]
mod paired;
mod perft;
mod plan;
mod portable;
mod safety;
// Bare-metal x86-64 has no SSE2, and the compiler cannot build vector code for it.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod shuffles;
mod slots;
#[cfg(feature = "variants")]
pub(crate) mod variants;
mod wide_perft;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86;

use dispatch::Choice;
use kernel::{Job, Kernel};
use perft::Perft;
pub(crate) use plan::Selection;
use plan::{Expect, Plan};
use safety::KingSafety;
pub(crate) use safety::pins_and_checkers;

use crate::board::Board;
use crate::tables::{knight_attacks, neighbors, sideways};
use crate::{MoveList, Side};

#[inline(always)]
fn run<J: Job>(job: J) -> J::Output {
    Choice::best().run(job)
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
        let Self(board, list) = self;
        if !K::LISTS_BY_SIDE {
            list_all(kernel, board, list);
        } else if board.side == Side::White {
            list_all(kernel, &Board { side: Side::White, ..*board }, list);
        } else {
            list_all(kernel, &Board { side: Side::Black, ..*board }, list);
        }
    }
}

#[inline(always)]
fn list_all<K: Kernel>(kernel: K, board: &Board, list: &mut MoveList) {
    kernel.write(Expect::Varied, &Plan::new(kernel, board, Selection::ALL), list);
}

struct ListSome<'a>(&'a Board, Selection, &'a mut MoveList);

impl Job for ListSome<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) {
        kernel.write(Expect::Varied, &Plan::new(kernel, self.0, self.1), self.2);
    }
}

struct ListCaptures<'a>(&'a Board, u64, &'a mut MoveList);

impl Job for ListCaptures<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) {
        let Self(board, step_to, list) = self;
        let selection = Selection { to: board.them(), step_to, ..Selection::ALL };
        let safety = KingSafety::for_captures(kernel, board, selection);
        let mut plan = Plan::with_safety(board, safety, selection);
        plan.drop_idle_sliders(kernel);
        kernel.write(Expect::Few, &plan, list);
    }
}

struct Attacks<'a>(&'a Board, Side);

impl Job for Attacks<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> u64 {
        let Self(board, side) = self;
        let by_king = neighbors(board.men.kings() & board.men_of(side));
        by_king | attacks_without_kings(kernel, board, side, board.men.occupied())
    }
}

/// What the men of `side`, other than kings, attack when only `occupied` blocks the way.
#[inline(always)]
fn attacks_without_kings<K: Kernel>(kernel: K, board: &Board, side: Side, occupied: u64) -> u64 {
    let men = &board.men;
    let own = board.men_of(side);
    let by_sliders = kernel.slider_attacks(men.straight() & own, men.diagonal() & own, occupied);
    let by_pawns = sideways((men.pawns() & own).rotate_left(side.forward() as u32));
    by_sliders | by_pawns | knight_attacks(men.knights() & own)
}

pub(crate) fn attacked_by(board: &Board, side: Side) -> u64 {
    run(Attacks(board, side))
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

/// The captures, and the steps of pawns to the squares of `step_to`, which are on the last rank.
pub(crate) fn list_captures(board: &Board, step_to: u64, out: &mut MoveList) {
    run(ListCaptures(board, step_to, out));
}

pub(crate) fn perft(board: &Board, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => count(board) as u64,
        _ => run(Perft(board, depth)),
    }
}

/// Whether the kernels that this CPU can run all give the portable one's moves, in its order: the
/// whole list, the captures, the quiet moves, and those from and to each square; and its perft.
#[cfg(any(test, fuzzing))]
fn kernels_agree(board: &Board, depth: u32) -> bool {
    let dark = crate::Bitboard::DARK.0;
    let mut selections =
        alloc::vec![Selection::quiet(board), Selection::between(board, dark, !dark)];
    selections.extend(
        crate::Bitboard(board.us).into_iter().map(|from| Selection::between(board, from.bit(), !0)),
    );
    selections.extend(crate::Square::all().map(|to| Selection::between(board, !0, to.bit())));

    let answers = |kernel: Choice| {
        let mut list = MoveList::default();
        kernel.run(List(board, &mut list));
        let mut lists = alloc::vec![list.to_vec()];
        for step_to in [0, crate::tables::BACK_RANKS] {
            kernel.run(ListCaptures(board, step_to, &mut list));
            lists.push(list.to_vec());
        }
        for &selection in &selections {
            kernel.run(ListSome(board, selection, &mut list));
            lists.push(list.to_vec());
        }
        (lists, kernel.run(Count(board)), kernel.run(Perft(board, depth)))
    };
    let mut kernels = Choice::all().map(answers);
    let portable = kernels.next().expect("the portable kernel comes first");
    let (lists, count, _) = &portable;
    lists[0].len() as u64 == *count && kernels.all(|other| other == portable)
}

#[cfg(fuzzing)]
impl crate::Position {
    /// For the fuzz targets: whether every kernel gives the same moves here.
    pub fn kernels_agree(&self) -> bool {
        kernels_agree(&self.board, 3)
    }
}

#[cfg(test)]
mod tests {
    use std::eprintln;
    use std::vec::Vec;

    use rules_core::GameState;
    use rules_core::support::mix;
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
        let mut digest = 0;
        for (seed, fen) in (0..).zip(starts) {
            let positions = random_positions(&fen.parse::<Position>().unwrap(), seed);
            for (index, position) in positions.take(3000).enumerate() {
                // The lanes start at depth 3.
                let depth = if index % 40 == 0 { 3 } else { 2 };
                assert!(super::kernels_agree(&position.board, depth), "{position}");
                for mv in position.legal_moves() {
                    digest = mix(digest ^ u64::from(mv.to_bits()));
                }
            }
        }
        // The same on every target, which compares kernels that cannot run in one program.
        assert_eq!(digest, 0x63b5_158f_fff0_2748);
        let kernels: Vec<_> = super::Choice::all().collect();
        if kernels.len() > 1 {
            eprintln!("chess: compared the kernels {kernels:?}");
        } else {
            eprintln!("chess: nothing to compare but the digest, as this CPU has one kernel");
        }
    }
}
