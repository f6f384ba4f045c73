//! A pair of boards in a NEON vector.
#![allow(unsafe_code)]

use core::arch::aarch64::*;

/// Calls intrinsics.
macro_rules! neon {
    ($call:expr) => {
        // SAFETY: this module is compiled only for targets that have NEON.
        unsafe { $call }
    };
}

#[derive(Clone, Copy)]
pub(super) struct Pair(uint64x2_t);

impl Pair {
    #[inline(always)]
    pub(super) fn of_lanes(first: u64, second: u64) -> Self {
        Self(neon!(vcombine_u64(vcreate_u64(first), vcreate_u64(second))))
    }

    #[inline(always)]
    pub(super) fn both(set: u64) -> Self {
        Self::of_lanes(set, set)
    }

    /// `upright` as it is, and `mirrored` upside down.
    #[inline(always)]
    pub(super) fn new(upright: u64, mirrored: u64) -> Self {
        Self::of_lanes(upright, mirrored.swap_bytes())
    }

    /// Both boards, the right way up.
    #[inline(always)]
    pub(super) fn boards(self) -> [u64; 2] {
        neon!([vgetq_lane_u64::<0>(self.0), vgetq_lane_u64::<1>(self.0).swap_bytes()])
    }

    #[inline(always)]
    pub(super) fn and(self, other: Self) -> Self {
        Self(neon!(vandq_u64(self.0, other.0)))
    }

    #[inline(always)]
    pub(super) fn or(self, other: Self) -> Self {
        Self(neon!(vorrq_u64(self.0, other.0)))
    }

    #[inline(always)]
    pub(super) fn without(self, other: Self) -> Self {
        Self(neon!(vbicq_u64(self.0, other.0)))
    }

    #[inline(always)]
    pub(super) fn shifted(self, bits: u32) -> Self {
        Self(neon!(vshlq_u64(self.0, vdupq_n_s64(bits.into()))))
    }

    /// The number of bits in all four.
    #[inline(always)]
    pub(super) fn count(pairs: [Self; 4]) -> u32 {
        let [a, b, c, d] = pairs.map(|pair| neon!(vcntq_u8(vreinterpretq_u8_u64(pair.0))));
        neon!(vaddlvq_u8(vaddq_u8(vaddq_u8(a, b), vaddq_u8(c, d)))).into()
    }
}
