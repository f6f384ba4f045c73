//! The kernels for x86-64 with AVX2 or AVX-512.
//!
//! Sliders are flooded as whole sets, one direction to a vector lane. Rays in one direction never
//! overlap, so the bits of the lanes add up to the number of moves, with no loop over men. Moves
//! are written eight at a time from [`shuffles`](super::shuffles).
#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::mem::transmute;

use rules_core::support::{Cpu, Instructions};

use super::avx512::Avx512;
use super::kernel::{Job, Kernel, Sink, Sliders, Threats, push_pawns};
use super::plan::{Expect, Plan};
use super::portable::Portable;
use super::shuffles::{FANS, Fan, KING, KNIGHT, PACK};
use super::slots::{Count, Slots};
use crate::board::Board;
use crate::moves::SQUARE_BITS;
use crate::tables::{FILE_A, FILE_H, SQUARES};
use crate::{Move, MoveList, Square};

// The levels, as numbers because an enum cannot be a const parameter.
const AVX2_SLOW_PEXT: u8 = Instructions::Avx2SlowPext as u8;
const AVX2: u8 = Instructions::Avx2 as u8;
const AVX512: u8 = Instructions::Avx512 as u8;

/// Made only by [`run`], from a [`Cpu`], which is proof that the CPU has that level's features.
/// Every level has AVX2, BMI1, BMI2, LZCNT and POPCNT.
#[derive(Clone, Copy)]
struct Vector<const LEVEL: u8>(());

