//! Runs the generator with the best instructions that this processor has.
//!
//! Both paths are compiled from the same safe source, so they give the same moves in the same order.

#![allow(unsafe_code)]

mod kernel;
mod route;

pub(crate) use self::kernel::has_plain_step;
pub(crate) use self::route::Traveller;
use crate::{MoveList, Position, Seat};

#[cfg(all(feature = "std", target_arch = "x86_64"))]
mod avx2 {
    use std::is_x86_feature_detected as has;

    use super::{MoveList, Position, Seat, kernel};

    #[inline]
    pub(super) fn is_available() -> bool {
        has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt")
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub(super) fn count(position: &Position, seat: Seat) -> usize {
        kernel::count(position, seat)
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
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

#[inline]
pub(crate) fn count(position: &Position, seat: Seat) -> usize {
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    if avx2::is_available() {
        // SAFETY: the processor has every feature that the function enables.
        return unsafe { avx2::count(position, seat) };
    }
    portable_count(position, seat)
}

#[inline]
pub(crate) fn list(position: &Position, seat: Seat, out: &mut MoveList) {
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    if avx2::is_available() {
        // SAFETY: the processor has every feature that the function enables.
        return unsafe { avx2::list(position, seat, out) };
    }
    portable_list(position, seat, out);
}

#[cfg(test)]
mod tests {
    use rules_core::testing::random_positions;

    use super::*;
    use crate::Variant;

    #[test]
    fn portable_path_gives_the_same_moves_in_the_same_order() {
        for &variant in Variant::ALL {
            for position in random_positions(&Position::new(variant.into()), 1).take(1000) {
                let seat = position.seat_to_move();
                let (mut chosen, mut portable) = (MoveList::default(), MoveList::default());
                list(&position, seat, &mut chosen);
                portable_list(&position, seat, &mut portable);
                assert_eq!(chosen, portable, "{position}");
                assert_eq!(count(&position, seat), portable_count(&position, seat), "{position}");
            }
        }
    }
}
