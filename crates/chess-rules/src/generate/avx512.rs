//! What AVX-512 adds to the [`x86`](super::x86) kernel.
//!
//! Checks and pins come from two floods in all eight directions, one from the enemy's sliders and one
//! from the king. To write the sliders' moves, each lane holds one slider on one axis: its eight bytes
//! are the squares of that line, and a compress keeps those that the slider reaches.
#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::mem::transmute;

use super::kernel::{Sliders, Threats};
use super::slots::Slots;
use crate::board::Board;
use crate::moves::SQUARE_BITS;
use crate::tables::{FALLING, FILE, FILE_A, FILE_H, NOWHERE, RANK, RANK_1, RISING, SQUARES};

/// Proof that the CPU has the features of [`Instructions::Avx512`](rules_core::support::Instructions).
#[derive(Clone, Copy)]
pub(super) struct Avx512(());

/// By axis, the distance between neighbours.
const STEPS: [u64; 4] = [8, 1, 9, 7];

/// By axis, the squares that a step up, or down, can reach without wrapping round the board.
const ON_BOARD_UP: [u64; 4] = [!RANK_1, !FILE_A, !(RANK_1 | FILE_A), !(RANK_1 | FILE_H)];
const ON_BOARD_DOWN: [u64; 4] = [!RANK_8, !FILE_H, !(RANK_8 | FILE_H), !(RANK_8 | FILE_A)];
const RANK_8: u64 = RANK_1 << 56;

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

const fn lanes(words: [u64; 8]) -> __m512i {
    // SAFETY: both types are 64 bytes for which any bits are valid.
    unsafe { transmute(words) }
}

const fn bytes(bytes: [u8; 64]) -> __m512i {
    // SAFETY: both types are 64 bytes for which any bits are valid.
    unsafe { transmute(bytes) }
}

const fn all(word: u64) -> __m512i {
    lanes([word; 8])
}

/// One word for the low four lanes, and one for the high four.
const fn halves(low: u64, high: u64) -> __m512i {
    lanes([low, low, low, low, high, high, high, high])
}

/// Each square's number, in its own byte.
const NUMBERS: __m512i = {
    let mut numbers = [0; 64];
    let mut square = 0;
    while square < 64 {
        numbers[square] = square as u8;
        square += 1;
    }
    bytes(numbers)
};

/// By axis and square, the lowest square of the line.
const LOWEST: [__m512i; 4] = {
    let mut table = [[0; 64]; 4];
    let mut at = 0;
    while at < 4 * 64 {
        let line = SQUARES[at % 64].lines[at / 64] | (1 << (at % 64));
        table[at / 64][at % 64] = line.trailing_zeros() as u8;
        at += 1;
    }
    [bytes(table[0]), bytes(table[1]), bytes(table[2]), bytes(table[3])]
};

impl Avx512 {
    /// # Safety
    ///
    /// The CPU must have those features.
    pub(super) const unsafe fn new() -> Self {
        Self(())
    }

    /// What `sliders` attack, each lane in the direction that it is rotated by: a Kogge-Stone fill, then
    /// one more step.
    #[inline(always)]
    fn flood(
        self,
        mut sliders: __m512i,
        occupied: u64,
        step: __m512i,
        on_board: __m512i,
    ) -> __m512i {
        // SAFETY: `self` proves AVX-512 F.
        unsafe {
            let mut open = _mm512_andnot_si512(all(occupied), on_board);
            let mut stride = step;
            for _ in 0..3 {
                let onwards = _mm512_and_si512(open, _mm512_rolv_epi64(sliders, stride));
                sliders = _mm512_or_si512(sliders, onwards);
                open = _mm512_and_si512(open, _mm512_rolv_epi64(open, stride));
                stride = _mm512_add_epi64(stride, stride);
            }
            _mm512_and_si512(_mm512_rolv_epi64(sliders, step), on_board)
        }
    }

    #[inline(always)]
    pub(super) fn threats(self, board: &Board) -> Threats {
        const DIRECTIONS: __m512i = lanes([8, 1, 9, 7, 56, 63, 55, 57]);
        // SAFETY: both types are 64 bytes for which any bits are valid.
        const ON_BOARD: __m512i = unsafe { transmute([ON_BOARD_UP, ON_BOARD_DOWN]) };
        const DIAGONAL_LANES: u8 = 0b1100_1100;

        let them = board.them();
        let king = board.men.kings() & board.us;
        let straight = all(board.men.straight() & them);
        let diagonal = all(board.men.diagonal() & them);
        // The king does not shield the square behind it.
        let occupied = board.men.occupied() ^ king;
        // SAFETY: `self` proves AVX-512 F, and any bits are valid for two words.
        unsafe {
            let sliders = _mm512_mask_mov_epi64(straight, DIAGONAL_LANES, diagonal);
            let attacked = self.flood(sliders, occupied, DIRECTIONS, ON_BOARD);
            let from_king = self.flood(all(king), occupied, DIRECTIONS, ON_BOARD);
            let oncoming = _mm512_shuffle_i64x2::<0b0100_1110>(attacked, attacked);
            let goals = _mm512_or_si512(_mm512_andnot_si512(all(them), oncoming), sliders);
            let lines = _mm512_and_si512(from_king, goals);

            // The even lanes gather the attacks, and the odd ones the lines.
            let even = _mm512_unpacklo_epi64(attacked, lines);
            let eight = _mm512_or_si512(even, _mm512_unpackhi_epi64(attacked, lines));
            let four = _mm256_or_si256(
                _mm512_castsi512_si256(eight),
                _mm512_extracti64x4_epi64::<1>(eight),
            );
            let two =
                _mm_or_si128(_mm256_castsi256_si128(four), _mm256_extracti128_si256::<1>(four));
            let [attacked, lines] = transmute::<__m128i, [u64; 2]>(two);
            Threats { attacked, lines }
        }
    }

