//! The move generator, run with the best instructions that this processor has.
//!
//! Both kernels are compiled from the same safe source, so they give the same moves in the same
//! order.

#![allow(unsafe_code)]

mod kernel;
mod lanes;
mod long_hops;
mod route;
mod shifts;

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use rules_core::support::Cpu;

pub(crate) use self::kernel::has_plain_step;
pub(crate) use self::route::Traveller;
use crate::{MoveList, Position, Seat};

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2 {
    use super::{MoveList, Position, Seat, kernel};

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub(super) fn count(position: &Position, seat: Seat) -> usize {
        kernel::count(position, seat)
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub(super) fn list(position: &Position, seat: Seat, out: &mut MoveList) {
        kernel::list(position, seat, out);
    }
}

#[inline(never)]
fn portable_count(position: &Position, seat: Seat) -> usize {
    kernel::count(position, seat)
}

#[inline(never)]
fn portable_list(position: &Position, seat: Seat, out: &mut MoveList) {
    kernel::list(position, seat, out);
}

/// How many steps and chains `seat` has.
#[inline]
pub(crate) fn count(position: &Position, seat: Seat) -> usize {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if Cpu::best().has_avx2() {
        // SAFETY: the processor has every feature that the function enables.
        return unsafe { avx2::count(position, seat) };
    }
    portable_count(position, seat)
}

/// Appends the steps of `seat`, and then its chains.
#[inline]
pub(crate) fn list(position: &Position, seat: Seat, out: &mut MoveList) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if Cpu::best().has_avx2() {
        // SAFETY: the processor has every feature that the function enables.
        return unsafe { avx2::list(position, seat, out) };
    }
    portable_list(position, seat, out);
}

#[cfg(test)]
mod tests {
    use std::eprintln;
    use std::string::ToString;

    use rules_core::support::{Cpu, mix};
    use rules_core::testing::random_positions;

    use super::*;
    use crate::{HouseRule, Rules, Variant};

    #[test]
    fn every_kernel_gives_the_same_moves_in_the_same_order() {
        let mut digest = 0;
        for &variant in Variant::ALL {
            let plain = Rules::new(variant).without(HouseRule::AntiSpoiling);
            let rules = [plain, plain.with(HouseRule::LongHops).unwrap()];
            let games = rules.map(|rules| random_positions(&Position::new(rules), 1).take(1000));
            for position in games.into_iter().flatten() {
                let seat = position.seat_to_move();
                let mut chosen = MoveList::default();
                let mut portable = MoveList::default();
                list(&position, seat, &mut chosen);
                portable_list(&position, seat, &mut portable);
                assert_eq!(chosen, portable, "{position}");
                assert_eq!(count(&position, seat), portable_count(&position, seat), "{position}");
                for letter in chosen.iter().flat_map(|mv| mv.to_string().into_bytes()) {
                    digest = mix(digest ^ u64::from(letter));
                }
            }
        }
        // The same on every target, which compares kernels that cannot run in one program.
        assert_eq!(digest, 0x8b26_28f0_7bce_567d);
        if Cpu::best().has_avx2() {
            eprintln!("halma: compared the AVX2 kernel with the portable one");
        } else {
            eprintln!("halma: nothing to compare but the digest, as this CPU has one kernel");
        }
    }
}