#[inline(always)]
pub(super) fn run<J: Job>(cpu: Cpu, job: J) -> J::Output {
    match cpu.instructions() {
        Instructions::Avx2 => Vector::<AVX2>(()).enter(job),
        Instructions::Avx512 => Vector::<AVX512>(()).enter(job),
        Instructions::Avx2SlowPext => Vector::<AVX2_SLOW_PEXT>(()).enter(job),
        _ => Portable.enter(job),
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2<J: Job, K: Kernel>(kernel: K, job: J) -> J::Output {
    job.run(kernel)
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,avx512vbmi2")]
#[target_feature(enable = "avx512bitalg,avx512vpopcntdq")]
fn with_avx512<J: Job, K: Kernel>(kernel: K, job: J) -> J::Output {
    job.run(kernel)
}

const fn lanes(words: [u64; 4]) -> __m256i {
    // SAFETY: both types are 32 bytes for which any bits are valid.
    unsafe { transmute(words) }
}

const fn halves(words: [u16; 8]) -> __m128i {
    // SAFETY: both types are 16 bytes for which any bits are valid.
    unsafe { transmute(words) }
}

/// One, two and four steps along each axis.
const STEPS: [__m256i; 3] = [lanes([8, 1, 9, 7]), lanes([16, 2, 18, 14]), lanes([32, 4, 36, 28])];
/// The squares that a step up, or down, can reach without wrapping round the board.
const ON_BOARD_UP: __m256i = lanes([!0, !FILE_A, !FILE_A, !FILE_H]);
const ON_BOARD_DOWN: __m256i = lanes([!0, !FILE_H, !FILE_H, !FILE_A]);
/// The number of bits in each value of a nibble, in both halves of the vector.
const NIBBLE_BITS: __m256i = lanes([
    0x0302_0201_0201_0100,
    0x0403_0302_0302_0201,
    0x0302_0201_0201_0100,
    0x0403_0302_0302_0201,
]);

/// What `$sliders` attack in four directions: a Kogge-Stone fill, then one more step.
macro_rules! flood {
    ($shift:ident, $on_board:expr, $sliders:expr, $occupied:expr) => {{
        let mut filled = $sliders;
        let mut open = _mm256_andnot_si256($occupied, $on_board);
        for step in STEPS {
            filled = _mm256_or_si256(filled, _mm256_and_si256(open, $shift(filled, step)));
            open = _mm256_and_si256(open, $shift(open, step));
        }
        _mm256_and_si256($shift(filled, STEPS[0]), $on_board)
    }};
}

impl<const LEVEL: u8> Vector<LEVEL> {
    #[inline(always)]
    const fn avx512(self) -> Option<Avx512> {
        // SAFETY: `self` proves the features of its level.
        if LEVEL == AVX512 { Some(unsafe { Avx512::new() }) } else { None }
    }

    /// The attacks up and down each axis of those sliders that are in the axis's lane of `allowed`.
    #[inline(always)]
    fn rays(self, straight: u64, diagonal: u64, occupied: u64, allowed: __m256i) -> [__m256i; 2] {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let sliders =
                _mm256_and_si256(lanes([straight, straight, diagonal, diagonal]), allowed);
            let occupied = lanes([occupied; 4]);
            [
                flood!(_mm256_sllv_epi64, ON_BOARD_UP, sliders, occupied),
                flood!(_mm256_srlv_epi64, ON_BOARD_DOWN, sliders, occupied),
            ]
        }
    }

    /// The number of bits in each byte, by Muła's method: a shuffle looks up each nibble.
    #[inline(always)]
    fn bits_by_byte(self, set: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let nibble = _mm256_set1_epi8(0x0f);
            let low = _mm256_shuffle_epi8(NIBBLE_BITS, _mm256_and_si256(set, nibble));
            let high = _mm256_and_si256(_mm256_srli_epi16::<4>(set), nibble);
            _mm256_add_epi8(low, _mm256_shuffle_epi8(NIBBLE_BITS, high))
        }
    }
}

impl<const LEVEL: u8> Kernel for Vector<LEVEL> {
    const SURE_KNIGHTS: usize = 2;
    const LISTS_BY_SIDE: bool = false;
    const HAS_WIDE_LANES: bool = LEVEL == AVX512;

    type Tally = __m256i;
    const ZERO: __m256i = lanes([0; 4]);

    #[inline(always)]
    fn enter<J: Job>(self, job: J) -> J::Output {
        // SAFETY: `self` proves the features of its level.
        unsafe { if LEVEL == AVX512 { with_avx512(self, job) } else { with_avx2(self, job) } }
    }

    #[inline(always)]
    fn attacks_by_axis(self, straight: u64, diagonal: u64, occupied: u64) -> [u64; 4] {
        let [up, down] = self.rays(straight, diagonal, occupied, lanes([!0; 4]));
        // SAFETY: `self` proves AVX2, and both types are 32 bytes for which any bits are valid.
        unsafe { transmute(_mm256_or_si256(up, down)) }
    }

    #[inline(always)]
    fn slider_attacks(self, straight: u64, diagonal: u64, occupied: u64) -> u64 {
        let [up, down] = self.rays(straight, diagonal, occupied, lanes([!0; 4]));
        // SAFETY: `self` proves AVX2.
        unsafe {
            let four = _mm256_or_si256(up, down);
            let two =
                _mm_or_si128(_mm256_castsi256_si128(four), _mm256_extracti128_si256::<1>(four));
            _mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two))) as u64
        }
    }

    #[inline(always)]
    fn threats(self, board: &Board) -> Option<Threats> {
        Some(self.avx512()?.threats(board))
    }

    #[inline(always)]
    fn count_sliders(self, sliders: &Sliders, tally: &mut __m256i) {
        let &Sliders { straight, diagonal, occupied, target, pinned, king } = sliders;
        // SAFETY: `self` proves AVX2, and at its level AVX-512 VL and VPOPCNTDQ.
        unsafe {
            let allowed = _mm256_or_si256(lanes([!pinned; 4]), lanes(SQUARES[king.index()].lines));
            let [up, down] = self.rays(straight, diagonal, occupied, allowed);
            let target = lanes([target; 4]);
            let up = _mm256_and_si256(up, target);
            let down = _mm256_and_si256(down, target);
            let four = if LEVEL == AVX512 {
                _mm256_add_epi64(_mm256_popcnt_epi64(up), _mm256_popcnt_epi64(down))
            } else {
                let bytes = _mm256_add_epi8(self.bits_by_byte(up), self.bits_by_byte(down));
                _mm256_sad_epu8(bytes, _mm256_setzero_si256())
            };
            *tally = _mm256_add_epi64(*tally, four);
        }
    }

    #[inline(always)]
    fn total(self, four: __m256i) -> u64 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let two =
                _mm_add_epi64(_mm256_castsi256_si128(four), _mm256_extracti128_si256::<1>(four));
            _mm_cvtsi128_si64(_mm_add_epi64(two, _mm_unpackhi_epi64(two, two))) as u64
        }
    }

    #[inline(always)]
    fn write(self, expect: Expect, plan: &Plan, list: &mut MoveList) {
        if LEVEL == AVX2_SLOW_PEXT {
            return Portable.write(expect, plan, list);
        }
        Slots::fill(
            list,
            #[inline(always)]
            |slots| {
                let mut packer = Packer(slots, self);
                plan.write(expect, &mut packer);
                packer.0
            },
        );
    }
}