    /// The numbers of the squares of `set`, one to a byte, and then [`NOWHERE`].
    #[inline(always)]
    fn squares(self, set: u64) -> __m512i {
        // SAFETY: `self` proves AVX-512 VBMI2.
        unsafe { _mm512_mask_compress_epi8(all(NOWHERE as u64 * EACH_BYTE), set, NUMBERS) }
    }

    /// Writes the moves of the pawns on `sources`, each by `offset` modulo 64.
    #[inline(always)]
    pub(super) fn write_pawns(self, slots: &mut Slots<'_>, sources: u64, offset: usize) {
        // SAFETY: `self` proves AVX2, and any bits are valid for the words.
        let moves: [u64; 4] = unsafe {
            let from = _mm256_cvtepu8_epi16(_mm512_castsi512_si128(self.squares(sources)));
            let to = _mm256_add_epi16(from, _mm256_set1_epi16(offset as i16));
            let moves = _mm256_or_si256(from, _mm256_slli_epi16::<6>(to));
            transmute(_mm256_and_si256(moves, _mm256_set1_epi16(SQUARE_BITS as i16)))
        };
        slots.push_words(moves, sources.count_ones());
    }

    /// Writes the moves of all the sliders, unless an axis has more than four. Returns whether it did.
    #[inline(always)]
    pub(super) fn write_sliders(self, slots: &mut Slots<'_>, sliders: &Sliders) -> bool {
        if (sliders.straight.count_ones() > 4) | (sliders.diagonal.count_ones() > 4) {
            return false;
        }
        self.write_along::<RISING, FALLING>(slots, sliders);
        self.write_along::<FILE, RANK>(slots, sliders);
        true
    }

    #[inline(always)]
    fn write_along<const LOW: usize, const HIGH: usize>(
        self,
        slots: &mut Slots<'_>,
        sliders: &Sliders,
    ) {
        /// Spreads the first four bytes of each of two vectors over the lanes.
        const SPREAD: __m512i = {
            let [a, b, c, d] = [0, EACH_BYTE, 2 * EACH_BYTE, 3 * EACH_BYTE];
            lanes([a, b, c, d, a + SECOND, b + SECOND, c + SECOND, d + SECOND])
        };
        /// In each byte of an index, the bit that picks from the second vector.
        const SECOND: u64 = 64 * EACH_BYTE;
        const ZERO_TO_SEVEN: u64 = 0x0706_0504_0302_0100;

        let up = halves(STEPS[LOW], STEPS[HIGH]);
        let down = halves(64 - STEPS[LOW], 64 - STEPS[HIGH]);
        let on_board_up = halves(ON_BOARD_UP[LOW], ON_BOARD_UP[HIGH]);
        let on_board_down = halves(ON_BOARD_DOWN[LOW], ON_BOARD_DOWN[HIGH]);
        let along_line = halves(STEPS[LOW] * ZERO_TO_SEVEN, STEPS[HIGH] * ZERO_TO_SEVEN);
        let low = self.squares(sliders.along(LOW));
        let high = self.squares(sliders.along(HIGH));
        // SAFETY: `self` proves AVX-512 F, BW, VBMI, VBMI2 and BITALG.
        unsafe {
            let from = _mm512_permutex2var_epi8(low, SPREAD, high);
            let slider = _mm512_sllv_epi64(all(1), _mm512_srli_epi64::<56>(from));
            let reach = _mm512_or_si512(
                self.flood(slider, sliders.occupied, up, on_board_up),
                self.flood(slider, sliders.occupied, down, on_board_down),
            );
            let by_axis = _mm512_or_si512(from, halves(0, SECOND));
            let lowest = _mm512_permutex2var_epi8(LOWEST[LOW], by_axis, LOWEST[HIGH]);
            // Past the end of a short line are squares that the slider does not reach.
            let to = _mm512_add_epi8(lowest, along_line);
            let legal =
                _mm512_bitshuffle_epi64_mask(_mm512_and_si512(reach, all(sliders.target)), to);

            let from = _mm512_maskz_compress_epi8(legal, from);
            let to = _mm512_maskz_compress_epi8(legal, to);
            let count = legal.count_ones();
            slots.push_words(self.moves::<0>(from, to), count);
            if count > 32 {
                slots.push_words(self.moves::<1>(from, to), count - 32);
            }
        }
    }

    /// The moves between the squares in one half of the bytes of each vector.
    #[inline(always)]
    fn moves<const HALF: i32>(self, from: __m512i, to: __m512i) -> [u64; 8] {
        // SAFETY: `self` proves AVX-512 F and BW, and any bits are valid for the words.
        unsafe {
            let from = _mm512_cvtepu8_epi16(_mm512_extracti64x4_epi64::<HALF>(from));
            let to = _mm512_cvtepu8_epi16(_mm512_extracti64x4_epi64::<HALF>(to));
            transmute(_mm512_or_si512(from, _mm512_slli_epi16::<6>(to)))
        }
    }
}
