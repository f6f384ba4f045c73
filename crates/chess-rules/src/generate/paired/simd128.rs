//! A pair of boards in a simd128 vector.

use core::arch::wasm32::*;

#[derive(Clone, Copy)]
pub(super) struct Pair(v128);

/// Turns the second lane upside down.
#[inline(always)]
fn mirror(lanes: v128) -> v128 {
    i8x16_shuffle::<0, 1, 2, 3, 4, 5, 6, 7, 15, 14, 13, 12, 11, 10, 9, 8>(lanes, lanes)
}

impl Pair {
    #[inline(always)]
    pub(super) fn of_lanes(first: u64, second: u64) -> Self {
        Self(u64x2(first, second))
    }

    #[inline(always)]
    pub(super) fn both(set: u64) -> Self {
        Self(u64x2_splat(set))
    }

    /// `upright` as it is, and `mirrored` upside down.
    #[inline(always)]
    pub(super) fn new(upright: u64, mirrored: u64) -> Self {
        Self(mirror(u64x2(upright, mirrored)))
    }

    /// Both boards, the right way up.
    #[inline(always)]
    pub(super) fn boards(self) -> [u64; 2] {
        let lanes = mirror(self.0);
        [u64x2_extract_lane::<0>(lanes), u64x2_extract_lane::<1>(lanes)]
    }

    #[inline(always)]
    pub(super) fn and(self, other: Self) -> Self {
        Self(v128_and(self.0, other.0))
    }

    #[inline(always)]
    pub(super) fn or(self, other: Self) -> Self {
        Self(v128_or(self.0, other.0))
    }

    #[inline(always)]
    pub(super) fn without(self, other: Self) -> Self {
        Self(v128_andnot(self.0, other.0))
    }

    #[inline(always)]
    pub(super) fn shifted(self, bits: u32) -> Self {
        Self(u64x2_shl(self.0, bits))
    }

    /// The number of bits in all four.
    #[inline(always)]
    pub(super) fn count(pairs: [Self; 4]) -> u32 {
        let mut count = 0;
        for Self(lanes) in pairs {
            count += u64x2_extract_lane::<0>(lanes).count_ones();
            count += u64x2_extract_lane::<1>(lanes).count_ones();
        }
        count
    }
}
