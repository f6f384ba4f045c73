//! Runs perft with the best instructions that this processor has.
//!
//! Both kernels are compiled from the same safe source, so they give the same counts.

#![allow(unsafe_code)]

use super::perft::{self, Kernel, Leaves};
use crate::board::Board;
use crate::{Position, Side};

#[derive(Clone, Copy)]
struct Portable;

impl Kernel for Portable {
    #[inline(never)]
    fn descend<const OPTIONAL: bool>(self, board: &Board, side: Side, depth: u32, to: &mut Leaves) {
        perft::descend::<OPTIONAL>(self, *board, side, depth, to);
    }

    #[inline(never)]
    fn count<const OPTIONAL: bool>(self, leaves: &mut Leaves, side: Side) {
        leaves.count::<OPTIONAL>(side);
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86 {
    use rules_core::support::Cpu;

    use super::{Board, Kernel, Leaves, Side, perft};

    /// Proof that the processor has AVX2, BMI1, BMI2 and POPCNT.
    #[derive(Clone, Copy)]
    pub(super) struct Avx2(());

    impl Avx2 {
        pub(super) fn detect() -> Option<Self> {
            if Cpu::best().has_avx2() { Some(Self(())) } else { None }
        }
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn descend<const OPTIONAL: bool>(board: &Board, side: Side, depth: u32, to: &mut Leaves) {
        perft::descend::<OPTIONAL>(Avx2(()), *board, side, depth, to);
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    #[inline(never)]
    fn count<const OPTIONAL: bool>(leaves: &mut Leaves, side: Side) {
        leaves.count::<OPTIONAL>(side);
    }

    impl Kernel for Avx2 {
        #[inline(always)]
        fn descend<const OPTIONAL: bool>(
            self,
            at: &Board,
            side: Side,
            depth: u32,
            to: &mut Leaves,
        ) {
            // SAFETY: `self` proves that the processor has every feature that the function enables.
            unsafe { descend::<OPTIONAL>(at, side, depth, to) }
        }

        #[inline(always)]
        fn count<const OPTIONAL: bool>(self, leaves: &mut Leaves, side: Side) {
            // SAFETY: `self` proves that the processor has every feature that the function enables.
            unsafe { count::<OPTIONAL>(leaves, side) }
        }
    }
}

fn perft_with(kernel: impl Kernel, position: &Position, depth: u32) -> u64 {
    if position.rules.is_capture_optional() {
        perft::run::<true>(kernel, position.board, position.side, depth)
    } else {
        perft::run::<false>(kernel, position.board, position.side, depth)
    }
}

pub(crate) fn perft(position: &Position, depth: u32) -> u64 {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if let Some(kernel) = x86::Avx2::detect() {
        return perft_with(kernel, position, depth);
    }
    perft_with(Portable, position, depth)
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::eprintln;

    use rules_core::Notation;
    use rules_core::support::{Cpu, mix};
    use rules_core::testing::random_positions;

    use super::*;

    #[test]
    fn every_kernel_gives_the_same_counts() {
        let mut digest = 0;
        for start in Position::VARIANTS.iter().filter_map(|name| Position::variant(name)) {
            for position in random_positions(&start, 1).take(500) {
                let count = perft(&position, 4);
                assert_eq!(count, perft_with(Portable, &position, 4), "{position}");
                digest = mix(digest ^ count);
            }
        }
        // The same on every target, which compares kernels that cannot run in one program.
        assert_eq!(digest, 0xbc00_09b6_0de8_5229);
        if Cpu::best().has_avx2() {
            eprintln!("checkers: compared the kernels [Portable, Avx2]");
        } else {
            eprintln!("checkers: nothing to compare but the digest, as this CPU has one kernel");
        }
    }
}
