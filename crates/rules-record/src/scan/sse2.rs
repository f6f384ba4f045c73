//! Sixteen bytes in an SSE2 register, which every x86-64 processor has.

use core::arch::x86_64::{
    __m128i, _mm_add_epi8, _mm_cmpeq_epi8, _mm_cmplt_epi8, _mm_loadu_si128, _mm_movemask_epi8,
    _mm_or_si128, _mm_set1_epi8, _mm_setzero_si128,
};

#[derive(Clone, Copy)]
pub(crate) struct Lanes(__m128i);

impl Lanes {
    #[inline(always)]
    pub(crate) fn new(bytes: &[u8; super::LANES]) -> Self {
        // SAFETY: the build has SSE2, and the load reads these 16 bytes at any alignment.
        Self(unsafe { _mm_loadu_si128(bytes.as_ptr().cast()) })
    }

    #[inline(always)]
    pub(crate) fn top_bits(self) -> u32 {
        // SAFETY: the build has SSE2.
        unsafe { _mm_movemask_epi8(self.0) }.cast_unsigned()
    }

    #[inline(always)]
    pub(crate) fn any_of<const N: usize>(self, wanted: [u8; N]) -> u32 {
        // SAFETY: the build has SSE2.
        unsafe {
            let mut found = _mm_setzero_si128();
            for byte in wanted {
                let equal = _mm_cmpeq_epi8(self.0, _mm_set1_epi8(byte.cast_signed()));
                found = _mm_or_si128(found, equal);
            }
            Self(found).top_bits()
        }
    }

    /// SSE2 compares only signed bytes, so the range is first moved to start at -128.
    #[inline(always)]
    pub(crate) fn within(self, first: u8, last: u8) -> u32 {
        let shift = 0x80_u8.wrapping_sub(first);
        let end = (last + 1).wrapping_add(shift);
        // SAFETY: the build has SSE2.
        unsafe {
            let shifted = _mm_add_epi8(self.0, _mm_set1_epi8(shift.cast_signed()));
            Self(_mm_cmplt_epi8(shifted, _mm_set1_epi8(end.cast_signed()))).top_bits()
        }
    }
}