/// The sink that packs eight moves with a shuffle.
struct Packer<'a, const LEVEL: u8>(Slots<'a>, Vector<LEVEL>);

impl<const LEVEL: u8> Packer<'_, LEVEL> {
    /// One bit for each of the first eight of `squares`, set if it is in `set`.
    #[inline(always)]
    fn squeeze(&self, set: u64, squares: u64) -> u8 {
        // SAFETY: `self` proves BMI2.
        unsafe { _pext_u64(set, squares) as u8 }
    }

    #[inline(always)]
    fn pack(&mut self, moves: __m128i, choice: u8) {
        // SAFETY: `self` proves AVX2, and at its level AVX-512 VL and VBMI2. The vector and the two
        // words are both 16 bytes for which any bits are valid.
        let packed = unsafe {
            transmute::<__m128i, [u64; 2]>(if LEVEL == AVX512 {
                _mm_maskz_compress_epi16(choice, moves)
            } else {
                _mm_shuffle_epi8(moves, halves(PACK.0[usize::from(choice)]))
            })
        };
        self.0.push_first(packed, Count::of(choice));
    }

    #[inline(always)]
    fn leaps(&mut self, fan: &Fan, target: u64) {
        self.pack(halves(fan.moves), self.squeeze(target, fan.squares));
    }
}

impl<const LEVEL: u8> Sink for Packer<'_, LEVEL> {
    const SURE_KNIGHTS: usize = 2;
    const SURE_SLIDERS: usize = 3;

    #[inline(always)]
    fn push_if(&mut self, mv: Move, is_kept: bool) {
        self.0.push_if(mv, is_kept);
    }

    #[inline(always)]
    fn knight(&mut self, from: usize, target: u64) {
        self.leaps(&FANS[KNIGHT][from], target);
    }

    #[inline(always)]
    fn king(&mut self, from: Square, targets: u64) {
        self.leaps(&FANS[KING][from.index()], targets);
    }

    #[inline(always)]
    fn slider(&mut self, from: usize, axis: usize, occupied: u64, target: u64) {
        let fan = &FANS[axis][from];
        let blockers = self.squeeze(occupied, fan.squares);
        let reach = fan.reach[usize::from(blockers)];
        self.pack(halves(fan.moves), reach & self.squeeze(target, fan.squares));
    }

    #[inline(always)]
    fn all_sliders(&mut self, sliders: &Sliders) -> bool {
        match self.1.avx512() {
            Some(avx512) => avx512.write_sliders(&mut self.0, sliders),
            None => false,
        }
    }

    #[inline(always)]
    fn pawns(&mut self, pawns: u64, sources: [u64; 4], offsets: [usize; 4]) {
        if let Some(avx512) = self.1.avx512() {
            for set in 0..4 {
                avx512.write_pawns(&mut self.0, sources[set], offsets[set]);
            }
            return;
        }
        // The squares of the first eight pawns, one to a byte. A composed position may have more.
        let mut squares = 0;
        let mut rest = pawns;
        for slot in 0..8 {
            squares |= u64::from(rest.trailing_zeros()) << (8 * slot);
            rest &= rest.wrapping_sub(1);
        }
        if rest != 0 {
            return push_pawns(self, sources, offsets);
        }
        // SAFETY: `self` proves AVX2.
        unsafe {
            let from = _mm_cvtepu8_epi16(_mm_cvtsi64_si128(squares as i64));
            // The move of each pawn to its own square. Adding an offset moves its target.
            let in_place = _mm_or_si128(from, _mm_slli_epi16::<6>(from));
            for set in 0..4 {
                let moved = _mm_add_epi16(in_place, _mm_set1_epi16((offsets[set] << 6) as i16));
                let moves = _mm_and_si128(moved, _mm_set1_epi16(SQUARE_BITS as i16));
                self.pack(moves, self.squeeze(sources[set], pawns));
            }
        }
    }
}
