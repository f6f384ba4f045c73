//! Boards in bulk, laid out for vector code.
#![allow(unsafe_code)]

use super::Cpu;

const LANES: usize = 8;
const CAPACITY: usize = 256;

/// Up to [`CAPACITY`](Self::CAPACITY) items of `WORDS` words each. Each word has an array of its own, so
/// that branch-free work on the items becomes vector code, with one item to a lane. The last word of an
/// item decides whether it is [retained](Self::retain).
///
/// ```
/// use rules_core::support::{Batch, Cpu};
///
/// let mut numbers = Batch::<2>::new();
/// (1..=20).for_each(|number| numbers.push([number, 0]));
///
/// let mut odd_squares = Batch::<2>::new();
/// odd_squares.extend(&numbers, |[number, _]| [number * number, number % 2]);
/// odd_squares.retain(Cpu::best());
/// assert_eq!((odd_squares.len(), odd_squares.item(1)), (10, [9, 1]));
///
/// assert_eq!(odd_squares.update(|[square, _]| (square, 0)), 1330);
/// odd_squares.retain(Cpu::best());
/// assert!(odd_squares.is_empty());
/// odd_squares.clear();
/// ```
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub struct Batch<const WORDS: usize> {
    /// Work goes on to the end of a vector, so there is one to spare.
    words: [[u64; CAPACITY + LANES]; WORDS],
    len: usize,
}

impl<const WORDS: usize> Default for Batch<WORDS> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const WORDS: usize> Batch<WORDS> {
    /// How many items it holds.
    pub const CAPACITY: usize = CAPACITY;

    /// No items.
    pub const fn new() -> Self {
        Self { words: [[0; CAPACITY + LANES]; WORDS], len: 0 }
    }

    /// How many items it has.
    #[inline(always)]
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether it has none.
    #[inline(always)]
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Drops every item.
    #[inline(always)]
    pub const fn clear(&mut self) {
        self.len = 0;
    }

    /// The item at `index`, which is below [`len`](Self::len).
    #[inline(always)]
    pub fn item(&self, index: usize) -> [u64; WORDS] {
        let mut item = [0; WORDS];
        for (word, words) in item.iter_mut().zip(&self.words) {
            *word = words[index];
        }
        item
    }

    #[inline(always)]
    fn set(&mut self, index: usize, item: [u64; WORDS]) {
        for (words, word) in self.words.iter_mut().zip(item) {
            words[index] = word;
        }
    }

    /// Adds an item.
    ///
    /// # Panics
    ///
    /// If it is full.
    #[inline(always)]
    pub fn push(&mut self, item: [u64; WORDS]) {
        assert!(self.len < CAPACITY, "the batch is full");
        self.set(self.len, item);
        self.len += 1;
    }

    /// Adds what `convert` makes of each item of `other`. It is also called with a few stale items,
    /// whose results are dropped.
    ///
    /// # Panics
    ///
    /// If there is no room.
    #[inline(always)]
    pub fn extend<const OTHER: usize>(
        &mut self,
        other: &Batch<OTHER>,
        convert: impl Fn([u64; OTHER]) -> [u64; WORDS],
    ) {
        let start = self.len;
        let count = other.len;
        assert!(start <= CAPACITY && count <= CAPACITY - start, "the batch has no room");
        for first in (0..count).step_by(LANES) {
            let read = first % CAPACITY;
            let written = (start + first) % CAPACITY;
            let mut items = [[0; WORDS]; LANES];
            for (lane, item) in items.iter_mut().enumerate() {
                *item = convert(other.item(read + lane));
            }
            for (lane, item) in items.into_iter().enumerate() {
                self.set(written + lane, item);
            }
        }
        self.len = start + count;
    }

    /// Has `work` give a count and a new last word for each item, and returns the sum of the counts.
    /// It must count 0 for an item of zeros, with which the last vector is filled.
    #[inline(always)]
    pub fn update(&mut self, work: impl Fn([u64; WORDS]) -> (u64, u64)) -> u64 {
        let len = self.len.min(CAPACITY);
        for words in &mut self.words {
            words[len..len + LANES].fill(0);
        }
        let mut total = 0;
        for index in 0..len.next_multiple_of(LANES) {
            let (count, last) = work(self.item(index));
            self.words[WORDS - 1][index] = last;
            total += count;
        }
        total
    }

    /// Drops the items whose last word is 0, and keeps the order of the others.
    #[inline(always)]
    pub fn retain(&mut self, cpu: Cpu) {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if cpu.instructions() == super::Instructions::Avx512 {
            // SAFETY: `cpu` proves that the processor has those features.
            return unsafe { self.compress() };
        }
        let _ = cpu;
        let mut kept = 0;
        for index in 0..self.len.min(CAPACITY) {
            let item = self.item(index);
            self.set(kept % CAPACITY, item);
            kept += usize::from(item[WORDS - 1] != 0);
        }
        self.len = kept;
    }

    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    #[target_feature(enable = "avx512f,popcnt")]
    #[inline]
    fn compress(&mut self) {
        use core::arch::x86_64::*;

        let len = self.len.min(CAPACITY);
        self.words[WORDS - 1][len..len + LANES].fill(0);
        let mut kept = 0;
        for first in (0..len).step_by(LANES) {
            // SAFETY: `kept <= first < CAPACITY`, so both have a whole vector of words after them.
            unsafe {
                let last = _mm512_loadu_epi64(self.words[WORDS - 1].as_ptr().add(first).cast());
                let is_kept = _mm512_test_epi64_mask(last, last);
                for words in &mut self.words {
                    let lanes = _mm512_loadu_epi64(words.as_ptr().add(first).cast());
                    let packed = _mm512_maskz_compress_epi64(is_kept, lanes);
                    _mm512_storeu_epi64(words.as_mut_ptr().add(kept).cast(), packed);
                }
                kept += is_kept.count_ones() as usize;
            }
        }
        self.len = kept;
    }
}
