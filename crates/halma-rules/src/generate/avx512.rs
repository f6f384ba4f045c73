//! Writing moves with the compress instructions of AVX-512, which need no loop over a set.
#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::mem::transmute;

use rules_core::support::{Cpu, Instructions};

use crate::geometry::Geometry;
use crate::{Cell, Move};

/// Proof that the processor has [`Instructions::Avx512`].
#[derive(Clone, Copy)]
pub(super) struct Avx512(());

impl Avx512 {
    #[inline(always)]
    pub(super) fn of(cpu: Cpu) -> Option<Self> {
        if cpu.instructions() == Instructions::Avx512 { Some(Self(())) } else { None }
    }

    /// The numbers of the bits of `set`, each plus `first`, and then zeros.
    #[inline(always)]
    pub(super) fn members(self, set: u64, first: u8) -> [u8; 64] {
        const NUMBERS: [u8; 64] = {
            let mut numbers = [0; 64];
            let mut at = 0;
            while at < 64 {
                numbers[at] = at as u8;
                at += 1;
            }
            numbers
        };
        // SAFETY: `self` proves AVX-512 BW and VBMI2, and both types are 64 bytes of any bits.
        unsafe {
            let numbers = transmute::<[u8; 64], __m512i>(NUMBERS);
            let numbers = _mm512_add_epi8(numbers, _mm512_set1_epi8(first as i8));
            transmute(_mm512_maskz_compress_epi8(set, numbers))
        }
    }

    /// Those of a piece's `steps` whose direction has `bit` among the `steppers`, and their number.
    #[inline(always)]
    pub(super) fn steps(
        self,
        steps: &[Move; 8],
        steppers: &[u64; 8],
        bit: u8,
    ) -> ([Move; 8], usize) {
        // SAFETY: `self` proves AVX-512 F and VL. The arrays are as long as the vectors, and any four
        // bytes are a `Move`.
        unsafe {
            let steppers = transmute::<[u64; 8], __m512i>(*steppers);
            let legal = _mm512_test_epi64_mask(steppers, _mm512_set1_epi64(1 << (bit % 64)));
            let moves = _mm256_maskz_compress_epi32(legal, transmute::<[Move; 8], __m256i>(*steps));
            (transmute::<__m256i, [Move; 8]>(moves), legal.count_ones() as usize)
        }
    }

    /// The moves from `from` to the first 16 of `ends`, which are of `class`.
    #[inline(always)]
    pub(super) fn chains(
        self,
        geometry: &Geometry,
        class: usize,
        from: Cell,
        ends: u64,
    ) -> [Move; 16] {
        let (halves, _) = geometry.cells[class * 64..][..64].as_chunks::<32>();
        // SAFETY: `self` proves AVX-512 F and BW. The arrays are as long as the vectors, a `Cell` is two
        // bytes, and any four are a `Move`.
        unsafe {
            let low = transmute::<[Cell; 32], __m512i>(halves[0]);
            let high = transmute::<[Cell; 32], __m512i>(halves[1]);
            let bits = transmute::<[u8; 64], __m512i>(self.members(ends, 0));
            // Each index is the low half of a move, and the high half is taken from `from`.
            let indices = _mm512_cvtepu8_epi32(_mm512_castsi512_si128(bits));
            let to = _mm512_maskz_permutex2var_epi16(0x5555_5555, low, indices, high);
            transmute(_mm512_or_si512(to, _mm512_set1_epi32(i32::from(from.0) << 16)))
        }
    }
}
