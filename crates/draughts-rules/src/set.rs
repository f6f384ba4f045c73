//! Sets of squares as numbers. Only the Canadian board needs more than 64 bits.

use core::hash::Hash;
use core::ops::{BitAnd, BitOr, BitXor, Not};

use crate::geometry::Bit;

pub(crate) trait Set:
    Copy
    + Ord
    + Hash
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const EMPTY: Self;

    /// The set must fit.
    fn narrowed(set: u128) -> Self;

    fn widened(self) -> u128;

    fn single(bit: Bit) -> Self;

    /// Moved toward the high bits, or toward the low ones if `by` is negative.
    fn shifted(self, by: i32) -> Self;

    fn len(self) -> u32;

    /// Removes and returns the lowest member.
    fn pop(&mut self) -> Option<Bit>;

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    fn contains(self, bit: Bit) -> bool {
        self.meets(Self::single(bit))
    }

    /// The members, from the lowest.
    #[inline(always)]
    fn members(mut self) -> impl Iterator<Item = Bit> + Clone {
        core::iter::from_fn(
            #[inline(always)]
            move || self.pop(),
        )
    }

    /// The set itself, or nothing.
    #[inline(always)]
    fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::EMPTY }
    }
}

macro_rules! set {
    ($($number:ty),*) => {$(
        impl Set for $number {
            const EMPTY: Self = 0;

            #[inline(always)]
            fn narrowed(set: u128) -> Self {
                set as Self
            }

            #[inline(always)]
            fn widened(self) -> u128 {
                self as u128
            }

            #[inline(always)]
            fn single(bit: Bit) -> Self {
                Self::wrapping_shl(1, bit.into())
            }

            #[inline(always)]
            fn shifted(self, by: i32) -> Self {
                let distance = by.unsigned_abs();
                if by < 0 { self.unbounded_shr(distance) } else { self.unbounded_shl(distance) }
            }

            #[inline(always)]
            fn len(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn pop(&mut self) -> Option<Bit> {
                if *self == 0 {
                    return None;
                }
                let lowest = self.trailing_zeros() as Bit;
                *self &= *self - 1;
                Some(lowest)
            }
        }
    )*};
}

set!(u64, u128);
