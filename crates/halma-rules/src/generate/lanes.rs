//! The sets of cells that long hops are worked out on.
//!
//! Other targets do best with a plain [`CellSet`](crate::set::CellSet). For wasm the compiler does not
//! turn its four words into vectors, so with simd128 they are two vectors from the start. Plain hops
//! gain nothing from that, since they take the words out again too often.

pub(super) use chosen::{Lanes, hopped, to_lanes, to_set};

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
mod chosen {
    pub(in crate::generate) use core::convert::{identity as to_lanes, identity as to_set};

    pub(in crate::generate) use crate::generate::shifts::hopped;

    pub(in crate::generate) type Lanes = crate::set::CellSet;
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod chosen {
    use core::arch::wasm32::{
        u64x2, u64x2_extract_lane, u64x2_shl, u64x2_shr, v128, v128_and, v128_any_true, v128_not,
        v128_or,
    };
    use core::ops::{BitAnd, BitOr, Not};

    use crate::geometry::DIRECTIONS;
    use crate::set::CellSet;

    /// Classes 0 and 1, and classes 2 and 3.
    #[derive(Clone, Copy)]
    pub(in crate::generate) struct Lanes(v128, v128);

    impl Lanes {
        pub(in crate::generate) const EMPTY: Self = Self(u64x2(0, 0), u64x2(0, 0));

        #[inline(always)]
        pub(in crate::generate) fn is_empty(self) -> bool {
            !v128_any_true(v128_or(self.0, self.1))
        }
    }

    #[inline(always)]
    pub(in crate::generate) fn to_lanes(set: CellSet) -> Lanes {
        Lanes(u64x2(set.0[0], set.0[1]), u64x2(set.0[2], set.0[3]))
    }

    #[inline(always)]
    pub(in crate::generate) fn to_set(lanes: Lanes) -> CellSet {
        CellSet([
            u64x2_extract_lane::<0>(lanes.0),
            u64x2_extract_lane::<1>(lanes.0),
            u64x2_extract_lane::<0>(lanes.1),
            u64x2_extract_lane::<1>(lanes.1),
        ])
    }

    /// `lanes` moved by this many plain hops along `direction`, or against it if negative.
    #[inline(always)]
    pub(in crate::generate) fn hopped(lanes: Lanes, direction: usize, hops: i8) -> Lanes {
        let (dx, dy) = DIRECTIONS[direction];
        let offset = hops * (dx + 8 * dy);
        let bits = u32::from(offset.unsigned_abs());
        if offset < 0 {
            Lanes(u64x2_shr(lanes.0, bits), u64x2_shr(lanes.1, bits))
        } else {
            Lanes(u64x2_shl(lanes.0, bits), u64x2_shl(lanes.1, bits))
        }
    }

    impl BitAnd for Lanes {
        type Output = Self;

        #[inline(always)]
        fn bitand(self, other: Self) -> Self {
            Self(v128_and(self.0, other.0), v128_and(self.1, other.1))
        }
    }

    impl BitOr for Lanes {
        type Output = Self;

        #[inline(always)]
        fn bitor(self, other: Self) -> Self {
            Self(v128_or(self.0, other.0), v128_or(self.1, other.1))
        }
    }

    impl Not for Lanes {
        type Output = Self;

        #[inline(always)]
        fn not(self) -> Self {
            Self(v128_not(self.0), v128_not(self.1))
        }
    }
}
